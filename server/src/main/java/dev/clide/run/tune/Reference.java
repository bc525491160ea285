package dev.clide.run.tune;

import dev.clide.driver.Call;
import dev.clide.run.data.Comparison;
import dev.clide.run.data.Data;
import dev.clide.run.data.Lanes;
import dev.clide.run.data.Tolerance;
import dev.clide.run.data.Values;
import dev.clide.run.plan.Contents;
import dev.clide.run.plan.ImageFormat;
import dev.clide.run.plan.Memory;
import dev.clide.run.plan.Outcome;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.Readback;
import dev.clide.semantics.type.Scalar;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** The outputs of the first variant that ran, against which the others are held where a run expects nothing. */
final class Reference implements AutoCloseable {
    private static final int SAMPLED_BLOCKS = 8;
    private static final int SAMPLES_PER_BLOCK = 4099;

    private final Copies copies;
    private final Map<String, Tolerance> tolerances = new HashMap<>();

    Reference(Copies copies) throws Failure {
        this.copies = copies;
        for (Map.Entry<String, Copies.Copy> output : copies.byName().entrySet()) {
            tolerances.put(output.getKey(), tolerance(output.getValue()));
        }
    }

    /** A sum that nearly cancels keeps the error of its terms, so the bound has a floor at the output's usual size. */
    private static Tolerance tolerance(Copies.Copy copy) throws Failure {
        double share = copy.element().lanes().stream()
                .mapToDouble(lane -> share(lane.type()))
                .max()
                .orElse(0);
        return share == 0 ? Tolerance.EXACT : new Tolerance(share * medianMagnitude(copy), share, 0, true);
    }

    private static double share(Scalar type) {
        return type == Scalar.HALF ? 1e-2 : type == Scalar.FLOAT ? 1e-4 : type == Scalar.DOUBLE ? 1e-10 : 0;
    }

    /** Of a sample of the floating lanes that are finite and not zero. */
    private static double medianMagnitude(Copies.Copy copy) throws Failure {
        List<Double> magnitudes = new ArrayList<>();
        Random random = new Random(0);
        for (int number = 0; number < copy.blocks(); number += Math.max(1, copy.blocks() / SAMPLED_BLOCKS)) {
            Data block = copy.block(number);
            for (int sample = 0; sample < Math.min(block.size(), SAMPLES_PER_BLOCK); sample++) {
                long lane = block.size() <= SAMPLES_PER_BLOCK ? sample : random.nextLong(block.size());
                double magnitude = Math.abs(Lanes.toDouble(block.type(lane), block.bits(lane)));
                if (block.type(lane).isFloating() && magnitude > 0 && Double.isFinite(magnitude)) {
                    magnitudes.add(magnitude);
                }
            }
        }
        Collections.sort(magnitudes);
        return magnitudes.isEmpty() ? 0 : magnitudes.get((magnitudes.size() - 1) / 2);
    }

    /** Why a plan's outputs cannot be held against these, if they cannot. */
    @Nullable
    String obstacle(Plan plan) {
        for (Readback output : Readbacks.of(plan)) {
            Memory memory = plan.memories().get(output.memory());
            Copies.Copy copy = copies.byName().get(output.name());
            String unlike = copy == null
                    ? "new"
                    : copy.unlike(memory.element(), memory.shape().length());
            if (unlike != null) {
                return "`" + output.name() + "` cannot be compared with the first variant's: it is " + unlike
                        + "\ngive the run an `expect`, which may depend on the macros";
            }
        }
        return null;
    }

    /** The plan, with these outputs as its expectations. */
    Plan expectedBy(Plan plan) {
        return Readbacks.change(plan, output -> {
            Memory memory = plan.memories().get(output.memory());
            return new Readback(
                    output.name(),
                    output.memory(),
                    new Contents.File(Copies.attachment(output.name()), memory.place()),
                    output.tolerance().equals(Tolerance.EXACT) ? tolerance(output, memory) : output.tolerance(),
                    output.files());
        });
    }

    /** A normalised channel holds a rounded float, which may fall on either side. */
    private Tolerance tolerance(Readback output, Memory memory) {
        ImageFormat image = memory.image();
        return image != null && image.channel().toString().matches("[US]NORM_INT(8|16)")
                ? new Tolerance(0, 0, 1)
                : Objects.requireNonNull(tolerances.get(output.name()));
    }

    /** The call, with the files that {@link #expectedBy} names. */
    Call attachedTo(Call call) {
        Map<String, Path> files = new LinkedHashMap<>(call.attachments());
        copies.byName().forEach((output, copy) -> files.put(Copies.attachment(output), copy.file()));
        return call.attaching(files);
    }

    /** How the first output that is out of tolerance differs, if one is. */
    static @Nullable String disagreement(Outcome.Results results) {
        for (Outcome.Output output : results.outputs()) {
            Comparison comparison = output.comparison();
            if (comparison != null && !comparison.passed()) {
                Comparison.Mismatch worst = Objects.requireNonNull(comparison.worst());
                return comparison.mismatches() + " of " + comparison.lanes() + " values of `" + output.name()
                        + "` " + (comparison.mismatches() == 1 ? "differs" : "differ") + " from the first variant's\n"
                        + output.name() + Values.path(output.element(), worst.lane()) + " is " + worst.actual()
                        + ", not " + worst.expected() + " (tolerance: " + comparison.tolerance() + ")";
            }
        }
        return null;
    }

    /** The results without their comparisons, which are not the run's own. */
    static Outcome.Results withoutVerdicts(Outcome.Results results) {
        List<Outcome.Output> outputs = results.outputs().stream()
                .map(each -> new Outcome.Output(
                        each.name(), each.element(), each.shape(), each.preview(), each.statistics(), null))
                .toList();
        return new Outcome.Results(outputs, results.overruns(), results.timing(), results.timeline(), results.notes());
    }

    @Override
    public void close() {
        copies.close();
    }
}
