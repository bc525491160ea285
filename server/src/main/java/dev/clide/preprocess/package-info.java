/** Macros, conditionals and includes. Every token remembers where it was spelled and where it was expanded. */
@NullMarked
package dev.clide.preprocess;

import org.jspecify.annotations.NullMarked;
