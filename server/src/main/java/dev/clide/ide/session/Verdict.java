package dev.clide.ide.session;

import dev.clide.check.HeaderPointers;
import dev.clide.check.Merged;
import dev.clide.driver.Build;
import dev.clide.lint.Lint;
import dev.clide.run.planning.RunFileLaunches;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What is known to be wrong with one unit. It starts with what a keystroke can afford, and grows as the thorough
 * check ends and the driver answers. Only the analysis thread changes it.
 */
final class Verdict {
    final Unit unit;
    private final Set<Diagnostic> own;
    private List<Diagnostic> later;
    private volatile @Nullable Build build;
    private Background.@Nullable Job checking;
    private Background.@Nullable Job building;
    private boolean started;

    /** Until its own thorough check is done, it shows that of the version before, so that nothing blinks. */
    Verdict(Unit unit, @Nullable Verdict before) {
        this.unit = unit;
        own = new LinkedHashSet<>(unit.analysis().diagnostics());
        later = before == null ? List.of() : Drift.carry(before.later, before.unit, unit);
    }

    /** All that the front end can find, however long it takes. Any thread may call it. */
    static List<Diagnostic> thorough(Unit unit, FileView newest) {
        try {
            List<Diagnostic> all = new ArrayList<>(unit.analysis().allDiagnostics());
            all.addAll(Lint.check(unit.analysis(), unit.rules(), new RunFileLaunches(unit.analysis(), newest)));
            return all;
        } catch (RuntimeException | Error failure) {
            failure.printStackTrace(System.err);
            return List.of(confession(unit.source(), failure));
        }
    }

    /** A file on which clide itself has failed must not look clean. */
    static Diagnostic confession(SourceFile file, Throwable failure) {
        return Diagnostic.warning(file.span(0, 0), "internal-error", "clide could not analyse this file: " + failure);
    }

    /** The user is looking at a header, so its bodies cannot wait. */
    void checkBodiesIn(SourceFile header) {
        own.addAll(unit.analysis().diagnosticsIn(header.path()));
    }

    void checkedThoroughly(List<Diagnostic> all) {
        List<Diagnostic> more = new ArrayList<>(all);
        more.removeAll(own);
        later = more;
    }

    @Nullable
    Build build() {
        return build;
    }

    /** @param result null if no driver could be asked */
    void built(@Nullable Build result) {
        build = result;
        building = null;
    }

    /** Whether no build is under way, and none has said if the program compiles. */
    boolean wentUnjudged() {
        Build last = build;
        return started
                && building == null
                && (last == null || last.status() == Build.Status.CRASHED || last.status() == Build.Status.TIMED_OUT);
    }

    /** True the first time only: its background work is started once. */
    boolean claimStart() {
        boolean first = !started;
        started = true;
        return first;
    }

    boolean isFitForDriver() {
        return unit.kernel().obstacle() == null && !Build.isPastLimits(List.copyOf(own));
    }

    void awaitsCheck(Background.Job job) {
        if (checking != null) {
            checking.drop();
        }
        checking = job;
    }

    void awaitsBuild(Background.Job job) {
        building = job;
    }

    /** Ends the wait for a pause in typing. */
    void hurry() {
        eachJob(Background.Job::hurry);
    }

    void drop() {
        eachJob(Background.Job::drop);
    }

    private void eachJob(Consumer<Background.Job> action) {
        if (checking != null) {
            action.accept(checking);
        }
        if (building != null) {
            action.accept(building);
        }
    }

    List<Merged> findings() {
        Set<Diagnostic> front = new LinkedHashSet<>(own);
        front.addAll(later);
        Build judged = build;
        List<Merged> merged = new ArrayList<>(Merged.of(
                unit.rules().apply(unit.kernel().review(List.copyOf(front))),
                judged == null ? List.of() : Merged.underRules(judged.diagnostics(), unit.rules())));
        List<Diagnostic> shown = new ArrayList<>();
        for (Merged one : merged) {
            shown.add(one.diagnostic());
        }
        for (Diagnostic pointer : HeaderPointers.of(unit.analysis().preprocessed(), shown)) {
            merged.add(new Merged(pointer, true, false));
        }
        return merged;
    }
}
