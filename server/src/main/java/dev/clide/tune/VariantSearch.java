package dev.clide.tune;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Puts a space's variants in the order in which to try them: the first, a few at random, and then always the one that
 * promises most by what has been measured. Every third is a neighbour of the fastest, so that a search that is cut short
 * ends near a local optimum. It offers each variant once, so a search that is not cut short is exhaustive.
 */
final class VariantSearch {
    private static final int RANDOM_START = 16;
    private static final int MAX_CANDIDATES = 1500;
    private static final int MAX_SAMPLES = 600;
    private static final int LEADERS = 8;
    private static final double EXPLORATION = 1;

    private record Observation(int variant, RegressionForest.Sample sample) {}

    private final SearchSpace space;
    private final Random random;
    private final BitSet offered = new BitSet();
    private final List<Observation> fastestFirst = new ArrayList<>();
    private int offers;

    VariantSearch(SearchSpace space, long seed) {
        this.space = space;
        this.random = new Random(seed);
    }

    boolean hasNext() {
        return offers < space.size();
    }

    int next() {
        boolean informed = offers >= RANDOM_START
                && fastestFirst.size() > 1
                && fastestFirst.get(0).sample().speed() > 0;
        int variant = offers == 0 ? 0 : informed ? bestPredicted() : randomUntried();
        offered.set(variant);
        offers++;
        return variant;
    }

    /** {@code speed} is the inverse of its time, or 0 for a variant that cannot win. */
    void observe(int variant, double speed) {
        fastestFirst.removeIf(seen -> seen.variant() == variant);
        fastestFirst.add(new Observation(variant, new RegressionForest.Sample(space.features(variant), speed)));
        fastestFirst.sort(Comparator.comparingDouble(seen -> -seen.sample().speed()));
        if (fastestFirst.size() > MAX_SAMPLES) {
            fastestFirst.remove(MAX_SAMPLES / 4 + random.nextInt(MAX_SAMPLES - MAX_SAMPLES / 4));
        }
    }

    private int randomUntried() {
        int found = offered.nextClearBit(random.nextInt(space.size()));
        return found < space.size() ? found : offered.nextClearBit(0);
    }

    private int bestPredicted() {
        RegressionForest forest = new RegressionForest(
                fastestFirst.stream().map(Observation::sample).toList(), random);
        int best = -1;
        double bestBound = -1;
        for (int candidate : candidates()) {
            double bound = forest.upperConfidenceBound(space.features(candidate), EXPLORATION);
            if (bound > bestBound) {
                best = candidate;
                bestBound = bound;
            }
        }
        return best;
    }

    private int[] candidates() {
        int[] near = offers % 3 == 0 ? untriedNeighbours(1).toArray() : new int[0];
        if (near.length > 0) {
            return near;
        }
        return space.size() - offers <= MAX_CANDIDATES
                ? IntStream.range(0, space.size())
                        .filter(variant -> !offered.get(variant))
                        .toArray()
                : IntStream.concat(
                                untriedNeighbours(LEADERS),
                                IntStream.generate(this::randomUntried).limit(MAX_CANDIDATES))
                        .toArray();
    }

    private IntStream untriedNeighbours(int leaders) {
        return fastestFirst.stream()
                .limit(leaders)
                .flatMapToInt(seen -> space.neighbours(seen.variant()))
                .filter(variant -> !offered.get(variant))
                .limit(MAX_CANDIDATES);
    }
}
