package dev.clide.run.data;

import dev.clide.language.semantics.type.EnumType;
import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.expr.BadValue;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one value lies in a device's memory. It is a type without names to resolve, so it can be sent to a worker.
 *
 * @param size in bytes, with padding
 * @param scalar the type of a number or of a vector's lanes, else {@code VOID}
 * @param count a vector's or an array's length, else 1
 * @param members a struct's or a union's fields, or the one item of an array
 */
public record ElementLayout(
        Kind kind,
        String name,
        int size,
        Scalar scalar,
        int count,
        List<Member> members,
        List<EnumType.Enumerator> enumerators) {
    private static final int MAX_BYTES = 4 << 20;

    public enum Kind {
        NUMBER,
        VECTOR,
        ARRAY,
        STRUCT,
        UNION
    }

    /** An anonymous struct or union has the empty name. */
    public record Member(String name, int offset, ElementLayout element) {}

    /** One number of an element. {@code path} leads to it, as in {@code .at.s2}, and is empty in a plain number. */
    public record Lane(Scalar type, int offset, String path) {}

    /** Throws {@link BadValue} for a type that has no known layout. */
    public static ElementLayout of(Type type) {
        Type plain = type.canonical();
        String name = type.unqualified().display();
        Layout layout = Layout.of(plain);
        if (layout == null || layout.size() == 0) {
            throw new BadValue("the layout of `" + name + "` is not known");
        }
        if (layout.size() > MAX_BYTES) {
            throw new BadValue("one `" + name + "` takes " + layout.size() + " bytes, past the limit of " + MAX_BYTES);
        }
        int size = (int) layout.size();
        if (plain instanceof StructType struct) {
            List<Member> members = new ArrayList<>();
            for (StructType.Field field : struct.fields()) {
                if (!(field.type().canonical() instanceof Type.Array array && array.length() <= 0)) {
                    members.add(new Member(field.name(), (int) field.offset(), of(field.type())));
                }
            }
            return new ElementLayout(
                    struct.isUnion() ? Kind.UNION : Kind.STRUCT, name, size, Scalar.VOID, 1, members, List.of());
        }
        if (plain instanceof Type.Array array) {
            List<Member> item = List.of(new Member("", 0, of(array.element())));
            return new ElementLayout(Kind.ARRAY, name, size, Scalar.VOID, (int) array.length(), item, List.of());
        }
        if (plain instanceof Type.Vector vector) {
            return new ElementLayout(Kind.VECTOR, name, size, vector.element(), vector.width(), List.of(), List.of());
        }
        Scalar lane = plain instanceof Type.Atomic atomic ? atomic.value() : plain.lane();
        if (lane != null && lane.bytes() > Long.BYTES) {
            throw new BadValue("`" + lane.keyword() + "` is reserved in OpenCL C, where it takes " + lane.bytes()
                    + " bytes and not the host's 8\nuse `" + (lane.isUnsigned() ? "ulong" : "long")
                    + "`, which has 64 bits");
        }
        List<EnumType.Enumerator> names = plain instanceof EnumType enumeration ? enumeration.enumerators() : List.of();
        return new ElementLayout(
                Kind.NUMBER, name, size, lane == null ? Scalar.integer(size, false) : lane, 1, List.of(), names);
    }

    public static ElementLayout pixel(ImageFormat format) {
        return packed(format.channel().lane, format.lanes());
    }

    /** Lanes with no padding after them, as in a pixel. */
    public static ElementLayout packed(Scalar lane, int count) {
        String name = count == 1 ? lane.keyword() : lane.keyword() + count;
        return new ElementLayout(
                count == 1 ? Kind.NUMBER : Kind.VECTOR, name, lane.bytes() * count, lane, count, List.of(), List.of());
    }

    /** The built-in scalar or vector with this name, such as {@code float4}. */
    public static @Nullable ElementLayout named(String name) {
        for (Scalar lane : Scalar.values()) {
            if (lane.compareTo(Scalar.BOOL) > 0 && lane.bytes() <= Long.BYTES && name.startsWith(lane.keyword())) {
                String width = name.substring(lane.keyword().length());
                if (width.isEmpty()) {
                    return of(lane);
                }
                if (List.of("2", "3", "4", "8", "16").contains(width)) {
                    return of(new Type.Vector(lane, Integer.parseInt(width)));
                }
            }
        }
        return null;
    }

    /** Whether it is a number or a vector. */
    public boolean isNumeric() {
        return scalar != Scalar.VOID;
    }

    public ElementLayout item() {
        return members.get(0).element();
    }

    /** Its numbers in order. A union has those of its largest member. */
    public List<Lane> lanes() {
        List<Lane> lanes = new ArrayList<>();
        addLanes(0, "", lanes);
        return lanes;
    }

    private void addLanes(int offset, String path, List<Lane> lanes) {
        switch (kind) {
            case NUMBER -> lanes.add(new Lane(scalar, offset, path));
            case VECTOR -> {
                for (int i = 0; i < count; i++) {
                    lanes.add(new Lane(scalar, offset + i * scalar.bytes(), path + ".s" + Integer.toHexString(i)));
                }
            }
            case ARRAY -> {
                for (int i = 0; i < count; i++) {
                    item().addLanes(offset + i * item().size(), path + "[" + i + "]", lanes);
                }
            }
            case STRUCT, UNION -> {
                for (Member member : storedMembers()) {
                    String inner = member.name().isEmpty() ? path : path + "." + member.name();
                    member.element().addLanes(offset + member.offset(), inner, lanes);
                }
            }
        }
    }

    /** Whether a union's floating lane lies over an integer. */
    public boolean hidesIntegers() {
        BitSet integers = integerBytes();
        return lanes().stream().anyMatch(lane -> lane.type().isFloating() && integers.get(lane.offset()));
    }

    /** The bytes that hold an integer, in any member of a union. */
    BitSet integerBytes() {
        BitSet bytes = new BitSet();
        addIntegerBytes(0, bytes);
        return bytes;
    }

    private void addIntegerBytes(int offset, BitSet bytes) {
        if (isNumeric() && !scalar.isFloating()) {
            bytes.set(offset, offset + size);
        }
        for (int index = 0; index < count; index++) {
            for (Member member : members) {
                member.element()
                        .addIntegerBytes(
                                offset
                                        + member.offset()
                                        + index * member.element().size(),
                                bytes);
            }
        }
    }

    /** The members that hold its lanes: all of a struct's, and the largest of a union's. */
    public List<Member> storedMembers() {
        return kind == Kind.UNION
                ? members.stream()
                        .max(Comparator.comparingInt(member -> member.element().size()))
                        .stream()
                        .toList()
                : members;
    }
}
