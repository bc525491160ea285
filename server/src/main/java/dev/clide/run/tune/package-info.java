/** Runs one run many ways: as variants, to find the fastest correct one, and on several devices, to compare them. */
@NullMarked
package dev.clide.run.tune;

import org.jspecify.annotations.NullMarked;
