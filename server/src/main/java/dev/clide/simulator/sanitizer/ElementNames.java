package dev.clide.simulator.sanitizer;

import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.machine.Address;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.Extent;

/** Names a byte of an allocation as the programmer would. */
final class ElementNames {
    private ElementNames() {}

    /** As in "`tile[2][3]`". */
    static String at(Allocation memory, long offset) {
        return at(memory.name(), memory.type(), offset);
    }

    private static String at(String name, Type type, long offset) {
        return whole(name.isEmpty() ? name : name + Layout.subscripts(type, offset));
    }

    static String whole(String name) {
        return name.isEmpty() ? "a literal" : "`" + name + "`";
    }

    /** As in "`x[8]`, past the end of `x`, whose length is 8". An access that starts inside is named by where it leaves. */
    static String outside(Extent memory, long offset) {
        String side = offset < 0 ? "before the start of " : "past the end of ";
        if (memory.name().isEmpty() || !(memory.type().canonical() instanceof Type.Array array)) {
            return side + whole(memory.name());
        }
        String bound = side + whole(memory.name()) + ", whose length is "
                + memory.size() / Math.max(1, Layout.bytesOf(array.element()));
        return Math.abs(offset) >= Address.FARTHEST
                ? "far " + bound
                : at(memory.name(), memory.type(), offset < 0 ? offset : Math.max(offset, memory.size())) + ", "
                        + bound;
    }
}
