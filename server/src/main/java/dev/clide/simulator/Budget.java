package dev.clide.simulator;

import dev.clide.source.Span;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How long a simulation may go on. Steps are counted, so that a verdict repeats on any machine: one for each lane of a
 * simple instruction, and more for memory and the slower built-ins. A deadline and the thread's interruption also end it.
 */
public final class Budget {
    private static final int STEPS_BETWEEN_CHECKS = 1 << 20;

    public enum Limit {
        STEPS,
        DEADLINE,
        CANCELLED
    }

    /** Ends a simulation. The simulator cannot be used after it. */
    public static final class Exhausted extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final Limit limit;
        private final transient @Nullable Span loop;

        Exhausted(Limit limit, @Nullable Span loop) {
            super(limit.name(), null, false, false);
            this.limit = limit;
            this.loop = loop;
        }

        public Limit limit() {
            return limit;
        }

        /** The {@link Budget#busiestLoop} at the end. */
        public @Nullable Span loop() {
            return loop;
        }
    }

    /** Counts how often a loop has gone round since it was entered. */
    static final class Loop {
        private final Span span;
        long trips;

        private Loop(Span span) {
            this.span = span;
        }
    }

    private final long steps;
    private final long deadline;
    private final List<Loop> loops = new ArrayList<>();
    private long spent;
    private long nextCheck;
    private Runnable progress = () -> {};

    public Budget(long steps, Duration time) {
        this.steps = steps;
        deadline = System.nanoTime() + time.toNanos();
    }

    /** Only an interruption ends it. */
    public static Budget unlimited() {
        return new Budget(Long.MAX_VALUE, Duration.ofDays(365));
    }

    /** Has the simulating thread run this every million steps or so. */
    public void onProgress(Runnable listener) {
        progress = listener;
    }

    public long steps() {
        return steps;
    }

    public long left() {
        return steps - spent;
    }

    public long spent() {
        return spent;
    }

    Loop loop(Span span) {
        Loop loop = new Loop(span);
        loops.add(loop);
        return loop;
    }

    /** Throws {@link Exhausted}. */
    public void spend(long more) {
        spent += more;
        if (spent > nextCheck) {
            check();
        }
    }

    private void check() {
        if (spent > steps) {
            throw exhausted(Limit.STEPS);
        }
        if (Thread.currentThread().isInterrupted()) {
            throw exhausted(Limit.CANCELLED);
        }
        if (System.nanoTime() - deadline > 0) {
            throw exhausted(Limit.DEADLINE);
        }
        progress.run();
        nextCheck = Math.min(steps, spent + STEPS_BETWEEN_CHECKS);
    }

    private Exhausted exhausted(Limit limit) {
        return new Exhausted(limit, busiestLoop());
    }

    /** Of the loops that are under way, the one that has gone round most often. */
    public @Nullable Span busiestLoop() {
        return loops.stream()
                .filter(loop -> loop.trips > 0)
                .max(Comparator.comparingLong(loop -> loop.trips))
                .map(loop -> loop.span)
                .orElse(null);
    }
}
