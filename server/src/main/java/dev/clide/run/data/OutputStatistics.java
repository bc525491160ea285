package dev.clide.run.data;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.expr.Num;
import org.jspecify.annotations.Nullable;

/**
 * A summary of an output's lanes.
 *
 * @param min like {@code max} and {@code mean}, leaves NaNs out; null for structs, and where all lanes are NaN
 * @param unchanged how many lanes have the bits that they had before the run
 */
public record OutputStatistics(
        @Nullable Num min, @Nullable Num max, @Nullable Num mean, long nans, long unchanged, long lanes) {
    /** The extremes are keys, which order as the numbers do. */
    private record Part(long least, long greatest, double sum, long nans, long unchanged) {}

    public static OutputStatistics of(BufferData after, BufferData before) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        double sum = 0;
        long nans = 0;
        long unchanged = 0;
        for (Part part : ParallelBlocks.map(after.size(), (from, to) -> summarizeBlock(after, before, from, to))) {
            least = Math.min(least, part.least());
            greatest = Math.max(greatest, part.greatest());
            sum += part.sum();
            nans += part.nans();
            unchanged += part.unchanged();
        }
        if (!after.element().isNumeric() || nans == after.size()) {
            return new OutputStatistics(null, null, null, nans, unchanged, after.size());
        }
        Scalar type = after.element().scalar();
        Num mean = Num.of(sum / (double) (after.size() - nans));
        return new OutputStatistics(
                numberOfKey(type, least), numberOfKey(type, greatest), mean, nans, unchanged, after.size());
    }

    /** False for structs, and where a lane is NaN. */
    public boolean isWithin(double least, double greatest) {
        return nans == 0 && min != null && max != null && min.toDouble() >= least && max.toDouble() <= greatest;
    }

    private static Part summarizeBlock(BufferData after, BufferData before, long from, long to) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        double sum = 0;
        long nans = 0;
        long unchanged = 0;
        for (long lane = from; lane < to; lane++) {
            Scalar type = after.type(lane);
            long bits = after.bits(lane);
            double value = LaneCodec.toDouble(type, bits);
            unchanged += bits == before.bits(lane) ? 1 : 0;
            if (Double.isNaN(value)) {
                nans++;
            } else {
                long key = sortKey(type, bits);
                least = Math.min(least, key);
                greatest = Math.max(greatest, key);
                sum += value;
            }
        }
        return new Part(least, greatest, sum, nans, unchanged);
    }

    /** Orders the lanes of a type as signed numbers, in which neighbours differ by one. */
    static long sortKey(Scalar type, long bits) {
        if (type.isFloating()) {
            return FloatBits.rank(type, bits);
        }
        return type == Scalar.ULONG ? bits ^ Long.MIN_VALUE : type.wrap(bits);
    }

    private static Num numberOfKey(Scalar type, long key) {
        return LaneCodec.shortestNumber(type, type.isFloating() ? FloatBits.ofRank(type, key) : sortKey(type, key));
    }
}
