/** Whose fault a failure is, as the exit status tells it. */
@NullMarked
package dev.clide.status;

import org.jspecify.annotations.NullMarked;
