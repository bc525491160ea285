package dev.clide.ide.session;

import dev.clide.check.Merged;
import dev.clide.driver.Build;
import dev.clide.ide.session.Analyser.Context;
import dev.clide.ide.session.Verdicts.Occasion;
import dev.clide.project.Project;
import dev.clide.run.file.RunFile;
import dev.clide.source.Diagnostic;
import dev.clide.source.SourceFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the open documents' analyses and diagnostics up to date, on the one analysis thread. An edit is analysed at
 * once, unless a newer one is already waiting. The documents that depend on it follow after a pause, one at a time.
 */
@SuppressWarnings("ReferenceEquality") // What has not changed is the same object.
final class Scheduler {
    /** The author of a sanitized run's findings. */
    private static final Path SANITIZER = Path.of("<sanitizer>");

    final List<Sidecar> sidecars = new CopyOnWriteArrayList<>();
    final Verdicts verdicts;

    private final Supplier<Snapshot> current;
    private final Listener listener;
    private final Analyser analyser;
    private final LateWork late;
    private final DiagnosticBoard board;
    private final Contexts contexts;
    private final Map<Path, Analysed> latest = new ConcurrentHashMap<>();
    private final Set<Path> dirty = new LinkedHashSet<>();

    /** The project file of each main file that has one. */
    private final Map<Path, Path> projects = new HashMap<>();

    private List<Diagnostic> sanitized = List.of();

    Scheduler(LateWork late, Supplier<Snapshot> current, Listener listener, Analyser analyser, Judge judge) {
        this.late = late;
        this.current = current;
        this.listener = listener;
        this.analyser = analyser;
        board = new DiagnosticBoard(listener);
        verdicts = new Verdicts(current, board, late, judge, this::built);
        contexts = new Contexts(analyser, verdicts::unitsOf);
    }

    /** Any thread may ask. It may be of an older text. */
    @Nullable
    Analysed latest(Path document) {
        return latest.get(document);
    }

    /** Any thread may ask. */
    List<Merged> shownIn(Document document) {
        return board.shownIn(document);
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
            verdicts.checkAllAgain();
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
        verdicts.checkAllAgain();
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

    /** Whatever made a newer snapshot will take up what is left. */
    private void catchUp(@Nullable Path edited, Snapshot snapshot) {
        if (snapshot != current.get()) {
            return;
        }
        if (!dirty.isEmpty()) {
            Path path = edited != null ? edited : dirty.iterator().next();
            dirty.remove(path);
            Document document = snapshot.documents().get(path);
            if (document != null) {
                updateOrConfess(document, snapshot);
            }
        }
        if (dirty.isEmpty()) {
            forgetUnused();
            board.publish(current.get());
        } else if (edited != null) {
            late.handBackAfterPause(() -> catchUp(null, snapshot));
        } else {
            late.handBack(() -> catchUp(null, snapshot));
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
        Occasion occasion = before == null
                ? Occasion.OPENED
                : before.document() != document ? Occasion.EDITED : Occasion.CHANGED_ELSEWHERE;
        verdicts.start(now.main(), occasion, snapshot);
        if (contexts.deservesSearch(now)) {
            Analysed alone = now;
            late.chores.after(Duration.ZERO, () -> searchIncluder(alone));
        }
        return now;
    }

    /** It is another file that has changed, and typing there must not wait for this one. */
    private void checkAfterPause(Sidecar sidecar, Analysed analysed) {
        Path path = analysed.document().path();
        late.chores.after(LateWork.SHORT_PAUSE, () -> {
            if (latest.get(path) != analysed) {
                return;
            }
            List<Diagnostic> found = sidecar.check(analysed.document(), analysed.snapshot());
            late.handBack(() -> {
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
        if (verdicts.show(context, document.file(), snapshot)) {
            adoptHeaders(context, snapshot);
        }
        Path project = context.units().isEmpty() ? null : showMistakes(snapshot.project(main));
        projects.compute(main, (key, old) -> project);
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
                late.handBack(() -> catchUp(null, snapshot));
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

    private void searchIncluder(Analysed analysed) {
        Path document = analysed.document().path();
        Context found = analyser.includerOf(document, analysed.snapshot(), verdicts::unitsOf);
        if (found != null && Contexts.isWorthTaking(found, analysed)) {
            late.handBack(() -> {
                contexts.suggest(document, found.main());
                dirty.add(document);
                catchUp(null, current.get());
            });
        }
    }

    private void built(Path main, Build build) {
        for (Analysed analysed : latest.values()) {
            if (analysed.main().equals(main)) {
                listener.built(analysed.document(), build);
            }
        }
    }

    private void forgetUnused() {
        Set<Path> authors = new HashSet<>(current.get().documents().keySet());
        for (Analysed analysed : latest.values()) {
            authors.add(analysed.main());
        }
        verdicts.keepOnly(authors);
        projects.keySet().retainAll(authors);
        authors.addAll(projects.values());
        authors.add(SANITIZER);
        board.keepOnly(authors);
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
