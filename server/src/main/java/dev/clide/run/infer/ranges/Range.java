package dev.clide.run.infer.ranges;

import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * The values that one number or pointer may have. An integer's bounds are not kept within its type: they hold modulo
 * its width, so that {@code (int) (get_global_id(0) - 1)} still starts at -1.
 *
 * @param rises the {@link Origins} that it grows with, or depends on in some other way
 * @param falls those that it shrinks with
 * @param targets what a pointer may point into; its bounds are then offsets in bytes
 * @param stride divides the distance between any two of a pointer's offsets
 */
public record Range(double low, double high, long rises, long falls, List<Memory> targets, long stride) {
    static final double ENDLESS = Double.POSITIVE_INFINITY;
    static final Range ZERO = exactly(0);
    static final Range ONE = exactly(1);
    static final Range ANY = of(-ENDLESS, ENDLESS, Origins.DATA);

    /** A double holds every integer up to this. */
    static final double EXACT = 0x1p53;

    public static Range exactly(double value) {
        return of(value, value, 0);
    }

    /** A bound that is NaN is no bound. */
    public static Range of(double low, double high, long origins) {
        return new Range(
                Double.isNaN(low) ? -ENDLESS : low, Double.isNaN(high) ? ENDLESS : high, origins, 0, List.of(), 0);
    }

    static Range startOf(Memory memory) {
        return new Range(0, 0, 0, 0, List.of(memory), 0);
    }

    static Range anyFrom(long origins) {
        return of(-ENDLESS, ENDLESS, origins | Origins.DATA);
    }

    public long origins() {
        return rises | falls;
    }

    public boolean isExact() {
        return low == high && Math.abs(low) <= EXACT;
    }

    boolean is(double value) {
        return low == value && high == value && targets.isEmpty();
    }

    boolean mayBe(double value) {
        return low <= value && value <= high;
    }

    boolean isPointer() {
        return !targets.isEmpty();
    }

    /** The same origins with other bounds. */
    Range within(double least, double greatest) {
        return new Range(
                Double.isNaN(least) ? -ENDLESS : least,
                Double.isNaN(greatest) ? ENDLESS : greatest,
                rises,
                falls,
                targets,
                stride);
    }

    /** With the origins of another as well. */
    Range and(Range other) {
        return new Range(low, high, rises | other.rises, falls | other.falls, targets, stride);
    }

    Range negated() {
        return new Range(-high, -low, /* rises= */ falls, /* falls= */ rises, List.of(), 0);
    }

    /** This pointer, moved by some number of elements. */
    Range moved(Range count, long bytes) {
        long step = count.isExact() ? stride : gcd(stride, bytes);
        Range sum = within(low + count.low * (double) bytes, high + count.high * (double) bytes);
        return new Range(sum.low, sum.high, rises | count.rises, falls | count.falls, targets, step);
    }

    boolean covers(Range other) {
        return low <= other.low
                && other.high <= high
                && (other.origins() & ~origins()) == 0
                && targets.containsAll(other.targets)
                && (!isPointer() || stride == commonStride(other));
    }

    Range join(Range other) {
        if (covers(other)) {
            return this;
        }
        List<Memory> both = targets.containsAll(other.targets)
                ? targets
                : Stream.concat(targets.stream(), other.targets.stream())
                        .distinct()
                        .toList();
        return new Range(
                Math.min(low, other.low),
                Math.max(high, other.high),
                rises | other.rises,
                falls | other.falls,
                both,
                both.isEmpty() ? 0 : commonStride(other));
    }

    /** Joins, and drops each bound that had to move, so that repeating it soon changes nothing. */
    Range widen(Range other) {
        return covers(other)
                ? this
                : join(other).within(other.low < low ? -ENDLESS : low, other.high > high ? ENDLESS : high);
    }

    private long commonStride(Range other) {
        double apart = Math.abs(low - other.low);
        return gcd(gcd(stride, other.stride), apart <= EXACT ? (long) apart : 0);
    }

    static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }

    @SuppressWarnings("ReferenceEquality") // A merge that changes nothing returns its first operand.
    static Range[] join(Range[] first, Range[] second, BinaryOperator<Range> merge) {
        if (first == second || first.length != second.length) {
            return second;
        }
        Range[] joined = first;
        for (int lane = 0; lane < first.length; lane++) {
            Range both = merge.apply(first[lane], second[lane]);
            if (both != first[lane]) {
                joined = joined == first ? first.clone() : joined;
                joined[lane] = both;
            }
        }
        return joined;
    }

    static Range[] repeated(Range value, int count) {
        Range[] lanes = new Range[count];
        Arrays.fill(lanes, value);
        return lanes;
    }

    static long originsOf(Range[] lanes) {
        long origins = 0;
        for (Range lane : lanes) {
            origins |= lane.origins();
        }
        return origins;
    }
}
