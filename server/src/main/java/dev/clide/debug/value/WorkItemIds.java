package dev.clide.debug.value;

import dev.clide.simulator.machine.NdRange;
import dev.clide.status.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ids of a launch's work-items, with one number for each of its dimensions. */
public record WorkItemIds(NdRange range) {
    /** The work-group and the lane in which a work-item is executed. */
    public record GroupLane(long group, int lane) {}

    public List<Long> groupSize(long group) {
        return range.each(dimension -> range.groupExtent(group, dimension));
    }

    /** Null if the launch has no such work-item. A coordinate that is left out is the first. */
    public @Nullable GroupLane locate(List<Long> id) {
        long group = 0;
        long[] within = new long[3];
        for (int d = 2; d >= 0; d--) {
            long position = d < id.size() ? id.get(d) - range.offset(d) : 0;
            if (position < 0 || position >= range.globalSize(d)) {
                return null;
            }
            group = group * range.groups(d) + position / range.localSize(d);
            within[d] = position % range.localSize(d);
        }
        return new GroupLane(group, (int)
                (within[0] + range.groupExtent(group, 0) * (within[1] + range.groupExtent(group, 1) * within[2])));
    }

    public Failure outside(List<Long> id) {
        return Failure.request("work-item " + NdRange.text(id) + " is outside the launch\nits ids go from "
                + NdRange.text(range.each(range::offset)) + " to "
                + NdRange.text(range.each(d -> range.offset(d) + range.globalSize(d) - 1)));
    }

    /** What the work-item functions give it. */
    public List<ShownValue> describe(long group, int lane) {
        List<Long> global = range.globalId(group, lane);
        return List.of(
                ShownValue.of("global id", NdRange.text(global)),
                ShownValue.of(
                        "local id",
                        NdRange.text(range.each(d -> (global.get(d) - range.offset(d)) % range.localSize(d)))),
                ShownValue.of("group id", NdRange.text(range.groupId(group))),
                ShownValue.of("sub-group id", Integer.toString(lane / range.subGroupSize())),
                ShownValue.of("global size", NdRange.text(range.global())),
                ShownValue.of("local size", NdRange.text(groupSize(group))),
                ShownValue.of("groups", NdRange.text(range.each(range::groups))));
    }
}
