package dev.clide.run.plan;

import dev.clide.device.protocol.BuildRequest;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.data.OutputComparison;
import dev.clide.run.data.OutputStatistics;
import dev.clide.run.data.UnwrittenElements;
import dev.clide.status.ExitStatus;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A worker's answer to a {@link Plan}.
 *
 * @param builds one for each program, up to the first that failed
 * @param results null if a build failed, or the plan was refused or has no steps
 * @param simulated what the built-in device saw; null from any other
 */
public record PlanOutcome(
        List<BuildRequest.Reply> builds,
        @Nullable Refusal refusal,
        @Nullable Results results,
        Simulation.@Nullable Report simulated) {
    public PlanOutcome(List<BuildRequest.Reply> builds, @Nullable Refusal refusal, @Nullable Results results) {
        this(builds, refusal, results, null);
    }

    public PlanOutcome with(Simulation.Report report) {
        return new PlanOutcome(builds, refusal, results, report);
    }

    /** Why a plan cannot run. Where the machine is to blame, the run is skipped. */
    public record Refusal(ExitStatus status, int place, String message) {}

    /** {@code notes} are doubts that did not stop the run. */
    public record Results(
            List<Output> outputs,
            List<Overrun> overruns,
            Timing timing,
            @Nullable Timeline timeline,
            List<String> notes) {
        public Results withoutComparisons(Predicate<Output> of) {
            List<Output> changed = outputs.stream()
                    .map(it -> of.test(it)
                            ? new Output(it.name, it.element, it.shape, it.preview, it.statistics, null, it.unwritten)
                            : it)
                    .toList();
            return new Results(changed, overruns, timing, timeline, notes);
        }

        public Results withUnwritten(Map<String, UnwrittenElements> byOutput) {
            List<Output> changed = outputs.stream()
                    .map(it -> new Output(
                            it.name,
                            it.element,
                            it.shape,
                            it.preview,
                            it.statistics,
                            it.comparison,
                            byOutput.get(it.name)))
                    .toList();
            return new Results(changed, overruns, timing, timeline, notes);
        }
    }

    /**
     * @param preview in Base64, the elements that have the first {@link #PREVIEW_LANES} lanes
     * @param unwritten null where it is not known
     */
    public record Output(
            String name,
            ElementLayout element,
            BufferShape shape,
            String preview,
            OutputStatistics statistics,
            @Nullable OutputComparison comparison,
            @Nullable UnwrittenElements unwritten) {
        public static final int PREVIEW_LANES = 4096;

        public BufferData firstElements() {
            return BufferData.fromBase64(element, preview);
        }
    }

    /**
     * The first and last bytes of a guard zone that changed, counted from the start of the buffer.
     *
     * @param nearGuardEnd whether it reached the far half of the zone, and so may have gone on beyond it
     */
    public record Overrun(int memory, long firstByte, long lastByte, boolean nearGuardEnd) {}
}
