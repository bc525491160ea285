package dev.clide.run.compare;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.data.OutputComparison;
import dev.clide.run.data.Tolerance;
import dev.clide.run.expr.Num;
import dev.clide.status.Failure;
import org.jspecify.annotations.Nullable;

/**
 * How far one device's output is from another's. NaN equals NaN and 0 equals -0, and an integer's ulp is 1.
 *
 * @param incomparableReason why the two cannot be compared, as where a type has another size
 * @param notFinite the differing lanes in which a side is infinite or NaN, and which so have no distance
 * @param farthest the lane with the most ulps between two finite values; else the first that differs, if any does
 * @param meanUlps over all lanes but those that are {@code notFinite}
 */
public record OutputDifference(
        String output,
        ElementLayout element,
        @Nullable String incomparableReason,
        long lanes,
        long differing,
        long notFinite,
        OutputComparison.@Nullable Mismatch farthest,
        double meanUlps,
        double largestError) {

    static OutputDifference of(String output, OutputCopies.Copy base, OutputCopies.Copy other) throws Failure {
        String unlike = base.describeMismatch(other.element(), other.length());
        if (unlike != null) {
            return new OutputDifference(output, base.element(), "it is " + unlike, 0, 0, 0, null, 0, 0);
        }
        Accumulator sum = new Accumulator();
        for (int block = 0; block < base.blocks(); block++) {
            sum.add(base.block(block), other.block(block));
        }
        return new OutputDifference(
                output,
                base.element(),
                null,
                sum.lanes,
                sum.differing,
                sum.notFinite,
                sum.farthest,
                sum.ulps / (double) Math.max(1, sum.lanes - sum.notFinite),
                sum.largestError);
    }

    private static final class Accumulator {
        long lanes;
        long differing;
        long notFinite;
        long mostUlps;
        double ulps;
        double largestError;
        OutputComparison.@Nullable Mismatch farthest;

        void add(BufferData base, BufferData other) {
            for (long lane = 0; lane < base.size(); lane++) {
                if (!OutputComparison.matches(other, base, Tolerance.EXACT, lane)) {
                    add(lanes + lane, base.type(lane), base.bits(lane), other.bits(lane));
                }
            }
            lanes += base.size();
        }

        private void add(long lane, Scalar type, long base, long other) {
            double error = OutputComparison.error(type, other, base);
            boolean finite = Double.isFinite(error);
            long distance = finite ? OutputComparison.ulps(type, other, base) : 0;
            differing++;
            notFinite += finite ? 0 : 1;
            ulps += Num.Kind.UNSIGNED.toDouble(distance);
            largestError = finite ? Math.max(largestError, error) : largestError;
            if (farthest == null || Long.compareUnsigned(distance, mostUlps) > 0) {
                mostUlps = distance;
                farthest = OutputComparison.Mismatch.of(lane, type, other, base);
            }
        }
    }
}
