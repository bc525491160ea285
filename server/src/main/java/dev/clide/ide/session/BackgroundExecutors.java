package dev.clide.ide.session;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads for all that a keystroke must not wait for, and the way back from them to the analysis thread. */
final class BackgroundExecutors {
    /** Less than the gap between two words, and more than that between two letters. */
    static final Duration SHORT_PAUSE = Duration.ofMillis(150);

    /** Of what the user is typing in. With a second thread, a build need not wait for the stale one before it. */
    final DebouncedExecutor builds;

    /** Of programs that a change elsewhere has touched. There may be many, and they must not hold up those above. */
    final DebouncedExecutor rebuilds;

    final DebouncedExecutor backgroundTasks;

    private final DebouncedExecutor pauses;
    private final Executor analysisThread;
    private final AtomicInteger handedBack = new AtomicInteger();

    BackgroundExecutors(Executor analysisThread, ScheduledThreadPoolExecutor timer) {
        this.analysisThread = analysisThread;
        builds = new DebouncedExecutor("build", 2, timer);
        rebuilds = new DebouncedExecutor("rebuild", 1, timer);
        backgroundTasks = new DebouncedExecutor("background", 1, timer);
        pauses = new DebouncedExecutor("pause", 1, timer);
    }

    /** Queues work for the analysis thread, behind the edits and questions that are waiting there. */
    void runOnAnalysisThread(Runnable work) {
        handedBack.incrementAndGet();
        analysisThread.execute(() -> {
            handedBack.decrementAndGet();
            work.run();
        });
    }

    void runOnAnalysisThreadAfterPause(Runnable work) {
        pauses.submitAfter(SHORT_PAUSE, () -> runOnAnalysisThread(work));
    }

    /** The ends of all unfinished work, none of which waits for a pause any longer. */
    List<CompletableFuture<?>> flush() {
        List<CompletableFuture<?>> ends = new ArrayList<>();
        for (DebouncedExecutor executor : List.of(pauses, backgroundTasks, builds, rebuilds)) {
            ends.addAll(executor.flush());
        }
        if (handedBack.get() > 0) {
            ends.add(CompletableFuture.completedFuture(true));
        }
        return ends;
    }

    void close() {
        List.of(pauses, backgroundTasks, builds, rebuilds).forEach(DebouncedExecutor::close);
    }
}
