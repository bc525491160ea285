package dev.clide.run.infer.interval;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Operator;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** C's conversions and operators on ranges. */
public final class IntervalArithmetic {
    private IntervalArithmetic() {}

    public static double minValue(Scalar type) {
        return type.isUnsigned() ? 0 : -Math.scalb(1.0, 8 * type.bytes() - 1);
    }

    public static double maxValue(Scalar type) {
        return type == Scalar.BOOL ? 1 : minValue(type) + Math.scalb(1.0, 8 * type.bytes()) - 1;
    }

    /** Brings an integer's bounds within its type. A bound that was dropped is taken to stop short of wrapping round. */
    public static Interval wrapToType(Interval value, Scalar type) {
        if (!type.isInteger() || value.isPointer()) {
            return value;
        }
        double least = minValue(type);
        double greatest = maxValue(type);
        if (value.low() >= least && value.high() <= greatest) {
            return value;
        }
        double low = value.low() == -Interval.ENDLESS ? least : value.low();
        double high = value.high() == Interval.ENDLESS ? greatest : value.high();
        if (low >= least && low <= high && high <= greatest) {
            return value.withBounds(low, high);
        }
        double period = greatest - least + 1;
        double shift = Math.floor((low - least) / period) * period;
        boolean inOnePiece = low <= high && Math.max(-low, high) <= Interval.EXACT && high - shift <= greatest;
        return inOnePiece ? value.withBounds(low - shift, high - shift) : value.withBounds(least, greatest);
    }

    /** An integer as a distance, of which a 64-bit one may wrap round to be negative. */
    public static Interval asOffset(Interval value, Scalar type) {
        return wrapToType(value, type.isUnsigned() && type.bytes() >= 8 ? Scalar.LONG : type);
    }

    public static Interval convert(Interval value, Scalar from, Scalar to) {
        if (from == to || value.isPointer()) {
            return value;
        }
        if (to == Scalar.BOOL) {
            Interval number = wrapToType(value, from);
            return value.withBounds(number.mayBe(0) ? 0 : 1, number.is(0) ? 0 : 1);
        }
        if (from.isFloating() && to.isInteger()) {
            Interval whole = value.withBounds(truncated(value.low()), truncated(value.high()));
            boolean fits = whole.low() >= minValue(to) && whole.high() <= maxValue(to);
            return fits ? whole : value.withBounds(minValue(to), maxValue(to));
        }
        return to.isInteger() && to.bytes() <= from.bytes() && from != Scalar.BOOL ? value : wrapToType(value, from);
    }

    public static double truncated(double value) {
        return value < 0 ? Math.ceil(value) : Math.floor(value);
    }

    /** Both operands have the given type, but for a shift's count. */
    public static Interval apply(Operator operator, Interval left, Interval right, Scalar type) {
        if (type.isInteger()
                && type.bytes() <= 4
                && left.isExact()
                && right.isExact()
                && operator == Operator.MULTIPLY) {
            long factor = (long) left.low();
            double product = (double) type.wrap(factor * (long) right.low());
            return times(left, right).withBounds(product, product);
        }
        Interval result =
                switch (operator) {
                    case ADD -> plus(left, right);
                    case SUBTRACT -> plus(left, right.negated());
                    case MULTIPLY -> times(left, right);
                    case DIVIDE -> quotient(wrapToType(left, type), wrapToType(right, type), type.isInteger());
                    case REMAINDER -> remainder(wrapToType(left, type), wrapToType(right, type));
                    case SHIFT_LEFT -> times(left, powerOfTwo(right, type));
                    case SHIFT_RIGHT -> floor(quotient(wrapToType(left, type), powerOfTwo(right, type), false));
                    case BIT_AND, BIT_OR, BIT_XOR -> bits(operator, left, right, type);
                    default -> Interval.unbounded(left.origins() | right.origins());
                };
        return type == Scalar.FLOAT ? result.withBounds((float) result.low(), (float) result.high()) : result;
    }

    public static Interval plus(Interval left, Interval right) {
        return left.withOriginsOf(right).withBounds(left.low() + right.low(), left.high() + right.high());
    }

    public static Interval times(Interval left, Interval right) {
        Interval origins =
                (right.high() < 0 ? left.negated() : left).withOriginsOf(left.high() < 0 ? right.negated() : right);
        return applyMonotonic(origins, left, right, (a, b) -> a == 0 || b == 0 ? 0 : a * b);
    }

    public static Interval quotient(Interval left, Interval right, boolean whole) {
        Interval origins = left.withOriginsOf(right.negated());
        if (right.mayBe(0)) {
            double most = whole ? Math.max(-left.low(), left.high()) : Interval.ENDLESS;
            return origins.withBounds(left.low() >= 0 && right.low() >= 0 ? 0 : -most, most);
        }
        return applyMonotonic(origins, left, right, (a, b) -> whole ? truncated(a / b) : a / b);
    }

    /** For a function that is monotonic in each operand. */
    public static Interval applyMonotonic(
            Interval origins, Interval left, Interval right, DoubleBinaryOperator function) {
        double a = function.applyAsDouble(left.low(), right.low());
        double b = function.applyAsDouble(left.low(), right.high());
        double c = function.applyAsDouble(left.high(), right.low());
        double d = function.applyAsDouble(left.high(), right.high());
        return origins.withBounds(Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)));
    }

    private static Interval floor(Interval value) {
        return value.withBounds(Math.floor(value.low()), Math.floor(value.high()));
    }

    private static Interval powerOfTwo(Interval count, Scalar type) {
        Interval bits = bits(Operator.BIT_AND, count, Interval.exactly(8.0 * type.bytes() - 1), Scalar.INT);
        return bits.withBounds(Math.pow(2, bits.low()), Math.pow(2, bits.high()));
    }

    private static Interval remainder(Interval left, Interval right) {
        Interval origins = left.withOriginsOf(right);
        double divisor = Math.max(-right.low(), right.high());
        if (right.isExact()
                && divisor > 0
                && Math.max(-left.low(), left.high()) <= Interval.EXACT
                && truncated(left.low() / divisor) == truncated(left.high() / divisor)) {
            return origins.withBounds(left.low() % divisor, left.high() % divisor);
        }
        double most = Math.max(0, divisor - 1);
        return origins.withBounds(Math.max(Math.min(left.low(), 0), -most), Math.min(Math.max(left.high(), 0), most));
    }

    private static Interval bits(Operator operator, Interval first, Interval second, Scalar type) {
        Interval origins = first.withOriginsOf(second);
        if (first.isExact() && second.isExact()) {
            double result = (double) bitwise(operator, (long) first.low(), (long) second.low());
            return origins.withBounds(result, result);
        }
        Interval left = wrapToType(first, type);
        Interval right = wrapToType(second, type);
        if (Math.min(left.low(), right.low()) == -1 && Math.max(left.high(), right.high()) <= 0) {
            return origins.withBounds(-1, 0);
        }
        if (operator == Operator.BIT_AND) {
            Interval masked =
                    second.isExact() ? masked(left, second, type) : first.isExact() ? masked(right, first, type) : null;
            if (masked != null) {
                return masked.withOriginsOf(origins);
            }
            double most = Math.min(
                    left.low() < 0 ? Interval.ENDLESS : left.high(), right.low() < 0 ? Interval.ENDLESS : right.high());
            return most == Interval.ENDLESS
                    ? origins.withBounds(minValue(type), maxValue(type))
                    : origins.withBounds(0, most);
        }
        double most = Math.max(left.high(), right.high());
        if (left.low() < 0 || right.low() < 0 || most > Interval.EXACT) {
            return origins.withBounds(minValue(type), maxValue(type));
        }
        double ones = (double) Math.max(0, Long.highestOneBit((long) most) * 2 - 1);
        return origins.withBounds(
                operator == Operator.BIT_OR ? Math.max(left.low(), right.low()) : 0,
                Math.min(ones, left.high() + right.high()));
    }

    /** A mask of low bits takes a remainder, and one of high bits rounds down. Null for any other. */
    private static @Nullable Interval masked(Interval value, Interval mask, Scalar type) {
        long bits = Scalar.integer(type.bytes(), true).wrap((long) mask.low());
        if (bits < 0 && Long.bitCount(-bits) == 1) {
            double unit = (double) -bits;
            return value.withBounds(Math.floor(value.low() / unit) * unit, Math.floor(value.high() / unit) * unit);
        }
        return value.low() >= 0 && bits > 0 && Long.bitCount(bits + 1) == 1
                ? remainder(value, Interval.exactly((double) bits + 1))
                : null;
    }

    private static long bitwise(Operator operator, long left, long right) {
        return operator == Operator.BIT_AND ? left & right : operator == Operator.BIT_OR ? left | right : left ^ right;
    }

    /** Whether a comparison holds for some pair of values. The operands are within their type. */
    public static boolean mayHold(Operator comparison, Interval left, Interval right) {
        return switch (comparison) {
            case LESS -> left.low() < right.high();
            case LESS_EQUAL -> left.low() <= right.high();
            case GREATER -> left.high() > right.low();
            case GREATER_EQUAL -> left.high() >= right.low();
            case EQUAL -> left.low() <= right.high() && right.low() <= left.high();
            default -> !(left.isExact() && right.isExact() && left.low() == right.low());
        };
    }

    public static Operator negate(Operator comparison) {
        return switch (comparison) {
            case LESS -> Operator.GREATER_EQUAL;
            case LESS_EQUAL -> Operator.GREATER;
            case GREATER -> Operator.LESS_EQUAL;
            case GREATER_EQUAL -> Operator.LESS;
            case EQUAL -> Operator.NOT_EQUAL;
            default -> Operator.EQUAL;
        };
    }

    /** 1 where a comparison holds, and 0 where it does not. */
    public static Interval compare(Operator comparison, Interval left, Interval right) {
        return Interval.of(
                mayHold(negate(comparison), left, right) ? 0 : 1,
                mayHold(comparison, left, right) ? 1 : 0,
                left.origins() | right.origins());
    }
}
