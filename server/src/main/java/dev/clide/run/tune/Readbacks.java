package dev.clide.run.tune;

import dev.clide.run.plan.Plan;
import dev.clide.run.plan.Readback;
import dev.clide.run.plan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** The outputs of a plan, among them those of its read steps. */
final class Readbacks {
    private Readbacks() {}

    static List<Readback> of(Plan plan) {
        List<Readback> all = new ArrayList<>();
        var unused = change(plan, output -> {
            all.add(output);
            return output;
        });
        return all;
    }

    static Plan change(Plan plan, UnaryOperator<Readback> change) {
        return new Plan(
                plan.programs(),
                plan.memories(),
                change(plan.steps(), change),
                plan.outputs().stream().map(change).toList(),
                plan.options());
    }

    private static List<Step> change(List<Step> steps, UnaryOperator<Readback> change) {
        List<Step> changed = new ArrayList<>();
        for (Step step : steps) {
            Step.Action action = step.action();
            if (action instanceof Step.Read read) {
                action = new Step.Read(change.apply(read.output()));
            } else if (action instanceof Step.Repeat repeat) {
                action = new Step.Repeat(repeat.times(), change(repeat.body(), change), repeat.swaps());
            }
            changed.add(new Step(step.name(), step.waits(), action));
        }
        return changed;
    }

    static Readback withFiles(Readback output, List<String> files) {
        return new Readback(output.name(), output.memory(), output.expected(), output.tolerance(), files);
    }
}
