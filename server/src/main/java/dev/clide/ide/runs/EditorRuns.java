package dev.clide.ide.runs;

import dev.clide.driver.Call;
import dev.clide.driver.Device;
import dev.clide.driver.Drivers;
import dev.clide.ide.Progress;
import dev.clide.ide.session.Session;
import dev.clide.ide.session.Snapshot;
import dev.clide.project.BuildSettings;
import dev.clide.run.Prepared;
import dev.clide.run.RunOptions;
import dev.clide.run.RunReport;
import dev.clide.run.Runner;
import dev.clide.run.Selection;
import dev.clide.run.Sources;
import dev.clide.run.file.RunSpec;
import dev.clide.run.sanitize.Sanitizer;
import dev.clide.run.tune.Compared;
import dev.clide.source.FileView;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Carries out an editor's runs, with its buffers, settings and device. Thread-safe. */
public final class EditorRuns {
    private final Session session;
    private final Map<String, String> environment;

    private final Sources earlier = new Sources(new FileView(), BuildSettings.NONE, null);
    private final RecentAssumptions recent = new RecentAssumptions();
    private final Map<String, Thread> running = new HashMap<>();

    public EditorRuns(Session session, Map<String, String> environment) {
        this.session = session;
        this.environment = environment;
    }

    /** Asking for a run again stops the earlier one, which may be stuck in the loop that was just mended. */
    public Compared run(RunRequest request, Snapshot snapshot, Progress progress) throws Failure, InterruptedException {
        Runner runner = runner(request, snapshot, progress);
        Selection selection = Selection.of(request.file(), request.overrides(), snapshot.files());
        if (selection.runs().isEmpty()) {
            return new Compared(runner.run(selection, List.of()), List.of());
        }
        String key = request.file() + "\n" + request.overrides().run() + "\n"
                + request.overrides().kernel();
        takeOver(key);
        try {
            return Compared.run(runner, selection, devices(request));
        } finally {
            synchronized (running) {
                running.remove(key, Thread.currentThread());
            }
        }
    }

    private void takeOver(String key) {
        synchronized (running) {
            Thread superseded = running.put(key, Thread.currentThread());
            if (superseded != null) {
                superseded.interrupt();
            }
        }
    }

    /** The one run that a request names, as it would be launched. Where no driver may be asked, none is. */
    public Prepared prepare(RunRequest request, Snapshot snapshot) throws Failure, InterruptedException {
        RunSpec spec = only(request, snapshot);
        Device device;
        try {
            device = devices(request).get(0);
        } catch (Failure leftForTheRunToReport) {
            return Prepared.of(spec, sources(earlier, request.file(), snapshot), null, RunOptions.DEFAULT);
        }
        return runner(request, snapshot, Progress.NONE).prepare(spec, device);
    }

    /** Refuses a request that names no run, or several. */
    static RunSpec only(RunRequest request, Snapshot snapshot) throws Failure {
        Selection selection = Selection.of(request.file(), request.overrides(), snapshot.files());
        if (selection.runs().size() == 1) {
            return selection.runs().get(0);
        }
        if (selection.runs().isEmpty()) {
            throw new RunReport(List.of(), selection.problems(), selection.failures())
                    .errors()
                    .get(0);
        }
        throw Failure.request(
                request.file().getFileName() + " has " + selection.runs().size() + " runs\nname one with `run`");
    }

    Runner runner(RunRequest request, Snapshot snapshot, Progress progress) throws Failure {
        Duration timeout = snapshot.preferences(request.file()).timeout();
        RunOptions options = RunOptions.DEFAULT
                .withTimeout(timeout == null ? Call.DEFAULT_TIMEOUT : timeout)
                .withAssumer(recent.before(RunOptions.DEFAULT.assumer(), snapshot.files()))
                .withTiming(request.timing());
        return new Runner(
                session.drivers(request.file()),
                sources(earlier, request.file(), snapshot),
                request.sanitize() ? Sanitizer.options(options) : options,
                (run, doing) -> progress.report(run + ": " + doing, 0, 0));
    }

    List<Device> devices(RunRequest request) throws Failure, InterruptedException {
        Drivers drivers = session.drivers(request.file());
        return request.sanitize()
                ? List.of(Sanitizer.device(drivers, environment))
                : drivers.select(request.device() == null ? List.of() : List.of(request.device()));
    }

    static Sources sources(Sources earlier, Path file, Snapshot snapshot) {
        return earlier.next(
                snapshot.files(),
                snapshot.preferences(file).build(),
                snapshot.configuration(file, snapshot.project(file)));
    }
}
