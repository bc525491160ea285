package dev.clide.ide.session;

import dev.clide.device.DriverBuild;
import dev.clide.device.finding.MergedDiagnostic;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.UnitAnalyser.MainFile;
import dev.clide.ide.workspace.WorkspaceFiles;
import dev.clide.source.Diagnostic;
import dev.clide.source.SourceFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The {@link UnitDiagnostics} of each main file in use. Their builds and full checks go to other threads after a pause,
 * and come back to the analysis thread, which shows them unless the text has moved on.
 */
@SuppressWarnings("ReferenceEquality") // What has not changed is the same object.
final class DiagnosticScheduler {
    /** Why a main file was analysed. */
    enum Trigger {
        OPENED,
        EDITED,
        CHANGED_ELSEWHERE
    }

    private record Checked(List<TranslationUnit> units, List<UnitDiagnostics> diagnostics, boolean withDriver) {}

    private final Supplier<Snapshot> current;
    private final DiagnosticPublisher publisher;
    private final BackgroundExecutors background;
    private final DriverBuilder driverBuilder;
    private final BiConsumer<Path, DriverBuild> built;
    private final Map<Path, Checked> mains = new ConcurrentHashMap<>();

    /** @param built hears of each main file's build once it is shown */
    DiagnosticScheduler(
            Supplier<Snapshot> current,
            DiagnosticPublisher publisher,
            BackgroundExecutors background,
            DriverBuilder driverBuilder,
            BiConsumer<Path, DriverBuild> built) {
        this.current = current;
        this.publisher = publisher;
        this.background = background;
        this.driverBuilder = driverBuilder;
        this.built = built;
    }

    /** Any thread may ask. They may be of an older text. */
    List<TranslationUnit> unitsOf(Path main) {
        Checked checked = mains.get(main);
        return checked == null ? List.of() : checked.units();
    }

    /** Any thread may ask. */
    @Nullable
    DriverBuild buildOf(TranslationUnit unit) {
        for (UnitDiagnostics state : diagnosticsOf(unit.source().path())) {
            if (state.unit == unit) {
                return state.build();
            }
        }
        return null;
    }

    /**
     * Gives the publisher the diagnostics that are quick enough for each keystroke. Returns whether the analysis is a new one.
     *
     * @param viewed the main file, or the header that is seen through it
     */
    boolean publishQuickCheck(MainFile mainFile, SourceFile viewed, Snapshot snapshot) {
        Path main = mainFile.main();
        Checked before = mains.get(main);
        boolean withDriver = snapshot.usesDriver(main);
        boolean fresh = before == null || before.units() != mainFile.units() || before.withDriver() != withDriver;
        if (fresh) {
            List<UnitDiagnostics> old = diagnosticsOf(main);
            old.forEach(UnitDiagnostics::cancelJobs);
            List<UnitDiagnostics> states = new ArrayList<>();
            for (TranslationUnit unit : mainFile.units()) {
                states.add(new UnitDiagnostics(unit, states.size() < old.size() ? old.get(states.size()) : null));
            }
            mains.put(main, new Checked(mainFile.units(), states, withDriver));
        }
        if (!viewed.path().equals(main)) {
            for (UnitDiagnostics state : diagnosticsOf(main)) {
                state.checkBodiesIn(viewed);
            }
            remove(viewed.path());
        }
        updatePublisher(main);
        return fresh;
    }

    /** Starts the full check and the build, unless that has been done. */
    void start(Path main, Trigger trigger, Snapshot snapshot) {
        for (UnitDiagnostics state : diagnosticsOf(main)) {
            if (state.claimStart()) {
                scheduleFullCheck(state);
                DebouncedExecutor executor =
                        trigger == Trigger.CHANGED_ELSEWHERE ? background.rebuilds : background.builds;
                Duration pause = trigger == Trigger.OPENED
                        ? Duration.ZERO
                        : snapshot.preferences(main).driverDelay();
                scheduleBuild(state, executor, pause, snapshot);
            }
        }
    }

    /** For when a run file may have changed, since the rules ask those how a kernel is launched. */
    void checkAllAgain() {
        for (Checked checked : mains.values()) {
            checked.diagnostics().forEach(this::scheduleFullCheck);
        }
    }

    /** Ends the pause before a build, and gives another try to one that crashed, ran late or found no driver. */
    void onSaved(Path file, Snapshot snapshot) {
        for (Checked checked : mains.values()) {
            for (UnitDiagnostics state : checked.diagnostics()) {
                if (state.unit.versionOf(file) == null) {
                    continue;
                }
                if (state.lacksBuildResult()) {
                    scheduleBuild(state, background.builds, Duration.ZERO, snapshot);
                }
                state.startJobsNow();
            }
        }
    }

    void retainOnly(Set<Path> used) {
        for (Path main : mains.keySet()) {
            if (!used.contains(main)) {
                remove(main);
            }
        }
    }

    private void remove(Path main) {
        Checked checked = mains.remove(main);
        if (checked != null) {
            checked.diagnostics().forEach(UnitDiagnostics::cancelJobs);
            publisher.put(main, List.of());
        }
    }

    private void scheduleFullCheck(UnitDiagnostics state) {
        state.setCheckJob(background.backgroundTasks.submitAfter(BackgroundExecutors.SHORT_PAUSE, () -> {
            List<Diagnostic> found =
                    UnitDiagnostics.fullCheck(state.unit, current.get().files());
            background.runOnAnalysisThread(() -> {
                state.setFullCheckResult(found);
                publishIfCurrent(state);
            });
        }));
    }

    private void scheduleBuild(UnitDiagnostics state, DebouncedExecutor executor, Duration pause, Snapshot snapshot) {
        Path main = state.unit.source().path();
        if (!snapshot.usesDriver(main) || !state.isBuildable()) {
            return;
        }
        state.setBuildJob(executor.submitAfter(pause, () -> {
            DriverBuild build = driverBuilder.buildOnChosenDevice(state.unit, snapshot);
            background.runOnAnalysisThread(() -> {
                state.setBuild(build);
                if (publishIfCurrent(state) && build != null) {
                    built.accept(main, build);
                }
            });
        }));
    }

    private boolean publishIfCurrent(UnitDiagnostics state) {
        TranslationUnit unit = state.unit;
        Path main = unit.source().path();
        Snapshot now = current.get();
        if (!diagnosticsOf(main).contains(state)
                || WorkspaceFiles.read(main, now) != unit.source()
                || !unit.preprocessed().hasCurrentHeaders(now.files())) {
            return false;
        }
        updatePublisher(main);
        publisher.publish(now);
        return true;
    }

    private void updatePublisher(Path main) {
        List<MergedDiagnostic> found = new ArrayList<>();
        for (UnitDiagnostics state : diagnosticsOf(main)) {
            found.addAll(state.findings());
        }
        publisher.put(main, found);
    }

    private List<UnitDiagnostics> diagnosticsOf(Path main) {
        Checked checked = mains.get(main);
        return checked == null ? List.of() : checked.diagnostics();
    }
}
