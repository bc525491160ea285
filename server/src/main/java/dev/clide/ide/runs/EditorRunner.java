package dev.clide.ide.runs;

import dev.clide.device.driver.Device;
import dev.clide.ide.ProgressReporter;
import dev.clide.ide.session.EditorSession;
import dev.clide.ide.workspace.EditorSettings;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.project.BuildSettings;
import dev.clide.run.ProfiledRun;
import dev.clide.run.ProfiledRuns;
import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.run.RunSelection;
import dev.clide.run.Runner;
import dev.clide.run.SuiteCoverage;
import dev.clide.run.compare.ComparedRuns;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunSources;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.FileView;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Carries out an editor's runs, with its buffers, settings and device. Thread-safe. */
public final class EditorRunner {
    private final EditorSession session;

    private final RunSources earlier = new RunSources(new FileView(), BuildSettings.NONE, null);
    private final InferenceCache recent = new InferenceCache();
    private final Map<String, Thread> running = new HashMap<>();

    public EditorRunner(EditorSession session) {
        this.session = session;
    }

    /**
     * Asking for a run again stops the earlier one, which may be stuck in the loop that was just mended.
     *
     * @param launched as {@link Runner.Listener#launched}
     */
    public ComparedRuns run(
            EditorRunRequest request, Snapshot snapshot, ProgressReporter progress, Consumer<RunResult> launched)
            throws Failure, InterruptedException {
        Runner runner = runner(request, snapshot, progress, launched);
        RunSelection selection = RunSelection.of(request.file(), request.overrides(), snapshot.files());
        if (selection.runs().isEmpty()) {
            return new ComparedRuns(runner.run(selection, List.of()), List.of());
        }
        String key = request.file() + "\n" + request.overrides().run() + "\n"
                + request.overrides().kernel();
        cancelEarlier(key);
        try {
            return ComparedRuns.run(runner, selection, devices(request));
        } finally {
            synchronized (running) {
                running.remove(key, Thread.currentThread());
            }
        }
    }

    /** {@code ran} is what {@link #run} gave for this request. */
    public ProfiledRuns profile(EditorRunRequest request, Snapshot snapshot, ProgressReporter progress, RunReport ran)
            throws Failure, InterruptedException {
        return ProfiledRuns.of(runner(request, snapshot, progress), ran, devices(request), ProfiledRun.USUAL_SUB_GROUP);
    }

    /** {@code ran} is what {@link #run} gave for this request. */
    public SuiteCoverage coverage(EditorRunRequest request, Snapshot snapshot, ProgressReporter progress, RunReport ran)
            throws Failure, InterruptedException {
        return SuiteCoverage.of(runner(request, snapshot, progress), ran.runs(), devices(request));
    }

    private void cancelEarlier(String key) {
        synchronized (running) {
            Thread superseded = running.put(key, Thread.currentThread());
            if (superseded != null) {
                superseded.interrupt();
            }
        }
    }

    /** The one run that a request names, as it would be launched. Where no driver may be asked, none is. */
    public PreparedRun prepare(EditorRunRequest request, Snapshot snapshot) throws Failure, InterruptedException {
        return prepare(singleRun(request, snapshot), request, snapshot);
    }

    /** Another run, with the request's device and settings. */
    public PreparedRun prepare(RunSpec spec, EditorRunRequest request, Snapshot snapshot)
            throws Failure, InterruptedException {
        Device device;
        try {
            device = devices(request).get(0);
        } catch (Failure leftForTheRunToReport) {
            return PreparedRun.of(spec, sources(earlier, request.file(), snapshot), null, RunOptions.DEFAULT);
        }
        return runner(request, snapshot, ProgressReporter.NONE).prepare(spec, device);
    }

    /** Refuses a request that names no run, or several. */
    static RunSpec singleRun(EditorRunRequest request, Snapshot snapshot) throws Failure {
        RunSelection selection = RunSelection.of(request.file(), request.overrides(), snapshot.files());
        if (selection.runs().size() == 1) {
            RunSources none = new RunSources(snapshot.files(), BuildSettings.NONE, null);
            return sources(none, request.file(), snapshot)
                    .withProgram(selection.runs().get(0));
        }
        if (selection.runs().isEmpty()) {
            throw new RunReport(List.of(), selection.problems(), selection.failures())
                    .errors()
                    .get(0);
        }
        throw Failure.request(
                request.file().getFileName() + " has " + selection.runs().size() + " runs\nname one with `run`");
    }

    Runner runner(EditorRunRequest request, Snapshot snapshot, ProgressReporter progress) throws Failure {
        return runner(request, snapshot, progress, unjudged -> {});
    }

    private Runner runner(
            EditorRunRequest request, Snapshot snapshot, ProgressReporter progress, Consumer<RunResult> onLaunch)
            throws Failure {
        EditorSettings settings = snapshot.preferences(request.file());

        RunOptions options = RunOptions.DEFAULT
                .withTimeout(settings.timeoutOrDefault())
                .withInference(recent.caching(RunOptions.DEFAULT.inference(), snapshot.files()))
                .withTiming(request.timing())
                .with(RunOptions.Action.WATCH, Objects.requireNonNullElse(request.watch(), settings.watch()));
        return new Runner(
                session.drivers(request.file()),
                sources(earlier, request.file(), snapshot),
                options.with(RunOptions.Action.SANITIZE, request.sanitize()),
                new Runner.Listener() {
                    @Override
                    public void stage(String run, String doing) {
                        progress.report(run + ": " + doing, 0, 0);
                    }

                    @Override
                    public void launched(RunResult unjudged) {
                        onLaunch.accept(unjudged);
                    }
                });
    }

    private List<Device> devices(EditorRunRequest request) throws Failure, InterruptedException {
        return session.drivers(request.file()).selectOrBuiltin(selectors(request));
    }

    /** Without falling back on the built-in device. */
    public List<Device> devicesOfDrivers(EditorRunRequest request) throws Failure, InterruptedException {
        return session.drivers(request.file()).select(selectors(request));
    }

    private static List<String> selectors(EditorRunRequest request) {
        return request.device() == null ? List.of() : List.of(request.device());
    }

    static RunSources sources(RunSources earlier, Path file, Snapshot snapshot) {
        return earlier.updated(
                        snapshot.files(),
                        snapshot.preferences(file).build(),
                        snapshot.configuration(file, snapshot.project(file)))
                .preferring(snapshot.selectedPrograms());
    }
}
