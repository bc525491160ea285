package dev.clide.ide.session;

import dev.clide.check.Merged;
import dev.clide.driver.Build;
import dev.clide.ide.session.Analyser.Context;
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
 * The {@link Verdict}s of each main file in use. Their builds and thorough checks go to other threads after a pause,
 * and come back to the analysis thread, which shows them unless the text has moved on.
 */
@SuppressWarnings("ReferenceEquality") // What has not changed is the same object.
final class Verdicts {
    /** Why a main file was analysed. */
    enum Occasion {
        OPENED,
        EDITED,
        CHANGED_ELSEWHERE
    }

    private record Checked(List<Unit> units, List<Verdict> verdicts, boolean withDriver) {}

    private final Supplier<Snapshot> current;
    private final DiagnosticBoard board;
    private final LateWork late;
    private final Judge judge;
    private final BiConsumer<Path, Build> built;
    private final Map<Path, Checked> mains = new ConcurrentHashMap<>();

    /** @param built hears of each main file's build once it is shown */
    Verdicts(
            Supplier<Snapshot> current,
            DiagnosticBoard board,
            LateWork late,
            Judge judge,
            BiConsumer<Path, Build> built) {
        this.current = current;
        this.board = board;
        this.late = late;
        this.judge = judge;
        this.built = built;
    }

    /** Any thread may ask. They may be of an older text. */
    List<Unit> unitsOf(Path main) {
        Checked checked = mains.get(main);
        return checked == null ? List.of() : checked.units();
    }

    /** Any thread may ask. */
    @Nullable
    Build buildOf(Unit unit) {
        for (Verdict verdict : of(unit.source().path())) {
            if (verdict.unit == unit) {
                return verdict.build();
            }
        }
        return null;
    }

    /**
     * Puts on the board what a keystroke can afford to know. Returns whether the analysis is a new one.
     *
     * @param viewed the main file, or the header that is seen through it
     */
    boolean show(Context context, SourceFile viewed, Snapshot snapshot) {
        Path main = context.main();
        Checked before = mains.get(main);
        boolean withDriver = snapshot.usesDriver(main);
        boolean fresh = before == null || before.units() != context.units() || before.withDriver() != withDriver;
        if (fresh) {
            List<Verdict> old = of(main);
            old.forEach(Verdict::drop);
            List<Verdict> verdicts = new ArrayList<>();
            for (Unit unit : context.units()) {
                verdicts.add(new Verdict(unit, verdicts.size() < old.size() ? old.get(verdicts.size()) : null));
            }
            mains.put(main, new Checked(context.units(), verdicts, withDriver));
        }
        if (!viewed.path().equals(main)) {
            for (Verdict verdict : of(main)) {
                verdict.checkBodiesIn(viewed);
            }
            forget(viewed.path());
        }
        post(main);
        return fresh;
    }

    /** Starts the thorough check and the build, unless that has been done. */
    void start(Path main, Occasion occasion, Snapshot snapshot) {
        for (Verdict verdict : of(main)) {
            if (verdict.claimStart()) {
                checkThoroughly(verdict);
                build(
                        verdict,
                        occasion == Occasion.CHANGED_ELSEWHERE ? late.rebuilds : late.builds,
                        occasion == Occasion.OPENED
                                ? Duration.ZERO
                                : snapshot.preferences(main).driverDelay(),
                        snapshot);
            }
        }
    }

    /** For when a run file may have changed, since the rules ask those how a kernel is launched. */
    void checkAllAgain() {
        for (Checked checked : mains.values()) {
            checked.verdicts().forEach(this::checkThoroughly);
        }
    }

    /** Ends the pause before a build, and gives another try to one that crashed, ran late or found no driver. */
    void saved(Path file, Snapshot snapshot) {
        for (Checked checked : mains.values()) {
            for (Verdict verdict : checked.verdicts()) {
                if (verdict.unit.version(file) == null) {
                    continue;
                }
                if (verdict.wentUnjudged()) {
                    build(verdict, late.builds, Duration.ZERO, snapshot);
                }
                verdict.hurry();
            }
        }
    }

    void keepOnly(Set<Path> used) {
        for (Path main : mains.keySet()) {
            if (!used.contains(main)) {
                forget(main);
            }
        }
    }

    private void forget(Path main) {
        Checked checked = mains.remove(main);
        if (checked != null) {
            checked.verdicts().forEach(Verdict::drop);
            board.put(main, List.of());
        }
    }

    private void checkThoroughly(Verdict verdict) {
        verdict.awaitsCheck(late.chores.after(LateWork.SHORT_PAUSE, () -> {
            List<Diagnostic> found =
                    Verdict.thorough(verdict.unit, current.get().files());
            late.handBack(() -> {
                verdict.checkedThoroughly(found);
                publishIfCurrent(verdict);
            });
        }));
    }

    private void build(Verdict verdict, Background lane, Duration pause, Snapshot snapshot) {
        Path main = verdict.unit.source().path();
        if (!snapshot.usesDriver(main) || !verdict.isFitForDriver()) {
            return;
        }
        verdict.awaitsBuild(lane.after(pause, () -> {
            Build build = judge.judge(verdict.unit, snapshot);
            late.handBack(() -> {
                verdict.built(build);
                if (publishIfCurrent(verdict) && build != null) {
                    built.accept(main, build);
                }
            });
        }));
    }

    private boolean publishIfCurrent(Verdict verdict) {
        Unit unit = verdict.unit;
        Path main = unit.source().path();
        Snapshot now = current.get();
        if (!of(main).contains(verdict)
                || WorkspaceFiles.read(main, now) != unit.source()
                || !unit.analysis().preprocessed().hasCurrentHeaders(now.files())) {
            return false;
        }
        post(main);
        board.publish(now);
        return true;
    }

    private void post(Path main) {
        List<Merged> found = new ArrayList<>();
        for (Verdict verdict : of(main)) {
            found.addAll(verdict.findings());
        }
        board.put(main, found);
    }

    private List<Verdict> of(Path main) {
        Checked checked = mains.get(main);
        return checked == null ? List.of() : checked.verdicts();
    }
}
