package dev.clide.run;

import dev.clide.device.pool.CallOptions;
import dev.clide.run.plan.DevicePeak;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.plan.Timing;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunOptions.Action;
import dev.clide.run.simulate.Counting;
import dev.clide.run.speed.DevicePeakCache;
import dev.clide.run.speed.LastTimeCache;
import dev.clide.run.speed.MemoryTraffic;
import dev.clide.run.speed.RunSpeed;
import dev.clide.simulator.profile.Profile;
import dev.clide.status.Failure;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds a run's time against the work that it did, the device's peak, and its own last time. */
final class SpeedCalculator {
    private SpeedCalculator() {}

    /** Null unless the run was timed. Trouble in measuring the peak only adds a note. */
    static @Nullable RunSpeed of(Runner runner, RunResult run, List<AnalyzedSource> sources, List<String> notes)
            throws InterruptedException {
        RunOptions options = runner.options();
        PlannedRun plan = Objects.requireNonNull(run.plan());
        Timing timing = Objects.requireNonNull(run.results()).timing();
        if (!options.has(Action.RATE)
                || options.timing().isZero()
                || run.device().isSimulator()
                || timing.medianNs() == 0) {
            return null;
        }
        double bytes = plan.work().bytes() != null ? plan.work().bytes() : new MemoryTraffic(plan, sources).total();
        return new RunSpeed(
                timing.medianNs(),
                bytes,
                plan.work().bytes() != null,
                plan.work().operations() != null ? plan.work().operations() : countOperations(runner, run, sources),
                plan.work().operations() != null,
                peak(runner, run, notes),
                saveLastTime(new LastTimeCache(runner.drivers().folders()), run, plan, timing));
    }

    /** Null if the simulator is not to be used, or cannot tell quickly. */
    private static @Nullable Double countOperations(Runner runner, RunResult run, List<AnalyzedSource> sources)
            throws InterruptedException {
        if (!runner.options().has(Action.WATCH)) {
            return null;
        }
        Counting counting = Counting.operationsOnly(runner.options().timeout());
        Profile profile = RunCounter.count(runner, Objects.requireNonNull(run.plan()), sources, run.device(), counting)
                .profile();
        return profile == null ? null : profile.operations().rated();
    }

    private static @Nullable DevicePeak peak(Runner runner, RunResult run, List<String> notes)
            throws InterruptedException {
        DevicePeakCache peaks = new DevicePeakCache(runner.drivers());
        DevicePeak known = runner.options().has(Action.MEASURE_PEAK) ? null : peaks.cached(run.device());
        if (known != null) {
            return known;
        }
        try {
            runner.listener().stage(run.name(), "measuring the device's peak, once");
            return peaks.measure(run.device(), CallOptions.forRun(run.affinityKey(), CallOptions.DEFAULT_TIMEOUT));
        } catch (Failure unmeasured) {
            notes.add("the device's peak could not be measured: " + unmeasured.getMessage());
            return null;
        }
    }

    private static @Nullable Long saveLastTime(LastTimeCache times, RunResult run, PlannedRun plan, Timing timing) {
        String size = plan.launches().stream().map(KernelLaunch::global).toList() + " "
                + plan.memories().stream().map(PlanMemory::bytes).toList() + " " + timing.warm();
        LastTimeCache.Entry before = times.get(run.file(), run.name(), run.device());
        Long previous = before != null && before.size().equals(size) ? Long.valueOf(before.medianNs()) : null;
        LastTimeCache.Entry now = new LastTimeCache.Entry(timing.medianNs(), previous, size);
        times.put(run.file(), run.name(), run.device(), now);
        if (run.spec().file() != null && !run.kernel().isEmpty()) {
            times.put(run.spec().source(), run.kernel(), run.device(), now);
        }
        return previous;
    }
}
