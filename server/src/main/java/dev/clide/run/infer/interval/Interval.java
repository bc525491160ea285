package dev.clide.run.infer.interval;

import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * The values that one number or pointer may have. An integer's bounds are not kept within its type: they hold modulo
 * its width, so that {@code (int) (get_global_id(0) - 1)} still starts at -1.
 *
 * @param increasingOrigins the {@link ValueOrigins} that it grows with, or depends on in some other way
 * @param decreasingOrigins those that it shrinks with
 * @param targets what a pointer may point into; its bounds are then offsets in bytes
 * @param stride divides the distance between any two of a pointer's offsets
 */
public record Interval(
        double low,
        double high,
        long increasingOrigins,
        long decreasingOrigins,
        List<IntervalMemory> targets,
        long stride) {
    public static final double ENDLESS = Double.POSITIVE_INFINITY;
    public static final Interval ZERO = exactly(0);
    public static final Interval ONE = exactly(1);
    public static final Interval ANY = of(-ENDLESS, ENDLESS, ValueOrigins.DATA);

    /** A double holds every integer up to this. */
    static final double EXACT = 0x1p53;

    public static Interval exactly(double value) {
        return of(value, value, 0);
    }

    /** A bound that is NaN is no bound. */
    public static Interval of(double low, double high, long origins) {
        return new Interval(
                Double.isNaN(low) ? -ENDLESS : low, Double.isNaN(high) ? ENDLESS : high, origins, 0, List.of(), 0);
    }

    public static Interval startOf(IntervalMemory memory) {
        return new Interval(0, 0, 0, 0, List.of(memory), 0);
    }

    public static Interval unbounded(long origins) {
        return of(-ENDLESS, ENDLESS, origins | ValueOrigins.DATA);
    }

    public long origins() {
        return increasingOrigins | decreasingOrigins;
    }

    public boolean isExact() {
        return low == high && Math.abs(low) <= EXACT;
    }

    public boolean is(double value) {
        return low == value && high == value && targets.isEmpty();
    }

    public boolean mayBe(double value) {
        return low <= value && value <= high;
    }

    public boolean isPointer() {
        return !targets.isEmpty();
    }

    /** The same origins with other bounds. */
    public Interval withBounds(double least, double greatest) {
        return new Interval(
                Double.isNaN(least) ? -ENDLESS : least,
                Double.isNaN(greatest) ? ENDLESS : greatest,
                increasingOrigins,
                decreasingOrigins,
                targets,
                stride);
    }

    /** With the origins of another as well. */
    public Interval withOriginsOf(Interval other) {
        return new Interval(
                low,
                high,
                increasingOrigins | other.increasingOrigins,
                decreasingOrigins | other.decreasingOrigins,
                targets,
                stride);
    }

    public Interval negated() {
        return new Interval(
                -high,
                -low,
                /* increasingOrigins= */ decreasingOrigins,
                /* decreasingOrigins= */ increasingOrigins,
                List.of(),
                0);
    }

    /** This pointer, moved by some number of elements. */
    public Interval offsetBy(Interval count, long bytes) {
        long step = count.isExact() ? stride : gcd(stride, bytes);
        Interval sum = withBounds(low + count.low * (double) bytes, high + count.high * (double) bytes);
        return new Interval(
                sum.low,
                sum.high,
                increasingOrigins | count.increasingOrigins,
                decreasingOrigins | count.decreasingOrigins,
                targets,
                step);
    }

    boolean covers(Interval other) {
        return low <= other.low
                && other.high <= high
                && (other.origins() & ~origins()) == 0
                && targets.containsAll(other.targets)
                && (!isPointer() || stride == commonStride(other));
    }

    public Interval join(Interval other) {
        if (covers(other)) {
            return this;
        }
        List<IntervalMemory> both = targets.containsAll(other.targets)
                ? targets
                : Stream.concat(targets.stream(), other.targets.stream())
                        .distinct()
                        .toList();
        return new Interval(
                Math.min(low, other.low),
                Math.max(high, other.high),
                increasingOrigins | other.increasingOrigins,
                decreasingOrigins | other.decreasingOrigins,
                both,
                both.isEmpty() ? 0 : commonStride(other));
    }

    /** Joins, and drops each bound that had to move, so that repeating it soon changes nothing. */
    public Interval widen(Interval other) {
        return covers(other)
                ? this
                : join(other).withBounds(other.low < low ? -ENDLESS : low, other.high > high ? ENDLESS : high);
    }

    private long commonStride(Interval other) {
        double apart = Math.abs(low - other.low);
        return gcd(gcd(stride, other.stride), apart <= EXACT ? (long) apart : 0);
    }

    static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    @SuppressWarnings("ReferenceEquality") // A merge that changes nothing returns its first operand.
    public static Interval[] join(Interval[] first, Interval[] second, BinaryOperator<Interval> merge) {
        if (first == second || first.length != second.length) {
            return second;
        }
        Interval[] joined = first;
        for (int lane = 0; lane < first.length; lane++) {
            Interval both = merge.apply(first[lane], second[lane]);
            if (both != first[lane]) {
                joined = joined == first ? first.clone() : joined;
                joined[lane] = both;
            }
        }
        return joined;
    }

    public static Interval[] repeated(Interval value, int count) {
        Interval[] lanes = new Interval[count];
        Arrays.fill(lanes, value);
        return lanes;
    }

    public static long originsOf(Interval[] lanes) {
        long origins = 0;
        for (Interval lane : lanes) {
            origins |= lane.origins();
        }
        return origins;
    }
}
