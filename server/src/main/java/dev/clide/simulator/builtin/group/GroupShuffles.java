package dev.clide.simulator.builtin.group;

import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import java.util.Arrays;
import java.util.function.IntSupplier;

/**
 * Broadcasts, shuffles and rotations. To name a work-item that is absent or inactive gives an undefined value, which is a
 * fault only if it is used: reductions by shuffles rely on that.
 */
final class GroupShuffles {
    /** The index within the sub-group from which a lane takes its value. {@code first} is the first active one's. */
    private interface Source {
        long index(int lane, int own, int first);
    }

    private GroupShuffles() {}

    static Register[] compile(BuiltinInvocation call, String name) {
        WorkGroup group = call.group();
        IntSupplier width = GroupFunctions.width(call);
        // Intel's relative shuffles take two values, and index the two sub-groups' worth laid end to end.
        int values = name.startsWith("shuffle") && call.arguments().size() == 3 ? 2 : 1;
        Register[] selectors = new Register[call.arguments().size() - values];
        Arrays.setAll(selectors, index -> call.scalar(values + index));
        if (!name.startsWith("shuffle")) {
            String what = "call of `" + call.name() + "`";
            for (Register selector : selectors) {
                call.emitter().emit(() -> GroupFunctions.checkUniform(call, selector, what, width.getAsInt()));
            }
        }
        Source source = source(call, name, selectors, width);
        char undefined = group.taints.unset(new Taint.Origin(call.span(), ""));
        int[] lanes = group.mask.lanes;
        return call.each(component -> {
            Register result = call.emitter().temporary();
            Register low = call.component(0, component);
            Register high = call.component(values - 1, component);
            GroupFunctions.emit(call, (from, to, base) -> {
                int size = width.getAsInt();
                for (int k = from; k < to; k++) {
                    int lane = lanes[k];
                    long index = source.index(lane, lane - base, lanes[from] - base);
                    Register value = index < size ? low : high;
                    int other = base + (int) (index < size ? index : index - size);
                    boolean exists = index >= 0
                            && index < (long) values * size
                            && Arrays.binarySearch(lanes, from, to, other) >= 0;
                    result.bits[lane] = exists ? value.bits[other] : 0;
                    result.setTaint(lane, exists ? value.taint(other) : undefined);
                    for (Register selector : selectors) {
                        result.addTaint(lane, selector.taint(lane));
                    }
                }
            });
            return result;
        });
    }

    private static Source source(BuiltinInvocation call, String name, Register[] selectors, IntSupplier width) {
        if (name.equals("broadcast_first")) {
            return (lane, own, first) -> first;
        }
        long[] given = selectors[0].bits;
        boolean wraps = call.arguments().size() == 3;
        return switch (name) {
            case "shuffle_xor" -> (lane, own, first) -> own ^ given[lane];
            case "shuffle_down" -> (lane, own, first) -> own + given[lane];
            case "shuffle_up" -> (lane, own, first) -> own - given[lane] + (wraps ? width.getAsInt() : 0);
            case "rotate", "clustered_rotate" ->
                (lane, own, first) -> Math.floorMod(own + given[lane], width.getAsInt());
            default ->
                selectors.length == 1
                        ? (lane, own, first) -> given[lane]
                        : (lane, own, first) -> linearId(call.group(), selectors, lane);
        };
    }

    private static long linearId(WorkGroup group, Register[] localId, int lane) {
        long id = 0;
        for (int dimension = localId.length - 1; dimension >= 0; dimension--) {
            int extent = group.range().groupExtent(group.index(), dimension);
            long coordinate = localId[dimension].bits[lane];
            if (coordinate < 0 || coordinate >= extent) {
                return -1;
            }
            id = id * extent + coordinate;
        }
        return id;
    }
}
