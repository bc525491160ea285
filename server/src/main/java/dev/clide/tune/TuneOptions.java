package dev.clide.tune;

import dev.clide.device.driver.Device;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to search.
 *
 * @param budget null for the run file's, or else the default
 * @param exhaustive whether to try every variant, however long that takes
 * @param jobs how many variants are built at once; 0 to go by the machine
 */
public record TuneOptions(@Nullable Duration budget, boolean exhaustive, int jobs, long seed) {
    public static final int MAX_JOBS = 64;

    private static final int SMALL_SPACE = 64;
    private static final Duration DEFAULT_BUDGET = Duration.ofSeconds(60);
    private static final int MAX_DEFAULT_JOBS = 8;

    /** Each job's worker has a context, which takes up to a quarter of this on a GPU. */
    private static final long GPU_BYTES_PER_JOB = 2L << 30;

    /** Null for no limit. */
    @Nullable
    Duration budgetFor(SearchSpace space) {
        Duration written = space.budget();
        Duration given = budget != null ? budget : written;
        return exhaustive ? null : given != null || space.size() <= SMALL_SPACE ? given : DEFAULT_BUDGET;
    }

    int jobsOn(Device device) {
        if (jobs > 0) {
            return Math.min(jobs, MAX_JOBS);
        }
        long room = device.isGpu()
                ? device.longProperty("CL_DEVICE_GLOBAL_MEM_SIZE") / GPU_BYTES_PER_JOB
                : MAX_DEFAULT_JOBS;
        int cores = Runtime.getRuntime().availableProcessors();
        return (int) Math.max(1, Math.min(room, Math.min(MAX_DEFAULT_JOBS, cores)));
    }
}
