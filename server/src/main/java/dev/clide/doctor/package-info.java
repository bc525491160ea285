/** Examines what clide needs on this machine, and says how to mend what is missing. */
@NullMarked
package dev.clide.doctor;

import org.jspecify.annotations.NullMarked;
