package dev.clide.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Predicts a variant's speed from those measured, with extremely randomised regression trees. They need no scale for the
 * features and learn which of them matter, and their disagreement says how little is known about a variant.
 */
final class RegressionForest {
    private static final int TREES = 32;

    @SuppressWarnings("ArrayRecordComponent") // Samples are never compared.
    record Sample(double[] features, double speed) {}

    private sealed interface Node {}

    private record Leaf(double speed) implements Node {}

    private record Split(int feature, double threshold, Node below, Node above) implements Node {}

    private final List<Node> trees = new ArrayList<>();

    RegressionForest(List<Sample> samples, Random random) {
        for (int tree = 0; tree < TREES; tree++) {
            trees.add(buildTree(samples, random));
        }
    }

    /** The mean prediction, and {@code exploration} standard deviations more. */
    double upperConfidenceBound(double[] features, double exploration) {
        double sum = 0;
        double squares = 0;
        for (Node tree : trees) {
            Node node = tree;
            while (node instanceof Split fork) {
                node = features[fork.feature()] <= fork.threshold() ? fork.below() : fork.above();
            }
            double speed = ((Leaf) node).speed();
            sum += speed;
            squares += speed * speed;
        }
        double mean = sum / TREES;
        return mean + exploration * Math.sqrt(Math.max(0, squares / TREES - mean * mean));
    }

    /** Draws a threshold for each feature, and splits at the one that explains most. */
    private static Node buildTree(List<Sample> samples, Random random) {
        int chosen = -1;
        double chosenThreshold = 0;
        double chosenGain = -1;
        for (int feature = 0; feature < samples.get(0).features().length; feature++) {
            double least = Double.POSITIVE_INFINITY;
            double greatest = Double.NEGATIVE_INFINITY;
            for (Sample sample : samples) {
                least = Math.min(least, sample.features()[feature]);
                greatest = Math.max(greatest, sample.features()[feature]);
            }
            double threshold = least + random.nextDouble() * (greatest - least);
            // The random weight keeps the trees from all making the same first splits.
            double gain = threshold < greatest ? gain(samples, feature, threshold) * random.nextDouble() : -1;
            if (gain > chosenGain) {
                chosen = feature;
                chosenThreshold = threshold;
                chosenGain = gain;
            }
        }
        if (chosenGain <= 0) {
            return new Leaf(samples.get(random.nextInt(samples.size())).speed());
        }
        List<Sample> below = new ArrayList<>();
        List<Sample> above = new ArrayList<>();
        for (Sample sample : samples) {
            (sample.features()[chosen] <= chosenThreshold ? below : above).add(sample);
        }
        return new Split(chosen, chosenThreshold, buildTree(below, random), buildTree(above, random));
    }

    /** By how much a split lessens the sum of squared errors. */
    private static double gain(List<Sample> samples, int feature, double threshold) {
        double[] counts = new double[2];
        double[] sums = new double[2];
        for (Sample sample : samples) {
            int side = sample.features()[feature] <= threshold ? 0 : 1;
            counts[side]++;
            sums[side] += sample.speed();
        }
        double gap = sums[0] / counts[0] - sums[1] / counts[1];
        return gap * gap * counts[0] * counts[1] / samples.size();
    }
}
