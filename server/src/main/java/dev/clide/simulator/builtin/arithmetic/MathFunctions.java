package dev.clide.simulator.builtin.arithmetic;

import static dev.clide.simulator.operation.Components.fromFloat;
import static dev.clide.simulator.operation.Components.toFloat;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.builtin.call.LaneLoop;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.operation.Components;
import dev.clide.simulator.operation.Emitter;
import dev.clide.simulator.operation.FloatArithmetic;
import dev.clide.simulator.operation.MemoryOperations;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;

/**
 * The math functions. Each is computed in {@code double} and rounded once to its type, and the {@code native_} and {@code
 * half_} forms are as accurate as the plain ones.
 */
public final class MathFunctions {
    private MathFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        String name = call.name();
        if (name.startsWith("native_") || name.startsWith("half_")) {
            name = name.substring(name.indexOf('_') + 1);
        }
        Emitter emitter = call.emitter();
        Scalar type = call.resultType();
        Scalar operand = call.componentType(0);
        long sign = Components.signBit(type);
        return switch (name) {
            case "fabs" -> call.loop(fabs(sign));
            case "copysign" -> call.map((x, y) -> (x & ~sign) | (y & sign));
            case "fmin" -> call.loop(CommonFunctions.extremum(type, false));
            case "fmax" -> call.loop(CommonFunctions.extremum(type, true));
            case "sqrt" -> call.loop(sqrt(type, false));
            case "rsqrt" -> call.loop(sqrt(type, true));
            case "fma" -> call.loop(fma(type));
            case "mad" -> call.each(i -> mad(call, call.component(0, i), call.component(1, i), call.component(2, i)));
            case "divide" ->
                call.each(i -> FloatArithmetic.emit(
                        emitter, Operator.DIVIDE, type, call.component(0, i), call.component(1, i)));
            case "ceil" -> whole(call, Rounding.UP);
            case "floor" -> whole(call, Rounding.DOWN);
            case "rint" -> whole(call, Rounding.NEAREST_EVEN);
            case "trunc" -> whole(call, Rounding.TOWARD_ZERO);
            case "nextafter" -> call.map((x, y) -> nextafter(type, x, y));
            case "nan" -> {
                long quiet = FloatBits.bits(type, Double.NaN);
                yield call.map(code -> quiet | (code & ~sign));
            }
            case "ilogb" -> call.map(x -> RealFunctions.ilogb(FloatBits.value(operand, x)));
            case "ldexp" -> call.map((x, k) -> rounded(type, Math.scalb(FloatBits.value(type, x), (int) k)));
            case "pown" -> call.map((x, n) -> rounded(type, StrictMath.pow(FloatBits.value(type, x), (int) n)));
            case "rootn" -> call.map((x, n) -> rounded(type, RealFunctions.rootn(FloatBits.value(type, x), (int) n)));
            case "fract", "modf", "sincos", "frexp", "lgamma_r", "remquo" -> withSecondResult(call, type);
            default -> call.arguments().size() == 1 ? apply(call, unary(call, name)) : apply(call, binary(call, name));
        };
    }

    static Register[] apply(BuiltinInvocation call, DoubleUnaryOperator function) {
        Scalar type = call.resultType();
        return call.map(x -> rounded(type, function.applyAsDouble(FloatBits.value(type, x))));
    }

    static Register[] apply(BuiltinInvocation call, DoubleBinaryOperator function) {
        Scalar type = call.resultType();
        return call.map(
                (x, y) -> rounded(type, function.applyAsDouble(FloatBits.value(type, x), FloatBits.value(type, y))));
    }

    /** Processors disagree on the sign of a new NaN. */
    static long rounded(Scalar type, double value) {
        return FloatBits.bits(type, Double.isNaN(value) ? Double.NaN : value);
    }

    /** Rounds twice, as {@code a * b + c} does. */
    static Register mad(BuiltinInvocation call, Register a, Register b, Register c) {
        Scalar type = call.resultType();
        if (type != Scalar.FLOAT) {
            Register product = FloatArithmetic.emit(call.emitter(), Operator.MULTIPLY, type, a, b);
            return FloatArithmetic.emit(call.emitter(), Operator.ADD, type, product, c);
        }
        LaneLoop loop = (x, y, z, out, first, end) -> {
            for (int lane = first; lane < end; lane++) {
                out[lane] = fromFloat(toFloat(x[lane]) * toFloat(y[lane]) + toFloat(z[lane]));
            }
        };
        return loop.emit(call.emitter(), a, b, c);
    }

    private static Register[] whole(BuiltinInvocation call, Rounding rounding) {
        LaneLoop loop = rounding.toWhole(call.resultType());
        return call.each(index -> loop.emit(call.emitter(), call.component(0, index)));
    }

    private static LaneLoop fma(Scalar type) {
        if (type == Scalar.FLOAT) {
            return (a, b, c, out, first, end) -> {
                for (int lane = first; lane < end; lane++) {
                    out[lane] = fromFloat(Math.fma(toFloat(a[lane]), toFloat(b[lane]), toFloat(c[lane])));
                }
            };
        }
        return (a, b, c, out, first, end) -> {
            for (int lane = first; lane < end; lane++) {
                out[lane] = FloatBits.bits(
                        type,
                        Math.fma(
                                FloatBits.value(type, a[lane]),
                                FloatBits.value(type, b[lane]),
                                FloatBits.value(type, c[lane])));
            }
        };
    }

    private static LaneLoop fabs(long sign) {
        return (a, b, c, out, first, end) -> {
            for (int lane = first; lane < end; lane++) {
                out[lane] = a[lane] & ~sign;
            }
        };
    }

    private static LaneLoop sqrt(Scalar type, boolean inverts) {
        return (a, b, c, out, first, end) -> {
            for (int lane = first; lane < end; lane++) {
                double root = Math.sqrt(FloatBits.value(type, a[lane]));
                out[lane] = rounded(type, inverts ? 1 / root : root);
            }
        };
    }

    private static long nextafter(Scalar type, long from, long to) {
        double x = FloatBits.value(type, from);
        double y = FloatBits.value(type, to);
        if (x == y || Double.isNaN(x) || Double.isNaN(y)) {
            return x == y ? to : FloatBits.bits(type, Double.NaN);
        }
        return x == 0 ? (to & Components.signBit(type)) | 1 : x < y == x > 0 ? from + 1 : from - 1;
    }

    /**
     * {@link StrictMath} gives the same bits on every machine. {@link Math} is faster and may differ in a double's last
     * bit, which rounding to a narrower type all but always hides.
     */
    private static boolean isStrict(BuiltinInvocation call) {
        return call.resultType() == Scalar.DOUBLE;
    }

    private static DoubleUnaryOperator unary(BuiltinInvocation call, String name) {
        boolean strict = isStrict(call);
        return switch (name) {
            case "acos" -> StrictMath::acos;
            case "acosh" -> RealFunctions::acosh;
            case "acospi" -> x -> StrictMath.acos(x) / Math.PI;
            case "asin" -> StrictMath::asin;
            case "asinh" -> RealFunctions::asinh;
            case "asinpi" -> x -> StrictMath.asin(x) / Math.PI;
            case "atan" -> StrictMath::atan;
            case "atanh" -> RealFunctions::atanh;
            case "atanpi" -> x -> StrictMath.atan(x) / Math.PI;
            case "cbrt" -> StrictMath::cbrt;
            case "cos" -> strict ? StrictMath::cos : Math::cos;
            case "cosh" -> StrictMath::cosh;
            case "cospi" -> RealFunctions::cospi;
            case "erf" -> Erf::value;
            case "erfc" -> Erfc::value;
            case "exp" -> strict ? StrictMath::exp : Math::exp;
            case "exp2" -> x -> power(strict, 2, x);
            case "exp10" -> x -> power(strict, 10, x);
            case "expm1" -> StrictMath::expm1;
            case "lgamma" -> RealFunctions::lgamma;
            case "log" -> strict ? StrictMath::log : Math::log;
            case "log2" -> strict ? RealFunctions::log2 : x -> Math.log(x) / Math.log(2);
            case "log10" -> strict ? StrictMath::log10 : Math::log10;
            case "log1p" -> StrictMath::log1p;
            case "logb" -> RealFunctions::logb;
            case "recip" -> x -> 1 / x;
            case "round" -> RealFunctions::round;
            case "sin" -> strict ? StrictMath::sin : Math::sin;
            case "sinh" -> StrictMath::sinh;
            case "sinpi" -> RealFunctions::sinpi;
            case "tan" -> strict ? StrictMath::tan : Math::tan;
            case "tanh" -> StrictMath::tanh;
            case "tanpi" -> RealFunctions::tanpi;
            case "tgamma" -> RealFunctions::tgamma;
            default -> throw call.refusal();
        };
    }

    private static DoubleBinaryOperator binary(BuiltinInvocation call, String name) {
        boolean strict = isStrict(call);
        return switch (name) {
            case "atan2" -> StrictMath::atan2;
            case "atan2pi" -> (y, x) -> StrictMath.atan2(y, x) / Math.PI;
            case "fdim" -> (x, y) -> x <= y ? 0 : x - y;
            case "fmod" -> (x, y) -> x % y;
            case "hypot" -> StrictMath::hypot;
            case "maxmag" -> RealFunctions::maxmag;
            case "minmag" -> RealFunctions::minmag;
            case "pow" -> (x, y) -> RealFunctions.pow(x, y, power(strict, x, y));
            case "powr" -> (x, y) -> RealFunctions.powr(x, y, power(strict, Math.abs(x), y));
            case "remainder" -> StrictMath::IEEEremainder;
            default -> throw call.refusal();
        };
    }

    private static double power(boolean strict, double x, double y) {
        return strict ? StrictMath.pow(x, y) : Math.pow(x, y);
    }

    private static Register[] withSecondResult(BuiltinInvocation call, Scalar type) {
        return switch (call.name()) {
            case "fract" -> {
                double belowOne = FloatBits.value(type, FloatBits.bits(type, 1) - 1);
                store(call, whole(call, Rounding.DOWN));
                yield apply(call, x -> RealFunctions.fract(x, belowOne));
            }
            case "modf" -> {
                store(call, whole(call, Rounding.TOWARD_ZERO));
                yield apply(call, RealFunctions::modf);
            }
            case "sincos" -> {
                store(call, apply(call, unary(call, "cos")));
                yield apply(call, unary(call, "sin"));
            }
            case "frexp" -> {
                store(call, call.map(x -> RealFunctions.frexpExponent(FloatBits.value(type, x))));
                yield apply(call, x -> Math.scalb(x, -RealFunctions.frexpExponent(x)));
            }
            case "lgamma_r" -> {
                store(call, call.map(x -> RealFunctions.signOfGamma(FloatBits.value(type, x))));
                yield apply(call, unary(call, "lgamma"));
            }
            default -> {
                store(
                        call,
                        call.map((x, y) ->
                                RealFunctions.quotientBits(FloatBits.value(type, x), FloatBits.value(type, y))));
                yield apply(call, binary(call, "remainder"));
            }
        };
    }

    /** Writes through the last argument. */
    private static void store(BuiltinInvocation call, Register[] value) {
        int last = call.arguments().size() - 1;
        Scalar type =
                Components.type(((Type.Pointer) call.argumentTypes().get(last).canonical()).pointee());
        int alignment = type.bytes() * (value.length == 3 ? 4 : value.length);
        var site = new AccessSite(call.span(), AccessSite.Kind.WRITE, type.bytes() * value.length, alignment, false);
        MemoryOperations.store(call.emitter(), site, type, call.scalar(last), value);
    }
}
