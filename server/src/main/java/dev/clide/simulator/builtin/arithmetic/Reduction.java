package dev.clide.simulator.builtin.arithmetic;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** How an atomic, a reduction or a scan combines the bits of two registers. {@code identity} starts an exclusive scan. */
public record Reduction(LongBinaryOperator operator, long identity) {
    /** {@code name} is as in "add" or "logical_or". */
    public static Reduction of(BuiltinInvocation call, String name, Scalar type) {
        if (type.isFloating()) {
            return switch (name) {
                case "add" -> real(type, (a, b) -> a + b, 0);
                case "sub" -> real(type, (a, b) -> a - b, 0);
                case "mul" -> real(type, (a, b) -> a * b, 1);
                case "min" -> real(type, RealFunctions::fmin, Double.POSITIVE_INFINITY);
                case "max" -> real(type, RealFunctions::fmax, Double.NEGATIVE_INFINITY);
                default -> throw call.refusal();
            };
        }
        long bias = type == Scalar.ULONG ? Long.MIN_VALUE : 0;

        return switch (name) {
            case "add" -> new Reduction((a, b) -> type.wrap(a + b), 0);
            case "sub" -> new Reduction((a, b) -> type.wrap(a - b), 0);
            case "mul" -> new Reduction((a, b) -> type.wrap(a * b), 1);
            case "min" -> new Reduction((a, b) -> (b ^ bias) < (a ^ bias) ? b : a, Saturation.greatest(type));
            case "max" -> new Reduction((a, b) -> (b ^ bias) > (a ^ bias) ? b : a, Saturation.least(type));
            case "and" -> new Reduction((a, b) -> a & b, type.wrap(-1));
            case "logical_and" -> new Reduction((a, b) -> a & b, 1);
            case "or", "logical_or" -> new Reduction((a, b) -> a | b, 0);
            case "xor", "logical_xor" -> new Reduction((a, b) -> a ^ b, 0);
            default -> throw call.refusal();
        };
    }

    private static Reduction real(Scalar type, DoubleBinaryOperator operator, double identity) {
        return new Reduction(
                (a, b) -> FloatBits.bits(
                        type, operator.applyAsDouble(FloatBits.value(type, a), FloatBits.value(type, b))),
                FloatBits.bits(type, identity));
    }
}
