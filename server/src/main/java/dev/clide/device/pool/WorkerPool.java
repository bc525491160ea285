package dev.clide.device.pool;

import com.google.gson.JsonElement;
import dev.clide.device.cache.ScratchFolders;
import dev.clide.device.driver.Driver;
import dev.clide.device.protocol.BuildRequest;
import dev.clide.device.protocol.ListRequest;
import dev.clide.device.protocol.ProgramText;
import dev.clide.device.protocol.WorkerMessage;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * This machine's workers. A request takes an idle one or starts another, so as many work at once as threads ask. A
 * worker that has run a kernel serves only that subject again, and never builds for diagnostics.
 */
public final class WorkerPool implements WorkerHost {
    private static final Duration RUN_WORKER_IDLE_LIMIT = Duration.ofMinutes(10);
    private static final Duration GROUP_IDLE_LIMIT = Duration.ofMinutes(1);
    private static final Duration SURPLUS_BUILDER_IDLE_LIMIT = Duration.ofMinutes(1);
    private static final long MAX_BACK_OFF_MILLIS = 60_000;
    private static final long MAX_PAUSE_MILLIS = 5_000;

    /** Compilers leak, so a worker is replaced after this many builds for diagnostics. */
    private static final int MAX_BUILDS = 500;

    private static final BuildRequest WARM_UP = new BuildRequest(
            new ProgramText("kernel void warm(global float *x) { x[0] = sqrt(x[1]); }", Map.of(), List.of()));

    private record Key(DeviceLocation place, boolean runs) {}

    /** A worker that has listed its driver's devices, and is bound to none yet. */
    private record Lister(Driver driver, boolean runs) {}

    /** A worker that is bound to its device once {@code ready} is done. */
    private static final class Slot {
        final Key key;
        final WorkerProcess worker;
        final CompletableFuture<Boolean> ready = new CompletableFuture<>();

        @Nullable
        String subject;

        @Nullable
        Future<?> expiry;

        int requests;

        Slot(Key key, WorkerProcess worker) {
            this.key = key;
            this.worker = worker;
        }
    }

    /** Failures in a row. */
    private record FailureCount(int length, long lastMillis, Failure last) {}

    private final Map<String, String> environment;
    private final ScratchFolders folders;
    private final boolean interactive;
    private final Set<WorkerProcess> all = new HashSet<>();
    private final List<Slot> idle = new ArrayList<>();
    private final List<Slot> busy = new ArrayList<>();
    private final Map<Lister, WorkerProcess> listingWorkers = new HashMap<>();
    private final Map<Key, FailureCount> failedStarts = new HashMap<>();
    private final Map<Key, Integer> crashes = new HashMap<>();

    /** The subject whose results an editor shows. Its worker stays when others run, as the tests of a suite do. */
    private final Map<Key, String> lastRead = new HashMap<>();

    private boolean closed;

    /** @param interactive whether to keep spares warm, and to slow down when a compiler crashes on every edit */
    public WorkerPool(Map<String, String> environment, ScratchFolders folders, boolean interactive) {
        this.environment = environment;
        this.folders = folders;
        this.interactive = interactive;
    }

    /** @param runs whether the worker that is asked goes on to run kernels, or else to build for diagnostics */
    public ListRequest.Reply list(Driver driver, boolean runs) throws Failure, InterruptedException {
        try {
            return listOnce(new Lister(driver, runs));
        } catch (Failure perhapsKilled) {
            return listOnce(new Lister(driver, runs));
        }
    }

    private ListRequest.Reply listOnce(Lister lister) throws Failure, InterruptedException {
        WorkerProcess worker = start(lister.driver(), lister.runs());
        WorkerProcess spent = worker;
        try {
            ListRequest.Reply reply = worker.sendSetup(new ListRequest(), lister.driver());
            if (!reply.devices().isEmpty()) {
                // It has loaded the driver, so it makes the quickest first worker.
                synchronized (this) {
                    spent = listingWorkers.put(lister, worker);
                }
                var unused = DaemonThreads.after(Duration.ofSeconds(30), () -> stopListingWorker(lister, worker));
            }
            return reply;
        } finally {
            if (spent != null) {
                stop(spent);
            }
        }
    }

    private void stopListingWorker(Lister lister, WorkerProcess worker) {
        synchronized (this) {
            if (!listingWorkers.remove(lister, worker)) {
                return;
            }
        }
        stop(worker);
    }

    @Override
    public WorkerReply<JsonElement> call(DeviceLocation place, WorkerMessage request, CallOptions call)
            throws Failure, InterruptedException {
        Key key = new Key(place, call.affinityKey() != null);
        Thread.sleep(backoffMillis(key));
        Slot slot = call.readOnly() ? reacquire(key, call.affinityKey()) : acquireReady(key, call.affinityKey());
        boolean healthy = false;
        try {
            WorkerReply<JsonElement> reply =
                    moveAttachments(slot.worker.send(request.withFiles(call.attachments()), call));
            healthy = true;
            return reply;
        } catch (WorkerLost lost) {
            synchronized (this) {
                crashes.merge(key, 1, Integer::sum);
            }
            throw lost;
        } catch (Failure refused) {
            // After any other failure the driver's state is unknown.
            healthy = call.readOnly() && refused.status() == ExitStatus.REQUEST;
            throw refused;
        } finally {
            release(slot, healthy);
            if (interactive && !call.readOnly()) {
                prestart(place, key.runs(), 1);
            }
        }
    }

    /** A worker that dies before it has seen the user's code may have been killed from outside, and the spare with it. */
    private Slot acquireReady(Key key, @Nullable String subject) throws Failure, InterruptedException {
        for (int tries = 1; ; tries++) {
            try {
                return awaitReady(acquire(key, subject));
            } catch (Failure failure) {
                if (tries >= (WorkerLost.isExternalKill(failure) ? 4 : 2)) {
                    throw failure;
                }
            }
        }
    }

    private synchronized long backoffMillis(Key key) {
        int count = crashes.getOrDefault(key, 0);
        return !interactive || key.runs() || count < 3 ? 0 : Math.min(MAX_PAUSE_MILLIS, 500L * (count - 2));
    }

    @Override
    public synchronized void prestart(DeviceLocation place, boolean runs, int count) {
        Key key = new Key(place, runs);
        try {
            for (int ready = idleFor(key, null).size(); ready < count; ready++) {
                markIdle(open(key, true));
            }
        } catch (Failure | InterruptedException unavailable) {
            // The next request meets the same trouble, and has someone to tell.
        }
    }

    private synchronized Slot acquire(Key key, @Nullable String subject) throws Failure, InterruptedException {
        // With two workers for one subject, a read could be answered from the older run.
        while (subject != null && isBusy(key, subject)) {
            wait();
        }
        Slot slot = find(key, subject);
        slot = slot == null ? find(key, null) : slot;
        slot = slot == null ? open(key, false) : slot;
        markBusy(slot);
        slot.requests++;
        if (subject != null && slot.subject == null) {
            // Workers that hold other subjects' programs and buffers would pile up.
            String group = CallOptions.groupOf(subject);
            for (Slot other : List.copyOf(idle)) {
                boolean sameGroup = group != null && group.equals(CallOptions.groupOf(other.subject));
                if (other.subject != null
                        && other.key.equals(key)
                        && !sameGroup
                        && !other.subject.equals(lastRead.get(key))) {
                    retire(other);
                }
            }
        }
        slot.subject = subject;
        return slot;
    }

    private synchronized Slot reacquire(Key key, @Nullable String subject) throws Failure, InterruptedException {
        Slot slot = find(key, subject);
        while (slot == null) {
            if (!isBusy(key, subject)) {
                throw Failure.request("the results of that run are no longer held\nrun it again");
            }
            wait();
            slot = find(key, subject);
        }
        markBusy(slot);
        lastRead.put(key, Objects.requireNonNull(subject));
        return slot;
    }

    private boolean isBusy(Key key, @Nullable String subject) {
        return busy.stream().anyMatch(each -> each.key.equals(key) && Objects.equals(each.subject, subject));
    }

    private void markBusy(Slot slot) {
        idle.remove(slot);
        busy.add(slot);
        if (slot.expiry != null) {
            slot.expiry.cancel(false);
        }
    }

    private @Nullable Slot find(Key key, @Nullable String subject) {
        return idleFor(key, subject).stream().findFirst().orElse(null);
    }

    /** Retires the dead on the way. */
    private List<Slot> idleFor(Key key, @Nullable String subject) {
        List<Slot> found = new ArrayList<>();
        for (Slot slot : List.copyOf(idle)) {
            if (!slot.worker.isAlive()) {
                retire(slot);
            } else if (slot.key.equals(key) && Objects.equals(slot.subject, subject)) {
                found.add(slot);
            }
        }
        return found;
    }

    private Slot open(Key key, boolean warmUp) throws Failure, InterruptedException {
        FailureCount failures = failedStarts.get(key);
        if (failures != null
                && failures.length() > 1
                && System.currentTimeMillis() - failures.lastMillis()
                        < Math.min(MAX_BACK_OFF_MILLIS, 500L << Math.min(failures.length(), 10))) {
            throw failures.last();
        }
        WorkerProcess lister = listingWorkers.remove(new Lister(key.place().driver(), key.runs()));
        Slot slot = new Slot(
                key,
                lister != null && lister.isAlive() ? lister : start(key.place().driver(), key.runs()));
        DaemonThreads.start("worker start", () -> bind(slot, warmUp));
        return slot;
    }

    private void bind(Slot slot, boolean warmUp) {
        DeviceLocation place = slot.key.place();
        try {
            slot.worker.sendSetup(place.address(), place.driver());
            if (warmUp) {
                // A process's first build costs PoCL eight times as much as the next.
                slot.worker.sendSetup(WARM_UP, place.driver());
            }
            synchronized (this) {
                failedStarts.remove(slot.key);
            }
            slot.ready.complete(true);
        } catch (Failure failure) {
            synchronized (this) {
                FailureCount before = failedStarts.get(slot.key);
                int length = before == null || WorkerLost.isExternalKill(failure) ? 1 : before.length() + 1;
                failedStarts.put(slot.key, new FailureCount(length, System.currentTimeMillis(), failure));
            }
            stop(slot.worker);
            slot.ready.completeExceptionally(failure);
        } catch (InterruptedException | RuntimeException ended) {
            stop(slot.worker);
            slot.ready.completeExceptionally(ended);
        }
    }

    private Slot awaitReady(Slot slot) throws Failure, InterruptedException {
        boolean ready = false;
        try {
            ready = slot.ready.get();
            return slot;
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof InterruptedException cancelled) {
                throw cancelled;
            }
            throw failed.getCause() instanceof Failure failure ? failure : Failure.internal(failed);
        } finally {
            if (!ready) {
                release(slot, false);
            }
        }
    }

    /** Moves them out of the worker's folder, which may go before the caller has read them. */
    private static WorkerReply<JsonElement> moveAttachments(WorkerReply<JsonElement> reply) throws Failure {
        Map<String, Path> kept = new LinkedHashMap<>();
        try {
            for (Map.Entry<String, Path> file : reply.attachments().entrySet()) {
                Path folder = file.getValue().resolveSibling("");
                Path outside = folder.resolveSibling("clide-" + file.getValue().getFileName());
                kept.put(file.getKey(), Files.move(file.getValue(), outside));
            }
        } catch (IOException trouble) {
            throw Failure.machine("cannot keep a worker's results: " + Failure.describe(trouble));
        }
        return new WorkerReply<>(reply.value(), reply.output(), reply.errorOutput(), kept);
    }

    private void release(Slot slot, boolean healthy) {
        synchronized (this) {
            busy.remove(slot);
            notifyAll();
            if (healthy) {
                crashes.remove(slot.key);
            }
            if (healthy && !closed && (slot.key.runs() || slot.requests < MAX_BUILDS)) {
                markIdle(slot);
                return;
            }
        }
        stop(slot.worker);
    }

    private void markIdle(Slot slot) {
        // The last to build is the next, so that those left from a burst of builds can expire.
        idle.add(slot.requests > 0 && !slot.key.runs() ? 0 : idle.size(), slot);
        if (slot.key.runs()) {
            slot.expiry = DaemonThreads.after(
                    CallOptions.groupOf(slot.subject) == null ? RUN_WORKER_IDLE_LIMIT : GROUP_IDLE_LIMIT,
                    () -> retire(slot));
        } else {
            slot.expiry = DaemonThreads.after(SURPLUS_BUILDER_IDLE_LIMIT, () -> retireIfSurplus(slot));
        }
    }

    private synchronized void retireIfSurplus(Slot slot) {
        if (!slot.equals(find(slot.key, null))) {
            retire(slot);
        }
    }

    private synchronized void retire(Slot slot) {
        if (idle.remove(slot)) {
            DaemonThreads.start("worker end", () -> stop(slot.worker));
        }
    }

    /** Ends the idle workers of every other device. */
    public synchronized void retireOtherDevices(DeviceLocation place) {
        for (Slot slot : List.copyOf(idle)) {
            if (!slot.key.place().equals(place)) {
                retire(slot);
            }
        }
    }

    private synchronized WorkerProcess start(Driver driver, boolean runs) throws Failure, InterruptedException {
        if (closed) {
            throw new InterruptedException("clide is shutting down");
        }
        WorkerProcess worker = WorkerProcess.start(driver, runs, environment, folders);
        all.add(worker);
        return worker;
    }

    private void stop(WorkerProcess worker) {
        worker.kill();
        synchronized (this) {
            all.remove(worker);
        }
    }

    @Override
    public void close() {
        List<WorkerProcess> left;
        synchronized (this) {
            closed = true;
            left = List.copyOf(all);
        }
        left.forEach(this::stop);
    }
}
