/** What an editor has open, and the work that keeps its analyses and diagnostics up to date. */
@NullMarked
package dev.clide.ide.session;

import org.jspecify.annotations.NullMarked;
