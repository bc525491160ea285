package dev.clide.simulator.operation;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.machine.Register;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntFunction;

/** How a value of an IR type lies in registers. */
public final class Components {
    private Components() {}

    /** How many registers it takes. */
    public static int count(Type type) {
        return type.canonical() == Scalar.VOID ? 0 : type.width();
    }

    /** A value of the type, with a register for each component. */
    public static Register[] each(Type type, IntFunction<Register> component) {
        Register[] value = new Register[count(type)];
        Arrays.setAll(value, component);
        return value;
    }

    /** The type of each. A pointer or a handle counts as a {@code ulong}. */
    public static Scalar type(Type type) {
        Scalar lane = type.canonical() instanceof Type.Atomic atomic ? atomic.value() : type.lane();
        return lane == null ? Scalar.ULONG : lane;
    }

    /** The bits that a register keeps of a number that was extended with its sign. */
    public static long keptBits(Scalar type) {
        return type.isInteger() && !type.isUnsigned() ? -1 : allBits(type);
    }

    public static long allBits(Scalar type) {
        return -1L >>> (64 - 8 * type.bytes());
    }

    public static long signBit(Scalar type) {
        return 1L << (8 * type.bytes() - 1);
    }

    /** The low bytes of {@code bits}, as a register holds that type. */
    public static long fromBytes(Scalar type, long bits) {
        return type.isInteger() && type != Scalar.BOOL ? type.wrap(bits) : bits & allBits(type);
    }

    /** Up to 8 bytes in the device's order, extended with zeros. */
    public static long littleEndian(ByteBuffer bytes, int start, int count) {
        long bits = 0;
        for (int at = start + count - 1; at >= start; at--) {
            bits = bits << 8 | Byte.toUnsignedLong(bytes.get(at));
        }
        return bits;
    }

    public static float toFloat(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    public static long fromFloat(float value) {
        return Integer.toUnsignedLong(Float.floatToRawIntBits(value));
    }
}
