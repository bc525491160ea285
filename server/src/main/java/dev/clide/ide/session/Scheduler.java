package dev.clide.ide.session;

import dev.clide.check.Merged;
import dev.clide.driver.Build;
import dev.clide.ide.session.Analyser.Context;
import dev.clide.project.Project;
import dev.clide.run.file.RunFile;
import dev.clide.source.Diagnostic;
import dev.clide.source.SourceFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the open documents' analyses and diagnostics up to date, on the one analysis thread. An edit is analysed at
 * once, unless a newer one is already waiting. Builds and thorough checks go to other threads after a pause, and
 * their results come back to this one, which drops them if the text has moved on.
 */
@SuppressWarnings("ReferenceEquality") // What has not changed is the same object.
final class Scheduler {
    /** Less than the gap between two words, and more than that between two letters. */
    private static final Duration SHORT_PAUSE = Duration.ofMillis(150);

    /** The author of a sanitized run's findings. */
    private static final Path SANITIZER = Path.of("<sanitizer>");

    final List<Sidecar> sidecars = new CopyOnWriteArrayList<>();

    private final Executor thread;
    private final Supplier<Snapshot> current;
    private final Listener listener;
    private final Analyser analyser;
    private final Judge judge;
    private final Contexts contexts;
    private final DiagnosticBoard board;
    private final Background builds;
    private final Background chores;
    private final Map<Path, Analysed> latest = new ConcurrentHashMap<>();
    private final Map<Path, Checked> mains = new ConcurrentHashMap<>();
    private final AtomicInteger handedBack = new AtomicInteger();
    private final Set<Path> dirty = new LinkedHashSet<>();

    private List<Diagnostic> sanitized = List.of();

    private record Checked(
            List<Unit> units,
            List<Verdict> verdicts,
            boolean withDriver,
            @Nullable Path project) {}

    Scheduler(
            Executor thread,
            ScheduledThreadPoolExecutor timer,
            Supplier<Snapshot> current,
            Listener listener,
            Analyser analyser,
            Judge judge) {
        this.thread = thread;
        this.current = current;
        this.listener = listener;
        this.analyser = analyser;
        this.judge = judge;
        contexts = new Contexts(analyser, this::unitsOf);
        board = new DiagnosticBoard(listener);
        // With a second thread, a build need not wait for the stale one before it.
        builds = new Background("build", 2, timer);
        chores = new Background("background", 1, timer);
    }

    /** Any thread may ask. It may be of an older text. */
    @Nullable
    Analysed latest(Path document) {
        return latest.get(document);
    }

    /** Any thread may ask. They may be of an older text. */
    List<Unit> unitsOf(Path main) {
        Checked checked = mains.get(main);
        return checked == null ? List.of() : checked.units();
    }

    /** Any thread may ask. */
    @Nullable
    Build buildOf(Unit unit) {
        for (Verdict verdict : verdicts(unit.source().path())) {
            if (verdict.unit == unit) {
                return verdict.build();
            }
        }
        return null;
    }

    /** Any thread may ask. */
    List<Merged> shownIn(Document document) {
        return board.shownIn(document);
    }

    /** The ends of all unfinished work, none of which waits for a pause any longer. */
    List<CompletableFuture<?>> hurryAll() {
        List<CompletableFuture<?>> ends = new ArrayList<>(chores.hurryAll());
        ends.addAll(builds.hurryAll());
        if (!dirty.isEmpty() || handedBack.get() > 0) {
            ends.add(CompletableFuture.completedFuture(true));
        }
        return ends;
    }

    void close() {
        chores.close();
        builds.close();
    }

    /** A buffer was opened, changed or closed. */
    void edited(Path file, Snapshot snapshot) {
        if (!snapshot.documents().containsKey(file)) {
            latest.remove(file);
            contexts.closed(file);
            board.stamp(file, null);
            // Its text on disk may include what its buffer did not.
            dirty.addAll(contexts.searchAgain());
        }
        board.forget(file);
        keepSanitized(snapshot);
        dirty.add(file);
        boolean settings = Project.isProjectFile(file);
        if (settings) {
            contexts.searchAgain();
        }
        for (Analysed other : latest.values()) {
            boolean affected = settings || sidecarOf(other.document().path()) != null;
            for (Unit unit : other.units()) {
                affected |= unit.analysis().preprocessed().dependsOn(file);
            }
            if (affected) {
                dirty.add(other.document().path());
            }
        }
        catchUp(file, snapshot);
        if (RunFile.isRunFile(file)) {
            checkAllAgain();
        }
    }

    void sanitized(List<Diagnostic> found, Snapshot snapshot) {
        sanitized = found;
        keepSanitized(snapshot);
        board.publish(current.get());
    }

    /** Keeps the findings whose files are as they were when the kernel ran. */
    private void keepSanitized(Snapshot snapshot) {
        sanitized = sanitized.stream()
                .filter(found -> {
                    SourceFile then = found.span().file();
                    SourceFile now = WorkspaceFiles.read(then.path(), snapshot);
                    return now != null && now.text().equals(then.text());
                })
                .toList();
        board.put(SANITIZER, Merged.of(sanitized, List.of()));
    }

    /** Settings, the device or files on disk have changed. */
    void changedElsewhere(Snapshot snapshot) {
        contexts.searchAgain();
        dirty.addAll(snapshot.documents().keySet());
        catchUp(null, snapshot);
        checkAllAgain();
    }

    /** The rules ask run files how a kernel is launched. */
    private void checkAllAgain() {
        for (Checked checked : mains.values()) {
            checked.verdicts().forEach(this::checkThoroughly);
        }
    }

    /** Looks for changes on disk that nobody has announced. */
    void poll(Snapshot snapshot) {
        for (Path path : snapshot.documents().keySet()) {
            if (sidecarOf(path) == null) {
                dirty.add(path);
            }
        }
        catchUp(null, snapshot);
    }

    /** Ends the pause before a build, and gives another try to one that crashed, ran late or found no driver. */
    void saved(Path file, Snapshot snapshot) {
        for (Checked checked : mains.values()) {
            for (Verdict verdict : checked.verdicts()) {
                if (verdict.unit.version(file) == null) {
                    continue;
                }
                if (verdict.wentUnjudged()) {
                    buildAfter(Duration.ZERO, verdict, snapshot);
                }
                verdict.hurry();
            }
        }
    }

    private void catchUp(@Nullable Path first, Snapshot snapshot) {
        for (Path next = first; !dirty.isEmpty() && snapshot == current.get(); next = null) {
            Path path = next != null ? next : dirty.iterator().next();
            dirty.remove(path);
            Document document = snapshot.documents().get(path);
            if (document != null) {
                updateOrConfess(document, snapshot);
            }
        }
        if (dirty.isEmpty()) {
            forgetUnused();
            board.publish(current.get());
        }
    }

    /** A failure must neither stop the other documents nor leave this one looking clean. */
    private void updateOrConfess(Document document, Snapshot snapshot) {
        try {
            update(document, snapshot);
        } catch (RuntimeException | Error failure) {
            List<Merged> found = Merged.of(List.of(Verdict.confession(document.file(), failure)), List.of());
            if (!found.equals(board.collect(document.path()))) {
                failure.printStackTrace(System.err);
            }
            board.put(document.path(), found);
            board.stamp(document.path(), document.version());
            board.publish(current.get());
        }
    }

    /** A document's analysis for a snapshot, made now if it was passed over or its files have changed. */
    Analysed current(Document document, Snapshot snapshot) {
        Analysed known = latest.get(document.path());
        boolean settled =
                known != null && known.snapshot() == snapshot && known.units().isEmpty();
        return known != null && settled ? known : update(document, snapshot);
    }

    private Analysed update(Document document, Snapshot snapshot) {
        Path path = document.path();
        Analysed before = latest.get(path);
        Sidecar sidecar = sidecarOf(path);
        Analysed now = new Analysed(document, snapshot, path, List.of());
        if (sidecar != null && before != null && before.document() == document) {
            checkAfterPause(sidecar, now);
        } else if (sidecar != null) {
            board.put(path, Merged.of(sidecar.check(document, snapshot), List.of()));
        } else if (Project.isProjectFile(path)) {
            showMistakes(snapshot.project(path));
        } else {
            now = analyse(document, snapshot);
        }
        latest.put(path, now);
        board.stamp(path, document.version());
        board.publish(current.get());
        listener.analysed(before, now);
        startBackgroundWork(now, before == null);
        return now;
    }

    /** It is another file that has changed, and typing there must not wait for this one. */
    private void checkAfterPause(Sidecar sidecar, Analysed analysed) {
        Path path = analysed.document().path();
        chores.after(SHORT_PAUSE, () -> {
            if (latest.get(path) != analysed) {
                return;
            }
            List<Diagnostic> found = sidecar.check(analysed.document(), analysed.snapshot());
            handBack(() -> {
                if (latest.get(path) == analysed) {
                    board.put(path, Merged.of(found, List.of()));
                    board.publish(current.get());
                }
            });
        });
    }

    private Analysed analyse(Document document, Snapshot snapshot) {
        Context context = contexts.of(document, snapshot);
        Path main = context.main();
        boolean header = !main.equals(document.path());
        Checked before = mains.get(main);
        boolean withDriver = snapshot.usesDriver(main);
        List<Verdict> verdicts = verdicts(main);
        if (before == null || before.units() != context.units() || before.withDriver() != withDriver) {
            adoptHeaders(context, snapshot);
            List<Verdict> old = verdicts;
            old.forEach(Verdict::drop);
            verdicts = new ArrayList<>();
            for (Unit unit : context.units()) {
                verdicts.add(new Verdict(unit, verdicts.size() < old.size() ? old.get(verdicts.size()) : null));
            }
        }
        Path project = context.units().isEmpty() ? null : showMistakes(snapshot.project(main));
        mains.put(main, new Checked(context.units(), verdicts, withDriver, project));
        for (Verdict verdict : header ? verdicts : List.<Verdict>of()) {
            verdict.checkBodiesIn(document.file());
        }
        show(main);
        if (header && mains.containsKey(document.path())) {
            forget(document.path());
        }
        return new Analysed(
                document,
                snapshot,
                main,
                header ? Analyser.reading(context.units(), document.path()) : context.units());
    }

    /** An open kernel may have come to read a document that is seen through another, or on its own. */
    private void adoptHeaders(Context context, Snapshot snapshot) {
        for (Analysed other : latest.values()) {
            if (contexts.prefers(other, context, snapshot)
                    && dirty.add(other.document().path())) {
                handBack(() -> catchUp(null, current.get()));
            }
        }
    }

    private @Nullable Path showMistakes(Project project) {
        SourceFile file = project.file();
        if (file == null) {
            return null;
        }
        board.put(file.path(), Merged.of(project.diagnostics(), List.of()));
        return file.path();
    }

    private void startBackgroundWork(Analysed analysed, boolean opening) {
        Snapshot snapshot = analysed.snapshot();
        Path main = analysed.main();
        Duration pause = snapshot.preferences(main).driverDelay();
        for (Verdict verdict : verdicts(main)) {
            if (verdict.claimStart()) {
                checkThoroughly(verdict);
                buildAfter(opening ? Duration.ZERO : pause, verdict, snapshot);
            }
        }
        if (contexts.deservesSearch(analysed)) {
            chores.after(Duration.ZERO, () -> searchIncluder(analysed.document().path(), snapshot));
        }
    }

    private void checkThoroughly(Verdict verdict) {
        verdict.awaitsCheck(chores.after(SHORT_PAUSE, () -> {
            List<Diagnostic> found =
                    Verdict.thorough(verdict.unit, current.get().files());
            amend(verdict, () -> verdict.checkedThoroughly(found));
        }));
    }

    private void buildAfter(Duration pause, Verdict verdict, Snapshot snapshot) {
        if (snapshot.usesDriver(verdict.unit.source().path()) && verdict.isFitForDriver()) {
            verdict.awaitsBuild(builds.after(pause, () -> {
                Build build = judge.judge(verdict.unit, snapshot);
                amend(verdict, () -> verdict.built(build));
            }));
        }
    }

    private void searchIncluder(Path document, Snapshot snapshot) {
        Context found = analyser.includerOf(document, snapshot, this::unitsOf);
        if (found != null) {
            handBack(() -> {
                contexts.suggest(document, found.main());
                dirty.add(document);
                catchUp(null, current.get());
            });
        }
    }

    private void handBack(Runnable work) {
        handedBack.incrementAndGet();
        thread.execute(() -> {
            handedBack.decrementAndGet();
            work.run();
        });
    }

    /** Brings a late result back to the analysis thread, and shows it if it is still about the text as it is. */
    private void amend(Verdict verdict, Runnable change) {
        handBack(() -> {
            Unit unit = verdict.unit;
            Path main = unit.source().path();
            Snapshot now = current.get();
            if (!verdicts(main).contains(verdict)
                    || WorkspaceFiles.read(main, now) != unit.source()
                    || !unit.analysis().preprocessed().hasCurrentHeaders(now.files())) {
                return;
            }
            Build before = verdict.build();
            change.run();
            show(main);
            board.publish(now);
            Build build = verdict.build();
            for (Analysed analysed : latest.values()) {
                if (build != null && build != before && analysed.main().equals(main)) {
                    listener.built(analysed.document(), build);
                }
            }
        });
    }

    private void show(Path main) {
        List<Merged> found = new ArrayList<>();
        for (Verdict verdict : verdicts(main)) {
            found.addAll(verdict.findings());
        }
        board.put(main, found);
    }

    private void forgetUnused() {
        Set<Path> authors = new HashSet<>(current.get().documents().keySet());
        for (Analysed analysed : latest.values()) {
            authors.add(analysed.main());
        }
        for (Map.Entry<Path, Checked> main : mains.entrySet()) {
            if (!authors.contains(main.getKey())) {
                forget(main.getKey());
            } else if (main.getValue().project() != null) {
                authors.add(main.getValue().project());
            }
        }
        authors.add(SANITIZER);
        board.keepOnly(authors);
    }

    private void forget(Path main) {
        verdicts(main).forEach(Verdict::drop);
        mains.remove(main);
        board.put(main, List.of());
    }

    private List<Verdict> verdicts(Path main) {
        Checked checked = mains.get(main);
        return checked == null ? List.of() : checked.verdicts();
    }

    private @Nullable Sidecar sidecarOf(Path path) {
        for (Sidecar sidecar : sidecars) {
            if (sidecar.owns(path)) {
                return sidecar;
            }
        }
        return null;
    }
}
