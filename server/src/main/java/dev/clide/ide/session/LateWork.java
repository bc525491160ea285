package dev.clide.ide.session;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** The threads for all that a keystroke must not wait for, and the way back from them to the analysis thread. */
final class LateWork {
    /** Less than the gap between two words, and more than that between two letters. */
    static final Duration SHORT_PAUSE = Duration.ofMillis(150);

    /** Of what the user is typing in. With a second thread, a build need not wait for the stale one before it. */
    final Background builds;

    /** Of programs that a change elsewhere has touched. There may be many, and they must not hold up those above. */
    final Background rebuilds;

    final Background chores;

    private final Background pauses;
    private final Executor analysisThread;
    private final AtomicInteger handedBack = new AtomicInteger();

    LateWork(Executor analysisThread, ScheduledThreadPoolExecutor timer) {
        this.analysisThread = analysisThread;
        builds = new Background("build", 2, timer);
        rebuilds = new Background("rebuild", 1, timer);
        chores = new Background("background", 1, timer);
        pauses = new Background("pause", 1, timer);
    }

    /** Queues work for the analysis thread, behind the edits and questions that are waiting there. */
    void handBack(Runnable work) {
        handedBack.incrementAndGet();
        analysisThread.execute(() -> {
            handedBack.decrementAndGet();
            work.run();
        });
    }

    void handBackAfterPause(Runnable work) {
        pauses.after(SHORT_PAUSE, () -> handBack(work));
    }

    /** The ends of all unfinished work, none of which waits for a pause any longer. */
    List<CompletableFuture<?>> hurryAll() {
        List<CompletableFuture<?>> ends = new ArrayList<>();
        for (Background lane : List.of(pauses, chores, builds, rebuilds)) {
            ends.addAll(lane.hurryAll());
        }
        if (handedBack.get() > 0) {
            ends.add(CompletableFuture.completedFuture(true));
        }
        return ends;
    }

    void close() {
        List.of(pauses, chores, builds, rebuilds).forEach(Background::close);
    }
}
