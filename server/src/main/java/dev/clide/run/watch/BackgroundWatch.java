package dev.clide.run.watch;

import dev.clide.device.DeviceService;
import dev.clide.device.driver.BuiltinDevice;
import dev.clide.device.pool.CallOptions;
import dev.clide.device.pool.WorkerReply;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.syntax.LargeStack;
import dev.clide.run.plan.AnalysisInput;
import dev.clide.run.plan.Plan;
import dev.clide.run.simulate.WatchRequest;
import dev.clide.run.simulate.Watched;
import dev.clide.simulator.Budget;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * One watch on a thread of its own. A command simulates there, which spares it a second JVM. A server only waits there for
 * a worker, since its own heap and compiler are set up for keystrokes.
 */
final class BackgroundWatch implements AutoCloseable {

    /** Steps end a watch. This is for what they do not count, such as reading a file. */
    static final Duration DEADLINE = Duration.ofMinutes(2);

    private final Plan plan;
    private final List<Analysis> sources;
    private final Budget budget;
    private final FutureTask<Watched> task;
    private boolean isStarted;
    private boolean isPaused;

    BackgroundWatch(DeviceService drivers, Plan plan, List<Analysis> sources, Map<String, Path> files, long steps) {
        this.plan = plan;
        this.sources = sources;
        budget = new Budget(steps, DEADLINE);
        budget.onProgress(this::waitWhilePaused);
        task = new FutureTask<>(
                () -> drivers.isInteractive() ? inWorker(drivers, files) : Watched.of(plan, sources, files, budget));
    }

    void start() {
        if (!isStarted) {
            isStarted = true;
            LargeStack.daemon("watch", task).start();
        }
    }

    /** A watch in this process stands still while it is paused. */
    synchronized void pause(boolean paused) {
        isPaused = paused;
        notifyAll();
    }

    private synchronized void waitWhilePaused() {
        try {
            while (isPaused) {
                wait();
            }
        } catch (InterruptedException dropped) {
            throw new CancellationException();
        }
    }

    /** Starts it if need be. Whatever goes wrong with it is the reason why it saw nothing. */
    Watched await() throws InterruptedException {
        pause(false);
        start();
        try {
            return task.get(DEADLINE.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException late) {
            return Watched.none(plan, sources, "the simulator did not finish in " + DEADLINE.toSeconds() + " s");
        } catch (ExecutionException failed) {
            Throwable cause = Objects.requireNonNull(failed.getCause());
            if (cause instanceof InterruptedException shuttingDown) {
                throw shuttingDown;
            }
            return Watched.none(
                    plan,
                    sources,
                    "the simulator failed: "
                            + (cause instanceof Failure known ? known : Failure.internal(cause)).getMessage());
        }
    }

    private Watched inWorker(DeviceService drivers, Map<String, Path> files) throws Failure, InterruptedException {
        WatchRequest request = new WatchRequest(
                plan,
                sources.stream().map(AnalysisInput::of).toList(),
                List.copyOf(files.keySet()),
                budget.steps(),
                DEADLINE.toNanos());
        CallOptions call = CallOptions.forRun("every watch", DEADLINE).withAttachments(files);
        try (WorkerReply<WatchRequest.Reply> reply = drivers.call(BuiltinDevice.watching(), request, call)) {
            return reply.value().in(sources);
        }
    }

    /** Drops a watch that is not done. */
    @Override
    public void close() {
        task.cancel(true);
    }
}
