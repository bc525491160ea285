package dev.clide.run.infer;

import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.planning.LaunchSizes;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds where inference adjusted a size to keep the kernel safe, and gives the size that a host would have used: a group of 64
 * for one of 62, a launch over all of the data for one just short of it, {@code n} elements for {@code n + 1}.
 *
 * @param rejected the launches that were tried first and found unsafe
 */
record AdjustedSizes(SafetyProof proof, List<SafetyProof> rejected, SizeProbes sizes, List<Assumption> assumptions) {
    /** A larger difference is padding that the kernel's author meant. */
    static final int SLIGHT = 8;

    List<AwkwardValues> usualSizes() {
        return Stream.of(roundGroup(), wholeData(), exactBuffers())
                .flatMap(Optional::stream)
                .toList();
    }

    private LaunchCandidate chosen() {
        return proof.guess.candidate();
    }

    private InferenceProblem problem() {
        return proof.guess.problem();
    }

    private Optional<AwkwardValues> roundGroup() {
        LaunchSizes own = chosen().launch();
        return rejected.stream()
                .filter(other -> {
                    LaunchSizes launch = other.guess.candidate().launch();
                    return Long.bitCount(own.groupItems()) > 1
                            && Long.bitCount(launch.groupItems()) == 1
                            && isSlightlyLarger(launch.local(), own.local());
                })
                .findFirst()
                .map(other -> new AwkwardValues(
                        AssumptionWriter.of(other, new SizeProbes(other.guess)),
                        "a local size of "
                                + inPlaceOf(other.guess.candidate().launch().local(), own.local()),
                        true));
    }

    private Optional<AwkwardValues> wholeData() {
        boolean fitsOne = IntStream.range(0, problem().parameters.size())
                .mapToLong(problem()::givenLength)
                .anyMatch(length -> length > 0 && length % chosen().covered() == 0);
        return rejected.stream()
                .filter(other -> !fitsOne && !problem().given.shapes().isEmpty())
                .filter(other -> isSlightlyLarger(other.guess.candidate().extents(), chosen().extents()))
                .filter(other -> !holdsOffsets(
                        Objects.requireNonNull(other.witness()).fault().memory()))
                .findFirst()
                .map(other -> new AwkwardValues(
                        AssumptionWriter.of(other, new SizeProbes(other.guess)),
                        "a launch that covers "
                                + inPlaceOf(other.guess.candidate().extents(), chosen().extents()),
                        true));
    }

    private Optional<AwkwardValues> exactBuffers() {
        List<String> words = new ArrayList<>();
        List<Assumption> exact = new ArrayList<>();
        for (Assumption assumed : assumptions) {
            int index = problem().indexOf(assumed);
            long reached = index >= 0 && problem().parameters.get(index).kind() == KernelSignature.Kind.BUFFER
                    ? problem().reachedLength(index, proof.uses().get(index))
                    : 0;
            long implied = reached > chosen().covered() ? impliedLength(index, reached) : reached;
            if (implied < reached) {
                words.add(inPlaceOf(List.of(implied), List.of(reached)) + " elements in `" + assumed.name() + "`");
            }
            exact.add(
                    implied < reached
                            ? assumed.withValue(assumed.assumed().asTable().with("length", Value.of(implied)))
                            : assumed);
        }
        return words.isEmpty()
                ? Optional.empty()
                : Optional.of(new AwkwardValues(exact, String.join(" and ", words), true));
    }

    /** As many elements for each work-item as it seems to take, if only the last few reach further; else all that is reached. */
    private long impliedLength(int parameter, long reached) {
        long items = chosen().launch().items();
        long each = Math.max(1, reached / items);
        long implied = each * chosen().covered();
        boolean followsIds =
                problem().reachedLength(parameter, proof.firstItem().use(parameter)) <= implied;
        boolean spills = reached <= each * items || sizes.overhangsAlike(parameter, reached, each, SLIGHT);
        return followsIds
                        && spills
                        && !holdsOffsets(problem().parameters.get(parameter).name())
                ? implied
                : reached;
    }

    /** Such a buffer has an element more than there are rows, as those of a sparse matrix do. */
    private boolean holdsOffsets(String name) {
        return problem().unknowns.stream()
                .anyMatch(unknown -> unknown.isContents()
                        && unknown.name().equals(name)
                        && proof.guess.role(unknown) == ArgumentRole.INDEXES);
    }

    private static boolean isSlightlyLarger(List<Long> sides, List<Long> than) {
        return !sides.equals(than)
                && sides.size() == than.size()
                && IntStream.range(0, sides.size())
                        .mapToLong(d -> sides.get(d) - than.get(d))
                        .allMatch(more -> more >= 0 && more <= SLIGHT);
    }

    private static String inPlaceOf(List<Long> usual, List<Long> adjusted) {
        return Stream.of(usual, adjusted).map(LaunchSizes::format).collect(Collectors.joining(" in place of "));
    }
}
