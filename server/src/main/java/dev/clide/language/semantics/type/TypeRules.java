package dev.clide.language.semantics.type;

import static dev.clide.language.semantics.type.Type.Unknown.UNKNOWN;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Questions about types that the rules share. All of them see through typedefs and qualifiers. */
public final class TypeRules {
    /** The built-in typedefs that are as large as a pointer. */
    public static final List<String> ADDRESS_SIZED = List.of("size_t", "ptrdiff_t", "intptr_t", "uintptr_t");

    private TypeRules() {}

    public static boolean isUnknown(Type type) {
        return type.canonical() == UNKNOWN;
    }

    public static boolean isVoid(Type type) {
        return type.canonical() == Scalar.VOID;
    }

    /** The type of a single number or an enumeration, else null. */
    public static @Nullable Scalar numericScalar(Type type) {
        Type plain = type.canonical();
        return plain instanceof Type.Vector ? null : plain.lane();
    }

    public static boolean isInteger(Type type) {
        Scalar number = numericScalar(type);
        return number != null && number.isInteger();
    }

    public static boolean hasIntegerLanes(Type type) {
        Scalar lane = type.lane();
        return lane != null && lane.isInteger();
    }

    /** Whether it can be tested for truth. */
    public static boolean isScalar(Type type) {
        Type plain = type.canonical();
        return plain instanceof Type.Pointer || plain instanceof Type.Block || numericScalar(plain) != null;
    }

    public static boolean isAggregate(Type type) {
        Type plain = type.canonical();
        return plain instanceof StructType || plain instanceof Type.Array;
    }

    public static boolean isOpaque(Type type, String name) {
        return type.canonical() instanceof Type.Opaque opaque && opaque.name().equals(name);
    }

    /** Images, samplers and pipes, which can only be passed on. */
    public static boolean isHandle(Type type) {
        return type.canonical() instanceof Type.Image
                || type.canonical() instanceof Type.Pipe
                || isOpaque(type, "sampler_t");
    }

    public static boolean isIncomplete(Type type) {
        Type plain = type.canonical();
        return plain == Scalar.VOID
                || (plain instanceof StructType struct && struct.definition() == null)
                || (plain instanceof Type.Array array && array.length() == Type.Array.UNSIZED);
    }

    /** Only the type of an object in memory has an address space. */
    public static boolean isObject(Type type) {
        return type.qualifiers().space() != null;
    }

    /** The function or block that a value of this type can be called as. */
    public static Type.@Nullable Function callable(Type type) {
        return type.canonical() instanceof Type.Block block
                ? block.function()
                : type.canonical() instanceof Type.Function function ? function : null;
    }

    /** What comparing values of a type gives. */
    public static Type comparisonType(Type compared) {
        return compared.canonical() instanceof Type.Vector vector
                ? new Type.Vector(Scalar.integer(vector.element().bytes(), true), vector.width())
                : Scalar.INT;
    }

    public static Type innermostElement(Type type) {
        return type.canonical() instanceof Type.Array array ? innermostElement(array.element()) : type;
    }

    /** Whether two types are compatible, apart from their own qualifiers. An unknown type matches any. */
    public static boolean areCompatible(Type first, Type second) {
        Type a = first.canonical();
        Type b = second.canonical();
        if (a == b || a == UNKNOWN || b == UNKNOWN) {
            return true;
        } else if (a instanceof Scalar) {
            return b instanceof EnumType enumeration && enumeration.underlying() == a;
        } else if (a instanceof EnumType enumeration) {
            return enumeration.underlying() == b;
        } else if (a instanceof Type.Vector x) {
            return b instanceof Type.Vector y && x.element() == y.element() && x.width() == y.width();
        } else if (a instanceof Type.Pointer x) {
            return b instanceof Type.Pointer y && areCompatibleWithQualifiers(x.pointee(), y.pointee());
        } else if (a instanceof Type.Array x) {
            return b instanceof Type.Array y
                    && areCompatible(x.element(), y.element())
                    && (x.length() == y.length() || x.length() < 0 || y.length() < 0);
        } else if (a instanceof Type.Function x) {
            return b instanceof Type.Function y
                    && areCompatible(x.result(), y.result())
                    && haveCompatibleParameters(x, y);
        } else if (a instanceof Type.Block x) {
            return b instanceof Type.Block y && areCompatible(x.function(), y.function());
        } else if (a instanceof Type.Image x) {
            return b instanceof Type.Image y && x.name().equals(y.name()) && x.access() == y.access();
        } else if (a instanceof Type.Pipe x) {
            return b instanceof Type.Pipe y && areCompatible(x.element(), y.element()) && x.access() == y.access();
        } else if (a instanceof Type.Atomic x) {
            return b instanceof Type.Atomic y && x.value() == y.value();
        }
        return a instanceof Type.Opaque x && isOpaque(b, x.name());
    }

    public static boolean areCompatibleWithQualifiers(Type a, Type b) {
        Qualifiers x = a.qualifiers();
        Qualifiers y = b.qualifiers();
        boolean alike = x.isConst() == y.isConst() && x.isVolatile() == y.isVolatile() && x.space() == y.space();
        return areCompatible(a, b) && (alike || isUnknown(a) || isUnknown(b));
    }

    public static boolean haveCompatibleParameters(Type.Function a, Type.Function b) {
        if (a.parameters().size() != b.parameters().size() || a.variadic() != b.variadic()) {
            return false;
        }
        for (int i = 0; i < a.parameters().size(); i++) {
            if (!areCompatible(a.parameters().get(i), b.parameters().get(i))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a pointer into one space can point at everything in another. */
    public static boolean spaceEncloses(AddressSpace outer, AddressSpace inner) {
        return outer == inner || (outer == AddressSpace.GENERIC && inner != AddressSpace.CONSTANT);
    }

    public static boolean spacesOverlap(Type.Pointer a, Type.Pointer b) {
        return spaceEncloses(a.space(), b.space()) || spaceEncloses(b.space(), a.space());
    }
}
