package dev.clide.run.view;

import dev.clide.run.data.Data;

/** The least and the greatest of some finite values. Without any, {@code min} is above {@code max}. */
record Extent(double min, double max) {
    static Extent of(Data data, int lane, long start, long end) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (long index = start; index < end; index++) {
            double value = KeptOutput.value(data, index, lane);
            if (Double.isFinite(value)) {
                min = value < min ? value : min;
                max = value > max ? value : max;
            }
        }
        return new Extent(min, max);
    }

    boolean isEmpty() {
        return min > max;
    }

    Extent union(Extent other) {
        return new Extent(Math.min(min, other.min), Math.max(max, other.max));
    }

    /** Where a value lies, from 0 to 1. The halves keep the widest range of doubles from overflowing. */
    double share(double value) {
        return min == max ? 0 : (value / 2 - min / 2) / (max / 2 - min / 2);
    }
}
