package dev.clide.run.data;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.expr.Num;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How an output compares with what was expected, lane by lane. NaN equals NaN, and 0 equals -0. No tolerance spans the
 * gap to an infinity or a NaN.
 *
 * @param worst the mismatch with the largest absolute error
 * @param pattern null, like the two mismatches, if it passed
 */
public record OutputComparison(
        long lanes,
        long mismatches,
        Tolerance tolerance,
        @Nullable Mismatch first,
        @Nullable Mismatch worst,
        @Nullable MismatchPattern pattern) {
    /** {@code ulps} is unsigned; an integer's ulp is 1. Both distances are null where a side is not finite. */
    public record Mismatch(
            long lane,
            Num actual,
            Num expected,
            @Nullable Num error,
            @Nullable Num ulps) {
        public static Mismatch of(long lane, Scalar type, long got, long wanted) {
            double error = OutputComparison.error(type, got, wanted);
            Num ulps = new Num(Num.Kind.UNSIGNED, OutputComparison.ulps(type, got, wanted));
            boolean finite = Double.isFinite(error);
            return new Mismatch(
                    lane,
                    LaneCodec.shortestNumber(type, got),
                    LaneCodec.shortestNumber(type, wanted),
                    !finite ? null : type.isFloating() ? Num.of(error) : ulps,
                    finite ? ulps : null);
        }
    }

    private record Part(long mismatches, long first, long worst, double worstError, MismatchPattern.Builder pattern) {}

    /**
     * @param before what the output held before the run
     * @param size the dimensions in which to place the mismatches
     */
    public static OutputComparison of(
            BufferData actual, BufferData expected, Tolerance tolerance, BufferData before, List<Long> size) {
        MismatchPattern.Builder pattern = new MismatchPattern.Builder(actual, before, size);
        long mismatches = 0;
        Part first = null;
        Part worst = null;
        for (Part part : ParallelBlocks.map(
                actual.size(),
                (from, to) -> compareBlock(
                        actual, expected, tolerance, from, to, new MismatchPattern.Builder(actual, before, size)))) {
            if (part.mismatches() > 0) {
                pattern.append(part.pattern());
                mismatches += part.mismatches();
                first = first == null ? part : first;
                worst = worst == null || part.worstError() > worst.worstError() ? part : worst;
            }
        }
        return new OutputComparison(
                actual.size(),
                mismatches,
                tolerance,
                first == null ? null : mismatch(actual, expected, first.first()),
                worst == null ? null : mismatch(actual, expected, worst.worst()),
                pattern.build(expected, tolerance));
    }

    public boolean passed() {
        return mismatches == 0;
    }

    public static boolean matches(BufferData actual, BufferData expected, Tolerance tolerance, long lane) {
        long got = actual.bits(lane);
        long wanted = expected.bits(lane);
        return got == wanted
                || isWithinTolerance(comparedAs(expected, lane), got, wanted, tolerance)
                || (isDefaultNan(actual.type(lane), got) && isDefaultNan(actual.type(lane), wanted));
    }

    public static boolean matches(Scalar type, long got, long wanted, Tolerance tolerance) {
        return got == wanted || isWithinTolerance(type, got, wanted, tolerance);
    }

    private static Scalar comparedAs(BufferData expected, long lane) {
        Scalar type = expected.type(lane);
        return expected.holdsInteger(lane) ? Scalar.integer(type.bytes(), true) : type;
    }

    /**
     * Whether it is a NaN that some device gives for 0 / 0: x86 sets the sign, ARM does not, and NVIDIA sets all bits but the sign.
     * These are equal even in a union, whose other NaNs are taken for integers.
     */
    private static boolean isDefaultNan(Scalar type, long bits) {
        if (!type.isFloating()) {
            return false;
        }
        long sign = 1L << (8 * type.bytes() - 1);
        return bits == sign - 1 || (bits & (sign - 1)) == FloatBits.bits(type, Double.NaN);
    }

    private static Part compareBlock(
            BufferData actual,
            BufferData expected,
            Tolerance tolerance,
            long from,
            long to,
            MismatchPattern.Builder pattern) {
        long mismatches = 0;
        long first = -1;
        long worst = -1;
        double worstError = -1;
        for (long lane = from; lane < to; lane++) {
            if (!matches(actual, expected, tolerance, lane)) {
                first = mismatches++ == 0 ? lane : first;
                pattern.add(lane);
                double error = error(comparedAs(expected, lane), actual.bits(lane), expected.bits(lane));
                if (error > worstError) {
                    worst = lane;
                    worstError = error;
                }
            }
        }
        return new Part(mismatches, first, worst, worstError, pattern);
    }

    private static boolean isWithinTolerance(Scalar type, long got, long wanted, Tolerance tolerance) {
        if (tolerance.exactIntegers() && !type.isFloating()) {
            return false;
        }
        double a = LaneCodec.toDouble(type, got);
        double b = LaneCodec.toDouble(type, wanted);
        if (!Double.isFinite(a) || !Double.isFinite(b)) {
            return Double.isNaN(a) && Double.isNaN(b);
        }
        double error = error(type, got, wanted);
        return error <= tolerance.abs()
                || error <= tolerance.rel() * Math.abs(b)
                || Long.compareUnsigned(ulps(type, got, wanted), tolerance.ulp()) <= 0;
    }

    /** The absolute difference of two lanes, which is infinite if either is not finite. */
    public static double error(Scalar type, long got, long wanted) {
        if (!type.isFloating()) {
            return Num.Kind.UNSIGNED.toDouble(ulps(type, got, wanted));
        }
        double error = Math.abs(LaneCodec.toDouble(type, got) - LaneCodec.toDouble(type, wanted));
        return Double.isNaN(error) ? Double.POSITIVE_INFINITY : error;
    }

    /** The unsigned distance of two finite lanes in representable numbers. */
    public static long ulps(Scalar type, long got, long wanted) {
        long a = OutputStatistics.sortKey(type, got);
        long b = OutputStatistics.sortKey(type, wanted);
        return Math.max(a, b) - Math.min(a, b);
    }

    private static Mismatch mismatch(BufferData actual, BufferData expected, long lane) {
        return Mismatch.of(lane, comparedAs(expected, lane), actual.bits(lane), expected.bits(lane));
    }
}
