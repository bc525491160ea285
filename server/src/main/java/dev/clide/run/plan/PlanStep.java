package dev.clide.run.plan;

import com.google.gson.annotations.JsonAdapter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One step of a pipeline. {@code waits} names earlier steps. An action inside a repeat is as in the first repetition, and
 * its {@code varying} is what a {@link Repetition} changes.
 */
public record PlanStep(String name, List<String> waits, Action action) {
    /** The steps in the order in which they are written, each repeat before its body. */
    public static Stream<PlanStep> flattened(List<PlanStep> steps) {
        return steps.stream()
                .flatMap(step -> step.action instanceof Repeat repeat
                        ? Stream.concat(Stream.of(step), flattened(repeat.body()))
                        : Stream.of(step));
    }

    /** Those of the {@link #flattened} steps. */
    public static Stream<Action> actions(List<PlanStep> steps) {
        return flattened(steps).map(PlanStep::action);
    }

    @JsonAdapter(SealedTypeAdapter.class)
    public sealed interface Action {}

    public record Kernel(KernelLaunch launch, @Nullable VaryingLaunch varying) implements Action {
        public Kernel(KernelLaunch launch) {
            this(launch, null);
        }
    }

    /** {@code varying} are the counters that its formula names. */
    public record Write(int memory, MemoryContents contents, List<String> varying) implements Action {}

    /** Sets every element on the device. */
    public record Fill(int memory, MemoryContents.Pattern element, List<VaryingLane> varying) implements Action {}

    public record Copy(int from, int to) implements Action {}

    public record Read(Readback output) implements Action {}

    public record Marker() implements Action {}

    public record Barrier() implements Action {}

    /**
     * After each time round, the memories of each swap change places.
     *
     * @param counts false for a mere group or swap, inside which {@code repetition} is that of the repeat around it
     */
    public record Repeat(
            long times,
            List<PlanStep> body,
            List<Swap> swaps,
            boolean counts,
            @Nullable VaryingNumber varying) implements Action {
        public boolean swapsMemory(int memory) {
            return swaps.stream().anyMatch(swap -> swap.first() == memory || swap.second() == memory);
        }
    }

    public record Swap(int first, int second) {}
}
