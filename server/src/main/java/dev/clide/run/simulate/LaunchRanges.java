package dev.clide.run.simulate;

import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanStep;
import dev.clide.run.plan.Repetition;
import dev.clide.simulator.machine.NdRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The work-items that the simulator gives a launch. Where that has no local size it chooses one, as a driver does. */
public final class LaunchRanges {
    public static final int SUB_GROUP_SIZE = 32;

    private static final int LARGEST_CHOSEN_GROUP = 256;

    private LaunchRanges() {}

    /** @param source the launch's program */
    public static NdRange of(KernelLaunch launch, Analysis source) {
        Symbol kernel = Objects.requireNonNull(source.global(launch.kernel()));
        List<Long> global = launch.global();
        return new NdRange(
                global,
                launch.local().isEmpty() ? chooseLocal(global, kernel.requiredWorkGroupSize()) : launch.local(),
                launch.offset().isEmpty() ? Collections.nCopies(global.size(), 0L) : launch.offset(),
                SUB_GROUP_SIZE);
    }

    /** The work-groups of all of a plan's steps, but not those of a reference kernel. */
    static long totalGroups(Plan plan, List<Analysis> sources) {
        return (long) Repetition.sum(
                plan.steps(),
                action -> action instanceof PlanStep.Kernel kernel
                        ? of(kernel.launch(), sources.get(kernel.launch().program()))
                                .groupCount()
                        : 0);
    }

    /** The largest sizes that divide the global ones, the first dimension first. */
    private static List<Long> chooseLocal(List<Long> global, long @Nullable [] required) {
        List<Long> local = new ArrayList<>();
        long room = LARGEST_CHOSEN_GROUP;
        for (long extent : global) {
            long size = required != null ? required[local.size()] : Math.min(room, extent);
            while (required == null && extent % size != 0) {
                size--;
            }
            room /= size;
            local.add(size);
        }
        return local;
    }
}
