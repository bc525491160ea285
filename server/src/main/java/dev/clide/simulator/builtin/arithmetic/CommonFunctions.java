package dev.clide.simulator.builtin.arithmetic;

import static dev.clide.simulator.operation.Components.toFloat;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.builtin.call.LaneLoop;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.operation.Emitter;
import dev.clide.simulator.operation.FloatArithmetic;

/** {@code min}, {@code clamp}, {@code mix} and their kin. */
public final class CommonFunctions {
    private CommonFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        Scalar type = call.resultType();
        Emitter emitter = call.emitter();
        return switch (call.name()) {
            case "min", "max" ->
                bounded(call, call.loop(extremum(type, call.name().equals("max"))));
            case "clamp" ->
                bounded(call, call.each(index -> {
                    Register raised =
                            extremum(type, true).emit(emitter, call.component(0, index), call.component(1, index));
                    return extremum(type, false).emit(emitter, raised, call.component(2, index));
                }));
            case "mix" ->
                call.each(index -> {
                    Register x = call.component(0, index);
                    Register rise = FloatArithmetic.emit(emitter, Operator.SUBTRACT, type, call.component(1, index), x);
                    return MathFunctions.mad(call, rise, call.component(2, index), x);
                });
            case "degrees" -> MathFunctions.apply(call, Math::toDegrees);
            case "radians" -> MathFunctions.apply(call, Math::toRadians);
            case "sign" -> MathFunctions.apply(call, x -> Double.isNaN(x) ? 0 : Math.signum(x));
            case "step" -> MathFunctions.apply(call, (edge, x) -> x < edge ? 0 : 1);
            case "smoothstep" ->
                call.map((low, high, x) -> FloatBits.bits(
                        type,
                        smoothstep(FloatBits.value(type, low), FloatBits.value(type, high), FloatBits.value(type, x))));
            default -> throw call.refusal();
        };
    }

    /** An index that was brought into range is a good one, whatever overflowed before. */
    private static Register[] bounded(BuiltinInvocation call, Register[] result) {
        return call.resultType().isFloating() ? result : call.keepOnlyUnset(result);
    }

    /** The greater or the lesser of two numbers. A NaN loses to any other. */
    static LaneLoop extremum(Scalar type, boolean greater) {
        if (type == Scalar.FLOAT) {
            return (a, b, c, out, first, end) -> {
                for (int lane = first; lane < end; lane++) {
                    float x = toFloat(a[lane]);
                    float y = toFloat(b[lane]);
                    out[lane] = (greater ? x < y : y < x) || Float.isNaN(x) ? b[lane] : a[lane];
                }
            };
        }
        if (type.isFloating()) {
            return (a, b, c, out, first, end) -> {
                for (int lane = first; lane < end; lane++) {
                    double x = FloatBits.value(type, a[lane]);
                    double y = FloatBits.value(type, b[lane]);
                    out[lane] = (greater ? x < y : y < x) || Double.isNaN(x) ? b[lane] : a[lane];
                }
            };
        }
        // Flipping the top bit gives unsigned numbers the signed order, and flipping all bits reverses the order.
        long flipped = (type == Scalar.ULONG ? Long.MIN_VALUE : 0) ^ (greater ? -1 : 0);
        return (a, b, c, out, first, end) -> {
            for (int lane = first; lane < end; lane++) {
                out[lane] = Math.min(a[lane] ^ flipped, b[lane] ^ flipped) ^ flipped;
            }
        };
    }

    private static double smoothstep(double low, double high, double x) {
        double t = RealFunctions.fmin(RealFunctions.fmax((x - low) / (high - low), 0), 1);
        return t * t * (3 - 2 * t);
    }
}
