package dev.clide.debug;

import dev.clide.debug.replay.Moment;
import dev.clide.simulator.sanitizer.FaultOccurrence;
import org.jspecify.annotations.Nullable;

/**
 * A place in a run at which one work-item is to be shown.
 *
 * @param key equal for all that would tell the user the same thing again
 * @param earlier the other side of a race
 */
record StopPoint(Moment moment, int lane, Stop stop, Object key, FaultOccurrence.@Nullable EarlierAccess earlier) {
    static StopPoint of(Moment moment, int lane, Stop stop) {
        return new StopPoint(moment, lane, stop, new Object(), null);
    }
}
