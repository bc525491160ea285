package dev.clide.run.infer;

import dev.clide.run.data.Element;
import dev.clide.run.data.Lanes;
import dev.clide.run.infer.ranges.Footprint;
import dev.clide.run.infer.ranges.Geometry;
import dev.clide.run.infer.ranges.Input;
import dev.clide.run.infer.ranges.Origins;
import dev.clide.run.infer.ranges.Range;
import dev.clide.run.infer.ranges.Simulation;
import dev.clide.run.infer.ranges.Watcher;
import dev.clide.run.planning.Signature;
import dev.clide.syntax.Operator;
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
final class Survey implements Watcher {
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
    private final Map<Long, Long> multipliers = new HashMap<>();
    private final Map<Long, Set<Double>> constants = new HashMap<>();
    final Footprint footprint;

    /** The dimensions, as bits, in which any id is asked for, and in which a local id is. */
    int dimensions;

    int localDimensions;
    boolean usesGroups;

    /** The lengths of the local arrays that each dimension's local id indexes. */
    final List<Set<Long>> localLengths = List.of(new TreeSet<>(), new TreeSet<>(), new TreeSet<>());

    /** The constant that each dimension's group id is multiplied by, or 0. */
    final long[] groupSteps = new long[3];

    /** These are sets of {@link Origins}. */
    long checkedWithIds;

    long boundsLocalIds;
    long addedToIds;
    long dividesIds;
    long endsLoops;
    long shifts;
    long matched;

    Survey(Puzzle puzzle) {
        Geometry launch =
                new Geometry(Collections.nCopies(3, GROUP * GROUPS), Collections.nCopies(3, GROUP), List.of());
        List<Input> inputs = IntStream.range(0, puzzle.parameters.size())
                .mapToObj(index -> puzzle.input(index, launch, lane -> open(puzzle, index, lane), Survey::anyImage))
                .toList();
        footprint = Simulation.survey(puzzle.analysis, puzzle.kernel, launch, inputs, this);
    }

    private static Input anyImage(int parameter) {
        return new Input(List.of(), Collections.nCopies(3, GROUP * GROUPS), false);
    }

    private static Range open(Puzzle puzzle, int parameter, Element.Lane lane) {
        boolean contents = puzzle.parameters.get(parameter).kind() == Signature.Kind.BUFFER;
        boolean numeric = Objects.requireNonNull(Puzzle.cell(puzzle.parameters.get(parameter)))
                .isNumeric();
        Blank blank = contents && numeric
                ? puzzle.blank(parameter, "", true)
                : puzzle.blank(parameter, Blank.pathOf(lane), false);
        double high = lane.type().bytes() < 4 ? Lanes.greatest(lane.type()).toDouble() : OPEN;
        return Range.of(
                lane.type().isFloating() ? -OPEN : 0, high, blank.bit() | (contents && numeric ? Origins.DATA : 0));
    }

    @Nullable
    Bound bound(Blank blank) {
        return bounds.get(blank.bit());
    }

    /** Whether the ids of a dimension are checked against any argument. */
    boolean isBounded(int dimension) {
        return bounds.values().stream().anyMatch(bound -> bound.dimensions() == 1 << dimension);
    }

    /** The ids that it is multiplied by, as {@link Origins}. */
    long multiplied(Blank blank) {
        return multipliers.getOrDefault(blank.bit(), 0L);
    }

    /** The constants that it is compared with. */
    Set<Double> constants(Blank blank) {
        return constants.getOrDefault(blank.bit(), Set.of());
    }

    @Override
    public void identified(int dimension) {
        dimensions |= 1 << dimension;
    }

    @Override
    public void grouped(int local) {
        usesGroups = true;
        localDimensions |= local;
    }

    @Override
    public void compared(Range left, Range right, boolean endsLoop) {
        noteConstant(left, right);
        noteConstant(right, left);
        long up = left.rises() | right.falls();
        long down = left.falls() | right.rises();
        endsLoops |= endsLoop ? up | down : 0;
        if (((up & Origins.IDS) == 0) == ((down & Origins.IDS) == 0) || ((up | down) & Origins.DATA) != 0) {
            return;
        }
        long ids = (up | down) & Origins.IDS;
        long with = (up & Origins.IDS) != 0 ? up : down;
        long against = ((up & Origins.IDS) != 0 ? down : up) & ~with;
        checkedWithIds |= with & ~(up & down);
        if ((ids & Origins.GROUP_IDS) == 0) {
            boundsLocalIds |= against;
            return;
        }
        Range side = (left.origins() & Origins.IDS) != 0 ? left : right;
        int across = Origins.dimensions(ids);
        double scale = (side.high() + 1) / Math.pow(GROUP * GROUPS, Integer.bitCount(across));
        boolean plain = (side.origins() & ~Origins.IDS) == 0 && scale >= 1 && scale <= 64;
        Bound found = new Bound(
                across, plain ? Math.round(scale) : 1, side.high() < GROUPS, (side.origins() & ~Origins.IDS) == 0);
        forEachBit(against, bit -> bounds.merge(bit, found, (old, next) -> next.rank() < old.rank() ? next : old));
    }

    @Override
    public void matched(Range left, Range right) {
        matched |= left.isExact() ? right.origins() : right.isExact() ? left.origins() : 0;
    }

    private void noteConstant(Range value, Range other) {
        long input = value.origins() & ~Origins.DATA;
        if (other.isExact() && other.origins() == 0 && Long.bitCount(input) == 1) {
            constants.computeIfAbsent(input, bit -> new LinkedHashSet<>()).add(other.low());
        }
    }

    @Override
    public void combined(Operator operator, Range left, Range right) {
        boolean leftHasIds = (left.origins() & Origins.IDS) != 0;
        boolean shift = operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT;
        shifts |= shift && (right.origins() & Origins.IDS) == 0 ? right.origins() : 0;
        if (shift || leftHasIds == ((right.origins() & Origins.IDS) != 0)) {
            return;
        }
        long ids = (left.origins() | right.origins()) & Origins.IDS;
        Range other = leftHasIds ? right : left;
        if (operator == Operator.MULTIPLY) {
            forEachBit(other.origins(), bit -> multipliers.putIfAbsent(bit, ids));
            if (Long.bitCount(ids) == 1
                    && (ids & Origins.GROUP_IDS) != 0
                    && other.isExact()
                    && other.low() % GROUP != 0) {
                int dimension = Integer.numberOfTrailingZeros(Origins.dimensions(ids));
                groupSteps[dimension] = groupSteps[dimension] == 0 ? (long) other.low() : groupSteps[dimension];
            }
        } else if (operator == Operator.ADD || operator == Operator.SUBTRACT) {
            addedToIds |= other.origins();
        } else if (leftHasIds && (operator == Operator.DIVIDE || operator == Operator.REMAINDER)) {
            dividesIds |= other.origins();
        }
    }

    @Override
    public void indexedLocal(long length, Range index) {
        for (int dimension = 0; dimension < 3; dimension++) {
            if ((index.origins() & Origins.localId(dimension)) != 0) {
                localLengths.get(dimension).add(length);
            }
        }
    }

    private static void forEachBit(long origins, LongConsumer action) {
        for (long rest = origins & Origins.INPUTS; rest != 0; rest &= rest - 1) {
            action.accept(Long.lowestOneBit(rest));
        }
    }
}
