package dev.clide.tune;

import dev.clide.device.driver.Device;
import dev.clide.language.syntax.LargeStack;
import dev.clide.run.Runner;
import dev.clide.run.spec.RunSpec;
import dev.clide.status.Failure;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;

/** The threads that tune one run on one device, each with a worker of its own. */
record TuningThreads(Runner runner, RunSpec spec, Device device, TrialScheduler scheduler, DeviceLock lock) {

    /** An interrupt ends it with what it has. */
    TuneReport run(String name, int jobs, Tuner.Listener listener) {
        List<Thread> threads = IntStream.range(0, jobs)
                .mapToObj(worker -> LargeStack.thread("tuning " + worker, () -> runTrials(worker)))
                .toList();
        try (scheduler) {
            try {
                threads.forEach(Thread::start);
                for (Tuner.Progress now = scheduler.awaitProgress(name);
                        now != null;
                        now = scheduler.awaitProgress(name)) {
                    listener.progress(now);
                }
            } catch (InterruptedException cancelled) {
                Thread.currentThread().interrupt();
            } finally {
                scheduler.end(TuningResult.StopReason.INTERRUPTED);
                stop(threads);
            }
            return scheduler.report(spec, name, device);
        }
    }

    private void runTrials(int worker) {
        try {
            for (TrialScheduler.Assignment assignment = scheduler.next();
                    assignment != null;
                    assignment = scheduler.next()) {
                new VariantTrial(this, assignment, worker).run();
            }
        } catch (InterruptedException | CancellationException cancelled) {
            scheduler.end(TuningResult.StopReason.INTERRUPTED);
        } catch (Failure failure) {
            scheduler.abort(failure);
        } catch (RuntimeException | Error bug) {
            scheduler.abort(Failure.internal(bug));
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
