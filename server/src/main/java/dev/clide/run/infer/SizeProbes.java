package dev.clide.run.infer;

import dev.clide.run.infer.interpreter.AccessFootprint;
import dev.clide.run.infer.interpreter.PossibleFault;
import dev.clide.run.infer.interpreter.WorkItemBox;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.planning.LaunchSizes;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds how a run's sizes follow from its integer arguments. In a guess many of those are equal, so the kernel is followed
 * again with other values, each its own, and an expression is fitted to how far it then reaches.
 */
final class SizeProbes {
    /** The run itself, and its probes. */
    static final int POINTS = 7;

    private static final long SMALLEST = 32;
    private static final Set<ArgumentRole> SMALL =
            EnumSet.of(ArgumentRole.COUNT, ArgumentRole.RADIUS, ArgumentRole.OFFSET);

    private final RunGuess guess;
    private final InferenceProblem problem;
    private final LaunchSizes launch;
    private final List<Optional<Unknown>> sides;
    private final Map<Unknown, SizeFormula> arguments = new LinkedHashMap<>();
    private final List<SizeFormula> extents = new ArrayList<>();
    private final List<SizeFormula> global = new ArrayList<>();
    private final List<AccessFootprint> footprints = new ArrayList<>();
    private boolean isNotFollowed;

    SizeProbes(RunGuess guess) {
        this.guess = guess;
        problem = guess.problem();
        launch = guess.candidate().launch();
        sides = IntStream.range(0, launch.global().size())
                .mapToObj(this::findSide)
                .toList();
        chooseValues();
        for (int d = 0; d < sides.size(); d++) {
            SizeFormula extent = sides.get(d)
                    .map(side -> Objects.requireNonNull(arguments.get(side))
                            .dividedBy(guess.usage().scale(side)))
                    .orElse(SizeFormula.constant(guess.candidate().extent(d)));
            SizeFormula rounded = extent.dividedBy(launch.local(d)).times(SizeFormula.constant(launch.local(d)));
            extents.add(extent);
            global.add(
                    extent.at(0) == (double) launch.global(d)
                            ? extent
                            : rounded.at(0) == (double) launch.global(d)
                                    ? rounded
                                    : SizeFormula.constant(launch.global(d)));
        }
    }

    private boolean varies(Unknown unknown) {
        return !unknown.isContents()
                && unknown.path().isEmpty()
                && unknown.type().bytes() > 1
                && guess.enumerators(unknown).isEmpty()
                && !problem.given.vars().contains(unknown.name())
                && (guess.role(unknown).isLength() || SMALL.contains(guess.role(unknown)));
    }

    private double value(Unknown unknown) {
        return unknown.given() == null ? guess.value(unknown) : unknown.given().toDouble();
    }

    /** The argument that sets the launch's extent in a dimension. */
    Optional<Unknown> sideArgument(int dimension) {
        return sides.get(dimension);
    }

    boolean isPitch(Unknown unknown) {
        return guess.role(unknown) == ArgumentRole.ROW && !sides.contains(Optional.of(unknown));
    }

    /** The sizes, extents and pitches that expressions may name. */
    List<Unknown> lengthArguments() {
        return problem.unknowns.stream()
                .filter(unknown -> varies(unknown) && guess.role(unknown).isLength())
                .toList();
    }

    /** Of several with the extent's value, the one that guards the kernel: the others may only clamp what it reads. */
    private Optional<Unknown> findSide(int dimension) {
        List<Unknown> equal = LaunchCandidates.sideArguments(problem, guess.usage(), dimension).stream()
                .filter(side -> varies(side)
                        && Math.ceil(value(side) / (double) guess.usage().scale(side))
                                == (double) guess.candidate().extent(dimension))
                .toList();
        return equal.stream()
                .filter(side -> equal.size() > 1 && guards(side, dimension))
                .findFirst()
                .or(() -> equal.stream().findFirst());
    }

    /** Whether a work-item well past this size writes nothing. */
    boolean guards(Unknown side, int dimension) {
        WorkItemBox past = WorkItemBox.item(launch, d -> guess.candidate().extent(d) * (d == dimension ? 3 : 2) / 4);
        return !guess.with(side, Math.floor(value(side) / 2))
                .analysis()
                .analyze(past)
                .writes();
    }

    /** What a pitch must hold whatever the arguments are: the sides of a plane that none of them sets. */
    long leastPitch() {
        return IntStream.range(0, sides.size())
                .filter(d -> sides.size() > 1 && sides.get(d).isEmpty())
                .mapToLong(guess.candidate()::extent)
                .max()
                .orElse(0);
    }

    /** A row is longer than any size, as a pitch must be. A multiple of the group's side stays one, as tiles may need. */
    private void chooseValues() {
        Random random = new Random(1);
        long[] largest = new long[POINTS];
        Arrays.fill(largest, leastPitch());
        long tile = launch.local().stream().reduce(1L, Math::max);
        for (Unknown unknown : problem.unknowns.stream()
                .filter(this::varies)
                .sorted(Comparator.comparing(this::isPitch))
                .toList()) {
            int d = sides.indexOf(Optional.of(unknown));
            long step = d < 0 ? tile : launch.local(d) * guess.usage().scale(unknown);
            long unit = value(unknown) % (double) step == 0 ? step : 1;
            double[] values = new double[POINTS];
            values[0] = value(unknown);
            for (int point = 1; point < POINTS; point++) {
                long least = isPitch(unknown) ? Math.max(SMALLEST, largest[point]) : SMALLEST;
                long chosen = SMALL.contains(guess.role(unknown))
                        ? 1 + random.nextInt(12)
                        : unit * (least / unit + 1 + random.nextLong(Math.max(64, 6 * step) / unit));
                values[point] = (double) chosen;
                largest[point] = Math.max(largest[point], isPitch(unknown) ? 0 : chosen);
            }
            arguments.put(unknown, new SizeFormula(unknown.name(), values));
        }
    }

    Value global() {
        return valueOf(global);
    }

    /** A side follows the launch, unless the kernel may then reach past it. */
    Value imageSize(int parameter, List<Long> size) {
        return valueOf(IntStream.range(0, size.size())
                .mapToObj(axis -> {
                    SizeFormula needed = reached(size.get(axis), footprint -> footprint.use(parameter).reach[axis]);
                    return axis < extents.size() && extents.get(axis).covers(needed)
                            ? extents.get(axis)
                            : SizeFormulaFit.length(needed, factors(), groups());
                })
                .toList());
    }

    /** For a buffer that has the shape of the launch in the run. */
    Value size(int parameter) {
        return valueOf(SizeFormulaFit.sides(
                needed(parameter, guess.candidate().covered()), extents, List.copyOf(arguments.values())));
    }

    Value length(int parameter, long length) {
        return SizeFormulaFit.length(needed(parameter, length), factors(), groups())
                .asValue();
    }

    /** The most that any probe needs, for a length that follows no expression. */
    long ampleLength(int parameter, long length) {
        SizeFormula needed = needed(parameter, length);
        return (long) IntStream.range(0, POINTS).mapToDouble(needed::at).max().orElseThrow();
    }

    /** Whether a buffer needs so many elements for each work-item, and then in every probe the same few more, or a row more. */
    boolean overhangsAlike(int parameter, long length, long each, long few) {
        SizeFormula needed = needed(parameter, length);
        SizeFormula row =
                extents.subList(0, extents.size() - 1).stream().reduce(SizeFormula.constant(1), SizeFormula::times);
        SizeFormula excess = needed.plus(-each, row.times(extents.get(extents.size() - 1)));
        return Stream.of(excess, excess.plus(-each, row))
                .anyMatch(rest -> rest.isConstant() && rest.at(0) >= 0 && rest.at(0) <= (double) few);
    }

    /**
     * Whether a buffer that has the launch's shape fits no shape once the sides differ, though the kernel has no other length
     * that could explain it. A wrong pitch does that.
     */
    boolean outgrowsLaunch(int parameter) {
        if (problem.parameters.get(parameter).kind() != KernelSignature.Kind.BUFFER
                || !lengthArguments().stream().allMatch(length -> sides.contains(Optional.of(length)))) {
            return false;
        }
        SizeFormula needed = needed(parameter, guess.candidate().covered());
        boolean isFixed = IntStream.range(2, POINTS).allMatch(point -> needed.at(point) == needed.at(1));
        return !isFixed
                && SizeFormulaFit.sides(needed, extents, List.copyOf(arguments.values())).stream()
                        .anyMatch(SizeFormula::isConstant);
    }

    private List<SizeFormula> factors() {
        return Stream.of(arguments.values(), extents, global)
                .flatMap(Collection::stream)
                .filter(factor -> !factor.isConstant())
                .distinct()
                .toList();
    }

    private List<SizeFormula> groups() {
        return IntStream.range(0, extents.size())
                .filter(d -> launch.local(d) > 1 && !extents.get(d).isConstant())
                .mapToObj(d -> extents.get(d).dividedBy(launch.local(d)))
                .toList();
    }

    private static Value valueOf(List<SizeFormula> sides) {
        return Value.of(sides.stream().map(SizeFormula::asValue).toList());
    }

    private SizeFormula needed(int parameter, long length) {
        return reached(length, footprint -> problem.reachedLength(parameter, footprint.use(parameter)));
    }

    /** What the run has, and what each probe needs. A probe that could not be followed to its end says nothing. */
    private SizeFormula reached(long inRun, ToLongFunction<AccessFootprint> reach) {
        while (!arguments.isEmpty() && !isNotFollowed && footprints.size() < POINTS - 1) {
            AccessFootprint footprint = probe(footprints.size() + 1);
            footprints.add(footprint);
            isNotFollowed =
                    footprint.faults().stream().anyMatch(fault -> fault.kind() == PossibleFault.Kind.NOT_FOLLOWED);
        }
        return arguments.isEmpty() || isNotFollowed
                ? SizeFormula.constant(inRun)
                : SizeFormula.of("", point ->
                        (double) (point == 0 ? inRun : Math.max(1, reach.applyAsLong(footprints.get(point - 1)))));
    }

    private AccessFootprint probe(int point) {
        Map<Unknown, Double> values = new HashMap<>();
        guess.relevantUnknowns().forEach(unknown -> values.put(unknown, guess.value(unknown)));
        arguments.forEach((unknown, formula) -> values.put(unknown, formula.at(point)));
        Function<List<SizeFormula>, List<Long>> sizes =
                sides -> sides.stream().map(side -> (long) side.at(point)).toList();
        LaunchSizes resized = new LaunchSizes(sizes.apply(global), launch.local(), launch.offset());
        return new RunGuess(problem, guess.usage(), new LaunchCandidate(sizes.apply(extents), resized, "", ""), values)
                .analysis()
                .analyzeToFixpoint();
    }
}
