/** The expressions of run files: C's, over 64-bit integers and doubles. */
@NullMarked
package dev.clide.run.expr;

import org.jspecify.annotations.NullMarked;
