package dev.clide.simulator;

import dev.clide.language.ir.IrFunction;
import dev.clide.language.ir.IrProgram;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.Memory;
import dev.clide.simulator.machine.NdRange;
import dev.clide.simulator.machine.NotSimulated;
import dev.clide.simulator.machine.Observer;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.operation.Components;
import dev.clide.source.Span;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;

/**
 * Executes the launches of one run. It is deterministic, and works on the calling thread.
 *
 * <p>A kernel is compiled to instructions that each act on every active work-item of a group, so dispatch costs little
 * and a barrier that some miss is seen at once. The simulator judges nothing: it tells its observer what happens.
 */
public final class Simulator {
    /** That of Intel's driver for CPUs, whose hosts often ask for the most. */
    public static final int LARGEST_GROUP = 8192;

    private record Compilation(IrProgram program, int groupSize) {}

    private record Binding(CompiledProgram program, IrVariable parameter, KernelArgument argument) {}

    private final Memory memory = new Memory();
    private final Taint taints = new Taint();
    private final StringBuilder output = new StringBuilder();
    private final Observer observer;
    private final Budget budget;
    private final IdentityHashMap<IrProgram, StaticVariables> statics = new IdentityHashMap<>();
    private final Map<Compilation, CompiledProgram> compiled = new HashMap<>();

    /** Arguments that take memory, so that a repeated launch takes no more. */
    private final Map<Binding, Allocation> bindings = new HashMap<>();

    private long finishedGroups;

    public Simulator(Observer observer, Budget budget) {
        this.observer = observer;
        this.budget = budget;
    }

    /** Buffers and images are added to it before a launch. */
    public Memory memory() {
        return memory;
    }

    /** What {@code printf} has written. The caller may empty it. */
    public StringBuilder output() {
        return output;
    }

    /** Of all launches so far. */
    public long finishedGroups() {
        return finishedGroups;
    }

    /**
     * Runs these work-groups in this order. OpenCL allows any order, so a fault among some of them is a real one. Throws
     * {@link NotSimulated} and {@link Budget.Exhausted}, after which the simulator is of no more use.
     */
    public void launch(
            IrProgram ir,
            IrFunction kernel,
            NdRange range,
            List<KernelArgument> arguments,
            PrimitiveIterator.OfLong groups) {
        Span span = ir.span(kernel, kernel.body().source());
        if (range.groupSize() > LARGEST_GROUP) {
            throw new NotSimulated(span, "its work-groups have more than " + LARGEST_GROUP + " work-items");
        }
        CompiledProgram program = compiled.computeIfAbsent(
                new Compilation(ir, range.groupSize()),
                first -> new CompiledProgram(
                        ir,
                        statics.computeIfAbsent(ir, unseen -> new StaticVariables(ir, memory, taints, budget)),
                        new WorkGroup(range, memory, taints, observer, output),
                        budget));
        CompiledFunction function = program.function(kernel);
        List<long[]> values = new ArrayList<>();
        for (int index = 0; index < arguments.size(); index++) {
            IrVariable parameter = kernel.parameters().get(index);
            values.add(
                    bind(new Binding(program, parameter, arguments.get(index)), ir.span(kernel, parameter.source())));
        }
        WorkGroup group = program.group;
        group.enter(range, 0);
        observer.launchStarted(group);
        while (groups.hasNext()) {
            group.enter(range, groups.nextLong());
            program.clearLocalMemory();
            for (int index = 0; index < values.size(); index++) {
                Register[] parameter = function.parameters.get(index);
                for (int component = 0; component < parameter.length; component++) {
                    Arrays.fill(parameter[component].bits, values.get(index)[component]);
                    parameter[component].clean();
                }
            }
            observer.groupStarted();
            try {
                function.run(span);
            } finally {
                group.printed.flush();
            }
            observer.groupFinished();
            finishedGroups++;
        }
    }

    /** The bits of each of the parameter's registers. */
    private long[] bind(Binding binding, Span declaration) {
        if (binding.argument() instanceof KernelArgument.Word word) {
            return new long[] {word.bits()};
        }
        Type type = binding.parameter().type();
        if (type instanceof Type.Pointer pointer) {
            Allocation allocation = bindings.computeIfAbsent(binding, first -> allocate(binding, pointer, declaration));
            return new long[] {allocation.address()};
        }
        ByteBuffer bytes = ((KernelArgument.ByValue) binding.argument()).bytes();
        Scalar component = Components.type(type);
        long[] values = new long[Components.count(type)];
        for (int index = 0; index < values.length; index++) {
            values[index] = Components.fromBytes(
                    component, Components.littleEndian(bytes, index * component.bytes(), component.bytes()));
        }
        return values;
    }

    /** Local memory, or the struct that the kernel's first statements copy. */
    private Allocation allocate(Binding binding, Type.Pointer type, Span declaration) {
        String name = binding.parameter().name();
        if (binding.argument() instanceof KernelArgument.LocalMemory local) {
            Type array = new Type.Array(type.pointee(), Type.Array.UNSIZED);
            return binding.program().local(name, array, local.bytes(), declaration);
        }
        ByteBuffer bytes = ((KernelArgument.ByValue) binding.argument()).bytes();
        ByteBuffer copy = ByteBuffer.allocateDirect(bytes.remaining())
                .put(bytes.duplicate())
                .flip();
        Allocation struct = Allocation.over(name, AddressSpace.CONSTANT, type.pointee(), List.of(copy));
        struct.permit(Allocation.Permission.READ_ONLY);
        return memory.add(struct);
    }
}
