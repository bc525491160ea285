package dev.clide.simulator.builtin.arithmetic;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.simulator.builtin.call.LaneLoop;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.operation.Casts;
import dev.clide.simulator.operation.Components;
import dev.clide.simulator.operation.Emitter;

/** The rounding modes that end the names of conversions. */
public enum Rounding {
    NEAREST_EVEN("_rte"),
    TOWARD_ZERO("_rtz"),
    UP("_rtp"),
    DOWN("_rtn");

    private final String suffix;

    Rounding(String suffix) {
        this.suffix = suffix;
    }

    /** The mode that a function names, or the default for its result. */
    public static Rounding of(String name, Scalar result) {
        for (Rounding mode : values()) {
            if (name.endsWith(mode.suffix)) {
                return mode;
            }
        }
        return result.isFloating() ? NEAREST_EVEN : TOWARD_ZERO;
    }

    /** Rounds floating numbers to whole ones of their own type. */
    LaneLoop toWhole(Scalar type) {
        return (a, b, c, out, first, end) -> {
            for (int lane = first; lane < end; lane++) {
                double x = FloatBits.value(type, a[lane]);
                out[lane] = FloatBits.bits(
                        type,
                        this == DOWN
                                ? Math.floor(x)
                                : this == NEAREST_EVEN
                                        ? Math.rint(x)
                                        : this == UP ? Math.ceil(x) : RealFunctions.trunc(x));
            }
        };
    }

    /** Converts to a floating type: to the nearest number, and then to its neighbour if that was on the wrong side. */
    public Register toFloating(Emitter emitter, Scalar from, Scalar to, Register value) {
        Register nearest = Casts.convert(emitter, from, to, value);
        if (this == NEAREST_EVEN || from == to) {
            return nearest;
        }
        long sign = Components.signBit(to);
        return emitter.map(
                (exact, bits) -> {
                    boolean isNegative = (bits & sign) != 0;
                    boolean outward = this == (isNegative ? DOWN : UP);
                    int excess = compare(FloatBits.value(to, bits), from, exact) * (isNegative ? -1 : 1);
                    return outward && excess < 0 ? bits + 1 : !outward && excess > 0 ? bits - 1 : bits;
                },
                value,
                nearest);
    }

    /** The sign of {@code rounded - exact}, and 0 for NaN. */
    private static int compare(double rounded, Scalar type, long exact) {
        if (type.isFloating()) {
            double x = FloatBits.value(type, exact);
            return rounded > x ? 1 : rounded < x ? -1 : 0;
        }
        if (rounded >= (type == Scalar.ULONG ? 0x1p64 : 0x1p63) || Double.isInfinite(rounded)) {
            return rounded > 0 ? 1 : -1;
        }
        return type == Scalar.ULONG
                ? Long.compareUnsigned(Saturation.toUnsignedLong(rounded), exact)
                : Long.compare((long) rounded, exact);
    }
}
