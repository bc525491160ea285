package dev.clide.run.plan;

import dev.clide.device.protocol.WorkerMessage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Makes the JSON adapters of a plan and its outcome, which takes longer than a small kernel does. */
public final class PlanWarmUp {
    private PlanWarmUp() {}

    public static void run() {
        List<Class<?>> types = new ArrayList<>(List.of(Plan.class));
        for (Class<?> sealed : List.of(PlanStep.Action.class, KernelLaunch.Value.class, MemoryContents.class)) {
            Collections.addAll(types, sealed.getPermittedSubclasses());
        }
        types.add(PlanOutcome.class);
        for (Class<?> type : types) {
            var unused = WorkerMessage.GSON.getAdapter(type);
        }
    }
}
