package dev.clide.ide.session;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Work that waits for a pause in typing, and that the next keystroke may make pointless. */
final class Background {
    /** Interrupting a build costs its worker, so one that nobody wants gets this long to end by itself. */
    private static final long GRACE_SECONDS = 3;

    @FunctionalInterface
    interface Work {
        void run() throws InterruptedException;
    }

    private final ScheduledThreadPoolExecutor threads;
    private final ScheduledThreadPoolExecutor timer;
    private final Set<Job> unfinished = ConcurrentHashMap.newKeySet();

    Background(String name, int threadCount, ScheduledThreadPoolExecutor timer) {
        this.timer = timer;
        threads = Threads.pool(name, threadCount);
    }

    Job after(Duration delay, Work work) {
        Job job = new Job(work);
        unfinished.add(job);
        job.schedule(delay);
        return job;
    }

    /** Starts what still waits, and returns the end of each job that is unfinished. */
    List<CompletableFuture<?>> hurryAll() {
        List<CompletableFuture<?>> ends = new ArrayList<>();
        for (Job job : unfinished) {
            job.hurry();
            ends.add(job.end);
        }
        return ends;
    }

    void close() {
        threads.shutdownNow();
    }

    final class Job {
        private final Work work;
        private final CompletableFuture<Boolean> end = new CompletableFuture<>();
        private @Nullable Future<?> waiting;
        private @Nullable Thread runner;
        private boolean claimed;

        private Job(Work work) {
            this.work = work;
        }

        private synchronized void schedule(Duration delay) {
            waiting = threads.schedule(Threads.guarded(this::run), delay.toMillis(), TimeUnit.MILLISECONDS);
        }

        synchronized void hurry() {
            if (!claimed && waiting != null) {
                waiting.cancel(false);
                schedule(Duration.ZERO);
            }
        }

        synchronized void drop() {
            claimed = true;
            if (runner != null) {
                var unused = timer.schedule(this::interrupt, GRACE_SECONDS, TimeUnit.SECONDS);
            } else if (waiting != null) {
                waiting.cancel(false);
                finish();
            }
        }

        private void finish() {
            unfinished.remove(this);
            end.complete(true);
        }

        private synchronized void interrupt() {
            if (runner != null) {
                runner.interrupt();
            }
        }

        private void run() {
            synchronized (this) {
                if (claimed) {
                    return;
                }
                claimed = true;
                runner = Thread.currentThread();
            }
            try {
                work.run();
            } catch (InterruptedException dropped) {
                // Nobody waits for it.
            } finally {
                synchronized (this) {
                    runner = null;
                }
                finish();
            }
        }
    }
}
