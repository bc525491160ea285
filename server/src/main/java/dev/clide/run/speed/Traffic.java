package dev.clide.run.speed;

import dev.clide.run.plan.Launch;
import dev.clide.run.plan.Step;
import dev.clide.run.planning.Planned;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.Access;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts a run's bytes: each buffer once for a step that reads it, and once for a step that writes it. */
public final class Traffic {
    private final Planned plan;
    private final Function<Launch, @Nullable TopLevel> definitions;

    private Traffic(Planned plan, Function<Launch, @Nullable TopLevel> definitions) {
        this.plan = plan;
        this.definitions = definitions;
    }

    public static double of(Planned plan, Function<Launch, @Nullable TopLevel> definitions) {
        return new Traffic(plan, definitions).of(plan.steps());
    }

    private double of(List<Step> steps) {
        return steps.stream().mapToDouble(step -> of(step.action())).sum();
    }

    private double of(Step.Action action) {
        if (action instanceof Step.Kernel kernel) {
            return of(kernel.launch());
        } else if (action instanceof Step.Repeat repeat) {
            return (double) repeat.times() * of(repeat.body());
        } else if (action instanceof Step.Copy copy) {
            return 2 * bytes(copy.from());
        } else if (action instanceof Step.Write write) {
            return bytes(write.memory());
        } else if (action instanceof Step.Fill fill) {
            return bytes(fill.memory());
        }
        return action instanceof Step.Read read ? bytes(read.output().memory()) : 0;
    }

    private double of(Launch launch) {
        TopLevel definition = definitions.apply(launch);
        Map<String, Access> uses = definition == null ? Map.of() : ParameterUses.of(definition);
        Map<Integer, Access> byMemory = new HashMap<>();
        for (Launch.Argument argument : launch.arguments()) {
            Access use = uses.get(argument.parameter().name());
            if (use != null && argument.value() instanceof Launch.InMemory used) {
                byMemory.merge(used.memory(), use, ParameterUses::both);
            }
        }
        return byMemory.entrySet().stream()
                .mapToDouble(use -> bytes(use.getKey()) * (use.getValue() == Access.READ_WRITE ? 2 : 1))
                .sum();
    }

    private double bytes(int memory) {
        return (double) plan.memories().get(memory).bytes();
    }
}
