package dev.clide.run;

import dev.clide.driver.Call;
import dev.clide.run.infer.Inference;
import dev.clide.run.planning.Assumer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * How to carry runs out.
 *
 * @param timeout the deadline for each stage of a run
 * @param timing how long a run may be repeated for, to time it; zero to launch it once
 * @param writable folders outside its project in which a run file may save
 */
public record RunOptions(
        Duration timeout,
        Duration timing,
        Assumer assumer,
        Runner.Inspector inspector,
        Runner.Courier courier,
        Set<Duty> duties,
        List<Path> writable) {

    public static final RunOptions DEFAULT = new RunOptions(
            Call.DEFAULT_TIMEOUT,
            Duration.ofMillis(500),
            Inference::assume,
            Runner.Inspector.NONE,
            Runner.Courier.DIRECT,
            EnumSet.of(Duty.SAVE, Duty.RATE),
            List.of());

    /** What is done besides running and judging. */
    public enum Duty {
        /** Write the files that {@code save} names. */
        SAVE,
        /** Make the outputs the expected ones. */
        RECORD,
        /** Hold a timed run against the device's peak and against its own last time, and remember it. */
        RATE,
        /** Measure the device's peak even if it is known. */
        MEASURE_PEAK,
        /** Give all runs to one worker, which is quicker, but keeps the outputs of only the last. */
        SHARE_WORKER
    }

    public boolean has(Duty duty) {
        return duties.contains(duty);
    }

    public RunOptions with(Duty duty, boolean wanted) {
        Set<Duty> changed = EnumSet.noneOf(Duty.class);
        changed.addAll(duties);
        changed.remove(duty);
        if (wanted) {
            changed.add(duty);
        }
        return new RunOptions(timeout, timing, assumer, inspector, courier, changed, writable);
    }

    public RunOptions withoutSaving() {
        return with(Duty.SAVE, false);
    }

    public RunOptions withTimeout(Duration changed) {
        return new RunOptions(changed, timing, assumer, inspector, courier, duties, writable);
    }

    public RunOptions withTiming(Duration changed) {
        return new RunOptions(timeout, changed, assumer, inspector, courier, duties, writable);
    }

    public RunOptions withAssumer(Assumer changed) {
        return new RunOptions(timeout, timing, changed, inspector, courier, duties, writable);
    }

    public RunOptions withInspector(Runner.Inspector changed) {
        return new RunOptions(timeout, timing, assumer, changed, courier, duties, writable);
    }

    public RunOptions withCourier(Runner.Courier changed) {
        return new RunOptions(timeout, timing, assumer, inspector, changed, duties, writable);
    }

    public RunOptions withWritable(List<Path> changed) {
        return new RunOptions(timeout, timing, assumer, inspector, courier, duties, changed);
    }
}
