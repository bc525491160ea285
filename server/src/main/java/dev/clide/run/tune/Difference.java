package dev.clide.run.tune;

import dev.clide.run.data.Comparison;
import dev.clide.run.data.Data;
import dev.clide.run.data.Element;
import dev.clide.run.data.Lanes;
import dev.clide.run.data.Tolerance;
import dev.clide.run.expr.Num;
import dev.clide.semantics.type.Scalar;
import dev.clide.status.Failure;
import org.jspecify.annotations.Nullable;

/**
 * How far one device's output is from another's. NaN equals NaN and 0 equals -0, and an integer's ulp is 1.
 *
 * @param obstacle why the two cannot be compared, as where a type has another size
 * @param notFinite the differing lanes in which a side is infinite or NaN, and which so have no distance
 * @param farthest the lane with the most ulps between two finite values; else the first that differs, if any does
 * @param meanUlps over all lanes but those that are {@code notFinite}
 */
public record Difference(
        String output,
        Element element,
        @Nullable String obstacle,
        long lanes,
        long differing,
        long notFinite,
        Comparison.@Nullable Mismatch farthest,
        double meanUlps,
        double largestError) {

    static Difference of(String output, Copies.Copy base, Copies.Copy other) throws Failure {
        String unlike = base.unlike(other.element(), other.length());
        if (unlike != null) {
            return new Difference(output, base.element(), "it is " + unlike, 0, 0, 0, null, 0, 0);
        }
        Tally tally = new Tally();
        for (int block = 0; block < base.blocks(); block++) {
            tally.add(base.block(block), other.block(block));
        }
        return new Difference(
                output,
                base.element(),
                null,
                tally.lanes,
                tally.differing,
                tally.notFinite,
                tally.farthest,
                tally.ulps / (double) Math.max(1, tally.lanes - tally.notFinite),
                tally.largestError);
    }

    private static final class Tally {
        long lanes;
        long differing;
        long notFinite;
        long mostUlps;
        double ulps;
        double largestError;
        Comparison.@Nullable Mismatch farthest;

        void add(Data base, Data other) {
            for (long lane = 0; lane < base.size(); lane++) {
                if (!Comparison.matches(other, base, Tolerance.EXACT, lane)) {
                    add(lanes + lane, base.type(lane), base.bits(lane), other.bits(lane));
                }
            }
            lanes += base.size();
        }

        private void add(long lane, Scalar type, long base, long other) {
            double error = Comparison.error(type, other, base);
            boolean finite = Double.isFinite(error);
            long distance = finite ? Comparison.ulps(type, other, base) : 0;
            differing++;
            notFinite += finite ? 0 : 1;
            ulps += Num.Kind.UNSIGNED.toDouble(distance);
            largestError = finite ? Math.max(largestError, error) : largestError;
            if (farthest == null || Long.compareUnsigned(distance, mostUlps) > 0) {
                mostUlps = distance;
                farthest = new Comparison.Mismatch(
                        lane,
                        Lanes.shown(type, other),
                        Lanes.shown(type, base),
                        finite ? Num.of(error) : null,
                        finite ? new Num(Num.Kind.UNSIGNED, distance) : null);
            }
        }
    }
}
