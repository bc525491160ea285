package dev.clide.lsp.run;

import dev.clide.device.cache.UserFolders;
import dev.clide.device.driver.Device;
import dev.clide.ide.runs.ListedRun;
import dev.clide.ide.workspace.AnalysedDocument;
import dev.clide.lsp.server.CodeLensRegistry.Lens;
import dev.clide.lsp.server.RunTarget;
import dev.clide.lsp.server.ServerContext;
import dev.clide.report.Inline;
import dev.clide.report.run.SpeedPhrases;
import dev.clide.run.save.SavedRun;
import dev.clide.run.spec.RunFile;
import dev.clide.run.spec.RunSpec;
import dev.clide.run.speed.LastTimeCache;
import dev.clide.source.SourceFile;
import dev.clide.toml.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What stands above a kernel or a run: the ways to run it, and its last time. */
public final class RunLenses {
    /** The editor's own command, where it has a view for runs. */
    static final String OPEN_VIEW = "clide.openRunView";

    private static final String START_DEBUGGING = "clide.startDebugging";

    private static final int MOST_SAVED_RUNS = 3;

    private record Sanitized(@Inline RunTarget target, boolean sanitize) {}

    private record Profiled(@Inline RunTarget target, boolean profile) {}

    private record OnDevice(@Inline RunTarget target, String device) {}

    private final ServerContext server;
    private final AnalysedDocument analysed;
    private final List<Lens> lenses = new ArrayList<>();

    private RunLenses(ServerContext server, AnalysedDocument analysed) {
        this.server = server;
        this.analysed = analysed;
    }

    public static void register(ServerContext server) {
        server.lenses.add(analysed -> new RunLenses(server, analysed).collect());
    }

    private List<Lens> collect() {
        Path file = analysed.file().path();
        if (RunFile.isRunFile(file)) {
            for (RunSpec spec : RunFile.read(analysed.file()).runs()) {
                ListedRun run = ListedRun.of(spec);
                addLaunches(run, file);
                addLastTime(run, file);
            }
            return lenses;
        }
        List<ListedRun> kernels = ListedRun.kernels(analysed.units(), file);
        List<RunSpec> saved = kernels.isEmpty() ? List.of() : savedRuns();
        for (ListedRun kernel : kernels) {
            addLaunches(kernel, analysed.main());
            addSavedRuns(kernel, saved, kernels.size() == 1);
            add(kernel, "", "Save a run of " + kernel.name(), RunCommandHandler.SAVE, target(kernel, analysed.main()));
            addLastTime(kernel, analysed.main());
        }
        return lenses;
    }

    private void addLaunches(ListedRun run, Path file) {
        RunTarget target = target(run, file);
        add(run, "Run", "Run " + run.name(), runCommand(), target);
        if (server.client.startsDebugger()) {
            add(run, "Debug", "", START_DEBUGGING, target);
        }
        add(run, "Sanitize", "Sanitize " + run.name(), runCommand(), new Sanitized(target, true));
        add(run, "Profile", "Profile " + run.name(), runCommand(), new Profiled(target, true));
        if (server.session.knownDevices().size() > 1) {
            add(
                    run,
                    "",
                    "Compare " + run.name() + " on all devices",
                    RunCommandHandler.RUN,
                    new OnDevice(target, "all"));
        }
    }

    private void addSavedRuns(ListedRun kernel, List<RunSpec> saved, boolean alone) {
        Path runFile = SavedRun.fileFor(analysed.main());
        saved.stream()
                .filter(run -> !run.isPipeline() && run.source().equals(analysed.main()))
                .filter(run -> run.table().get("kernel") instanceof Value.Text name
                        ? name.value().equals(kernel.name())
                        : alone)
                .limit(MOST_SAVED_RUNS)
                .forEach(run -> {
                    String title = "Run \"" + run.name() + "\"";
                    add(kernel, title, title, runCommand(), RunTarget.of(runFile, run.name(), server.uris));
                });
    }

    private List<RunSpec> savedRuns() {
        try {
            SourceFile file = analysed.snapshot().files().find(SavedRun.fileFor(analysed.main()));
            return file == null
                    ? List.of()
                    : RunFile.read(file, analysed.snapshot().files()).runs();
        } catch (IOException unreadable) {
            return List.of();
        }
    }

    private void addLastTime(ListedRun run, Path file) {
        Device device = analysed.snapshot().deviceFor(file);
        LastTimeCache.Entry last = device == null
                ? null
                : new LastTimeCache(UserFolders.of(server.environment)).get(file, run.name(), device);
        if (last != null) {
            add(run, SpeedPhrases.lastTime(last.medianNs(), last.previousNs()), "", "", Map.of());
        }
    }

    private String runCommand() {
        return server.client.hasResultViews() ? OPEN_VIEW : RunCommandHandler.RUN;
    }

    private RunTarget target(ListedRun run, Path file) {
        return RunTarget.of(file, run.name(), server.uris);
    }

    private void add(ListedRun run, String title, String action, String command, Object argument) {
        lenses.add(new Lens(run.extent(), title, action, command, argument));
    }
}
