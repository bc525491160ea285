package dev.clide.ide.session;

import dev.clide.check.Merged;
import dev.clide.driver.Build;
import dev.clide.driver.Device;
import dev.clide.driver.DeviceList;
import dev.clide.driver.Drivers;
import dev.clide.ide.Progress;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One editor's state. Each change makes a new {@link Snapshot} and returns at once; the analysis thread takes changes
 * and questions in the order they came, so a question is answered for the text that it was asked about. Thread-safe.
 */
public final class Session implements AutoCloseable {
    private final ExecutorService analysisThread = Threads.pool("analysis", 1);
    private final Executor analysis = work -> analysisThread.execute(Threads.guarded(work));
    private final ExecutorService questions = Threads.pool("question", 2);
    private final ScheduledThreadPoolExecutor timer = Threads.pool("timer", 1);
    private final LateWork late = new LateWork(analysis, timer);
    private final Drivers drivers;
    private final Analyser analyser;
    private final Judge judge;
    private final Scheduler scheduler;
    private volatile Snapshot snapshot;

    public Session(Drivers drivers, Workspace workspace, Listener listener) {
        this.drivers = drivers;
        snapshot = new Snapshot(new FileView(), Map.of(), workspace, null, drivers.lastChosen());
        analyser = new Analyser(drivers);
        judge = new Judge(drivers, listener, this::imitate);
        scheduler = new Scheduler(late, () -> snapshot, listener, analyser, judge);
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public void add(Sidecar sidecar) {
        scheduler.sidecars.add(sidecar);
    }

    /** Opens a document or replaces its text. */
    public void put(Document document) {
        Snapshot before = snapshot;
        // A header that is opened as it is on disk keeps its identity, and so spares its includers a new preamble.
        SourceFile disk = before.documents().isEmpty() || before.documents().containsKey(document.path())
                ? null
                : WorkspaceFiles.read(document.path(), before);
        Document kept = disk != null && disk.text().equals(document.file().text())
                ? new Document(disk, document.version(), document.language())
                : document;
        change(now -> now.with(kept), now -> {
            letRequestsPass();
            scheduler.edited(kept.path(), now);
        });
    }

    /**
     * A request for completion comes right behind a keystroke. With every core busy, the thread that would read it has
     * just lost its core by waking this one, and would wait out a time slice of some milliseconds.
     */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
    private static void letRequestsPass() {
        Thread.yield();
    }

    public void closeDocument(Path path) {
        change(now -> now.without(path), now -> scheduler.edited(path, now));
    }

    public void saved(Path path) {
        change(now -> now, now -> scheduler.verdicts.saved(path, now));
    }

    public void filesChanged() {
        change(now -> now, scheduler::changedElsewhere);
    }

    /** Shows what a sanitized run found in place of the last one's findings, each until its file is edited. */
    public void showSanitized(List<Diagnostic> found) {
        change(now -> now, now -> scheduler.sanitized(found, now));
    }

    public void setWorkspace(Workspace workspace) {
        if (!workspace.equals(snapshot.workspace())) {
            change(now -> now.withWorkspace(workspace), scheduler::changedElsewhere);
        }
    }

    public void selectConfiguration(String name) {
        change(now -> now.withSelected(name), scheduler::changedElsewhere);
    }

    /** Remembers a device for this user, and checks the open documents against it. */
    public void selectDevice(Device device) throws Failure {
        drivers.remember(device);
        imitate(device);
    }

    /** Has the front end take on a device's macros and limits, or with null those of the generic one. */
    public void imitate(@Nullable Device device) {
        change(now -> now.withDevice(device), scheduler::changedElsewhere);
    }

    private synchronized void change(UnaryOperator<Snapshot> next, Consumer<Snapshot> work) {
        Snapshot now = next.apply(snapshot);
        snapshot = now;
        analysis.execute(() -> work.accept(now));
    }

    /** Holds analysis back until settings that are on their way have come, lest errors flash that they would mend. */
    public void waitFor(CompletableFuture<?> settings, Duration atMost) {
        analysis.execute(() -> settings.handle((value, failure) -> true)
                .completeOnTimeout(false, atMost.toMillis(), TimeUnit.MILLISECONDS)
                .join());
    }

    /** Looks at the disk regularly: not every editor watches files, and none watches those outside its folders. */
    public void pollEvery(Duration interval) {
        AtomicBoolean queued = new AtomicBoolean();
        Runnable poll = () -> {
            if (!queued.getAndSet(true)) {
                change(now -> now, now -> {
                    queued.set(false);
                    scheduler.poll(now);
                });
            }
        };
        var unused =
                timer.scheduleWithFixedDelay(poll, interval.toMillis(), interval.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** The newest finished analysis, which may be of an older text. It never waits. */
    public @Nullable Analysed latest(Path path) {
        return scheduler.latest(path);
    }

    /** Like {@link #latest}, but null if anything has changed since then besides the document's own text. */
    public @Nullable Analysed beforeTyping(Path path) {
        Analysed older = scheduler.latest(path);
        Snapshot now = snapshot;
        return older != null
                        && older.snapshot().differsOnlyIn(path, now)
                        && older.units().stream()
                                .allMatch(unit -> unit.analysis()
                                        .preprocessed()
                                        .hasCurrentHeaders(older.snapshot().files()))
                ? older
                : null;
    }

    /**
     * Answers for the document as it is now, on a thread that no keystroke waits for. A question that is cancelled in
     * time costs nothing. The answer for a document that is not open is null.
     */
    public synchronized <T> CompletableFuture<@Nullable T> ask(Path path, Function<Analysed, @Nullable T> question) {
        Snapshot now = snapshot;
        Document document = now.documents().get(path);
        if (document == null) {
            return CompletableFuture.completedFuture(null);
        }
        CompletableFuture<Analysed> analysed =
                CompletableFuture.supplyAsync(() -> scheduler.current(document, now), analysis);
        CompletableFuture<@Nullable T> answer = analysed.thenApplyAsync(question, questions);
        var unused = answer.whenComplete((value, failure) -> analysed.cancel(false));
        return answer;
    }

    /** The diagnostics that the editor shows for this version of a document. */
    public List<Merged> shownIn(Document document) {
        return scheduler.shownIn(document);
    }

    /** Completes once all that was said before has been analysed, checked thoroughly, built and shown. */
    public CompletableFuture<?> settled() {
        return CompletableFuture.supplyAsync(late::hurryAll, analysis)
                .thenCompose(work -> work.isEmpty()
                        ? CompletableFuture.completedFuture(null)
                        : CompletableFuture.allOf(work.toArray(CompletableFuture<?>[]::new))
                                .thenCompose(done -> settled().thenApply(again -> null)));
    }

    /** Analyses any file, open or not, on the calling thread. */
    public List<Unit> unitsOf(Path main, Snapshot at) {
        return analyser.units(main, at, scheduler.verdicts.unitsOf(main));
    }

    /** The programs that a file holds or, as a header, is read by. It waits, and refuses a file that has none. */
    public List<Unit> programsOf(Path file) throws Failure, IOException, InterruptedException {
        List<Unit> units;
        try {
            units = ask(file, Analysed::units).get();
        } catch (ExecutionException bug) {
            throw new IllegalStateException(bug.getCause());
        }
        if (units == null) {
            Snapshot now = snapshot;
            units = unitsOf(now.files().read(file).path(), now);
        }
        if (units.isEmpty()) {
            throw Failure.request(file.getFileName() + " holds no OpenCL C");
        }
        return units;
    }

    /** Searches the workspace as it is in a snapshot. */
    public Search search(Snapshot at, Progress progress) {
        return new Search(analyser, at, this::unitsOf, progress);
    }

    /** The drivers, unless the user has said that none may be loaded for this file, or with null for any. */
    public Drivers drivers(@Nullable Path file) throws Failure {
        Workspace workspace = snapshot.workspace();
        if (!workspace.trusted()) {
            throw Failure.request(
                    "this workspace is not trusted, so no driver is loaded\ntrust it in the editor first");
        }
        if (!(file == null ? workspace.elsewhere() : workspace.preferences(file)).driver()) {
            throw Failure.request("the driver is turned off\nset clide.driver to true in the editor's settings");
        }
        return drivers;
    }

    /** The devices that have been found so far. It never waits. */
    public List<Device> knownDevices() {
        DeviceList known = drivers.knownDevices();
        return known == null ? List.of() : known.devices();
    }

    /** The driver's answer for a unit, building it now if need be. */
    public Build build(Unit unit) throws Failure, InterruptedException {
        drivers(unit.source().path());
        Diagnostic obstacle = unit.kernel().obstacle();
        if (obstacle != null) {
            throw Failure.request(obstacle.span() + ": " + obstacle.message());
        }
        if (Build.isPastLimits(unit.analysis().diagnostics())) {
            throw Failure.request(unit.source().name() + " is past one of clide's limits, so no driver is given it");
        }
        Build known = scheduler.verdicts.buildOf(unit);
        return known != null ? known : judge.build(unit, snapshot, judge.chosen());
    }

    @Override
    public void close() {
        timer.shutdownNow();
        analysisThread.shutdownNow();
        questions.shutdownNow();
        late.close();
        drivers.close();
    }
}
