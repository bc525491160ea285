package dev.clide.run.tune;

import dev.clide.driver.Device;
import dev.clide.run.Runner;
import dev.clide.run.file.RunSpec;
import dev.clide.status.Failure;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;

/** The threads that tune one run on one device, each with a worker of its own. */
record Campaign(Runner runner, RunSpec spec, Device device, Scoreboard board, Turns turns) {
    private static final long STACK_BYTES = 64L << 20;

    /** An interrupt ends it with what it has. */
    TuneReport run(String name, int jobs, Tuner.Listener listener) {
        List<Thread> threads = IntStream.range(0, jobs)
                .mapToObj(member -> new Thread(null, () -> work(member), "tuning " + member, STACK_BYTES))
                .toList();
        try (board) {
            try {
                threads.forEach(Thread::start);
                for (Tuner.Progress now = board.awaitProgress(name); now != null; now = board.awaitProgress(name)) {
                    listener.progress(now);
                }
            } catch (InterruptedException cancelled) {
                Thread.currentThread().interrupt();
            } finally {
                board.end(Tuning.Ending.INTERRUPTED);
                stop(threads);
            }
            return board.report(spec, name, device);
        }
    }

    private void work(int member) {
        try {
            for (Scoreboard.Order order = board.next(); order != null; order = board.next()) {
                new Attempt(this, order, member).run();
            }
        } catch (InterruptedException | CancellationException cancelled) {
            board.end(Tuning.Ending.INTERRUPTED);
        } catch (Failure failure) {
            board.abandon(failure);
        } catch (RuntimeException | Error bug) {
            board.abandon(Failure.internal(bug));
        }
    }

    /** No kernel may still be running when the next tuning starts its timings. */
    private static void stop(List<Thread> threads) {
        threads.forEach(Thread::interrupt);
        boolean interrupted = false;
        for (Thread thread : threads) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException again) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
