package dev.clide.run.plan;

import java.util.List;

/**
 * How long the steps took on the device, from the first one's start to the last one's end.
 *
 * @param spreadNs the interquartile range
 * @param warm whether the samples came after a launch that was not counted; if not, that launch is the only sample
 * @param uploadNs the time to put the inputs on the device, which like {@code downloadNs} is in no sample
 */
public record Timing(
        long medianNs, long minNs, long spreadNs, int samples, boolean warm, long uploadNs, long downloadNs) {
    public static final int STABLE_SAMPLES = 10;

    public static Timing of(List<Long> samples, boolean warm, long uploadNs, long downloadNs) {
        long[] sorted = samples.stream().mapToLong(Long::longValue).sorted().toArray();
        int last = sorted.length - 1;
        long median = (sorted[last / 2] + sorted[(last + 1) / 2]) / 2;
        long spread = sorted[last - last / 4] - sorted[last / 4];
        return new Timing(median, sorted[0], spread, sorted.length, warm, uploadNs, downloadNs);
    }

    /** Whether there are enough samples for the median's standard error to be under half a percent or a microsecond. */
    public boolean isStable() {
        return samples >= STABLE_SAMPLES
                && (double) spreadNs / Math.sqrt(samples) <= Math.max(1000, 0.005 * (double) medianNs);
    }
}
