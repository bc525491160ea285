package dev.clide.simulator.builtin.group;

import dev.clide.language.semantics.builtin.BuiltinEffect;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.builtin.arithmetic.Reduction;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.operation.Components;
import dev.clide.simulator.operation.Emitter;
import dev.clide.simulator.operation.MemoryOperations;
import java.util.Set;
import java.util.function.IntSupplier;

/** The functions that work-items of a work-group or a sub-group call together. Votes, reductions and scans are here. */
public final class GroupFunctions {
    /** Acts on the entries of the mask that are in one group, sub-group or cluster, whose first lane is {@code base}. */
    interface Collective {
        void apply(int from, int to, int base);
    }

    private GroupFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        WorkGroup group = call.group();
        Set<BuiltinEffect> effects = call.function().effects();
        boolean ofSubGroup = effects.contains(BuiltinEffect.WHOLE_SUB_GROUP);
        if (ofSubGroup || effects.contains(BuiltinEffect.WHOLE_GROUP)) {
            String what = "call of `" + call.name() + "`";
            call.emitter().emit(() -> group.checkConverged(call.span(), what, ofSubGroup));
        }
        String name = call.name().substring(call.name().indexOf("group_") + "group_".length());
        if (name.contains("ballot") || name.equals("elect")) {
            return BallotFunctions.compile(call);
        } else if (name.startsWith("block_")) {
            return block(call);
        } else if (name.contains("shuffle") || name.contains("broadcast") || name.contains("rotate")) {
            return GroupShuffles.compile(call, name);
        }
        return new Register[] {combine(call, name.replace("non_uniform_", ""))};
    }

    private static Register combine(BuiltinInvocation call, String name) {
        Emitter emitter = call.emitter();
        Scalar type = call.componentType(0);
        Register value = call.scalar(0);
        String operator = name.replaceFirst(".*(reduce|clusive)_", "");
        if (name.equals("all_equal")) {
            Register first = GroupShuffles.compile(call, "broadcast_first")[0];
            value = type.isFloating()
                    ? emitter.map((a, b) -> FloatBits.value(type, a) == FloatBits.value(type, b) ? 1 : 0, value, first)
                    : emitter.map((a, b) -> a == b ? 1 : 0, value, first);
        }
        if (name.equals(operator)) {
            operator = name.equals("any") ? "logical_or" : "logical_and";
        }
        boolean logical = operator.startsWith("logical");
        Register operand = logical ? emitter.map(bits -> bits != 0 ? 1 : 0, value) : value;
        return scan(call, name, Reduction.of(call, operator, logical ? Scalar.INT : type), operand);
    }

    /** Combines in the order of the lanes. A reduction is the last value of the inclusive scan. */
    private static Register scan(BuiltinInvocation call, String name, Reduction reduction, Register value) {
        boolean exclusive = name.contains("exclusive");
        boolean reduces = !name.contains("scan");
        int[] lanes = call.group().mask.lanes;
        Register result = call.emitter().temporary();
        emit(call, (from, to, base) -> {
            long total = reduction.identity();
            char taint = Taint.CLEAN;
            for (int k = from; k < to; k++) {
                int lane = lanes[k];
                long next = k == from ? value.bits[lane] : reduction.operator().applyAsLong(total, value.bits[lane]);
                char nextTaint = Taint.worse(taint, value.taint(lane));
                result.bits[lane] = exclusive ? total : next;
                result.setTaint(lane, exclusive ? taint : nextTaint);
                total = next;
                taint = nextTaint;
            }
            for (int k = from; reduces && k < to; k++) {
                result.bits[lanes[k]] = total;
                result.setTaint(lanes[k], taint);
            }
        });
        return result;
    }

    static void emit(BuiltinInvocation call, Collective collective) {
        WorkGroup group = call.group();
        Mask mask = group.mask;
        IntSupplier widths = width(call);
        call.emitter().emit(() -> {
            int width = widths.getAsInt();
            int k = 0;
            while (k < mask.count) {
                int from = k;
                int base = mask.lanes[k] / width * width;
                while (k < mask.count && mask.lanes[k] < base + width) {
                    k++;
                }
                collective.apply(from, k, base);
            }
        });
    }

    /** How many lanes act together. The last sub-group of a work-group may have fewer. */
    static IntSupplier width(BuiltinInvocation call) {
        WorkGroup group = call.group();
        if (call.function().operation() == BuiltinOperation.WORK_GROUP) {
            return group::size;
        }
        IntSupplier subGroup = () -> Math.min(group.range().subGroupSize(), group.capacity());
        if (!call.name().contains("clustered")) {
            return subGroup;
        }
        Register cluster = call.scalar(call.arguments().size() - 1);
        return () -> (int) Math.max(1, Math.min(cluster.bits[group.mask.first], subGroup.getAsInt()));
    }

    /** Reports the work-items whose argument is unset, or is not that of the first in their {@code width} lanes. */
    public static void checkUniform(BuiltinInvocation call, Register argument, String what, int width) {
        WorkGroup group = call.group();
        group.checkSet(argument, call.span(), Fault.Use.ADDRESS);
        int first = group.mask.first;
        for (int k = 0; k < group.mask.count; k++) {
            int lane = group.mask.lanes[k];
            first = lane / width == first / width ? first : lane;
            if (argument.bits[lane] != argument.bits[first]) {
                group.observer.faulted(lane, new Fault.DifferentArguments(call.span(), what));
            }
        }
    }

    /** Intel's block reads and writes of memory, which deal the words out to the work-items in turn. */
    private static Register[] block(BuiltinInvocation call) {
        if (!(call.argumentTypes().get(0) instanceof Type.Pointer pointer)) {
            throw call.refusal("the simulator moves blocks only to and from buffers");
        }
        Scalar type = Components.type(pointer.pointee());
        boolean writes = call.arguments().size() > 1;
        AccessSite site = new AccessSite(
                call.span(), writes ? AccessSite.Kind.WRITE : AccessSite.Kind.READ, type.bytes(), type.bytes(), false);
        if (!writes) {
            return call.each(word -> MemoryOperations.load(call.emitter(), site, type, address(call, word, type))[0]);
        }
        for (int word = 0; word < call.arguments().get(1).length; word++) {
            Register[] value = {call.component(1, word)};
            MemoryOperations.store(call.emitter(), site, type, address(call, word, type), value);
        }
        return BuiltinInvocation.NO_RESULT;
    }

    private static Register address(BuiltinInvocation call, int word, Scalar type) {
        Register index = call.emitter().temporary();
        IntSupplier width = width(call);
        int[] lanes = call.group().mask.lanes;
        emit(call, (from, to, base) -> {
            for (int k = from; k < to; k++) {
                index.bits[lanes[k]] = (long) word * width.getAsInt() + lanes[k] - base;
            }
            index.clean();
        });
        return MemoryOperations.offset(call.emitter(), call.scalar(0), index, type.bytes());
    }
}
