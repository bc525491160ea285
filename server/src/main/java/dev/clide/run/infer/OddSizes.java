package dev.clide.run.infer;

import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.LaunchSizes;
import dev.clide.toml.Table;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Replaces the equal, round sizes of a guess with small ones that are odd and unequal, and rounds the launch up as a host
 * would. Buffers follow through their expressions, so they are exactly as long as the sizes imply.
 */
record OddSizes(RunGuess guess, SizeProbes sizes, List<Assumption> assumptions) {
    private static final long SMALLEST = 16;

    /** What a host rounds up to, where the run has no local size. */
    private static final long USUAL_GROUP = 8;

    /** Sizes rise from one argument to the next, and then fall, since a wrong pitch shows in only one of the two. */
    List<AwkwardValues> all() {
        if (!guess.problem().given.sizes().global().isEmpty()
                || !launch().offset().isEmpty()) {
            return List.of();
        }
        List<Unknown> lengths = sizes.lengthArguments();
        boolean areFree = guess.problem().given.shapes().isEmpty()
                && lengths.stream()
                        .allMatch(length -> guess.problem().isFree(length)
                                && !guess.adjusted().containsKey(length));
        List<Unknown> rising = areFree ? lengths : List.of();
        List<Unknown> falling = new ArrayList<>(rising);
        Collections.reverse(falling);
        List<Long> units = IntStream.range(0, launch().global().size())
                .mapToObj(d -> launch().local().isEmpty() && isGuarded(d) ? USUAL_GROUP : launch().local(d))
                .toList();
        return Stream.of(rising, falling)
                .map(this::oddValues)
                .distinct()
                .flatMap(values -> trial(values, units))
                .toList();
    }

    private LaunchSizes launch() {
        return guess.candidate().launch();
    }

    /** If so, the kernel expects a launch that is rounded up. */
    private boolean isGuarded(int dimension) {
        return sizes.sideArgument(dimension)
                .filter(side -> sizes.guards(side, dimension))
                .isPresent();
    }

    /** None exceeds the run's own, for which a length that follows no expression was chosen. A pitch holds any row. */
    private Map<Unknown, Long> oddValues(List<Unknown> order) {
        Map<Unknown, Long> values = new LinkedHashMap<>();
        long largest = sizes.leastPitch();
        for (boolean pitches : List.of(false, true)) {
            for (Unknown length : order.stream()
                    .filter(each -> sizes.isPitch(each) == pitches)
                    .toList()) {
                long group = IntStream.range(0, launch().global().size())
                        .filter(d ->
                                sizes.sideArgument(d).filter(length::equals).isPresent())
                        .mapToLong(launch()::local)
                        .reduce(SMALLEST, Math::max);
                long odd = (pitches ? Math.max(SMALLEST, largest) + 2 : group + 3 + 6L * values.size()) | 1;
                long value = Math.min(odd * guess.usage().scale(length), (long) guess.value(length));
                largest = Math.max(largest, value);
                values.put(length, value);
            }
        }
        return values;
    }

    private Stream<AwkwardValues> trial(Map<Unknown, Long> values, List<Long> units) {
        List<Long> extents = IntStream.range(0, units.size())
                .mapToObj(d -> sizes.sideArgument(d)
                        .filter(values::containsKey)
                        .map(side ->
                                values.getOrDefault(side, 0L) / guess.usage().scale(side))
                        .orElse(guess.candidate().extent(d)))
                .toList();
        List<Long> global = IntStream.range(0, units.size())
                .mapToObj(d -> (extents.get(d) + units.get(d) - 1) / units.get(d) * units.get(d))
                .toList();
        if (values.isEmpty() && global.equals(launch().global())) {
            return Stream.empty();
        }
        String named = sizes.lengthArguments().stream()
                .filter(values::containsKey)
                .map(length -> "`" + length.name() + "` = " + values.get(length))
                .collect(Collectors.joining(", "));
        String words = (named.isEmpty() ? "" : named + " and ")
                + (global.equals(extents) ? "a global size of " : "the global size rounded up to ")
                + LaunchSizes.format(global);
        List<Assumption> changed = assumptions.stream()
                .map(assumed -> assumed.withValue(replacement(assumed, values, extents, global)))
                .toList();
        return Stream.of(new AwkwardValues(changed, words, false));
    }

    private Value replacement(Assumption assumed, Map<Unknown, Long> values, List<Long> extents, List<Long> global) {
        int index = guess.problem().indexOf(assumed);
        if (index < 0) {
            return assumed.key().equals("global") ? Value.numbers(Value.NOWHERE, global) : assumed.assumed();
        }
        if (assumed.assumed() instanceof Table table && table.get("size") != null && sizes.outgrowsLaunch(index)) {
            return table.with("size", Value.numbers(Value.NOWHERE, extents));
        }
        if (assumed.assumed() instanceof Table table
                && table.get("length") instanceof Value.Int fixed
                && !values.isEmpty()) {
            return table.with("length", Value.of(sizes.ampleLength(index, fixed.value())));
        }
        return values.entrySet().stream()
                .filter(value -> value.getKey().parameter() == index)
                .<Value>map(value -> Value.of(value.getValue()))
                .findFirst()
                .orElse(assumed.assumed());
    }
}
