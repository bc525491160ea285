package dev.clide.run;

import dev.clide.driver.Call;
import dev.clide.run.RunOptions.Duty;
import dev.clide.run.plan.Launch;
import dev.clide.run.plan.Memory;
import dev.clide.run.plan.Peak;
import dev.clide.run.plan.Timing;
import dev.clide.run.planning.Planned;
import dev.clide.run.speed.LastTimes;
import dev.clide.run.speed.Peaks;
import dev.clide.run.speed.Speed;
import dev.clide.run.speed.Traffic;
import dev.clide.status.Failure;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds a run's time against the work that it did, the device's peak, and its own last time. */
final class Rating {
    private Rating() {}

    /** Null unless the run was timed. Trouble in measuring the peak only adds a note. */
    static @Nullable Speed of(Runner runner, RunResult run, List<Source> sources, List<String> notes)
            throws InterruptedException {
        RunOptions options = runner.options();
        Planned plan = Objects.requireNonNull(run.plan());
        Timing timing = Objects.requireNonNull(run.results()).timing();
        if (!options.has(Duty.RATE)
                || options.timing().isZero()
                || run.device().isSimulator()
                || timing.medianNs() == 0) {
            return null;
        }
        double bytes = plan.work().bytes() != null
                ? plan.work().bytes()
                : Traffic.of(plan, launch -> sources.get(launch.program()).definition(launch.kernel()));
        return new Speed(
                timing.medianNs(),
                bytes,
                plan.work().bytes() != null,
                plan.work().operations(),
                peak(runner, run, notes),
                remember(new LastTimes(runner.drivers().folders()), run, plan, timing));
    }

    private static @Nullable Peak peak(Runner runner, RunResult run, List<String> notes) throws InterruptedException {
        Peaks peaks = new Peaks(runner.drivers());
        Peak known = runner.options().has(Duty.MEASURE_PEAK) ? null : peaks.known(run.device());
        if (known != null) {
            return known;
        }
        try {
            runner.listener().stage(run.name(), "measuring the device's peak, once");
            return peaks.measure(run.device(), Call.toRun(run.subject(), Call.DEFAULT_TIMEOUT));
        } catch (Failure unmeasured) {
            notes.add("the device's peak could not be measured: " + unmeasured.getMessage());
            return null;
        }
    }

    private static @Nullable Long remember(LastTimes times, RunResult run, Planned plan, Timing timing) {
        String size = plan.launches().stream().map(Launch::global).toList() + " "
                + plan.memories().stream().map(Memory::bytes).toList() + " " + timing.warm();
        LastTimes.Entry before = times.get(run.file(), run.name(), run.device());
        Long previous = before != null && before.size().equals(size) ? Long.valueOf(before.medianNs()) : null;
        LastTimes.Entry now = new LastTimes.Entry(timing.medianNs(), previous, size);
        times.put(run.file(), run.name(), run.device(), now);
        if (run.spec().file() != null && !run.kernel().isEmpty()) {
            times.put(run.spec().source(), run.kernel(), run.device(), now);
        }
        return previous;
    }
}
