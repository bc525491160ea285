package dev.clide.run.simulate;

import dev.clide.language.ir.IrProgram;
import dev.clide.language.semantics.Analysis;
import dev.clide.run.expr.BadValue;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanStep;
import dev.clide.run.plan.Repetition;
import dev.clide.simulator.Budget;
import dev.clide.simulator.ProgramSurvey;
import dev.clide.simulator.profile.CostModel;
import dev.clide.simulator.profile.Coverage;
import dev.clide.simulator.profile.Profile;
import dev.clide.simulator.profile.Profiler;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * How to count a run on the simulator.
 *
 * <p>For a profile, each launch gets a share of the steps, and is sampled if it needs more. Coverage must show only what
 * really happens, so like a watch it stops in the first launch that does not fit: the next would read what was never
 * written.
 *
 * @param model null for coverage
 * @param sampleSteps what the samples of a profile may take together, though each has at least two work-groups
 * @param mostSteps where it gives up
 * @param mostWholeBytes the most memory that it may make at once, as for files
 */
public record Counting(
        @Nullable CostModel model,
        int subGroup,
        long sampleSteps,
        long mostSteps,
        long mostWholeBytes,
        long deadlineNs) {
    public static Counting profile(CostModel model, int subGroup, Duration deadline) {
        return new Counting(model, subGroup, 150_000_000, 4_000_000_000L, 1L << 30, deadline.toNanos());
    }

    /** Just enough for the number of operations, since every timed run waits for it. */
    public static Counting operationsOnly(Duration deadline) {
        return new Counting(
                CostModel.GPU, LaunchRanges.SUB_GROUP_SIZE, 3_000_000, 30_000_000, 16L << 20, deadline.toNanos());
    }

    public static Counting coverage(Duration deadline) {
        return new Counting(null, LaunchRanges.SUB_GROUP_SIZE, 0, 1_000_000_000, 1L << 30, deadline.toNanos());
    }

    /** It throws only {@link CancellationException}. The thread needs a large stack. */
    public RunCounts count(Plan plan, List<Analysis> sources, Map<String, Path> inputFiles) {
        Profiler profiler = new Profiler(subGroup);
        Budget budget = new Budget(mostSteps, Duration.ofNanos(deadlineNs));
        SimulatorBackend backend = new SimulatorBackend(sources, profiler, budget, true, null);
        long total = 0;
        String reason = null;
        try {
            total = LaunchRanges.totalGroups(plan, sources);
            if (model == null) {
                sources.forEach(source -> ProgramSurvey.compileAll(new IrProgram(source), profiler, budget));
            } else {
                double launches = Repetition.sum(plan.steps(), action -> action instanceof PlanStep.Kernel ? 1 : 0);
                AtomicLong turns = new AtomicLong();
                long share = (long) ((double) sampleSteps / Math.max(1, launches));
                backend.scheduleBy(launch -> launch.runner()
                        .accept(new EvenSample(
                                launch.range().groupCount(), turns.getAndIncrement(), share, profiler, budget)));
            }
            backend.observe(plan, inputFiles, mostWholeBytes);
        } catch (Failure | IOException | BadValue stopped) {
            reason = Failure.describe(stopped);
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (OutOfMemoryError full) {
            reason = "the simulator ran out of memory";
        } catch (RuntimeException | StackOverflowError bug) {
            return RunCounts.nothing(Failure.internal(bug).getMessage());
        }
        return new RunCounts(
                model == null || reason != null ? null : Profile.of(profiler, model),
                model == null ? Coverage.of(profiler) : Coverage.NONE,
                backend.finishedGroups(),
                total,
                reason);
    }
}
