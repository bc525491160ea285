package dev.clide.run.plan;

import dev.clide.run.data.BufferShape;
import java.util.List;
import java.util.stream.Stream;

/** How a plan's outputs stand to the launches that write them. */
public final class KernelOutputs {
    private KernelOutputs() {}

    /** Those of which it makes sense to ask what the work-items wrote, since no other step changes or renames them. */
    public static List<Readback> of(Plan plan) {
        return plan.outputs().stream()
                .filter(output -> PlanStep.actions(plan.steps()).noneMatch(action -> changes(action, output.memory())))
                .toList();
    }

    /** Each as it is the first time, without those of reference kernels. */
    public static List<KernelLaunch> launches(Plan plan) {
        return launches(plan.steps());
    }

    private static List<KernelLaunch> launches(List<PlanStep> steps) {
        return PlanStep.actions(steps)
                .flatMap(action ->
                        action instanceof PlanStep.Kernel kernel ? Stream.of(kernel.launch()) : Stream.empty())
                .toList();
    }

    public static boolean isCopied(Plan plan, int memory) {
        return PlanStep.actions(plan.steps())
                .anyMatch(action -> action instanceof PlanStep.Copy copy && copy.from() == memory);
    }

    /**
     * The dimensions in which the places of any output's elements are told: the memory's own. A flat buffer takes those of a
     * launch that has a work-item for each of its elements.
     */
    public static List<Long> grid(Plan plan, Readback output) {
        return grid(plan.memories(), plan.steps(), output.memory());
    }

    public static List<Long> grid(List<PlanMemory> memories, List<PlanStep> steps, int index) {
        BufferShape shape = memories.get(index).shape();
        KernelLaunch.Value memory = new KernelLaunch.InMemory(index);
        for (KernelLaunch launch : shape.size().size() == 1 ? launches(steps) : List.<KernelLaunch>of()) {
            List<Long> global = launch.global();
            if (global.stream().filter(extent -> extent > 1).count() > 1
                    && new BufferShape(global, "").length() == shape.length()
                    && launch.arguments().stream()
                            .anyMatch(argument -> argument.value().equals(memory))) {
                return global;
            }
        }
        return shape.size();
    }

    private static boolean changes(PlanStep.Action action, int memory) {
        return (action instanceof PlanStep.Write write && write.memory() == memory)
                || (action instanceof PlanStep.Fill fill && fill.memory() == memory)
                || (action instanceof PlanStep.Copy copy && copy.to() == memory)
                || (action instanceof PlanStep.Repeat repeat && repeat.swapsMemory(memory));
    }
}
