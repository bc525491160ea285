/** What a run's time means: the bytes and operations behind it, the device's peak, and the time before. */
@NullMarked
package dev.clide.run.speed;

import org.jspecify.annotations.NullMarked;
