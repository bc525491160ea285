package dev.clide.run.simulate;

import dev.clide.language.semantics.Analysis;
import dev.clide.run.data.UnwrittenElements;
import dev.clide.run.expr.BadValue;
import dev.clide.run.plan.Plan;
import dev.clide.simulator.Budget;
import dev.clide.simulator.sanitizer.Sanitizer;
import dev.clide.source.Diagnostic;
import dev.clide.source.Span;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * What the simulator saw of a run whose outputs another device gives. It stops in the first launch that does not fit its
 * budget, since a later step needs the true state.
 *
 * @param groups the work-groups that it followed to their end, of the {@code totalGroups} of all the steps
 * @param reason why it did not see all; null if it did
 * @param endlessLoop where one work-group spent most of the budget, and had not got out
 * @param unwritten by output; empty unless it saw all
 */
public record Watched(
        List<Diagnostic> findings,
        long groups,
        long totalGroups,
        @Nullable String reason,
        @Nullable Span endlessLoop,
        Map<String, UnwrittenElements> unwritten) {
    /** The device's inputs are in another process. What cannot be made a page at a time takes as much memory again. */
    private static final long MOST_WHOLE_BYTES = 1L << 30;

    /** Going through the elements of a longer output would take longer than the watch. */
    private static final long LONGEST_COUNTED = 1 << 20;

    /**
     * It keeps no state, and throws only {@link CancellationException}. The thread needs a large stack.
     *
     * @param sources by the plan's program indexes
     * @param inputFiles the plan's attachments
     */
    public static Watched of(Plan plan, List<Analysis> sources, Map<String, Path> inputFiles, Budget budget) {
        Sanitizer sanitizer = new Sanitizer();
        OutputCoverage coverage = new OutputCoverage(plan, LONGEST_COUNTED);
        SimulatorBackend backend = new SimulatorBackend(sources, sanitizer, budget, true, coverage);
        long total = 0;
        String reason = null;
        try {
            total = LaunchRanges.totalGroups(plan, sources);
            backend.observe(plan, inputFiles, MOST_WHOLE_BYTES);
        } catch (Failure | IOException | BadValue stopped) {
            reason = Failure.describe(stopped);
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (OutOfMemoryError full) {
            reason = "the simulator ran out of memory";
        } catch (RuntimeException | StackOverflowError bug) {
            reason = Failure.internal(bug).getMessage();
        }
        long groups = backend.finishedGroups();
        boolean sawAll = groups == total && total > 0;
        return new Watched(
                sanitizer.diagnostics(),
                groups,
                total,
                sawAll ? null : reason,
                backend.endlessLoop(),
                sawAll ? coverage.unwritten() : Map.of());
    }

    /** For a run that the simulator saw nothing of. */
    public static Watched none(Plan plan, List<Analysis> sources, String reason) {
        return new Watched(List.of(), 0, LaunchRanges.totalGroups(plan, sources), reason, null, Map.of());
    }
}
