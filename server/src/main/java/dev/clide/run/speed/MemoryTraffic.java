package dev.clide.run.speed;

import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.PlanStep;
import dev.clide.run.plan.Repetition;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.run.prepare.ParameterUses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts a run's bytes: each buffer, or the part that is passed, once for a step that reads it, and once for a step that writes it. */
public record MemoryTraffic(PlannedRun plan, List<AnalyzedSource> sources) {
    public double total() {
        // All repetitions of a launch have the same buffers.
        Map<Integer, Double> byLaunch = new HashMap<>();
        return Repetition.sum(
                plan.steps(),
                action -> action instanceof PlanStep.Kernel kernel
                        ? byLaunch.computeIfAbsent(kernel.launch().place(), place -> of(kernel.launch()))
                        : of(action));
    }

    private double of(PlanStep.Action action) {
        if (action instanceof PlanStep.Copy copy) {
            return 2 * bytes(copy.from());
        } else if (action instanceof PlanStep.Write write) {
            return bytes(write.memory());
        } else if (action instanceof PlanStep.Fill fill) {
            return bytes(fill.memory());
        }
        return action instanceof PlanStep.Read read ? bytes(read.output().memory()) : 0;
    }

    private double of(KernelLaunch launch) {
        Map<String, AccessQualifier> uses = ParameterUses.of(launch, sources);
        Map<KernelLaunch.InMemory, AccessQualifier> byMemory = new HashMap<>();
        for (KernelLaunch.Argument argument : launch.arguments()) {
            AccessQualifier use = uses.get(argument.parameter().name());
            if (use != null && argument.value() instanceof KernelLaunch.InMemory used) {
                byMemory.merge(used, use, ParameterUses::union);
            }
        }
        return byMemory.entrySet().stream()
                .mapToDouble(use -> bytes(use.getKey()) * (use.getValue() == AccessQualifier.READ_WRITE ? 2 : 1))
                .sum();
    }

    private double bytes(KernelLaunch.InMemory passed) {
        return passed.part() == null
                ? bytes(passed.memory())
                : (double) passed.part().bytes();
    }

    private double bytes(int memory) {
        return (double) plan.memories().get(memory).bytes();
    }
}
