package dev.clide.simulator.builtin.arithmetic;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.simulator.operation.Components;

/** Integer results that are held at their type's limits. */
public final class Saturation {
    private Saturation() {}

    public static long least(Scalar type) {
        return type.isUnsigned() ? 0 : -Components.signBit(type);
    }

    public static long greatest(Scalar type) {
        return type.isUnsigned() ? Components.allBits(type) : Components.signBit(type) - 1;
    }

    /** Takes a signed number. */
    static long clamp(Scalar type, long value) {
        return Math.max(least(type), type.bytes() == 8 ? value : Math.min(value, greatest(type)));
    }

    static long clampUnsigned(Scalar type, long value) {
        return value < 0 && type != Scalar.ULONG ? greatest(type) : value < 0 ? value : clamp(type, value);
    }

    /** Rounds toward zero, and gives 0 for NaN. */
    static long toUnsignedLong(double value) {
        return value >= 0x1p63 ? (long) (value - 0x1p63) + Long.MIN_VALUE : Math.max(0, (long) value);
    }

    static long add(Scalar type, long x, long y) {
        return multiplyAdd(type, x, 1, y);
    }

    static long subtract(Scalar type, long x, long y) {
        if (type == Scalar.ULONG) {
            return Long.compareUnsigned(x, y) < 0 ? 0 : x - y;
        }
        return type == Scalar.LONG ? multiplyAdd(type, y, -1, x) : clamp(type, x - y);
    }

    static long multiplyAdd(Scalar type, long a, long b, long c) {
        long low = a * b + c;
        if (type.bytes() < 8) {
            return type.isUnsigned() ? clampUnsigned(type, low) : clamp(type, low);
        }
        long high = IntegerFunctions.multiplyHigh(type, a, b) + (Long.compareUnsigned(low, c) < 0 ? 1 : 0);
        if (type.isUnsigned()) {
            return high == 0 ? low : -1;
        }
        high += c >> 63;
        return high == low >> 63 ? low : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }
}
