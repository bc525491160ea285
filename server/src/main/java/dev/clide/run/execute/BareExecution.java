package dev.clide.run.execute;

import dev.clide.device.protocol.RequestContext;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.BufferShape;
import dev.clide.run.plan.MemoryContents;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanMemory;
import dev.clide.status.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Carries out a plan's steps once, for a backend that needs no building. It compares, times and keeps nothing. */
public final class BareExecution {
    private BareExecution() {}

    /**
     * For a backend whose outputs nobody reads. The inputs are made for this call alone, so the backend may keep and change the
     * bytes that it is first given.
     *
     * @param supplied the memories whose contents the backend has already, and is given none of
     */
    public static void run(Plan plan, Set<Integer> supplied, RequestContext exchange, Backend<?, ?> backend)
            throws Failure, IOException {
        List<PlanMemory> made = new ArrayList<>(plan.memories());
        supplied.forEach(index -> made.set(index, emptied(made.get(index))));
        execute(plan, HostData.of(exchange, made), backend);
    }

    /** What the memories that a step may change hold afterwards, by name. */
    public static Map<String, BufferData> outputs(Plan plan, RequestContext exchange, Backend<?, ?> backend)
            throws Failure, IOException {
        StepExecutor<?, ?> executor = execute(plan, HostData.of(exchange, plan.memories()), backend);
        Map<String, BufferData> contents = new HashMap<>();
        for (int index = 0; index < plan.memories().size(); index++) {
            if (plan.memories().get(index).written()) {
                contents.put(
                        plan.memories().get(index).name(),
                        executor.download(index).data());
            }
        }
        return contents;
    }

    private static StepExecutor<?, ?> execute(Plan plan, HostData host, Backend<?, ?> backend)
            throws Failure, IOException {
        StepExecutor<?, ?> executor = new StepExecutor<>(backend, plan, host);
        executor.upload();
        executor.run(plan.steps());
        return executor;
    }

    private static PlanMemory emptied(PlanMemory memory) {
        return new PlanMemory(
                memory.name(),
                memory.element(),
                BufferShape.flat(0),
                memory.image(),
                memory.access(),
                memory.svm(),
                memory.written(),
                new MemoryContents.Zeros(),
                memory.place());
    }
}
