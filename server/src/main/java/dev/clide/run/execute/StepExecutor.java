package dev.clide.run.execute;

import dev.clide.run.data.BufferData;
import dev.clide.run.plan.GuardProbe.Zone;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.plan.PlanOutcome.Overrun;
import dev.clide.run.plan.PlanStep;
import dev.clide.run.plan.Readback;
import dev.clide.run.plan.Repetition;
import dev.clide.run.plan.VaryingNumber;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A plan's memories on the device, and the commands that carry its steps out. */
final class StepExecutor<M, E> {
    private static final ByteBuffer SEEN = ByteBuffer.allocateDirect(GuardZones.BYTES);

    /** What a memory held. {@code origin} is the memory that it began as, before any swap. */
    record Snapshot(BufferData data, int origin) {}

    private final Backend<M, E> backend;
    private final Backend.Capacity capacity;
    private final Plan plan;
    private final HostData host;
    private final List<M> allocated = new ArrayList<>();
    private final List<M> current = new ArrayList<>();
    private final Map<Integer, M> inputsOnDevice = new HashMap<>();
    private final IdentityHashMap<PlanStep.Action, BufferData> staged = new IdentityHashMap<>();
    private final Map<Readback, Snapshot> reads = new LinkedHashMap<>();
    private long downloadNs;

    StepExecutor(Backend<M, E> backend, Plan plan, HostData host) throws Failure, IOException {
        this.backend = backend;
        this.plan = plan;
        this.host = host;
        capacity = backend.capacity();
        for (int index = 0; index < plan.memories().size(); index++) {
            allocated.add(backend.allocate(plan.memories().get(index), isGuarded(index) ? GuardZones.BYTES : 0));
        }
        fillGuardZones(zone -> false);
        current.addAll(allocated);
        stage(plan.steps());
    }

    private boolean isGuarded(int index) {
        PlanMemory memory = plan.memories().get(index);
        boolean fits = memory.image() == null && memory.bytes() + 2L * GuardZones.BYTES <= capacity.largestGuarded();
        return plan.options().guards() && fits;
    }

    List<Zone> guardZones() {
        return IntStream.range(0, allocated.size())
                .filter(this::isGuarded)
                .boxed()
                .flatMap(index -> Stream.of(new Zone(index, false), new Zone(index, true)))
                .toList();
    }

    /** From the memory's first element. */
    private long startOf(Zone zone) {
        return zone.beforeStart()
                ? -GuardZones.BYTES
                : plan.memories().get(zone.memory()).bytes();
    }

    /** The {@code changed} ones get other bytes than those that {@link #overruns} expects. */
    void fillGuardZones(Predicate<Zone> changed) throws Failure {
        for (Zone zone : guardZones()) {
            int index = zone.memory();
            ByteBuffer bytes = changed.test(zone) ? GuardZones.otherPattern(index) : GuardZones.pattern(index);
            finish(backend.transfer(true, allocated.get(index), startOf(zone), bytes, List.of()));
        }
    }

    /** Makes the steps' data beforehand, so that making it is not timed and cannot fail half way. */
    private void stage(List<PlanStep> steps) throws Failure {
        for (PlanStep step : PlanStep.flattened(steps).toList()) {
            if (step.action() instanceof PlanStep.Write write) {
                staged.put(write, host.make(write.memory(), write.contents()));
            } else if (step.action() instanceof PlanStep.Read read) {
                staged.put(read, host.blank(read.output().memory()));
            } else if (step.action() instanceof PlanStep.Fill fill && !fillsOnDevice(fill.memory())) {
                staged.put(fill, host.make(fill.memory(), fill.element()));
            }
        }
    }

    private boolean fillsOnDevice(int index) {
        PlanMemory memory = plan.memories().get(index);
        int size = memory.element().size();
        return memory.image() == null && size <= capacity.largestFillPattern() && Integer.bitCount(size) == 1;
    }

    private List<E> transfer(boolean toDevice, M memory, BufferData data, List<E> waits) throws Failure {
        List<E> events = new ArrayList<>();
        long offset = 0;
        for (ByteBuffer chunk : data.chunks()) {
            int bytes = chunk.remaining();
            events.addAll(backend.transfer(toDevice, memory, offset, chunk, waits));
            offset += bytes;
        }
        return events;
    }

    private void finish(List<E> events) throws Failure {
        backend.finish();
        for (E event : events) {
            backend.release(event, "transfer");
        }
    }

    void upload() throws Failure {
        List<E> events = new ArrayList<>();
        for (int index = 0; index < allocated.size(); index++) {
            events.addAll(transfer(true, allocated.get(index), host.input(index), List.of()));
        }
        finish(events);
    }

    /** Gives the memories that a step may have changed their first contents and their first names. */
    void restore() throws Failure {
        Collections.copy(current, allocated);
        List<E> events = new ArrayList<>();
        for (int index = 0; index < allocated.size(); index++) {
            M kept = inputsOnDevice.get(index);
            if (kept != null) {
                events.add(backend.copy(kept, allocated.get(index), List.of()));
            } else if (plan.memories().get(index).written()) {
                events.addAll(transfer(true, allocated.get(index), host.input(index), List.of()));
            }
        }
        finish(events);
    }

    /** Where there is room to spare, restoring is then a copy on the device, which leaves it no time to idle. */
    void keepInputsOnDevice() throws Failure, IOException {
        long bytes = plan.memories().stream().mapToLong(PlanMemory::bytes).sum();
        if (bytes > capacity.memory() / 4) {
            return;
        }
        for (int index = 0; index < allocated.size(); index++) {
            PlanMemory memory = plan.memories().get(index);
            if (memory.written() && memory.image() == null) {
                M kept = backend.allocate(memory, 0);
                finish(transfer(true, kept, host.input(index), List.of()));
                inputsOnDevice.put(index, kept);
            }
        }
    }

    Snapshot download(int memory) throws Failure {
        BufferData data = host.blank(memory);
        long began = System.nanoTime();
        finish(transfer(false, current.get(memory), data, List.of()));
        downloadNs += System.nanoTime() - began;
        return new Snapshot(data, allocated.indexOf(current.get(memory)));
    }

    /** The time spent in all downloads so far. */
    long downloadNs() {
        return downloadNs;
    }

    /** What the read steps got, the last time that each ran. */
    Map<Readback, Snapshot> reads() {
        return new LinkedHashMap<>(reads);
    }

    /** Gives the read steps new room, so that what {@link #reads} has returned outlasts later passes. */
    void keepReads() throws Failure {
        for (PlanStep.Action action : PlanStep.actions(plan.steps()).toList()) {
            if (action instanceof PlanStep.Read read) {
                staged.put(read, host.blank(read.output().memory()));
            }
        }
    }

    List<Overrun> overruns() throws Failure {
        List<Overrun> overruns = new ArrayList<>();
        for (Zone zone : guardZones()) {
            finish(backend.transfer(false, allocated.get(zone.memory()), startOf(zone), SEEN, List.of()));
            GuardZones.overrun(zone.memory(), startOf(zone), SEEN).ifPresent(overruns::add);
        }
        return overruns;
    }

    CommandLog<E> run(List<PlanStep> steps) throws Failure {
        CommandLog<E> log = new CommandLog<>(backend);
        try {
            enqueue(steps, Repetition.NONE, log);
        } catch (VaryingNumber.Unusable unusable) {
            throw new PlanRefused(ExitStatus.REQUEST, unusable.place, unusable.getMessage());
        }
        log.finish();
        return log;
    }

    private void enqueue(List<PlanStep> steps, Repetition now, CommandLog<E> log) throws Failure {
        for (PlanStep step : steps) {
            PlanStep.Action action = now.resolve(step.action());
            if (action instanceof PlanStep.Repeat repeat) {
                repeat(step, repeat, now, log);
            } else {
                String kind = step.action().getClass().getSimpleName().toLowerCase(Locale.ROOT);
                log.add(step.name(), kind, commands(restaged(step.action(), action), log.eventsOf(step.waits())));
            }
        }
    }

    /** Where a step's data varies, this repetition's goes over the last one's, once the device is done with that. */
    private PlanStep.Action restaged(PlanStep.Action first, PlanStep.Action now) throws Failure {
        BufferData data = staged.get(first);
        if (data == null || now.equals(first)) {
            return now;
        }
        backend.finish();
        if (now instanceof PlanStep.Write write) {
            host.fill(data, write.memory(), write.contents());
        } else if (now instanceof PlanStep.Fill fill) {
            host.fill(data, fill.memory(), fill.element());
        }
        return first;
    }

    /** Out of order, each time round still follows the one before: a step has no way to name its own past. */
    private void repeat(PlanStep step, PlanStep.Repeat repeat, Repetition outer, CommandLog<E> log) throws Failure {
        boolean unordered = plan.options().outOfOrder();
        if (unordered && !step.waits().isEmpty()) {
            log.addHidden(step.name(), backend.marker(true, log.eventsOf(step.waits())));
        }
        for (long round = 0; round < repeat.times(); round++) {
            enqueue(repeat.body(), repeat.counts() ? outer.enter(step.name(), round) : outer, log);
            repeat.swaps().forEach(swap -> Collections.swap(current, swap.first(), swap.second()));
            if (unordered) {
                log.addHidden(step.name(), backend.marker(true, List.of()));
            }
        }
    }

    private List<E> commands(PlanStep.Action action, List<E> waits) throws Failure {
        if (action instanceof PlanStep.Kernel kernel) {
            return List.of(backend.launch(kernel.launch(), current, waits));
        }
        if (action instanceof PlanStep.Write write) {
            return transfer(true, current.get(write.memory()), staged(write), waits);
        }
        if (action instanceof PlanStep.Read read) {
            M memory = current.get(read.output().memory());
            reads.put(read.output(), new Snapshot(staged(read), allocated.indexOf(memory)));
            return transfer(false, memory, staged(read), waits);
        }
        if (action instanceof PlanStep.Fill fill) {
            M memory = current.get(fill.memory());
            return fillsOnDevice(fill.memory())
                    ? List.of(backend.fill(
                            memory, Base64.getDecoder().decode(fill.element().base64()), waits))
                    : transfer(true, memory, staged(fill), waits);
        }
        if (action instanceof PlanStep.Copy copy) {
            return List.of(backend.copy(current.get(copy.from()), current.get(copy.to()), waits));
        }
        return List.of(backend.marker(action instanceof PlanStep.Barrier, waits));
    }

    private BufferData staged(PlanStep.Action action) {
        return Objects.requireNonNull(staged.get(action));
    }
}
