package dev.clide.run.infer.interpreter;

import dev.clide.run.infer.interval.Interval;
import dev.clide.run.infer.interval.IntervalState;
import dev.clide.run.infer.interval.ValueOrigins;
import dev.clide.run.planning.LaunchSizes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Some of a launch's work-items: the first and last id on each of six axes. An axis has the number of its bit in
 * {@link ValueOrigins}, so the local ids come first and then the groups' ids.
 */
public record WorkItemBox(List<Long> first, List<Long> last) {
    public static final int AXES = 6;

    public static WorkItemBox whole(LaunchSizes launch) {
        return new WorkItemBox(
                Collections.nCopies(AXES, 0L),
                IntStream.range(0, AXES)
                        .mapToObj(axis -> (axis < 3 ? launch.local(axis) : launch.groups(axis - 3)) - 1)
                        .toList());
    }

    /** The one work-item with these global ids, counted from the launch's offset. */
    public static WorkItemBox item(LaunchSizes launch, IntToLongFunction id) {
        List<Long> ids = IntStream.range(0, AXES)
                .mapToObj(axis -> {
                    long global = Math.max(0, Math.min(id.applyAsLong(axis % 3), launch.global(axis % 3) - 1));
                    return axis < 3 ? global % launch.local(axis) : global / launch.local(axis - 3);
                })
                .toList();
        return new WorkItemBox(ids, ids);
    }

    public long width(int axis) {
        return last.get(axis) - first.get(axis) + 1;
    }

    public boolean isOneItem() {
        return first.equals(last);
    }

    public List<WorkItemBox> halves(int axis) {
        long middle = (first.get(axis) + last.get(axis)) / 2;
        return List.of(
                new WorkItemBox(first, with(last, axis, middle)), new WorkItemBox(with(first, axis, middle + 1), last));
    }

    private static List<Long> with(List<Long> ids, int axis, long id) {
        List<Long> changed = new ArrayList<>(ids);
        changed.set(axis, id);
        return changed;
    }

    /** The global id of its first work-item. */
    public long firstId(LaunchSizes launch, int dimension) {
        return launch.offset(dimension) + first.get(3 + dimension) * launch.local(dimension) + first.get(dimension);
    }

    /** Unreachable for a box that lies past the end of a last, smaller work-group. */
    IntervalState initialState(LaunchSizes launch) {
        IntervalState state = IntervalState.start();
        for (int d = 0; d < 3; d++) {
            long end = Math.min(last.get(3 + d) * launch.local(d) + last.get(d), launch.global(d) - 1);
            long origins = ValueOrigins.localId(d) | ValueOrigins.groupId(d);
            state.set(IntervalState.GLOBAL_ID + d, ids(firstId(launch, d), launch.offset(d) + end, origins));
            state.set(IntervalState.LOCAL_ID + d, ids(first.get(d), last.get(d), ValueOrigins.localId(d)));
            state.set(IntervalState.GROUP_ID + d, ids(first.get(3 + d), last.get(3 + d), ValueOrigins.groupId(d)));
            if (firstId(launch, d) > launch.offset(d) + end) {
                state.markUnreachable();
            }
        }
        return state;
    }

    private static Interval[] ids(long first, long last, long origins) {
        return new Interval[] {Interval.of((double) first, (double) last, origins)};
    }
}
