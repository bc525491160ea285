package dev.clide.run.sanitize;

import dev.clide.run.plan.Launch;
import dev.clide.run.plan.Memory;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.type.Layout;
import dev.clide.semantics.type.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An address in the user's terms.
 *
 * @param name that of the buffer or variable; empty if it is not known
 * @param index the element; null for a variable that has none
 * @param length the number of elements, if that is known
 */
record Cell(
        String space,
        String name,
        @Nullable Long index,
        @Nullable Long length) {
    /** Oclgrind numbers each allocation in the top bits of its address. */
    private static final int OFFSET_BITS = 48;

    private static final int PRIVATE_OFFSET_BITS = 32;

    /** {@code buffers} has the run's buffers by their addresses. */
    static Cell of(Report.Address address, Spot spot, Map<Long, Memory> buffers, @Nullable Launch launch) {
        int spare = Long.SIZE - (address.space().equals("private") ? PRIVATE_OFFSET_BITS : OFFSET_BITS);
        long offset = address.value() << spare >> spare;
        Memory buffer = address.space().matches("global|constant") ? buffers.get(address.value() - offset) : null;
        if (buffer != null) {
            return new Cell(
                    address.space(),
                    buffer.name(),
                    Math.floorDiv(offset, buffer.element().size()),
                    buffer.shape().length());
        }
        Symbol variable = spot.variable(address.space());
        Type type = variable == null ? Type.Unknown.UNKNOWN : variable.type().plain();
        Type element = type instanceof Type.Pointer pointer
                ? pointer.pointee()
                : type instanceof Type.Array array ? array.element() : null;
        Layout layout = element == null ? null : Layout.of(element);
        if (variable == null || layout == null || layout.size() == 0) {
            return new Cell(address.space(), variable == null ? "" : variable.name(), null, null);
        }
        Long length = type instanceof Type.Array array && array.length() > 0
                ? Long.valueOf(array.length())
                : localLength(variable, layout, launch);
        return new Cell(address.space(), variable.name(), Math.floorDiv(offset, layout.size()), length);
    }

    private static @Nullable Long localLength(Symbol variable, Layout element, @Nullable Launch launch) {
        for (Launch.Argument argument : launch == null ? List.<Launch.Argument>of() : launch.arguments()) {
            if (argument.parameter().name().equals(variable.name())
                    && argument.value() instanceof Launch.LocalMemory local) {
                return local.bytes() / element.size();
            }
        }
        return null;
    }

    /** Ends a sentence about an access that missed. */
    String miss() {
        if (index == null) {
            return name.isEmpty() ? space + " memory that it has not been given" : "outside " + this;
        }
        String where = index < 0 ? "before the start" : "past the end";
        return this + ", " + where + " of `" + name + "`" + (length == null ? "" : ", whose length is " + length);
    }

    @Override
    public String toString() {
        return name.isEmpty() ? space + " memory" : "`" + name + (index == null ? "" : "[" + index + "]") + "`";
    }
}
