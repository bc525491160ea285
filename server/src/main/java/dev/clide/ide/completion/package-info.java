/** Completion: what fits at a cursor, and in which order. */
@NullMarked
package dev.clide.ide.completion;

import org.jspecify.annotations.NullMarked;
