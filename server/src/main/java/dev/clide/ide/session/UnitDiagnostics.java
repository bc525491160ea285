package dev.clide.ide.session;

import dev.clide.check.IncludeErrorMarkers;
import dev.clide.device.DriverBuild;
import dev.clide.device.finding.MergedDiagnostic;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.lint.Linter;
import dev.clide.run.planning.RunFileLaunches;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What is known to be wrong with one unit. It starts with what a keystroke can afford, and grows as the full
 * check ends and the driver answers. Only the analysis thread changes it.
 */
final class UnitDiagnostics {
    final TranslationUnit unit;
    private final Set<Diagnostic> quick;
    private List<Diagnostic> full;
    private volatile @Nullable DriverBuild build;
    private DebouncedExecutor.@Nullable Job checking;
    private DebouncedExecutor.@Nullable Job building;
    private boolean started;

    /** Until its own full check is done, it shows that of the version before, so that nothing blinks. */
    UnitDiagnostics(TranslationUnit unit, @Nullable UnitDiagnostics before) {
        this.unit = unit;
        quick = new LinkedHashSet<>(unit.analysis().diagnostics());
        full = before == null ? List.of() : PositionMapper.mapDiagnostics(before.full, before.unit, unit);
    }

    /** All that the front end can find, however long it takes. Any thread may call it. */
    static List<Diagnostic> fullCheck(TranslationUnit unit, FileView newest) {
        try {
            // The rules go first, so that the bodies which they read are checked only once.
            List<Diagnostic> warnings =
                    Linter.check(unit.analysis(), unit.rules(), new RunFileLaunches(unit.analysis(), newest));
            List<Diagnostic> all = new ArrayList<>(unit.analysis().allDiagnosticsKeepingLittle());
            all.addAll(warnings);
            return all;
        } catch (RuntimeException | Error failure) {
            failure.printStackTrace(System.err);
            return List.of(internalError(unit.source(), failure));
        }
    }

    /** A file on which clide itself has failed must not look clean. */
    static Diagnostic internalError(SourceFile file, Throwable failure) {
        return DiagnosticCode.INTERNAL_ERROR.at(file.span(0, 0), "clide could not analyse this file: " + failure);
    }

    /** The user is looking at a header, so its bodies cannot wait. */
    void checkBodiesIn(SourceFile header) {
        quick.addAll(unit.analysis().diagnosticsIn(header.path()));
    }

    void setFullCheckResult(List<Diagnostic> all) {
        full = all.stream().filter(found -> !quick.contains(found)).toList();
    }

    @Nullable
    DriverBuild build() {
        return build;
    }

    /** @param result null if no driver could be asked */
    void setBuild(@Nullable DriverBuild result) {
        build = result;
        building = null;
    }

    /** Whether no build is under way, and none has said if the program compiles. */
    boolean lacksBuildResult() {
        DriverBuild last = build;
        return started
                && building == null
                && (last == null
                        || last.status() == DriverBuild.Status.CRASHED
                        || last.status() == DriverBuild.Status.TIMED_OUT);
    }

    /** True the first time only: its background work is started once. */
    boolean claimStart() {
        boolean first = !started;
        started = true;
        return first;
    }

    boolean isBuildable() {
        return unit.kernel().unbuildableReason() == null && !DriverBuild.exceedsLimits(List.copyOf(quick));
    }

    void setCheckJob(DebouncedExecutor.Job job) {
        if (checking != null) {
            checking.cancel();
        }
        checking = job;
    }

    void setBuildJob(DebouncedExecutor.Job job) {
        building = job;
    }

    /** Ends the wait for a pause in typing. */
    void startJobsNow() {
        forEachJob(DebouncedExecutor.Job::startNow);
    }

    void cancelJobs() {
        forEachJob(DebouncedExecutor.Job::cancel);
    }

    private void forEachJob(Consumer<DebouncedExecutor.Job> action) {
        if (checking != null) {
            action.accept(checking);
        }
        if (building != null) {
            action.accept(building);
        }
    }

    List<MergedDiagnostic> findings() {
        Set<Diagnostic> front = new LinkedHashSet<>(quick);
        front.addAll(full);
        DriverBuild built = build;
        List<MergedDiagnostic> merged = new ArrayList<>(MergedDiagnostic.of(
                unit.rules().apply(unit.kernel().filterDiagnostics(List.copyOf(front))),
                built == null ? List.of() : MergedDiagnostic.applyRules(built.diagnostics(), unit.rules())));
        List<Diagnostic> shown = new ArrayList<>();
        for (MergedDiagnostic one : merged) {
            shown.add(one.diagnostic());
        }
        for (Diagnostic pointer : IncludeErrorMarkers.of(unit.preprocessed(), shown)) {
            merged.add(new MergedDiagnostic(pointer, true, false));
        }
        return merged;
    }
}
