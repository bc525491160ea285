/** The handlers for running and tuning kernels, and for describing a run to the debugger. */
@NullMarked
package dev.clide.lsp.run;

import org.jspecify.annotations.NullMarked;
