package dev.clide.driver;

import com.google.gson.JsonElement;
import dev.clide.driver.protocol.BuildRequest;
import dev.clide.driver.protocol.ListRequest;
import dev.clide.driver.protocol.Message;
import dev.clide.driver.protocol.ProgramText;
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
final class WorkerPool implements Host {
    private static final Duration RUN_WORKER_IDLE_LIMIT = Duration.ofMinutes(10);
    private static final Duration CREW_IDLE_LIMIT = Duration.ofMinutes(1);
    private static final Duration SURPLUS_BUILDER_IDLE_LIMIT = Duration.ofMinutes(1);
    private static final long MAX_BACK_OFF_MILLIS = 60_000;
    private static final long MAX_PAUSE_MILLIS = 5_000;

    /** Compilers leak, so a worker is replaced after this many builds for diagnostics. */
    private static final int MAX_BUILDS = 500;

    private static final BuildRequest WARM_UP = new BuildRequest(
            new ProgramText("kernel void warm(global float *x) { x[0] = sqrt(x[1]); }", Map.of(), List.of()));

    private record Key(Place place, boolean runs) {}

    /** A worker that is bound to its device once {@code ready} is done. */
    private static final class Slot {
        final Key key;
        final Worker worker;
        final CompletableFuture<Boolean> ready = new CompletableFuture<>();

        @Nullable
        String subject;

        @Nullable
        Future<?> expiry;

        int requests;

        Slot(Key key, Worker worker) {
            this.key = key;
            this.worker = worker;
        }
    }

    /** Failures in a row. */
    private record Streak(int length, long lastMillis, Failure last) {}

    private final Map<String, String> environment;
    private final ScratchFolders folders;
    private final boolean interactive;
    private final Set<Worker> all = new HashSet<>();
    private final List<Slot> idle = new ArrayList<>();
    private final List<Slot> busy = new ArrayList<>();
    private final Map<Driver, Worker> listers = new HashMap<>();
    private final Map<Key, Streak> failedStarts = new HashMap<>();
    private final Map<Key, Integer> crashes = new HashMap<>();
    private boolean closed;

    /** @param interactive whether to keep spares warm, and to slow down when a compiler crashes on every edit */
    WorkerPool(Map<String, String> environment, ScratchFolders folders, boolean interactive) {
        this.environment = environment;
        this.folders = folders;
        this.interactive = interactive;
    }

    ListRequest.Reply list(Driver driver) throws Failure, InterruptedException {
        try {
            return listOnce(driver);
        } catch (Failure perhapsKilled) {
            return listOnce(driver);
        }
    }

    private ListRequest.Reply listOnce(Driver driver) throws Failure, InterruptedException {
        Worker worker = start(driver, false);
        Worker spent = worker;
        try {
            ListRequest.Reply reply = worker.prepare(new ListRequest(), driver);
            if (!reply.devices().isEmpty()) {
                // It has loaded the driver, so it makes the quickest first builder.
                synchronized (this) {
                    spent = listers.put(driver, worker);
                }
                var unused = Threads.after(Duration.ofSeconds(30), () -> dropLister(driver, worker));
            }
            return reply;
        } finally {
            if (spent != null) {
                end(spent);
            }
        }
    }

    private void dropLister(Driver driver, Worker worker) {
        synchronized (this) {
            if (!listers.remove(driver, worker)) {
                return;
            }
        }
        end(worker);
    }

    @Override
    public Reply<JsonElement> call(Place place, Message request, Call call) throws Failure, InterruptedException {
        Key key = new Key(place, call.subject() != null);
        Thread.sleep(pauseMillis(key));
        Slot slot = call.reads() ? takeAgain(key, call.subject()) : takeReady(key, call.subject());
        boolean healthy = false;
        try {
            Reply<JsonElement> reply = keepAttachments(slot.worker.ask(request.with(call.attachments()), call));
            healthy = true;
            return reply;
        } catch (WorkerLost lost) {
            synchronized (this) {
                crashes.merge(key, 1, Integer::sum);
            }
            throw lost;
        } catch (Failure refused) {
            // After any other failure the driver's state is unknown.
            healthy = call.reads() && refused.status() == ExitStatus.REQUEST;
            throw refused;
        } finally {
            giveBack(slot, healthy);
            if (interactive && !call.reads()) {
                warm(place, key.runs(), 1);
            }
        }
    }

    /** A worker that dies before it has seen the user's code may have been killed from outside, and the spare with it. */
    private Slot takeReady(Key key, @Nullable String subject) throws Failure, InterruptedException {
        for (int tries = 1; ; tries++) {
            try {
                return awaitReady(take(key, subject));
            } catch (Failure failure) {
                if (tries >= (WorkerLost.tellsOfKill(failure) ? 4 : 2)) {
                    throw failure;
                }
            }
        }
    }

    private synchronized long pauseMillis(Key key) {
        int count = crashes.getOrDefault(key, 0);
        return !interactive || key.runs() || count < 3 ? 0 : Math.min(MAX_PAUSE_MILLIS, 500L * (count - 2));
    }

    @Override
    public synchronized void warm(Place place, boolean runs, int count) {
        Key key = new Key(place, runs);
        try {
            for (int ready = idleFor(key, null).size(); ready < count; ready++) {
                rest(open(key, true));
            }
        } catch (Failure | InterruptedException unavailable) {
            // The next request meets the same trouble, and has someone to tell.
        }
    }

    private synchronized Slot take(Key key, @Nullable String subject) throws Failure, InterruptedException {
        // With two workers for one subject, a read could be answered from the older run.
        while (subject != null && isBusy(key, subject)) {
            wait();
        }
        Slot slot = find(key, subject);
        slot = slot == null ? find(key, null) : slot;
        slot = slot == null ? open(key, false) : slot;
        occupy(slot);
        slot.requests++;
        if (subject != null && slot.subject == null) {
            // Workers that hold other subjects' programs and buffers would pile up.
            String crew = Call.crewOf(subject);
            for (Slot other : List.copyOf(idle)) {
                boolean mate = crew != null && crew.equals(Call.crewOf(other.subject));
                if (other.subject != null && other.key.equals(key) && !mate) {
                    retire(other);
                }
            }
        }
        slot.subject = subject;
        return slot;
    }

    private synchronized Slot takeAgain(Key key, @Nullable String subject) throws Failure, InterruptedException {
        Slot slot = find(key, subject);
        while (slot == null) {
            if (!isBusy(key, subject)) {
                throw Failure.request("the results of that run are no longer held\nrun it again");
            }
            wait();
            slot = find(key, subject);
        }
        occupy(slot);
        return slot;
    }

    private boolean isBusy(Key key, @Nullable String subject) {
        return busy.stream().anyMatch(each -> each.key.equals(key) && Objects.equals(each.subject, subject));
    }

    private void occupy(Slot slot) {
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
        Streak streak = failedStarts.get(key);
        if (streak != null
                && streak.length() > 1
                && System.currentTimeMillis() - streak.lastMillis()
                        < Math.min(MAX_BACK_OFF_MILLIS, 500L << Math.min(streak.length(), 10))) {
            throw streak.last();
        }
        Worker lister = key.runs() ? null : listers.remove(key.place().driver());
        Slot slot = new Slot(
                key,
                lister != null && lister.isAlive() ? lister : start(key.place().driver(), key.runs()));
        Threads.start("worker start", () -> bind(slot, warmUp));
        return slot;
    }

    private void bind(Slot slot, boolean warmUp) {
        Place place = slot.key.place();
        try {
            slot.worker.prepare(place.address(), place.driver());
            if (warmUp) {
                // A process's first build costs PoCL eight times as much as the next.
                slot.worker.prepare(WARM_UP, place.driver());
            }
            synchronized (this) {
                failedStarts.remove(slot.key);
            }
            slot.ready.complete(true);
        } catch (Failure failure) {
            synchronized (this) {
                Streak before = failedStarts.get(slot.key);
                int length = before == null || WorkerLost.tellsOfKill(failure) ? 1 : before.length() + 1;
                failedStarts.put(slot.key, new Streak(length, System.currentTimeMillis(), failure));
            }
            end(slot.worker);
            slot.ready.completeExceptionally(failure);
        } catch (InterruptedException | RuntimeException ended) {
            end(slot.worker);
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
                giveBack(slot, false);
            }
        }
    }

    /** Moves them out of the worker's folder, which may go before the caller has read them. */
    private static Reply<JsonElement> keepAttachments(Reply<JsonElement> reply) throws Failure {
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
        return new Reply<>(reply.value(), reply.output(), reply.errorOutput(), kept);
    }

    private void giveBack(Slot slot, boolean healthy) {
        synchronized (this) {
            busy.remove(slot);
            notifyAll();
            if (healthy) {
                crashes.remove(slot.key);
            }
            if (healthy && !closed && (slot.key.runs() || slot.requests < MAX_BUILDS)) {
                rest(slot);
                return;
            }
        }
        end(slot.worker);
    }

    private void rest(Slot slot) {
        // The last to build is the next, so that those left from a burst of builds can expire.
        idle.add(slot.requests > 0 && !slot.key.runs() ? 0 : idle.size(), slot);
        if (slot.key.runs()) {
            slot.expiry = Threads.after(
                    Call.crewOf(slot.subject) == null ? RUN_WORKER_IDLE_LIMIT : CREW_IDLE_LIMIT, () -> retire(slot));
        } else {
            slot.expiry = Threads.after(SURPLUS_BUILDER_IDLE_LIMIT, () -> retireIfSurplus(slot));
        }
    }

    private synchronized void retireIfSurplus(Slot slot) {
        if (!slot.equals(find(slot.key, null))) {
            retire(slot);
        }
    }

    private synchronized void retire(Slot slot) {
        if (idle.remove(slot)) {
            Threads.start("worker end", () -> end(slot.worker));
        }
    }

    /** Ends the idle workers of every other device. */
    synchronized void keepOnly(Place place) {
        for (Slot slot : List.copyOf(idle)) {
            if (!slot.key.place().equals(place)) {
                retire(slot);
            }
        }
    }

    private synchronized Worker start(Driver driver, boolean runs) throws Failure, InterruptedException {
        if (closed) {
            throw new InterruptedException("clide is shutting down");
        }
        Worker worker = Worker.start(driver, runs, environment, folders);
        all.add(worker);
        return worker;
    }

    private void end(Worker worker) {
        worker.kill();
        synchronized (this) {
            all.remove(worker);
        }
    }

    @Override
    public void close() {
        List<Worker> left;
        synchronized (this) {
            closed = true;
            left = List.copyOf(all);
        }
        left.forEach(this::end);
    }
}
