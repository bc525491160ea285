package dev.clide.bench;

import java.util.Arrays;

/** By nearest rank, so each is one of the measurements. */
final class Percentiles {
    private Percentiles() {}

    static double median(double[] values) {
        return percentile(values, 50);
    }

    static double percentile(double[] values, int percent) {
        return Arrays.stream(values).sorted().toArray()[(int) Math.ceil(values.length * percent / 100.0) - 1];
    }
}
