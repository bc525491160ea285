/** The language server. It translates between LSP and the plain types of {@code ide}, and decides nothing itself. */
@NullMarked
package dev.clide.lsp;

import org.jspecify.annotations.NullMarked;
