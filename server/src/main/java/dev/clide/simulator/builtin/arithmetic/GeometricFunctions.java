package dev.clide.simulator.builtin.arithmetic;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.operation.FloatArithmetic;
import java.util.Arrays;

/** Products, lengths and directions of whole vectors. The {@code fast_} forms are as accurate as the plain ones. */
public final class GeometricFunctions {
    private GeometricFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        Register[] p = call.arguments().get(0);
        return switch (call.name()) {
            case "dot" -> call.resultType().isFloating() ? dot(call, p) : IntegerDotProducts.compile(call);
            case "cross" -> call.each(index -> index == 3 ? call.emitter().constant(0) : cross(call, index));
            case "length", "fast_length" -> measure(call, p, false);
            case "normalize", "fast_normalize" -> measure(call, p, true);
            case "distance", "fast_distance" -> {
                Register[] difference = new Register[p.length];
                Arrays.setAll(difference, i -> arithmetic(call, Operator.SUBTRACT, p[i], call.component(1, i)));
                yield measure(call, difference, false);
            }
            default -> throw call.refusal();
        };
    }

    private static Register[] dot(BuiltinInvocation call, Register[] p) {
        Register sum = arithmetic(call, Operator.MULTIPLY, p[0], call.component(1, 0));
        for (int index = 1; index < p.length; index++) {
            sum = MathFunctions.mad(call, p[index], call.component(1, index), sum);
        }
        return new Register[] {sum};
    }

    private static Register cross(BuiltinInvocation call, int index) {
        int next = (index + 1) % 3;
        int last = (index + 2) % 3;
        return arithmetic(
                call,
                Operator.SUBTRACT,
                arithmetic(call, Operator.MULTIPLY, call.component(0, next), call.component(1, last)),
                arithmetic(call, Operator.MULTIPLY, call.component(0, last), call.component(1, next)));
    }

    private static Register arithmetic(BuiltinInvocation call, Operator operator, Register a, Register b) {
        return FloatArithmetic.emit(call.emitter(), operator, call.resultType(), a, b);
    }

    /** The vector's length, or the vector divided by it. Nothing overflows or underflows on the way. */
    private static Register[] measure(BuiltinInvocation call, Register[] vector, boolean normalizes) {
        Scalar type = call.resultType();
        Register[] result = call.each(index -> call.emitter().temporary());
        Mask mask = call.group().mask;
        double[] p = new double[vector.length];
        call.emitter().emit(() -> {
            for (int k = 0; k < mask.count; k++) {
                int lane = mask.lanes[k];
                for (int index = 0; index < p.length; index++) {
                    p[index] = FloatBits.value(type, vector[index].bits[lane]);
                }
                double length = norm(p);
                double scale = 1;
                if (!(length > 0x1p-400 && length < 0x1p400)) {
                    scale = rescale(p);
                    length = norm(p);
                }
                for (int index = 0; index < result.length; index++) {
                    result[index].bits[lane] = MathFunctions.rounded(
                            type, !normalizes ? length * scale : length == 0 ? p[index] : p[index] / length);
                }
            }
            for (Register component : result) {
                component.inherit(mask, vector);
            }
        });
        return result;
    }

    private static double norm(double[] p) {
        double squares = 0;
        for (double x : p) {
            squares += x * x;
        }
        return Math.sqrt(squares);
    }

    /** Divides by the factor that it returns, so that the largest component is near 1. An infinity becomes 1. */
    private static double rescale(double[] p) {
        double largest = Double.MIN_NORMAL;
        for (double x : p) {
            largest = Math.max(largest, Math.abs(x));
        }
        double scale = Math.scalb(1.0, Math.getExponent(largest));
        for (int index = 0; index < p.length; index++) {
            p[index] = Double.isInfinite(p[index]) ? Math.signum(p[index]) : p[index] / scale;
        }
        return scale;
    }
}
