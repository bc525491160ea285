package dev.clide.run.simulate;

import dev.clide.language.ir.IrFunction;
import dev.clide.language.ir.IrProgram;
import dev.clide.language.semantics.Analysis;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.Plan;
import dev.clide.simulator.Budget;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.NdRange;
import dev.clide.simulator.machine.Observer;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Decides which work-groups of each launch run, in which order and how often. */
public interface GroupScheduler {
    /**
     * A launch whose arguments are bound.
     *
     * @param memories by the plan's indexes, as its swaps have left them when this is asked
     * @param printed what {@code printf} has written, which may be emptied
     * @param runner runs these groups, also after the plan has ended
     */
    record ReadyLaunch(
            KernelLaunch description,
            IrProgram program,
            IrFunction kernel,
            NdRange range,
            IntFunction<Allocation> memories,
            StringBuilder printed,
            Consumer<PrimitiveIterator.OfLong> runner) {}

    void launch(ReadyLaunch launch);

    /** A step has filled or written a memory, or copied another to it. */
    default void overwritten(Allocation memory, @Nullable Allocation from) {}

    /** Carries out a plan's steps with no limit of time. The thread needs a large stack. */
    default void execute(Plan plan, List<Analysis> sources, Map<String, Path> inputFiles, Observer observer)
            throws Failure, IOException {
        SimulatorBackend backend = new SimulatorBackend(sources, observer, Budget.unlimited(), true, null);
        backend.scheduleBy(this);
        backend.observe(plan, inputFiles, Long.MAX_VALUE);
    }
}
