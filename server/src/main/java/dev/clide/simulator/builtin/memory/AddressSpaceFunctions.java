package dev.clide.simulator.builtin.memory;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Address;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.Memory;
import dev.clide.simulator.machine.Observer;
import dev.clide.simulator.machine.Register;

/** What a generic pointer says of the memory that it points into. */
public final class AddressSpaceFunctions {
    private AddressSpaceFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        Memory memory = call.group().memory;
        return switch (call.name()) {
            case "get_fence" ->
                call.map(p -> isIn(memory, p, AddressSpace.LOCAL) ? Observer.LOCAL_FENCE : Observer.GLOBAL_FENCE);
            case "to_global" -> call.map(p -> isIn(memory, p, AddressSpace.GLOBAL) ? p : 0);
            case "to_local" -> call.map(p -> isIn(memory, p, AddressSpace.LOCAL) ? p : 0);
            case "to_private" -> call.map(p -> isIn(memory, p, AddressSpace.PRIVATE) ? p : 0);
            default -> throw call.refusal();
        };
    }

    private static boolean isIn(Memory memory, long address, AddressSpace space) {
        Allocation allocation = memory.find(Address.allocation(address));
        return allocation != null && allocation.space() == space;
    }
}
