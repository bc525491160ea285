package dev.clide.run.infer;

import dev.clide.language.syntax.ast.Operator;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.data.LaneCodec;
import dev.clide.run.infer.interpreter.AccessFootprint;
import dev.clide.run.infer.interpreter.IntervalAnalysis;
import dev.clide.run.infer.interpreter.ParameterInput;
import dev.clide.run.infer.interpreter.UsageListener;
import dev.clide.run.infer.interval.Interval;
import dev.clide.run.infer.interval.ValueOrigins;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.planning.LaunchSizes;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What one rough pass over a kernel, with every argument left open, shows of how it uses its ids and its arguments. */
final class KernelUsage implements UsageListener {
    /** A prime, so that a work-group's size cannot be mistaken for a constant of the kernel's. */
    private static final long GROUP = 509;

    private static final long GROUPS = 8;
    private static final double OPEN = 1 << 20;

    /**
     * An argument that ids are checked against.
     *
     * @param dimensions those of the ids, as bits
     * @param scale how many times as far as the ids the other side of the comparison reaches
     * @param plain whether that side is made of ids alone
     */
    record Bound(int dimensions, long scale, boolean ofGroups, boolean plain) {
        /** The lower, the more it says. */
        int rank() {
            return 2 * Integer.bitCount(dimensions) + (plain ? 0 : 1);
        }
    }

    private final Map<Long, Bound> bounds = new HashMap<>();
    private final Map<Long, Integer> checkedDimensions = new HashMap<>();
    private final Map<Long, Long> multipliers = new HashMap<>();
    private final Map<Long, Set<Double>> constants = new HashMap<>();
    final AccessFootprint footprint;

    /** The dimensions, as bits, in which any id is asked for, and in which a local id is. */
    int dimensions;

    int localDimensions;
    boolean usesGroups;

    /** The lengths of the local arrays that each dimension's local id indexes. */
    final List<Set<Long>> localLengths = List.of(new TreeSet<>(), new TreeSet<>(), new TreeSet<>());

    /** The constant that each dimension's group id is multiplied by, or 0. */
    final long[] groupSteps = new long[3];

    /** These are sets of {@link ValueOrigins}. */
    long checkedWithIds;

    long boundsLocalIds;
    long addedToIds;
    long dividesIds;
    long endsLoops;
    long shifts;
    long testedForEquality;

    KernelUsage(InferenceProblem problem) {
        LaunchSizes launch =
                new LaunchSizes(Collections.nCopies(3, GROUP * GROUPS), Collections.nCopies(3, GROUP), List.of());
        List<ParameterInput> inputs = IntStream.range(0, problem.parameters.size())
                .mapToObj(index -> problem.input(
                        index, launch, lane -> unconstrainedRange(problem, index, lane), KernelUsage::anyImage))
                .toList();
        footprint = IntervalAnalysis.scanUsage(problem.analysis, problem.kernel, launch, inputs, this);
    }

    private static ParameterInput anyImage(int parameter) {
        return new ParameterInput(List.of(), Collections.nCopies(3, GROUP * GROUPS), false);
    }

    private static Interval unconstrainedRange(InferenceProblem problem, int parameter, ElementLayout.Lane lane) {
        boolean contents = problem.parameters.get(parameter).kind() == KernelSignature.Kind.BUFFER;
        boolean numeric = Objects.requireNonNull(InferenceProblem.elementOf(problem.parameters.get(parameter)))
                .isNumeric();
        Unknown unknown = contents && numeric
                ? problem.unknown(parameter, "", true)
                : problem.unknown(parameter, Unknown.pathOf(lane), false);
        double high = lane.type().bytes() < 4 ? LaneCodec.maxValue(lane.type()).toDouble() : OPEN;
        return Interval.of(
                lane.type().isFloating() ? -OPEN : 0,
                high,
                unknown.bit() | (contents && numeric ? ValueOrigins.DATA : 0));
    }

    @Nullable
    Bound bound(Unknown unknown) {
        return bounds.get(unknown.bit());
    }

    /** How many of its units a work-item takes. */
    long scale(Unknown unknown) {
        Bound bound = bound(unknown);
        return bound == null ? 1 : bound.scale();
    }

    /** Whether the ids of this dimension are checked against it, whichever its {@link #bound} is for. */
    boolean isCheckedIn(Unknown unknown, int dimension) {
        return (checkedDimensions.getOrDefault(unknown.bit(), 0) >> dimension & 1) != 0;
    }

    /** Whether the ids of a dimension are checked against any argument. */
    boolean isBounded(int dimension) {
        return bounds.values().stream().anyMatch(bound -> bound.dimensions() == 1 << dimension);
    }

    /** The ids that it is multiplied by, as {@link ValueOrigins}. */
    long multiplierOrigins(Unknown unknown) {
        return multipliers.getOrDefault(unknown.bit(), 0L);
    }

    /** The constants that it is compared with. */
    Set<Double> constants(Unknown unknown) {
        return constants.getOrDefault(unknown.bit(), Set.of());
    }

    @Override
    public void idQueried(int dimension) {
        dimensions |= 1 << dimension;
    }

    @Override
    public void groupSizeQueried(int local) {
        usesGroups = true;
        localDimensions |= local;
    }

    @Override
    public void compared(Interval left, Interval right, boolean endsLoop) {
        noteConstant(left, right);
        noteConstant(right, left);
        long up = left.increasingOrigins() | right.decreasingOrigins();
        long down = left.decreasingOrigins() | right.increasingOrigins();
        endsLoops |= endsLoop ? up | down : 0;
        if (((up & ValueOrigins.IDS) == 0) == ((down & ValueOrigins.IDS) == 0)
                || ((up | down) & ValueOrigins.DATA) != 0) {
            return;
        }
        long ids = (up | down) & ValueOrigins.IDS;
        long with = (up & ValueOrigins.IDS) != 0 ? up : down;
        long against = ((up & ValueOrigins.IDS) != 0 ? down : up) & ~with;
        checkedWithIds |= with & ~(up & down);
        if ((ids & ValueOrigins.GROUP_IDS) == 0) {
            boundsLocalIds |= against;
            return;
        }
        Interval side = (left.origins() & ValueOrigins.IDS) != 0 ? left : right;
        int across = ValueOrigins.dimensions(ids);
        double scale = (side.high() + 1) / Math.pow(GROUP * GROUPS, Integer.bitCount(across));
        boolean plain = (side.origins() & ~ValueOrigins.IDS) == 0 && scale >= 1 && scale <= 64;
        Bound found = new Bound(
                across, plain ? Math.round(scale) : 1, side.high() < GROUPS, (side.origins() & ~ValueOrigins.IDS) == 0);
        if (found.equals(new Bound(Integer.lowestOneBit(across), 1, false, true))) {
            forEachBit(against, bit -> checkedDimensions.merge(bit, across, (old, more) -> old | more));
        }
        forEachBit(against, bit -> bounds.merge(bit, found, (old, next) -> next.rank() < old.rank() ? next : old));
    }

    @Override
    public void testedForEquality(Interval left, Interval right) {
        testedForEquality |= left.isExact() ? right.origins() : right.isExact() ? left.origins() : 0;
    }

    private void noteConstant(Interval value, Interval other) {
        long input = value.origins() & ~ValueOrigins.DATA;
        if (other.isExact() && other.origins() == 0 && Long.bitCount(input) == 1) {
            constants.computeIfAbsent(input, bit -> new LinkedHashSet<>()).add(other.low());
        }
    }

    @Override
    public void combined(Operator operator, Interval left, Interval right) {
        boolean leftHasIds = (left.origins() & ValueOrigins.IDS) != 0;
        boolean shift = operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT;
        shifts |= shift && (right.origins() & ValueOrigins.IDS) == 0 ? right.origins() : 0;
        if (shift || leftHasIds == ((right.origins() & ValueOrigins.IDS) != 0)) {
            return;
        }
        long ids = (left.origins() | right.origins()) & ValueOrigins.IDS;
        Interval other = leftHasIds ? right : left;
        if (operator == Operator.MULTIPLY) {
            forEachBit(other.origins(), bit -> multipliers.putIfAbsent(bit, ids));
            if (Long.bitCount(ids) == 1
                    && (ids & ValueOrigins.GROUP_IDS) != 0
                    && other.isExact()
                    && other.low() % GROUP != 0) {
                int dimension = Integer.numberOfTrailingZeros(ValueOrigins.dimensions(ids));
                groupSteps[dimension] = groupSteps[dimension] == 0 ? (long) other.low() : groupSteps[dimension];
            }
        } else if (operator == Operator.ADD || operator == Operator.SUBTRACT) {
            addedToIds |= other.origins();
        } else if (leftHasIds && (operator == Operator.DIVIDE || operator == Operator.REMAINDER)) {
            dividesIds |= other.origins();
        }
    }

    @Override
    public void indexedLocal(long length, Interval index) {
        for (int dimension = 0; dimension < 3; dimension++) {
            if ((index.origins() & ValueOrigins.localId(dimension)) != 0) {
                localLengths.get(dimension).add(length);
            }
        }
    }

    private static void forEachBit(long origins, LongConsumer action) {
        for (long rest = origins & ValueOrigins.INPUTS; rest != 0; rest &= rest - 1) {
            action.accept(Long.lowestOneBit(rest));
        }
    }
}
