/** Guesses the sizes and arguments that a run leaves out, and keeps a guess only once it has shown that no work-item strays outside its memory. */
@NullMarked
package dev.clide.run.infer;

import org.jspecify.annotations.NullMarked;
