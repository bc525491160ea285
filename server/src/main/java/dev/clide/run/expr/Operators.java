package dev.clide.run.expr;

import dev.clide.run.expr.Num.Kind;
import dev.clide.semantics.type.Scalar;
import java.util.function.IntPredicate;

/** C's operators and casts. Integers wrap at 64 bits; what C leaves undefined besides is an error. */
final class Operators {
    private Operators() {}

    static Term unary(String operator, Term a) {
        return switch (operator) {
            case "-" -> a.kind() == Kind.REAL ? Term.real(c -> -a.toDouble(c)) : new Term(a.kind(), c -> -a.bits(c));
            case "~" -> new Term(a.whole("the operand of `~`").kind(), c -> ~a.bits(c));
            case "!" -> new Term(Kind.SIGNED, c -> a.holds(c) ? 0 : 1);
            default -> a;
        };
    }

    static Term binary(String operator, Term a, Term b) {
        return switch (operator) {
            case "&&" -> new Term(Kind.SIGNED, c -> a.holds(c) && b.holds(c) ? 1 : 0);
            case "||" -> new Term(Kind.SIGNED, c -> a.holds(c) || b.holds(c) ? 1 : 0);
            case "==" -> compare(a, b, order -> order == 0, false);
            case "!=" -> compare(a, b, order -> order != 0, true);
            case "<" -> compare(a, b, order -> order < 0, false);
            case "<=" -> compare(a, b, order -> order <= 0, false);
            case ">" -> compare(a, b, order -> order > 0, false);
            case ">=" -> compare(a, b, order -> order >= 0, false);
            default -> a.kind().common(b.kind()) == Kind.REAL ? real(operator, a, b) : integer(operator, a, b);
        };
    }

    static Term choose(Term condition, Term then, Term otherwise) {
        Kind kind = then.kind().common(otherwise.kind());
        Term a = then.as(kind);
        Term b = otherwise.as(kind);
        return new Term(kind, c -> condition.holds(c) ? a.bits(c) : b.bits(c));
    }

    static Term cast(Scalar type, Term a) {
        if (type.isFloating()) {
            return Term.real(c -> Reals.value(type, Reals.bits(type, a.toDouble(c))));
        }
        Kind kind = type == Scalar.ULONG ? Kind.UNSIGNED : Kind.SIGNED;
        return new Term(kind, c -> type.wrap(a.kind() == Kind.REAL ? truncate(a.toDouble(c)) : a.bits(c)));
    }

    private static long truncate(double value) {
        if (!(value >= -0x1p63 && value < 0x1p64)) {
            throw new BadValue(Num.of(value) + " cannot be cast to an integer");
        }
        return value < 0x1p63 ? (long) value : (long) (value - 0x1p63) + Long.MIN_VALUE;
    }

    private static Term compare(Term a, Term b, IntPredicate test, boolean unordered) {
        Term.Code code =
                switch (a.kind().common(b.kind())) {
                    case SIGNED -> c -> test.test(Long.compare(a.bits(c), b.bits(c))) ? 1 : 0;
                    case UNSIGNED -> c -> test.test(Long.compareUnsigned(a.bits(c), b.bits(c))) ? 1 : 0;
                    case REAL ->
                        c -> {
                            double x = a.toDouble(c);
                            double y = b.toDouble(c);
                            boolean nan = Double.isNaN(x) || Double.isNaN(y);
                            return (nan ? unordered : test.test(x == y ? 0 : Double.compare(x, y))) ? 1 : 0;
                        };
                };
        return new Term(Kind.SIGNED, code);
    }

    private static Term real(String operator, Term a, Term b) {
        return switch (operator) {
            case "+" -> Term.real(c -> a.toDouble(c) + b.toDouble(c));
            case "-" -> Term.real(c -> a.toDouble(c) - b.toDouble(c));
            case "*" -> Term.real(c -> a.toDouble(c) * b.toDouble(c));
            case "/" -> Term.real(c -> a.toDouble(c) / b.toDouble(c));
            default ->
                throw new BadValue("`" + operator + "` needs integers; "
                        + switch (operator) {
                            case "%" -> "use `fmod`";
                            case "^" -> "for a power, use `pow`";
                            default -> "cast with `(long)`";
                        });
        };
    }

    private static Term integer(String operator, Term a, Term b) {
        Kind kind = operator.equals("<<") || operator.equals(">>")
                ? a.kind()
                : a.kind().common(b.kind());
        boolean signed = kind == Kind.SIGNED;
        Term.Code code =
                switch (operator) {
                    case "+" -> c -> a.bits(c) + b.bits(c);
                    case "-" -> c -> a.bits(c) - b.bits(c);
                    case "*" -> c -> a.bits(c) * b.bits(c);
                    case "/" -> c -> signed ? a.bits(c) / divisor(b, c) : Long.divideUnsigned(a.bits(c), divisor(b, c));
                    case "%" ->
                        c -> signed ? a.bits(c) % divisor(b, c) : Long.remainderUnsigned(a.bits(c), divisor(b, c));
                    case "&" -> c -> a.bits(c) & b.bits(c);
                    case "|" -> c -> a.bits(c) | b.bits(c);
                    case "^" -> c -> a.bits(c) ^ b.bits(c);
                    case "<<" -> c -> a.bits(c) << distance(b, c);
                    default -> c -> signed ? a.bits(c) >> distance(b, c) : a.bits(c) >>> distance(b, c);
                };
        return new Term(kind, code);
    }

    private static long divisor(Term term, long[] counters) {
        long value = term.bits(counters);
        if (value == 0) {
            throw new BadValue("division by zero");
        }
        return value;
    }

    private static long distance(Term term, long[] counters) {
        long value = term.bits(counters);
        if (value < 0 || value > 63) {
            throw new BadValue("a shift by " + value + " is outside 0 to 63");
        }
        return value;
    }
}
