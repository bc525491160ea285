package dev.clide.debug.value;

import dev.clide.debug.value.ShownValue.Parts;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.builtin.SamplerFlags;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.EnumType;
import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Swizzle;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.Activation;
import dev.clide.simulator.builtin.image.ImageObject;
import dev.clide.simulator.machine.Address;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.operation.Components;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Shows what one work-item has in registers and memory, by its type. */
public final class ValueFormatter {
    private static final int MOST_SUMMARISED = 8;
    private static final int DEEPEST_SUMMARY = 2;
    private static final int LONGEST_STRING = 200;

    /** What a value is called, and the expression that gives it. */
    record Label(String name, @Nullable String expression) {
        Label part(String part, String suffix) {
            if (expression == null) {
                return new Label(part, null);
            }
            return new Label(
                    part, (expression.matches("[\\w.\\[\\]]+") ? expression : "(" + expression + ")") + suffix);
        }
    }

    private record Bits(long bits, char taint) {}

    private final WorkGroup group;
    private final int lane;

    public ValueFormatter(WorkGroup group, int lane) {
        this.group = group;
        this.lane = lane;
    }

    public ShownValue variable(Activation activation, IrVariable variable) {
        Symbol symbol = Objects.requireNonNull(variable.symbol());
        Label label = new Label(symbol.name(), symbol.name());
        return variable.storage() == IrVariable.Storage.REGISTER
                ? inRegisters(label, symbol.type(), activation.registers(variable), variable)
                : inMemory(label, variable.type(), activation.allocation(variable), 0, 0);
    }

    /** What a location holds now in this memory. */
    public String text(DataLocation.InMemory location, Allocation memory) {
        return inMemory(new Label("", null), location.type(), memory, location.offset(), 0)
                .text();
    }

    ShownValue inRegisters(Label label, Type type, Register[] registers, @Nullable IrVariable variable) {
        List<Bits> components = Arrays.stream(registers)
                .map(register -> new Bits(register.bits[lane], register.taint(lane)))
                .toList();
        return simple(
                label,
                type,
                components,
                component -> variable == null
                        ? null
                        : new DataLocation.InRegisters(variable, component, group.index(), lane));
    }

    /** {@code depth} counts the summaries that it stands in. */
    ShownValue inMemory(Label label, Type type, Allocation memory, long offset, int depth) {
        long bytes = Layout.bytesOf(type);
        if (offset < 0 || offset + bytes > memory.size()) {
            return shown(label, "<outside " + memory.name() + ">", type, Parts.NONE, null);
        }
        DataLocation whole = new DataLocation.InMemory(memory, offset, type, bytes, group.index(), lane);
        if (type.canonical() instanceof Type.Array array) {
            long length = array.length() >= 0 ? array.length() : (memory.size() - offset) / stride(array.element());
            Parts summarised = elements(label, array.element(), memory, offset, length, depth + 1);
            return shown(
                    label,
                    summary(summarised, depth),
                    type,
                    elements(label, array.element(), memory, offset, length, 0),
                    whole);
        }
        if (type.canonical() instanceof StructType struct) {
            Parts summarised = fields(label, struct, memory, offset, depth + 1);
            return shown(label, summary(summarised, depth), type, fields(label, struct, memory, offset, 0), whole);
        }
        Scalar scalar = Components.type(type);
        int width = scalar.bytes();
        if (scalar.isWide()) {
            return shown(label, "<128 bits>", type, Parts.NONE, whole);
        }
        List<Bits> components = IntStream.range(0, Components.count(type))
                .mapToObj(index -> memory.position(lane, offset + (long) index * width))
                .map(at -> new Bits(Components.fromBytes(scalar, memory.get(at, width)), memory.taint(at, width)))
                .toList();
        return simple(
                label,
                type,
                components,
                component -> component < 0
                        ? whole
                        : new DataLocation.InMemory(
                                memory, offset + (long) component * width, scalar, width, group.index(), lane));
    }

    private Parts elements(Label label, Type element, Allocation memory, long offset, long length, int depth) {
        return new Parts(length, true, index -> {
            String subscript = "[" + index + "]";
            return inMemory(label.part(subscript, subscript), element, memory, offset + index * stride(element), depth);
        });
    }

    private Parts fields(Label label, StructType struct, Allocation memory, long offset, int depth) {
        return new Parts(struct.fields().size(), false, index -> {
            StructType.Field field = struct.fields().get((int) index);
            Label part = field.name().isEmpty()
                    ? new Label("(anonymous)", null)
                    : label.part(field.name(), "." + field.name());
            return inMemory(part, field.type(), memory, offset + field.offset(), depth);
        });
    }

    private static String summary(Parts parts, int depth) {
        if (depth >= DEEPEST_SUMMARY) {
            return "{…}";
        }
        return parts.page(0, MOST_SUMMARISED).stream()
                .map(part -> parts.areElements() ? part.text() : part.name() + " = " + part.text())
                .collect(Collectors.joining(", ", "{", parts.count() > MOST_SUMMARISED ? ", …}" : "}"));
    }

    /** {@code locations} gives that of a component, and for -1 of the whole. */
    private ShownValue simple(
            Label label, Type type, List<Bits> components, IntFunction<@Nullable DataLocation> locations) {
        DataLocation whole = locations.apply(-1);
        if (components.isEmpty() || type.canonical() == Scalar.VOID) {
            return shown(label, "void", type, Parts.NONE, null);
        }
        if (components.stream().allMatch(component -> Taint.isWhollyUnset(component.taint()))) {
            boolean isQuotient = components.stream().anyMatch(component -> Taint.isQuotient(component.taint()));
            return shown(label, isQuotient ? "<division by zero>" : "<not set>", type, Parts.NONE, whole);
        }
        Bits first = components.get(0);
        if (type.canonical() instanceof Type.Vector vector) {
            List<ShownValue> parts = new ArrayList<>();
            for (int index = 0; index < components.size(); index++) {
                String name = Swizzle.nameOf(index, vector.width());
                DataLocation own = locations.apply(index);
                parts.add(simple(
                        label.part(name, "." + name), vector.element(), List.of(components.get(index)), any -> own));
            }
            String text = parts.stream().map(ShownValue::text).collect(Collectors.joining(", ", "(", ")"));
            return shown(label, text, type, Parts.of(parts), whole);
        } else if (type.canonical() instanceof Type.Pointer pointer) {
            return pointer(label, type, pointer.pointee(), first.bits(), whole);
        } else if (type.canonical() instanceof Type.Image) {
            return image(label, type, first.bits());
        }
        String text = scalar(type.canonical(), first.bits()) + (Taint.isUnset(first.taint()) ? " <partly set>" : "");
        return shown(label, text, type, Parts.NONE, whole);
    }

    private ShownValue pointer(Label label, Type type, Type pointee, long address, @Nullable DataLocation location) {
        Allocation memory = group.memory.find(Address.allocation(address));
        long offset = Address.offset(address);
        if (memory == null) {
            String text = address == 0 ? "null" : "0x" + Long.toHexString(address) + ", in no buffer or variable";
            return shown(label, text, type, Parts.NONE, location);
        }
        boolean isSized = Layout.bytesOf(pointee) > 0;
        long stride = stride(pointee);
        String name = memory.name().isEmpty() ? "(literal)" : memory.name();
        String text = isSized && offset % stride == 0
                ? name + distance(offset / stride) + " of " + grouped(memory.size() / stride)
                : name + distance(offset) + " bytes of " + grouped(memory.size());
        if (offset < 0 || offset >= memory.size()) {
            return shown(
                    label,
                    text + (offset == memory.size() ? ", at its end" : ", outside it"),
                    type,
                    Parts.NONE,
                    location);
        }
        Parts elements = elements(
                isSized ? label : new Label("", null),
                isSized ? pointee : Scalar.UCHAR,
                memory,
                offset,
                (memory.size() - offset) / stride,
                0);
        boolean isString = memory.name().isEmpty() && pointee.canonical() == Scalar.CHAR;
        return shown(label, isString ? string(memory, offset) : text, type, elements, location);
    }

    private String string(Allocation memory, long offset) {
        StringBuilder text = new StringBuilder("\"");
        for (long at = offset; at < Math.min(memory.size(), offset + LONGEST_STRING); at++) {
            long code = memory.get(memory.position(lane, at), 1) & 0xFF;
            if (code == 0) {
                return text + "\"";
            }
            text.append(
                    isPrintable(code) ? String.valueOf((char) code) : code == '\n' ? "\\n" : "\\x%02x".formatted(code));
        }
        return text + "…";
    }

    private ShownValue image(Label label, Type type, long handle) {
        ImageObject image = group.memory.object(handle, ImageObject.class);
        if (image == null) {
            return shown(label, "<no image>", type, Parts.NONE, null);
        }
        ShownValue rows = inMemory(new Label("", null), image.pixels().type(), image.pixels(), 0, DEEPEST_SUMMARY);
        String size = image.size().stream().map(ValueFormatter::grouped).collect(Collectors.joining(" × "));
        return shown(label, size + " pixels", type, rows.parts(), rows.location());
    }

    private static String scalar(Type type, long bits) {
        if (type instanceof EnumType enumeration) {
            return enumeration.enumerators().stream()
                    .filter(enumerator -> enumerator.value() == bits)
                    .map(enumerator -> enumerator.name() + " (" + bits + ")")
                    .findFirst()
                    .orElse(Long.toString(bits));
        }
        Scalar scalar = Components.type(type);
        if (scalar.isFloating()) {
            return real(scalar, FloatBits.value(scalar, bits));
        } else if (scalar == Scalar.BOOL) {
            return Boolean.toString(bits != 0);
        } else if (type instanceof Type.Opaque) {
            return type.unqualified().display().equals("sampler_t") ? sampler(bits) : "0x" + Long.toHexString(bits);
        }
        String number = scalar.isUnsigned() ? Long.toUnsignedString(bits) : Long.toString(bits);
        return scalar == Scalar.CHAR && isPrintable(bits) ? number + " '" + (char) bits + "'" : number;
    }

    private static String sampler(long bits) {
        String address =
                switch ((int) bits & SamplerFlags.ADDRESSING) {
                    case SamplerFlags.CLAMP_TO_EDGE -> "CLAMP_TO_EDGE";
                    case SamplerFlags.CLAMP -> "CLAMP";
                    case SamplerFlags.REPEAT -> "REPEAT";
                    case SamplerFlags.MIRRORED_REPEAT -> "MIRRORED_REPEAT";
                    default -> "NONE";
                };
        return "CLK_NORMALIZED_COORDS_" + ((bits & SamplerFlags.NORMALIZED) != 0 ? "TRUE" : "FALSE") + " | CLK_ADDRESS_"
                + address + " | CLK_FILTER_" + ((bits & SamplerFlags.LINEAR) != 0 ? "LINEAR" : "NEAREST");
    }

    /** With no more digits than its type needs. */
    private static String real(Scalar type, double value) {
        return (type == Scalar.DOUBLE ? Double.toString(value) : Float.toString((float) value)).replace('E', 'e');
    }

    private static boolean isPrintable(long code) {
        return code >= ' ' && code <= '~';
    }

    private static String distance(long count) {
        return (count < 0 ? " - " : " + ") + grouped(Math.abs(count));
    }

    private static String grouped(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    private static long stride(Type element) {
        return Math.max(1, Layout.bytesOf(element));
    }

    private static ShownValue shown(Label label, String text, Type type, Parts parts, @Nullable DataLocation location) {
        return new ShownValue(label.name(), text, type.unqualified().display(), label.expression(), parts, location);
    }
}
