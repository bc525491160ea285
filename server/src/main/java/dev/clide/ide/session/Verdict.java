package dev.clide.ide.session;

import dev.clide.check.HeaderPointers;
import dev.clide.check.Merged;
import dev.clide.driver.Build;
import dev.clide.lint.Lint;
import dev.clide.run.planning.RunFileLaunches;
import dev.clide.source.Diagnostic;
import dev.clide.source.SourceFile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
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
    private final List<Background.Job> jobs = new ArrayList<>();
    private boolean started;

    /** Until its own thorough check is done, it shows that of the version before, so that nothing blinks. */
    Verdict(Unit unit, @Nullable Verdict before) {
        this.unit = unit;
        own = new LinkedHashSet<>(unit.analysis().diagnostics());
        later = before == null ? List.of() : Drift.carry(before.later, before.unit, unit);
    }

    /** All that the front end can find, however long it takes. Any thread may call it. */
    static List<Diagnostic> thorough(Unit unit) {
        List<Diagnostic> all = new ArrayList<>(unit.analysis().allDiagnostics());
        all.addAll(Lint.check(unit.analysis(), unit.rules(), new RunFileLaunches(unit.analysis(), unit.files())));
        return all;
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

    void built(Build result) {
        build = result;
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

    void awaits(Background.Job job) {
        jobs.add(job);
    }

    /** Ends the wait for a pause in typing. */
    void hurry() {
        jobs.forEach(Background.Job::hurry);
    }

    void drop() {
        jobs.forEach(Background.Job::drop);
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
