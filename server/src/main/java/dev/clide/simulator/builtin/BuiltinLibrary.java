package dev.clide.simulator.builtin;

import dev.clide.simulator.builtin.arithmetic.CommonFunctions;
import dev.clide.simulator.builtin.arithmetic.ConversionFunctions;
import dev.clide.simulator.builtin.arithmetic.GeometricFunctions;
import dev.clide.simulator.builtin.arithmetic.IntegerFunctions;
import dev.clide.simulator.builtin.arithmetic.MathFunctions;
import dev.clide.simulator.builtin.arithmetic.RelationalFunctions;
import dev.clide.simulator.builtin.arithmetic.ShuffleFunctions;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.builtin.group.GroupFunctions;
import dev.clide.simulator.builtin.group.SynchronizationFunctions;
import dev.clide.simulator.builtin.group.WorkItemFunctions;
import dev.clide.simulator.builtin.image.ImageFunctions;
import dev.clide.simulator.builtin.memory.AddressSpaceFunctions;
import dev.clide.simulator.builtin.memory.AsyncCopyFunctions;
import dev.clide.simulator.builtin.memory.AtomicFunctions;
import dev.clide.simulator.builtin.memory.VectorDataFunctions;
import dev.clide.simulator.machine.Register;

/** Finds the family that implements a built-in. */
public final class BuiltinLibrary {
    private BuiltinLibrary() {}

    /** Emits the call, and returns the registers of its result. Throws {@link dev.clide.simulator.machine.NotSimulated}. */
    public static Register[] compile(BuiltinInvocation call) {
        return switch (call.function().operation()) {
            case WORK_ITEM -> WorkItemFunctions.compile(call);
            case MATH -> MathFunctions.compile(call);
            case INTEGER -> IntegerFunctions.compile(call);
            case COMMON -> CommonFunctions.compile(call);
            case GEOMETRIC -> GeometricFunctions.compile(call);
            case RELATIONAL -> RelationalFunctions.compile(call);
            case SHUFFLE -> ShuffleFunctions.compile(call);
            case CONVERT -> ConversionFunctions.compile(call);
            case REINTERPRET -> throw new IllegalStateException("the IR has an expression for " + call.name());
            case VECTOR_LOAD -> VectorDataFunctions.load(call);
            case VECTOR_STORE -> VectorDataFunctions.store(call);
            case PREFETCH -> BuiltinInvocation.NO_RESULT;
            case ADDRESS_SPACE -> AddressSpaceFunctions.compile(call);
            case PIPE -> throw call.refusal("a run cannot pass pipes");
            case ENQUEUE -> throw call.refusal("the simulator does not launch kernels from the device");
            case BARRIER, FENCE -> SynchronizationFunctions.compile(call);
            case CLOCK -> WorkItemFunctions.clock(call);
            case ATOMIC -> AtomicFunctions.compile(call);
            case ASYNC_COPY, WAIT -> AsyncCopyFunctions.compile(call);
            case IMAGE_READ, IMAGE_WRITE, IMAGE_QUERY -> ImageFunctions.compile(call);
            case WORK_GROUP, SUB_GROUP, SUB_GROUP_BLOCK -> GroupFunctions.compile(call);
            case PRINTF -> PrintfFunction.compile(call);
        };
    }
}
