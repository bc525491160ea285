package dev.clide.run.prepare;

import dev.clide.device.driver.BuiltinDevice;
import dev.clide.device.driver.Device;
import dev.clide.device.pool.CallOptions;
import dev.clide.run.infer.InferenceStrategy;
import dev.clide.run.infer.RunInference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to carry runs out.
 *
 * @param timeout the deadline for each stage of a run
 * @param timing how long a run may be repeated for, to time it; zero to launch it once
 * @param writable folders outside its project in which a run file may save
 * @param failedFolder where to keep the outputs that fail, if anywhere
 */
public record RunOptions(
        Duration timeout,
        Duration timing,
        InferenceStrategy inference,
        PlanSender sender,
        Set<Action> actions,
        List<Path> writable,
        @Nullable Path failedFolder) {

    public static final RunOptions DEFAULT = new RunOptions(
            CallOptions.DEFAULT_TIMEOUT,
            Duration.ofMillis(500),
            RunInference::assume,
            PlanSender.DIRECT,
            EnumSet.of(Action.SAVE, Action.RATE, Action.WATCH, Action.LINT),
            List.of(),
            null);

    /** What is done besides running and judging. */
    public enum Action {
        /** Write the files that {@code save} names. */
        SAVE,
        /** Make the outputs the expected ones. */
        RECORD,
        /** Hold a timed run against the device's peak and against its own last time, and remember it. */
        RATE,
        /** Measure the device's peak even if it is known. */
        MEASURE_PEAK,
        /** Have the simulator watch as much of the launch as its budget allows. */
        WATCH,
        /** Show the rules' warnings for the kernels that it launches. */
        LINT,
        /** Run all of it on the simulator with every check, as it would be planned for the chosen device. */
        SANITIZE,
        /** Give all runs to one worker, which is quicker, but keeps the outputs of only the last. */
        SHARE_WORKER
    }

    public boolean has(Action action) {
        return actions.contains(action);
    }

    /** Whether the simulator looks for faults, beside a device or in its place. */
    public boolean checks() {
        return has(Action.SANITIZE) || has(Action.WATCH);
    }

    public RunOptions with(Action action, boolean wanted) {
        Set<Action> changed = EnumSet.noneOf(Action.class);
        changed.addAll(actions);
        changed.remove(action);
        if (wanted) {
            changed.add(action);
        }
        return new RunOptions(timeout, timing, inference, sender, changed, writable, failedFolder);
    }

    /** The device that carries out a run for the chosen one. */
    public Device executorFor(Device chosen) {
        return has(Action.SANITIZE) ? BuiltinDevice.standingInFor(chosen) : chosen;
    }

    public RunOptions withoutSaving() {
        return with(Action.SAVE, false);
    }

    public RunOptions withTimeout(Duration changed) {
        return new RunOptions(changed, timing, inference, sender, actions, writable, failedFolder);
    }

    public RunOptions withTiming(Duration changed) {
        return new RunOptions(timeout, changed, inference, sender, actions, writable, failedFolder);
    }

    public RunOptions withInference(InferenceStrategy changed) {
        return new RunOptions(timeout, timing, changed, sender, actions, writable, failedFolder);
    }

    public RunOptions withSender(PlanSender changed) {
        return new RunOptions(timeout, timing, inference, changed, actions, writable, failedFolder);
    }

    public RunOptions withFailedFolder(Path changed) {
        return new RunOptions(timeout, timing, inference, sender, actions, writable, changed);
    }

    public RunOptions withWritable(List<Path> changed) {
        return new RunOptions(timeout, timing, inference, sender, actions, changed, failedFolder);
    }
}
