package dev.clide.capture.replay;

import dev.clide.capture.recording.MemorySnapshot;
import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.data.LaneCodec;
import dev.clide.run.data.OutputComparison;
import dev.clide.run.data.RoundingTolerance;
import dev.clide.run.data.Tolerance;
import dev.clide.status.Failure;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a launch did to some memory, and how closely a replay has to do the same. It goes by a sample of the lanes that
 * changed, since the others may hold anything.
 *
 * @param failsIdleKernel whether the contents from before the launch are outside the tolerance
 * @param simulatedMismatches how many lanes of the simulator's result are outside it; null where that gave none
 */
record HostResult(
        boolean isChanged,
        Tolerance tolerance,
        boolean failsIdleKernel,
        @Nullable Long simulatedMismatches) {
    private static final int SAMPLED_LANES = 1 << 15;

    /** The tolerance stays below this share of what the launch usually changed a value by. */
    private static final double SHARE_OF_CHANGE = 1.0 / 8;

    /** A thousandth of the usual share is about one rounding of a float. */
    private static final double LEAST_OF_SHARE = 2e-3;

    /** An error up to this part of the usual share of the largest value is rounding, wherever it lands. */
    private static final double SHARE_FOR_NOISE = 1e-2;

    /** A third device may lie this many times as far from the host as the simulator does. */
    private static final int MARGIN = 8;

    /** Integers of a smaller range are flags or labels, of which a neighbour is no near miss. */
    private static final int LEAST_RANGE_TO_ROUND = 16;

    /** @param field the lane's place in a struct, and 0 in any other element */
    private record Lane(Scalar type, int field, long before, long after) {
        double value() {
            return LaneCodec.toDouble(type, after);
        }
    }

    static HostResult of(RunMemory memory, @Nullable BufferData simulated) throws Failure {
        try {
            List<Lane> changed = sample(memory, true);
            Tolerance usual =
                    tolerance(memory, changed.isEmpty() && memory.isWritten() ? sample(memory, false) : changed);
            SimulatedDifference difference =
                    simulated == null ? null : SimulatedDifference.of(memory, simulated, usual);
            if (difference == null || !isNoise(difference, memory.element())) {
                return of(changed, usual, difference == null ? null : difference.mismatches());
            }
            double floor = Math.max(usual.abs(), oneDigit(MARGIN * difference.largestError()));
            return of(changed, new Tolerance(floor, usual.rel(), 0, usual.exactIntegers()), 0L);
        } catch (IOException unreadable) {
            throw MemorySnapshot.unreadable(unreadable);
        }
    }

    private static HostResult of(List<Lane> changed, Tolerance tolerance, @Nullable Long simulatedMismatches) {
        boolean failsIdleKernel = changed.stream()
                .anyMatch(lane -> !OutputComparison.matches(lane.type, lane.before, lane.after, tolerance));
        return new HostResult(!changed.isEmpty(), tolerance, failsIdleKernel, simulatedMismatches);
    }

    /** Where most values should be zero, as in the spectrum of a tone, their usual size is itself only rounding. */
    private static boolean isNoise(SimulatedDifference difference, ElementLayout element) {
        return difference.mismatches() > 0
                && difference.largestError() <= SHARE_FOR_NOISE * RoundingTolerance.share(element) * difference.peak();
    }

    /** Evenly spaced. The search for the next change starts from each, so that a few changes in much memory are found. */
    private static List<Lane> sample(RunMemory memory, boolean onlyChanged) throws IOException {
        ElementLayout element = memory.element();
        int lanes = element.lanes().size();
        long stride = memory.shape().length() * lanes / SAMPLED_LANES + 1;
        HostContents earlier = memory.before();
        HostContents later = memory.after();
        List<Lane> sample = new ArrayList<>();
        for (long number = 0; number < later.blocks(); number++) {
            byte[] old = earlier.block(number);
            byte[] now = later.block(number);
            BufferData before = BufferData.wrap(element, old);
            BufferData after = BufferData.wrap(element, now);
            for (long index = 0; index < after.length(); ) {
                int from = (int) index * element.size();
                int same = onlyChanged ? Arrays.mismatch(old, from, old.length, now, from, now.length) : 0;
                if (same < 0) {
                    break;
                }
                index += same / element.size();
                int known = sample.size();
                for (int within = 0; within < lanes; within++) {
                    long lane = index * lanes + within;
                    if (!onlyChanged || before.bits(lane) != after.bits(lane)) {
                        sample.add(new Lane(
                                after.type(lane),
                                element.isNumeric() ? 0 : within,
                                before.bits(lane),
                                after.bits(lane)));
                    }
                }
                index += sample.size() == known ? 1 : stride;
            }
        }
        return sample;
    }

    private static Tolerance tolerance(RunMemory memory, List<Lane> sample) {
        double usualShare = RoundingTolerance.share(memory.element());
        if (usualShare == 0) {
            return isRoundedFromFloats(memory, sample) ? new Tolerance(1, 0, 0) : Tolerance.EXACT;
        }
        List<Lane> floating =
                sample.stream().filter(lane -> lane.type.isFloating()).toList();
        // A sum that nearly cancels keeps the error of its terms. A struct's large fields must not excuse its small
        // ones.
        double magnitude = floating.stream()
                .collect(Collectors.groupingBy(Lane::field, Collectors.mapping(Lane::value, Collectors.toList())))
                .values()
                .stream()
                .mapToDouble(RoundingTolerance::usualMagnitude)
                .filter(usual -> usual > 0)
                .min()
                .orElse(0);
        double change = RoundingTolerance.usualMagnitude(floating.stream()
                .map(lane -> OutputComparison.error(lane.type, lane.before, lane.after)
                        / Math.max(Math.abs(lane.value()), magnitude))
                .toList());
        double share = change == 0
                ? usualShare
                : Math.max(usualShare * LEAST_OF_SHARE, Math.min(usualShare, change * SHARE_OF_CHANGE));
        boolean hasIntegers =
                memory.element().lanes().stream().anyMatch(lane -> !lane.type().isFloating());
        return new Tolerance(oneDigit(share * magnitude), oneDigit(share), 0, hasIntegers);
    }

    /** A float that is rounded to a pixel may fall on either side. */
    private static boolean isRoundedFromFloats(RunMemory memory, List<Lane> sample) {
        ImageFormat image = memory.image();
        if (image != null && image.channel().sample() == ImageFormat.Sample.REAL) {
            return !image.channel().isPacked();
        }
        DoubleSummaryStatistics values =
                sample.stream().mapToDouble(Lane::value).summaryStatistics();
        return memory.element().isNumeric()
                && memory.element().scalar().bytes() <= 2
                && memory.users().stream().anyMatch(user -> user.use().isRounded())
                && values.getMax() - values.getMin() >= LEAST_RANGE_TO_ROUND;
    }

    private static double oneDigit(double bound) {
        return BigDecimal.valueOf(bound)
                .round(new MathContext(1, RoundingMode.HALF_DOWN))
                .doubleValue();
    }
}
