package dev.clide.ide.session;

import dev.clide.device.DriverBuild;
import dev.clide.device.finding.MergedDiagnostic;
import dev.clide.ide.session.DiagnosticScheduler.Trigger;
import dev.clide.ide.workspace.AnalysedDocument;
import dev.clide.ide.workspace.Document;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.UnitAnalyser;
import dev.clide.ide.workspace.UnitAnalyser.MainFile;
import dev.clide.ide.workspace.WorkspaceFiles;
import dev.clide.project.Project;
import dev.clide.run.spec.RunFile;
import dev.clide.source.Diagnostic;
import dev.clide.source.PseudoPaths;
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
final class AnalysisScheduler {
    /** The owner of a sanitized run's findings. */
    private static final Path SANITIZER = PseudoPaths.of("<sanitizer>");

    final List<SidecarChecker> sidecars = new CopyOnWriteArrayList<>();
    final DiagnosticScheduler diagnosticScheduler;

    private final Supplier<Snapshot> current;
    private final SessionListener listener;
    private final UnitAnalyser analyser;
    private final BackgroundExecutors background;
    private final DiagnosticPublisher publisher;
    private final MainFileSelector mainFiles;
    private final Map<Path, AnalysedDocument> latest = new ConcurrentHashMap<>();
    private final Set<Path> dirty = new LinkedHashSet<>();

    /** The project file of each main file that has one. */
    private final Map<Path, Path> projects = new HashMap<>();

    private List<Diagnostic> sanitized = List.of();

    AnalysisScheduler(
            BackgroundExecutors background,
            Supplier<Snapshot> current,
            SessionListener listener,
            UnitAnalyser analyser,
            DriverBuilder driverBuilder) {
        this.background = background;
        this.current = current;
        this.listener = listener;
        this.analyser = analyser;
        publisher = new DiagnosticPublisher(listener);
        diagnosticScheduler = new DiagnosticScheduler(current, publisher, background, driverBuilder, this::onBuilt);
        mainFiles = new MainFileSelector(analyser, diagnosticScheduler::unitsOf);
    }

    /** Any thread may ask. It may be of an older text. */
    @Nullable
    AnalysedDocument latest(Path document) {
        return latest.get(document);
    }

    /** Any thread may ask. */
    List<MergedDiagnostic> publishedFor(Document document) {
        return publisher.publishedFor(document);
    }

    /** A buffer was opened, changed or closed. */
    void onEdited(Path file, Snapshot snapshot) {
        if (!snapshot.documents().containsKey(file)) {
            latest.remove(file);
            mainFiles.onClosed(file);
            publisher.setVersion(file, null);
            // Its text on disk may include what its buffer did not.
            dirty.addAll(mainFiles.invalidateSearches());
        }
        publisher.clear(file);
        dropStaleSanitizerFindings(snapshot);
        dirty.add(file);
        boolean settings = Project.isProjectFile(file);
        if (settings) {
            mainFiles.invalidateSearches();
        }
        for (AnalysedDocument other : latest.values()) {
            boolean affected = settings || sidecarOf(other.document().path()) != null;
            for (TranslationUnit unit : other.units()) {
                affected |= unit.preprocessed().dependsOn(file);
            }
            if (affected) {
                dirty.add(other.document().path());
            }
        }
        updateDependents(file, snapshot);
        if (RunFile.isRunFile(file)) {
            diagnosticScheduler.checkAllAgain();
        }
    }

    void sanitized(List<Diagnostic> found, Snapshot snapshot) {
        setSanitizerFindings(found, snapshot);
        publisher.publish(current.get());
    }

    private void dropStaleSanitizerFindings(Snapshot snapshot) {
        if (!sanitized.isEmpty()) {
            setSanitizerFindings(sanitized, snapshot);
        }
    }

    /** Keeps the findings whose files are as they were when the kernel ran. */
    private void setSanitizerFindings(List<Diagnostic> findings, Snapshot snapshot) {
        sanitized = findings.stream()
                .filter(found -> {
                    SourceFile then = found.span().file();
                    SourceFile now = WorkspaceFiles.read(then.path(), snapshot);
                    return now != null && now.text().equals(then.text());
                })
                .toList();
        publisher.put(SANITIZER, MergedDiagnostic.of(sanitized, List.of()));
    }

    /** Settings, the device or files on disk have changed. */
    void onExternalChange(Snapshot snapshot) {
        dropStaleSanitizerFindings(snapshot);
        mainFiles.invalidateSearches();
        dirty.addAll(snapshot.documents().keySet());
        updateDependents(null, snapshot);
        diagnosticScheduler.checkAllAgain();
    }

    /** Looks for changes on disk that nobody has announced. */
    void poll(Snapshot snapshot) {
        dropStaleSanitizerFindings(snapshot);
        for (Path path : snapshot.documents().keySet()) {
            if (sidecarOf(path) == null) {
                dirty.add(path);
            }
        }
        updateDependents(null, snapshot);
    }

    /** Whatever made a newer snapshot will take up what is left. */
    private void updateDependents(@Nullable Path edited, Snapshot snapshot) {
        if (snapshot != current.get()) {
            return;
        }
        if (!dirty.isEmpty()) {
            Path path = edited != null ? edited : dirty.iterator().next();
            dirty.remove(path);
            Document document = snapshot.documents().get(path);
            if (document != null) {
                updateOrReportFailure(document, snapshot);
            }
        }
        if (dirty.isEmpty()) {
            evictUnused();
            publisher.publish(current.get());
        } else if (edited != null) {
            background.runOnAnalysisThreadAfterPause(() -> updateDependents(null, snapshot));
        } else {
            background.runOnAnalysisThread(() -> updateDependents(null, snapshot));
        }
    }

    /** A failure must neither stop the other documents nor leave this one looking clean. */
    private void updateOrReportFailure(Document document, Snapshot snapshot) {
        try {
            update(document, snapshot);
        } catch (RuntimeException | Error failure) {
            List<MergedDiagnostic> found =
                    MergedDiagnostic.of(List.of(UnitDiagnostics.internalError(document.file(), failure)), List.of());
            if (!found.equals(publisher.collect(document.path()))) {
                failure.printStackTrace(System.err);
            }
            publisher.put(document.path(), found);
            publisher.setVersion(document.path(), document.version());
            publisher.publish(current.get());
        }
    }

    /** A document's analysis for a snapshot, made now if it was passed over or its files have changed. */
    AnalysedDocument current(Document document, Snapshot snapshot) {
        AnalysedDocument known = latest.get(document.path());
        return known != null && known.snapshot() == snapshot && known.units().isEmpty()
                ? known
                : update(document, snapshot);
    }

    private AnalysedDocument update(Document document, Snapshot snapshot) {
        Path path = document.path();
        AnalysedDocument before = latest.get(path);
        SidecarChecker sidecar = sidecarOf(path);
        AnalysedDocument now = new AnalysedDocument(document, snapshot, path, List.of());
        if (sidecar != null && before != null && before.document() == document) {
            checkAfterPause(sidecar, now);
        } else if (sidecar != null) {
            publisher.put(path, MergedDiagnostic.of(sidecar.check(document, snapshot), List.of()));
        } else if (Project.isProjectFile(path)) {
            publishProjectErrors(snapshot.project(path));
        } else {
            now = analyse(document, snapshot);
        }
        latest.put(path, now);
        publisher.setVersion(path, document.version());
        publisher.publish(current.get());
        listener.onAnalysed(before, now);
        Trigger trigger = before == null
                ? Trigger.OPENED
                : before.document() != document ? Trigger.EDITED : Trigger.CHANGED_ELSEWHERE;
        diagnosticScheduler.start(now.main(), trigger, snapshot);
        if (mainFiles.needsIncluderSearch(now)) {
            AnalysedDocument alone = now;
            background.backgroundTasks.submitAfter(Duration.ZERO, () -> searchIncluder(alone));
        }
        return now;
    }

    /** It is another file that has changed, and typing there must not wait for this one. */
    private void checkAfterPause(SidecarChecker sidecar, AnalysedDocument analysed) {
        Path path = analysed.document().path();
        background.backgroundTasks.submitAfter(BackgroundExecutors.SHORT_PAUSE, () -> {
            if (latest.get(path) != analysed) {
                return;
            }
            List<Diagnostic> found = sidecar.check(analysed.document(), analysed.snapshot());
            background.runOnAnalysisThread(() -> {
                if (latest.get(path) == analysed) {
                    publisher.put(path, MergedDiagnostic.of(found, List.of()));
                    publisher.publish(current.get());
                }
            });
        });
    }

    private AnalysedDocument analyse(Document document, Snapshot snapshot) {
        MainFile mainFile = mainFiles.of(document, snapshot);
        Path main = mainFile.main();
        boolean header = !main.equals(document.path());
        if (diagnosticScheduler.publishQuickCheck(mainFile, document.file(), snapshot)) {
            reassignHeaders(mainFile, snapshot);
        }
        Path project = mainFile.units().isEmpty() ? null : publishProjectErrors(snapshot.project(main));
        projects.compute(main, (key, old) -> project);
        return new AnalysedDocument(
                document,
                snapshot,
                main,
                header ? UnitAnalyser.unitsReading(mainFile.units(), document.path()) : mainFile.units());
    }

    /** An open kernel may have come to read a document that is seen through another, or on its own. */
    private void reassignHeaders(MainFile mainFile, Snapshot snapshot) {
        for (AnalysedDocument other : latest.values()) {
            if (mainFiles.shouldSwitchTo(other, mainFile, snapshot)
                    && dirty.add(other.document().path())) {
                background.runOnAnalysisThread(() -> updateDependents(null, snapshot));
            }
        }
    }

    private @Nullable Path publishProjectErrors(Project project) {
        SourceFile file = project.file();
        if (file == null) {
            return null;
        }
        publisher.put(file.path(), MergedDiagnostic.of(project.diagnostics(), List.of()));
        return file.path();
    }

    private void searchIncluder(AnalysedDocument analysed) {
        Path document = analysed.document().path();
        MainFile found = analyser.includerOf(document, analysed.snapshot(), diagnosticScheduler::unitsOf);
        if (found != null && MainFileSelector.shouldUseIncluder(found, analysed)) {
            background.runOnAnalysisThread(() -> {
                mainFiles.suggest(document, found.main());
                dirty.add(document);
                updateDependents(null, current.get());
            });
        }
    }

    private void onBuilt(Path main, DriverBuild build) {
        for (AnalysedDocument analysed : latest.values()) {
            if (analysed.main().equals(main)) {
                listener.onBuilt(analysed.document(), build);
            }
        }
    }

    private void evictUnused() {
        Set<Path> owners = new HashSet<>(current.get().documents().keySet());
        for (AnalysedDocument analysed : latest.values()) {
            owners.add(analysed.main());
        }
        diagnosticScheduler.retainOnly(owners);
        projects.keySet().retainAll(owners);
        owners.addAll(projects.values());
        owners.add(SANITIZER);
        publisher.retainOnly(owners);
    }

    private @Nullable SidecarChecker sidecarOf(Path path) {
        for (SidecarChecker sidecar : sidecars) {
            if (sidecar.owns(path)) {
                return sidecar;
            }
        }
        return null;
    }
}
