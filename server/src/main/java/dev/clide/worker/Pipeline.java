package dev.clide.worker;

import dev.clide.run.data.Data;
import dev.clide.run.plan.Contents;
import dev.clide.run.plan.Launch;
import dev.clide.run.plan.Memory;
import dev.clide.run.plan.Outcome.Overrun;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.Readback;
import dev.clide.run.plan.Step;
import dev.clide.status.Failure;
import java.io.IOException;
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
import org.jocl.CL;
import org.jocl.cl_event;

/** A plan's memories on the device, and the commands that carry its steps out. */
final class Pipeline {
    private static final int MAX_FILL_PATTERN = 128;

    /** What a memory held. {@code origin} is the memory that it began as, before any swap. */
    record Snapshot(Data data, int origin) {}

    private final Queue queue;
    private final Plan plan;
    private final HostData host;
    private final Map<Launch, ReadyKernel> kernels;
    private final List<DeviceMemory> allocated = new ArrayList<>();
    private final List<DeviceMemory> current = new ArrayList<>();
    private final Map<Integer, DeviceMemory> inputsOnDevice = new HashMap<>();
    private final IdentityHashMap<Step.Action, Data> staged = new IdentityHashMap<>();
    private final Map<Readback, Snapshot> reads = new LinkedHashMap<>();
    private long downloadNs;

    Pipeline(Queue queue, Plan plan, HostData host, Map<Launch, ReadyKernel> kernels) throws Failure, IOException {
        this.queue = queue;
        this.plan = plan;
        this.host = host;
        this.kernels = kernels;
        long largest = Queries.ofDevice(queue.device(), CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE);
        for (Memory memory : plan.memories()) {
            boolean guarded = plan.options().guards() && memory.bytes() + 2L * DeviceBuffer.GUARD_BYTES <= largest;
            allocated.add(
                    memory.image() == null
                            ? new DeviceBuffer(queue, memory, allocated.size(), guarded)
                            : new DeviceImage(queue, memory, memory.image()));
        }
        current.addAll(allocated);
        Addresses.announceIfAsked(queue, allocated);
        stage(plan.steps());
    }

    /** Makes the steps' data beforehand, so that making it is not timed and cannot fail half way. */
    private void stage(List<Step> steps) throws Failure {
        for (Step step : steps) {
            if (step.action() instanceof Step.Repeat repeat) {
                stage(repeat.body());
            } else if (step.action() instanceof Step.Write write) {
                staged.put(write, host.make(write.memory(), write.contents()));
            } else if (step.action() instanceof Step.Read read) {
                staged.put(read, host.make(read.output().memory(), new Contents.Zeros()));
            } else if (step.action() instanceof Step.Fill fill && !fillsOnDevice(fill.memory())) {
                staged.put(fill, host.make(fill.memory(), fill.element()));
            }
        }
    }

    private boolean fillsOnDevice(int index) {
        Memory memory = plan.memories().get(index);
        int size = memory.element().size();
        // After a fill, Oclgrind takes all but the last element for uninitialized.
        return !Platforms.isSimulator(queue.device())
                && memory.image() == null
                && size <= MAX_FILL_PATTERN
                && Integer.bitCount(size) == 1;
    }

    void upload() throws Failure {
        List<cl_event> events = new ArrayList<>();
        for (int index = 0; index < allocated.size(); index++) {
            events.addAll(allocated.get(index).write(host.input(index), List.of()));
        }
        queue.finish(events);
    }

    /** Gives the memories that a step may have changed their first contents and their first names. */
    void restore() throws Failure {
        Collections.copy(current, allocated);
        List<cl_event> events = new ArrayList<>();
        for (int index = 0; index < allocated.size(); index++) {
            DeviceMemory kept = inputsOnDevice.get(index);
            if (kept != null) {
                events.add(kept.copyTo(allocated.get(index), List.of()));
            } else if (plan.memories().get(index).written()) {
                events.addAll(allocated.get(index).write(host.input(index), List.of()));
            }
        }
        queue.finish(events);
    }

    /** Where there is room to spare, restoring is then a copy on the device, which leaves it no time to idle. */
    void keepInputsOnDevice() throws Failure {
        long bytes = plan.memories().stream().mapToLong(Memory::bytes).sum();
        if (bytes > Queries.ofDevice(queue.device(), CL.CL_DEVICE_GLOBAL_MEM_SIZE) / 4) {
            return;
        }
        for (int index = 0; index < allocated.size(); index++) {
            Memory memory = plan.memories().get(index);
            if (memory.written() && memory.image() == null) {
                DeviceBuffer kept = new DeviceBuffer(queue, memory, index, false);
                queue.finish(kept.write(host.input(index), List.of()));
                inputsOnDevice.put(index, kept);
            }
        }
    }

    Snapshot download(int memory) throws Failure {
        Data data = host.blank(memory);
        long began = System.nanoTime();
        queue.finish(current.get(memory).read(data, List.of()));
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

    List<Overrun> overruns() throws Failure {
        List<Overrun> overruns = new ArrayList<>();
        for (DeviceMemory memory : allocated) {
            if (memory instanceof DeviceBuffer buffer) {
                overruns.addAll(buffer.overruns());
            }
        }
        return overruns;
    }

    EventLog run(List<Step> steps) throws Failure {
        EventLog log = new EventLog(queue);
        enqueue(steps, log);
        log.finish();
        return log;
    }

    private void enqueue(List<Step> steps, EventLog log) throws Failure {
        for (Step step : steps) {
            if (step.action() instanceof Step.Repeat repeat) {
                repeat(step, repeat, log);
            } else {
                String kind = step.action().getClass().getSimpleName().toLowerCase(Locale.ROOT);
                log.add(step.name(), kind, commands(step.action(), log.eventsOf(step.waits())));
            }
        }
    }

    /** Out of order, each time round still follows the one before: a step has no way to name its own past. */
    private void repeat(Step step, Step.Repeat repeat, EventLog log) throws Failure {
        boolean unordered = plan.options().outOfOrder();
        if (unordered && !step.waits().isEmpty()) {
            log.addHidden(step.name(), barrier(log.eventsOf(step.waits())));
        }
        for (long round = 0; round < repeat.times(); round++) {
            enqueue(repeat.body(), log);
            repeat.swaps().forEach(swap -> Collections.swap(current, swap.first(), swap.second()));
            if (unordered) {
                log.addHidden(step.name(), barrier(List.of()));
            }
        }
    }

    private List<cl_event> commands(Step.Action action, List<cl_event> waits) throws Failure {
        if (action instanceof Step.Kernel kernel) {
            return List.of(Objects.requireNonNull(kernels.get(kernel.launch())).enqueue(current, waits));
        }
        if (action instanceof Step.Write write) {
            return current.get(write.memory()).write(staged(write), waits);
        }
        if (action instanceof Step.Read read) {
            DeviceMemory memory = current.get(read.output().memory());
            reads.put(read.output(), new Snapshot(staged(read), allocated.indexOf(memory)));
            return memory.read(staged(read), waits);
        }
        if (action instanceof Step.Fill fill) {
            DeviceMemory memory = current.get(fill.memory());
            return fillsOnDevice(fill.memory())
                    ? List.of(((DeviceBuffer) memory)
                            .fill(Base64.getDecoder().decode(fill.element().base64()), waits))
                    : memory.write(staged(fill), waits);
        }
        if (action instanceof Step.Copy copy) {
            return List.of(current.get(copy.from()).copyTo(current.get(copy.to()), waits));
        }
        return List.of(
                action instanceof Step.Barrier
                        ? barrier(waits)
                        : queue.enqueue("clEnqueueMarkerWithWaitList", waits, CL::clEnqueueMarkerWithWaitList));
    }

    private Data staged(Step.Action action) {
        return Objects.requireNonNull(staged.get(action));
    }

    private cl_event barrier(List<cl_event> waits) throws Failure {
        return queue.enqueue("clEnqueueBarrierWithWaitList", waits, CL::clEnqueueBarrierWithWaitList);
    }
}
