/** Checks a run against its kernels' signatures and a device's limits, and turns it into a plan. It needs no driver. */
@NullMarked
package dev.clide.run.planning;

import org.jspecify.annotations.NullMarked;
