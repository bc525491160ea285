package dev.clide.debug;

import dev.clide.debug.value.WorkItemIds;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.PlanStep;
import dev.clide.run.simulate.GroupScheduler;
import dev.clide.run.simulate.LaunchRanges;
import dev.clide.status.Failure;
import java.util.ArrayList;
import java.util.List;

/** The launches of a run that a {@link DebugStart} names, told apart as they come. */
final class StepChoice {
    private final List<KernelLaunch> candidates = new ArrayList<>();
    private final DebugStart start;
    private long seen;

    /** Throws if the run has no such step, or the step no such work-item. */
    StepChoice(DebugTarget target, DebugStart start) throws Failure {
        this.start = start;
        List<String> names = new ArrayList<>();
        boolean isName = target.steps().stream().anyMatch(step -> step.name().equals(start.step()));
        for (PlanStep step : target.steps()) {
            if (step.action() instanceof PlanStep.Kernel kernel) {
                names.add("`" + step.name() + "`");
                if (start.step() == null
                        || start.step()
                                .equals(isName ? step.name() : kernel.launch().kernel())) {
                    candidates.add(kernel.launch());
                }
            }
        }
        if (candidates.isEmpty()) {
            throw Failure.request(
                    names.isEmpty()
                            ? "the run launches no kernel"
                            : "the run has no launch `" + start.step() + "`\nits launches are "
                                    + String.join(", ", names));
        }
        List<Long> id = start.workItem();
        List<WorkItemIds> ranges = candidates.stream()
                .map(launch ->
                        new WorkItemIds(LaunchRanges.of(launch, target.sources().get(launch.program()))))
                .toList();
        // A later repetition may be larger than the first, which is the one that the plan holds.
        if (id != null && start.repetition() == null && ranges.stream().allMatch(range -> range.locate(id) == null)) {
            throw ranges.get(0).outside(id);
        }
    }

    /** Whether it names some launches, and not just all. */
    boolean isNarrow() {
        return start.step() != null || start.repetition() != null;
    }

    /** Call it once for each launch of the run, in their order. */
    boolean takes(GroupScheduler.ReadyLaunch launch) {
        if (candidates.stream()
                .noneMatch(
                        candidate -> candidate.place() == launch.description().place())) {
            return false;
        }
        long number = seen++;
        return start.repetition() == null || start.repetition() == number;
    }

    /** For a run that has ended before any launch was taken. */
    Failure missing() {
        return Failure.request("there is no repetition " + start.repetition() + "\nthey go from 0 to " + (seen - 1));
    }
}
