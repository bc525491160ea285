package dev.clide.run.infer;

import dev.clide.run.infer.interpreter.AccessFootprint;
import dev.clide.run.infer.interpreter.IntervalAnalysis;
import dev.clide.run.infer.interpreter.PossibleFault;
import dev.clide.run.infer.interpreter.WorkItemBox;
import dev.clide.run.infer.interval.ValueOrigins;
import dev.clide.run.planning.LaunchSizes;
import dev.clide.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds out whether a guess is safe. All work-items are followed at once; where the ranges are too coarse to rule a
 * fault out, the work-items are split into smaller boxes, until none may fault or a single one does.
 */
final class SafetyProof {
    private static final long MOST_STEPS = 1_500_000;
    private static final int MOST_TIGHTENINGS = 80;

    /** Evaluated expressions in all work-items together: about a tenth of a second's work, or a few seconds of Oclgrind. */
    private static final double MOST_WORK = 1e9;

    private static final double MOST_OCLGRIND_WORK = 1.5e6;

    /** A fault, and the work-items that may commit it. */
    record Witness(PossibleFault fault, WorkItemBox box) {}

    private record Part(WorkItemBox box, AccessFootprint footprint, List<PossibleFault> faults) {}

    final RunGuess guess;
    private final LaunchSizes launch;
    private final IntervalAnalysis analysis;
    private final long guessed;
    private final long unread;
    private final List<Part> samples = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();
    private final AccessFootprint whole;
    private @Nullable Witness witness;
    private @Nullable List<AccessFootprint.Use> uses;
    private int faults;
    private long steps;

    SafetyProof(RunGuess guess) {
        this.guess = guess;
        InferenceProblem problem = guess.problem();
        launch = guess.candidate().launch();
        analysis = guess.analysis();
        guessed = problem.bits(problem::isFree);
        unread = problem.bits(unknown -> unknown.isContents() && !problem.isFree(unknown));
        whole = analysis.analyzeToFixpoint();
        steps = whole.steps();
        Set<Span> places = new HashSet<>();
        for (WorkItemBox box : sampleItems()) {
            Part sample = analyze(box);
            samples.add(sample);
            sample.faults().forEach(fault -> places.add(fault.span()));
            if (witness == null && !sample.faults().isEmpty()) {
                witness = new Witness(sample.faults().get(0), box);
            }
        }
        faults = places.size();
        if (witness == null) {
            subdivide(new Part(WorkItemBox.whole(launch), whole, faultsFromGuesses(whole)));
        }
    }

    /** Two corners, one near an edge, and some further in: the first of a group, and others of each parity. */
    private List<WorkItemBox> sampleItems() {
        return Stream.<IntToLongFunction>of(
                        d -> 0,
                        d -> launch.global(d) - 1,
                        d -> launch.groups(d) / 2 * launch.local(d),
                        d -> launch.global(d) / 2 + 1,
                        d -> 4 + d)
                .map(id -> WorkItemBox.item(launch, id))
                .distinct()
                .toList();
    }

    private Part analyze(WorkItemBox box) {
        AccessFootprint footprint = analysis.analyze(box);
        steps += footprint.steps();
        return new Part(box, footprint, faultsFromGuesses(footprint));
    }

    /** A fault that no guess has a part in is the user's own affair, as it is when nothing is left out. */
    private List<PossibleFault> faultsFromGuesses(AccessFootprint footprint) {
        LaunchSizes given = guess.problem().given.sizes();
        long launched = given.global().isEmpty() || (given.local().isEmpty() && guess.usage().usesGroups)
                ? ValueOrigins.IDS
                : 0;
        return footprint.faults().stream()
                .filter(fault -> {
                    long origins = fault.index().origins();
                    boolean sizesBuffer = fault.kind() == PossibleFault.Kind.OUTSIDE
                            ? fault.length() < 0
                            : fault.kind() == PossibleFault.Kind.NOT_FOLLOWED
                                    || fault.kind() == PossibleFault.Kind.WILD_POINTER;
                    return sizesBuffer
                            || (origins & guessed) != 0
                            || ((origins & unread) == 0
                                    && ((origins | footprint.conditionOrigins()) & (guessed | launched)) != 0);
                })
                .toList();
    }

    private void subdivide(Part all) {
        Deque<Part> open = new ArrayDeque<>(List.of(all));
        while (!open.isEmpty()) {
            Part part = open.pop();
            if (part.faults().isEmpty()) {
                parts.add(part);
            } else if (part.box().isOneItem() || steps > MOST_STEPS) {
                witness = new Witness(part.faults().get(0), part.box());
                faults = 1;
                return;
            } else {
                bisect(part).forEach(open::push);
            }
        }
    }

    /** Splits where that clears one half, if it does anywhere; else across the widest axis that the fault depends on. */
    private List<Part> bisect(Part part) {
        long causes = part.faults().get(0).index().origins();
        List<Integer> axes = IntStream.range(0, WorkItemBox.AXES)
                .filter(axis -> part.box().width(axis) > 1)
                .boxed()
                .sorted(Comparator.comparing((Integer axis) -> (causes >> axis & 1) == 0)
                        .thenComparing(axis -> -part.box().width(axis)))
                .toList();
        List<Part> first = List.of();
        for (int axis : axes) {
            List<Part> halves =
                    part.box().halves(axis).stream().map(this::analyze).toList();
            if (halves.stream()
                    .anyMatch(half -> half.faults().size() < part.faults().size())) {
                return halves;
            }
            first = first.isEmpty() ? halves : first;
        }
        return first;
    }

    /** Null if the guess is safe. */
    @Nullable
    Witness witness() {
        return witness;
    }

    /** Whether it was neither shown to be safe nor to be unsafe. */
    boolean isUndecided() {
        return witness != null && !witness.box().isOneItem();
    }

    boolean isSafeAndWrites() {
        return witness == null && activity() == 2;
    }

    /** 2 if a sample work-item writes an output, or there is none to write; 1 if some other may; else 0. */
    int activity() {
        boolean sure = !guess.usage().footprint.writes()
                || samples.stream().anyMatch(sample -> sample.footprint().writes());
        boolean may = witness == null
                ? parts.stream().anyMatch(part -> part.footprint().writes())
                : whole.writes();
        return sure ? 2 : may ? 1 : 0;
    }

    /** Greater is better. A kernel that does nothing is safe, but no step towards a useful run. */
    int score() {
        return activity() == 0 ? -1_000_000 - faults : activity() - 4 * faults;
    }

    /** How many buffers and images the kernel could use, and with this guess does not. */
    long unusedMemoryCount() {
        return IntStream.range(0, guess.problem().parameters.size())
                .filter(index -> guess.usage().footprint.use(index).isUsed()
                        && !whole.use(index).isUsed())
                .count();
    }

    /** Whether some buffer that the run gives may be used to its end. */
    boolean exhaustsGivenBuffer() {
        return IntStream.range(0, guess.problem().parameters.size())
                .anyMatch(index -> guess.problem().givenLength(index) > 0
                        && guess.problem().reachedLength(index, whole.use(index))
                                >= guess.problem().givenLength(index));
    }

    /**
     * Whether the run gives every argument and buffers of one length, which this launch covers and writes to the end, and its
     * only fault is to read a few elements further. The user meant that launch, so a shorter one would hide their fault.
     */
    boolean isEvidentLaunch() {
        InferenceProblem problem = guess.problem();
        long length = launch.items();
        List<String> written = IntStream.range(0, problem.parameters.size())
                .filter(index -> whole.use(index).written && problem.reachedLength(index, whole.use(index)) == length)
                .mapToObj(index -> problem.parameters.get(index).name())
                .toList();
        return problem.given.missing().isEmpty()
                && problem.given.sizes().global().isEmpty()
                && problem.given.shapes().values().stream().allMatch(shape -> shape.length() == length)
                && !written.isEmpty()
                && !isUndecided()
                && whole.faults().stream()
                        .allMatch(fault -> fault.kind() == PossibleFault.Kind.OUTSIDE
                                && IntStream.range(0, problem.parameters.size())
                                        .anyMatch(index -> problem.parameters
                                                        .get(index)
                                                        .name()
                                                        .equals(fault.memory())
                                                && !whole.use(index).written)
                                && fault.index().low() >= 0
                                && fault.index().high() < (double) (length + AdjustedSizes.SLIGHT));
    }

    boolean isCostly() {
        long most = samples.stream()
                .mapToLong(sample -> sample.footprint().steps())
                .max()
                .orElse(0);
        double mean = samples.stream()
                .mapToLong(sample -> sample.footprint().steps())
                .average()
                .orElse(0);
        return most > IntervalAnalysis.STEP_BUDGET
                || mean * (double) launch.items() > (guess.problem().isForOclgrind() ? MOST_OCLGRIND_WORK : MOST_WORK);
    }

    long conditionOrigins() {
        return whole.conditionOrigins();
    }

    long steps() {
        return steps;
    }

    /** How each parameter is used. For a safe guess, boxes that claim to reach further than any one item are split first. */
    List<AccessFootprint.Use> uses() {
        if (uses == null) {
            uses = tightenedUses();
        }
        return uses;
    }

    AccessFootprint firstItem() {
        return samples.get(0).footprint();
    }

    private List<AccessFootprint.Use> tightenedUses() {
        int count = guess.problem().parameters.size();
        long budget = steps + MOST_STEPS / 4;
        for (int round = 0; witness == null && round < MOST_TIGHTENINGS && steps < budget; round++) {
            List<AccessFootprint.Use> reached = merged(
                    Stream.concat(
                            samples.stream(),
                            parts.stream().filter(part -> part.box().isOneItem())),
                    count);
            Part loosest = parts.stream()
                    .reduce((a, b) -> overestimate(a, reached) > overestimate(b, reached) ? a : b)
                    .orElseThrow();
            if (overestimate(loosest, reached) <= 0) {
                break;
            }
            int axis = IntStream.range(0, WorkItemBox.AXES)
                    .boxed()
                    .max(Comparator.comparing(loosest.box()::width))
                    .orElseThrow();
            parts.remove(loosest);
            loosest.box().halves(axis).forEach(half -> parts.add(analyze(half)));
        }
        return merged(
                witness == null ? parts.stream() : Stream.of(new Part(WorkItemBox.whole(launch), whole, List.of())),
                count);
    }

    private static long overestimate(Part part, List<AccessFootprint.Use> reached) {
        return IntStream.range(0, reached.size())
                .mapToLong(index -> IntStream.range(0, 3)
                        .mapToLong(axis ->
                                Math.max(0, part.footprint().use(index).reach[axis] - reached.get(index).reach[axis]))
                        .sum())
                .sum();
    }

    private static List<AccessFootprint.Use> merged(Stream<Part> parts, int count) {
        List<AccessFootprint.Use> uses =
                Stream.generate(AccessFootprint.Use::new).limit(count).toList();
        parts.forEach(part -> IntStream.range(0, count)
                .forEach(index -> uses.get(index).add(part.footprint().use(index))));
        return uses;
    }
}
