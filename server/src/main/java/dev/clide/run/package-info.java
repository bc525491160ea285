/** Runs kernels and judges their outputs, for the command line and for editors alike. */
@NullMarked
package dev.clide.run;

import org.jspecify.annotations.NullMarked;
