package dev.clide.run.infer.ranges;

import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One call of a built-in function that only computes. Those that seldom lead to an index may give anything. */
record MathCalls(Machine machine, Expr.Call call, List<Range[]> arguments) {
    private static final Pattern PRECISION = Pattern.compile("^(native|half|fast)_");

    private static final Map<String, DoubleUnaryOperator> RISING = Map.ofEntries(
            Map.entry("floor", Math::floor),
            Map.entry("ceil", Math::ceil),
            Map.entry("trunc", Arithmetic::truncated),
            Map.entry("rint", Math::rint),
            Map.entry("round", x -> Arithmetic.truncated(x + Math.copySign(0.5, x))),
            Map.entry("sign", Math::signum),
            Map.entry("sqrt", Math::sqrt),
            Map.entry("cbrt", Math::cbrt),
            Map.entry("exp", Math::exp),
            Map.entry("exp2", x -> Math.pow(2, x)),
            Map.entry("exp10", x -> Math.pow(10, x)),
            Map.entry("log", Math::log),
            Map.entry("log2", x -> Math.log(x) / Math.log(2)),
            Map.entry("log10", Math::log10),
            Map.entry("atan", Math::atan),
            Map.entry("tanh", Math::tanh),
            Map.entry("radians", Math::toRadians),
            Map.entry("degrees", Math::toDegrees));

    Range[] call(String fullName) {
        Type type = machine.typeOf(call);
        String name = PRECISION.matcher(fullName).replaceFirst("");
        long origins = arguments.stream().mapToLong(Range::originsOf).reduce(0, (a, b) -> a | b);
        Range[] result = new Range[machine.cells(type).count()];
        for (int lane = 0; lane < result.length; lane++) {
            Range value = arguments.isEmpty() || type.lane() == null ? null : lane(name, lane, type);
            result[lane] = value == null ? Range.anyFrom(origins) : value;
        }
        return result;
    }

    private Scalar typeOf(int argument) {
        return Machine.laneOf(machine.typeOf(call.arguments().get(Math.min(argument, arguments.size() - 1))));
    }

    /** A lane of an argument, in its own type. */
    private Range own(int argument, int lane) {
        Range[] lanes = arguments.get(Math.min(argument, arguments.size() - 1));
        return Arithmetic.settled(lanes[lane % lanes.length], typeOf(argument));
    }

    private Range as(Scalar type, int argument, int lane) {
        return Arithmetic.settled(Arithmetic.convert(own(argument, lane), typeOf(argument), type), type);
    }

    private @Nullable Range lane(String name, int lane, Type result) {
        Scalar type = Machine.laneOf(result);
        if (name.startsWith("convert_")) {
            return converted(name, own(0, lane), type);
        }
        Range a = as(type, 0, lane);
        Range b = as(type, 1, lane);
        DoubleUnaryOperator rising = RISING.get(name);
        if (rising != null) {
            return a.within(rising.applyAsDouble(a.low()), rising.applyAsDouble(a.high()));
        }
        return switch (name) {
            case "min", "fmin" -> limited(a, b, Math::min);
            case "max", "fmax" -> limited(a, b, Math::max);
            case "clamp" -> limited(limited(a, b, Math::max), as(type, 2, lane), Math::min);
            case "abs", "fabs" -> magnitude(own(0, lane));
            case "abs_diff" ->
                magnitude(Arithmetic.plus(own(0, lane), own(1, lane).negated()));
            case "mul24" -> machine.expressions.operate(Operator.MULTIPLY, a, b, type, call);
            case "mad24", "mad", "fma" ->
                machine.expressions.operate(
                        Operator.ADD,
                        machine.expressions.operate(Operator.MULTIPLY, a, b, type, call),
                        as(type, 2, lane),
                        type,
                        call);
            case "add_sat" -> saturated(Arithmetic.plus(a, b), type);
            case "sub_sat" -> saturated(Arithmetic.plus(a, b.negated()), type);
            case "hadd", "rhadd" -> a.join(b);
            case "divide" -> Arithmetic.quotient(a, b, false);
            case "recip" -> Arithmetic.quotient(Range.ONE, a, false);
            case "rsqrt" -> Arithmetic.quotient(Range.ONE, a.within(Math.sqrt(a.low()), Math.sqrt(a.high())), false);
            case "pow", "powr", "pown" -> a.low() >= 0 ? Arithmetic.corners(a.and(b), a, b, Math::pow) : null;
            case "fmod" ->
                a.and(b)
                        .within(
                                a.low() >= 0 ? 0 : -magnitude(b).high(),
                                magnitude(b).high());
            case "sin", "cos" -> wave(name, a);
            case "sinpi", "cospi", "normalize" -> a.within(-1, 1);
            case "atan2", "asin", "acos" -> a.and(b).within(-Math.PI, Math.PI);
            case "step", "smoothstep" -> a.and(b).within(0, 1);
            case "hypot", "length", "distance" -> a.and(b).within(0, sumOfMagnitudes());
            case "dot" -> dot(type);
            case "mix" -> mixed(a, b, as(type, 2, lane));
            case "select" -> selected(a, b, own(2, lane), result);
            case "clz", "ctz", "popcount" -> bitCount(name, a, type);
            case "any", "all" -> a.within(0, 1);
            default -> other(name, lane, result);
        };
    }

    private @Nullable Range other(String name, int lane, Type result) {
        Range first = own(0, lane);
        if (name.startsWith("is") || name.equals("signbit")) {
            return result.plain() instanceof Type.Vector ? first.within(-1, 0) : first.within(0, 1);
        }
        if (name.startsWith("as_")) {
            return Cells.areAlike(typeOf(0), Machine.laneOf(result)) ? first : null;
        }
        if (name.startsWith("shuffle")) {
            return arguments.stream()
                    .limit(arguments.size() - 1L)
                    .flatMap(Arrays::stream)
                    .reduce(Range::join)
                    .orElse(null);
        }
        return null;
    }

    private Range converted(String name, Range value, Scalar type) {
        Range rounded = typeOf(0).isFloating() && type.isInteger() && name.matches(".*_rt[enp]")
                ? value.within(Math.floor(value.low()), Math.ceil(value.high()))
                : value;
        return Arithmetic.convert(name.contains("_sat") ? saturated(rounded, type) : rounded, typeOf(0), type);
    }

    private static Range saturated(Range value, Scalar type) {
        Range raised = Arithmetic.corners(value, value, Range.exactly(Arithmetic.least(type)), Math::max);
        return Arithmetic.corners(value, raised, Range.exactly(Arithmetic.greatest(type)), Math::min);
    }

    private Range limited(Range value, Range limit, DoubleBinaryOperator pick) {
        machine.watcher.compared(value, limit, false);
        return Arithmetic.corners(value.and(limit), value, limit, pick);
    }

    private static Range magnitude(Range value) {
        return value.within(Math.max(0, Math.max(value.low(), -value.high())), Math.max(-value.low(), value.high()));
    }

    private static Range wave(String name, Range angle) {
        double value = name.equals("sin") ? Math.sin(angle.low()) : Math.cos(angle.low());
        double spread = angle.high() - angle.low();
        return spread < 2
                ? angle.within(Math.max(-1, value - spread), Math.min(1, value + spread))
                : angle.within(-1, 1);
    }

    private double sumOfMagnitudes() {
        return arguments.stream()
                .flatMap(Arrays::stream)
                .mapToDouble(lane -> magnitude(lane).high())
                .sum();
    }

    private Range dot(Scalar type) {
        return IntStream.range(0, arguments.get(0).length)
                .mapToObj(lane -> Arithmetic.times(as(type, 0, lane), as(type, 1, lane)))
                .reduce(Range.ZERO, Arithmetic::plus);
    }

    private static Range mixed(Range a, Range b, Range share) {
        return share.low() >= 0 && share.high() <= 1
                ? a.join(b).and(share)
                : Arithmetic.plus(a, Arithmetic.times(Arithmetic.plus(b, a.negated()), share));
    }

    /** A vector's lanes are chosen by their sign bits. */
    private static Range selected(Range a, Range b, Range choice, Type type) {
        if (choice.is(0)) {
            return a;
        }
        boolean second = type.plain() instanceof Type.Vector ? choice.high() < 0 : !choice.mayBe(0);
        return second ? b : a.join(b).and(choice);
    }

    private static Range bitCount(String name, Range value, Scalar type) {
        int width = 8 * type.bytes();
        if (!value.isExact()) {
            return value.within(0, width);
        }
        long bits = (long) value.low() << (64 - width) >>> (64 - width);
        int count =
                switch (name) {
                    case "clz" -> Long.numberOfLeadingZeros(bits) - (64 - width);
                    case "ctz" -> Math.min(width, Long.numberOfTrailingZeros(bits));
                    default -> Long.bitCount(bits);
                };
        return value.within(count, count);
    }
}
