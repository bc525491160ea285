package dev.clide.tune;

import dev.clide.device.pool.CallOptions;
import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.run.compare.OutputCopies;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.LaneCodec;
import dev.clide.run.data.LaneJson;
import dev.clide.run.data.OutputComparison;
import dev.clide.run.data.RoundingTolerance;
import dev.clide.run.data.Tolerance;
import dev.clide.run.plan.MemoryContents;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.plan.PlanReadbacks;
import dev.clide.run.plan.Readback;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The outputs of the first variant that ran, against which the others are held where a run expects nothing. */
final class ReferenceOutputs implements AutoCloseable {
    private static final int SAMPLED_BLOCKS = 8;
    private static final int SAMPLES_PER_BLOCK = 4099;

    private final OutputCopies copies;
    private final Map<String, Tolerance> tolerances = new HashMap<>();

    ReferenceOutputs(OutputCopies copies) throws Failure {
        this.copies = copies;
        for (Map.Entry<String, OutputCopies.Copy> output : copies.byName().entrySet()) {
            tolerances.put(output.getKey(), tolerance(output.getValue()));
        }
    }

    /** A sum that nearly cancels keeps the error of its terms, so the bound has a floor at the output's usual size. */
    private static Tolerance tolerance(OutputCopies.Copy copy) throws Failure {
        double share = RoundingTolerance.share(copy.element());
        return share == 0 ? Tolerance.EXACT : new Tolerance(share * medianMagnitude(copy), share, 0, true);
    }

    /** Of a sample of the floating lanes that are finite and not zero. */
    private static double medianMagnitude(OutputCopies.Copy copy) throws Failure {
        List<Double> values = new ArrayList<>();
        Random random = new Random(0);
        for (int number = 0; number < copy.blocks(); number += Math.max(1, copy.blocks() / SAMPLED_BLOCKS)) {
            BufferData block = copy.block(number);
            for (int sample = 0; sample < Math.min(block.size(), SAMPLES_PER_BLOCK); sample++) {
                long lane = block.size() <= SAMPLES_PER_BLOCK ? sample : random.nextLong(block.size());
                if (block.type(lane).isFloating()) {
                    values.add(LaneCodec.toDouble(block.type(lane), block.bits(lane)));
                }
            }
        }
        return RoundingTolerance.usualMagnitude(values);
    }

    /** Why a plan's outputs cannot be held against these, if they cannot. */
    @Nullable
    String incomparableReason(Plan plan) {
        for (Readback output : PlanReadbacks.of(plan)) {
            PlanMemory memory = plan.memories().get(output.memory());
            OutputCopies.Copy copy = copies.byName().get(output.name());
            String unlike = copy == null
                    ? "new"
                    : copy.describeMismatch(memory.element(), memory.shape().length());
            if (unlike != null) {
                return "`" + output.name() + "` cannot be compared with the first variant's: it is " + unlike
                        + "\ngive the run an `expect`, which may depend on the macros";
            }
        }
        return null;
    }

    /** The plan, with these outputs as its expectations. */
    Plan asExpectationsOf(Plan plan) {
        return PlanReadbacks.map(plan, output -> {
            PlanMemory memory = plan.memories().get(output.memory());
            return new Readback(
                    output.name(),
                    output.memory(),
                    new MemoryContents.File(OutputCopies.attachment(output.name()), memory.place()),
                    output.tolerance().equals(Tolerance.EXACT) ? tolerance(output, memory) : output.tolerance(),
                    output.files());
        });
    }

    /** A normalised channel holds a rounded float, which may fall on either side. */
    private Tolerance tolerance(Readback output, PlanMemory memory) {
        ImageFormat image = memory.image();
        return image != null && image.channel().toString().matches("[US]NORM_INT(8|16)")
                ? new Tolerance(0, 0, 1)
                : Objects.requireNonNull(tolerances.get(output.name()));
    }

    /** The call, with the files that {@link #asExpectationsOf} names. */
    CallOptions attachedTo(CallOptions call) {
        Map<String, Path> files = new LinkedHashMap<>(call.attachments());
        copies.byName().forEach((output, copy) -> files.put(OutputCopies.attachment(output), copy.file()));
        return call.withAttachments(files);
    }

    /** How the first output that is out of tolerance differs, if one is. */
    static @Nullable String describeMismatch(PlanOutcome.Results results) {
        for (PlanOutcome.Output output : results.outputs()) {
            OutputComparison comparison = output.comparison();
            if (comparison != null && !comparison.passed()) {
                OutputComparison.Mismatch worst = Objects.requireNonNull(comparison.worst());
                return comparison.mismatches() + " of " + comparison.lanes() + " values of `" + output.name()
                        + "` " + (comparison.mismatches() == 1 ? "differs" : "differ") + " from the first variant's\n"
                        + output.name() + LaneJson.path(output.element(), worst.lane()) + " is " + worst.actual()
                        + ", not " + worst.expected() + " (tolerance: " + comparison.tolerance() + ")";
            }
        }
        return null;
    }

    @Override
    public void close() {
        copies.close();
    }
}
