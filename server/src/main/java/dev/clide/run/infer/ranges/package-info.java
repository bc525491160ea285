/** Runs a kernel on ranges in place of numbers, for many work-items and all data at once, to learn where it reads and writes. */
@NullMarked
package dev.clide.run.infer.ranges;

import org.jspecify.annotations.NullMarked;
