/** Finds the parallel bugs that compile cleanly. One class per rule; a rule that is unsure says nothing. */
@NullMarked
package dev.clide.lint;

import org.jspecify.annotations.NullMarked;
