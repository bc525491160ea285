package dev.clide.simulator.builtin.group;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.NdRange;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.WorkGroup;
import java.util.Arrays;

/** The ids and sizes of work-items, work-groups and sub-groups. */
public final class WorkItemFunctions {
    /** What all work-items of a group share of the answer. */
    private interface GroupQuery {
        long ask(WorkGroup group, NdRange range, long dimension);
    }

    private interface LaneQuery {
        long ask(WorkGroup group, NdRange range, int lane);
    }

    private WorkItemFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        if (call.name().endsWith("_mask")) {
            return BallotFunctions.compile(call);
        }
        Register result = call.arguments().isEmpty() ? byLane(call) : byDimension(call);
        return new Register[] {result};
    }

    /** A clock counts its readings, so that a run repeats. A {@code uint2} has the low word first. */
    public static Register[] clock(BuiltinInvocation call) {
        WorkGroup group = call.group();
        Register now = call.emitter().temporary();
        call.emitter().emit(() -> {
            Arrays.fill(now.bits, ++group.ticks);
            now.clean();
        });
        Scalar type = call.resultType();
        return call.each(word -> call.emitter().map(ticks -> type.wrap(ticks >>> (32 * word)), now));
    }

    private static Register byDimension(BuiltinInvocation call) {
        GroupQuery query = groupQuery(call);
        boolean addsLocalId = call.name().equals("get_global_id") || call.name().equals("get_local_id");
        Register dimensions = call.scalar(0);
        Register result = call.emitter().temporary();
        WorkGroup group = call.group();
        Mask mask = group.mask;
        call.emitter().emit(() -> {
            int k = 0;
            while (k < mask.count) {
                long dimension = dimensions.bits[mask.lanes[k]];
                long shared = query.ask(group, group.range(), dimension);
                int[] ids = addsLocalId && dimension < 3 ? group.localIds((int) dimension) : null;
                for (; k < mask.count && dimensions.bits[mask.lanes[k]] == dimension; k++) {
                    result.bits[mask.lanes[k]] = ids == null ? shared : shared + ids[mask.lanes[k]];
                }
            }
            result.inherit(mask, dimensions);
        });
        return result;
    }

    private static GroupQuery groupQuery(BuiltinInvocation call) {
        return switch (call.name()) {
            case "get_global_id" ->
                (group, range, d) -> range.offset(d) + range.groupId(group.index(), d) * range.localSize(d);
            case "get_local_id" -> (group, range, d) -> 0;
            case "get_group_id" -> (group, range, d) -> range.groupId(group.index(), d);
            case "get_global_size" -> (group, range, d) -> range.globalSize(d);
            case "get_global_offset" -> (group, range, d) -> range.offset(d);
            case "get_local_size" -> (group, range, d) -> range.groupExtent(group.index(), d);
            case "get_enqueued_local_size" -> (group, range, d) -> range.localSize(d);
            case "get_num_groups" -> (group, range, d) -> range.groups(d);
            default -> throw call.refusal();
        };
    }

    private static Register byLane(BuiltinInvocation call) {
        LaneQuery query = laneQuery(call);
        Register result = call.emitter().temporary();
        WorkGroup group = call.group();
        Mask mask = group.mask;
        call.emitter().emit(() -> {
            for (int k = 0; k < mask.count; k++) {
                result.bits[mask.lanes[k]] = query.ask(group, group.range(), mask.lanes[k]);
            }
            result.clean();
        });
        return result;
    }

    private static LaneQuery laneQuery(BuiltinInvocation call) {
        return switch (call.name()) {
            case "get_work_dim" -> (group, range, lane) -> range.dimensions();
            case "get_local_linear_id" -> (group, range, lane) -> lane;
            case "get_global_linear_id" -> (group, range, lane) -> range.linearId(group.index(), lane);
            case "get_sub_group_id" -> (group, range, lane) -> lane / range.subGroupSize();
            case "get_sub_group_local_id" -> (group, range, lane) -> lane % range.subGroupSize();
            case "get_max_sub_group_size" -> (group, range, lane) -> Math.min(range.subGroupSize(), range.groupSize());
            case "get_sub_group_size" ->
                (group, range, lane) ->
                        Math.min(range.subGroupSize(), group.size() - lane + lane % range.subGroupSize());
            case "get_num_sub_groups" -> (group, range, lane) -> (group.size() - 1) / range.subGroupSize() + 1;
            case "get_enqueued_num_sub_groups" ->
                (group, range, lane) -> (range.groupSize() - 1) / range.subGroupSize() + 1;
            default -> throw call.refusal();
        };
    }
}
