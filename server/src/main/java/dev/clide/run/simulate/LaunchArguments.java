package dev.clide.run.simulate;

import dev.clide.language.ir.IrFunction;
import dev.clide.language.semantics.builtin.SamplerFlags;
import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Qualifiers;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.simulator.KernelArgument;
import dev.clide.simulator.Simulator;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.Allocation.Permission;
import dev.clide.simulator.machine.Extent;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** Turns a launch's arguments into the simulator's, and gives its memories the names and rights that the kernel sees. */
final class LaunchArguments {

    private LaunchArguments() {}

    static List<KernelArgument> bind(
            Simulator simulator, IrFunction kernel, KernelLaunch launch, List<SimulatedMemory> memories) {
        List<KernelArgument> arguments = new ArrayList<>();
        for (int index = 0; index < launch.arguments().size(); index++) {
            KernelLaunch.Argument argument = launch.arguments().get(index);
            KernelLaunch.Value value = argument.value();
            if (value instanceof KernelLaunch.InMemory named) {
                SimulatedMemory memory = memories.get(named.memory());
                Allocation allocation = memory.allocationIn(simulator);
                allocation.permit(permission(memory, launch, named));
                allocation.rename(
                        argument.parameter().name(),
                        kernel.parameters().get(index).type() instanceof Type.Pointer pointer
                                ? new Type.Array(pointer.pointee(), Type.Array.UNSIZED)
                                : memory.pixels());
                arguments.add(new KernelArgument.Word(argument(simulator, memory, named)));
            } else if (value instanceof KernelLaunch.Bytes bytes) {
                arguments.add(new KernelArgument.ByValue(
                        ByteBuffer.wrap(Base64.getDecoder().decode(bytes.base64()))));
            } else if (value instanceof KernelLaunch.LocalMemory local) {
                arguments.add(new KernelArgument.LocalMemory(local.bytes()));
            } else {
                arguments.add(
                        new KernelArgument.Word(value instanceof KernelLaunch.Sampler sampler ? flags(sampler) : 0));
            }
        }
        return arguments;
    }

    /** A pointer into shared virtual memory may reach all of it, and a sub-buffer only its own bytes. */
    private static long argument(Simulator simulator, SimulatedMemory memory, KernelLaunch.InMemory named) {
        Allocation whole = memory.allocationIn(simulator);
        KernelLaunch.Part part = named.part();
        return part == null || part.bytes() == whole.size() || memory.description.svm()
                ? memory.argument() + named.start()
                : simulator
                        .memory()
                        .subBuffer(whole, new Extent(whole.name(), whole.type(), part.start(), part.bytes()));
    }

    private static Permission permission(SimulatedMemory memory, KernelLaunch launch, KernelLaunch.InMemory named) {
        return switch (memory.description.access()) {
            case READ_ONLY -> Permission.READ_ONLY;
            case WRITE_ONLY -> Permission.WRITE_ONLY;
            default -> isOnlyRead(launch, named) ? Permission.READ_MOSTLY : Permission.READ_WRITE;
        };
    }

    /** One memory may be passed for several parameters. */
    private static boolean isOnlyRead(KernelLaunch launch, KernelLaunch.InMemory named) {
        for (KernelLaunch.Argument argument : launch.arguments()) {
            if (argument.value() instanceof KernelLaunch.InMemory other
                    && other.memory() == named.memory()
                    && !isForReading(argument.parameter())) {
                return false;
            }
        }
        return true;
    }

    private static boolean isForReading(KernelLaunch.ParameterInfo parameter) {
        Qualifiers pointee = parameter.pointee();
        return pointee == null
                ? parameter.access() == AccessQualifier.READ_ONLY
                : pointee.isConst() || pointee.space() == AddressSpace.CONSTANT;
    }

    /** The host's numbers for the modes are in the order of the kernel's flags. */
    private static long flags(KernelLaunch.Sampler sampler) {
        return (sampler.normalized() ? SamplerFlags.NORMALIZED : 0)
                | (sampler.addressing() - KernelLaunch.Sampler.CL_ADDRESS_NONE) << 1
                | SamplerFlags.NEAREST << (sampler.filter() - KernelLaunch.Sampler.CL_FILTER_NEAREST);
    }
}
