package dev.clide.run.view;

import dev.clide.run.data.Comparison;
import dev.clide.run.data.Data;
import dev.clide.run.data.Lanes;
import dev.clide.run.data.Shape;
import dev.clide.run.data.Tolerance;
import dev.clide.status.Failure;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An output as a run left it, with what was expected of it. */
public final class KeptOutput {
    /** A view has columns for this many lanes of an element; a struct with a large array has more. */
    public static final int MAX_LANES = 256;

    private final Data data;
    private final Shape shape;
    private final @Nullable Data expected;
    private final Tolerance tolerance;
    private final Map<Integer, Extent> extents = new HashMap<>();

    public KeptOutput(Data data, Shape shape, @Nullable Data expected, Tolerance tolerance) {
        this.data = data;
        this.shape = shape;
        this.expected = expected;
        this.tolerance = tolerance;
    }

    Data data() {
        return data;
    }

    Shape shape() {
        return shape;
    }

    @Nullable
    Data expected() {
        return expected;
    }

    /** Found once, so that a tile costs only its own pixels. */
    Extent extent(int lane) {
        return extents.computeIfAbsent(lane, unused -> Extent.of(data, lane, 0, data.length()));
    }

    boolean differs(long index, int lane) {
        return expected != null
                && !Comparison.matches(data, expected, tolerance, index * data.lanesPerElement() + lane);
    }

    static double value(Data data, long index, int lane) {
        long flat = index * data.lanesPerElement() + lane;
        return Lanes.toDouble(data.type(flat), data.bits(flat));
    }

    static String text(Data data, long index, int lane) {
        long flat = index * data.lanesPerElement() + lane;
        return Lanes.shown(data.type(flat), data.bits(flat)).toString();
    }

    void checkLane(int lane) throws Failure {
        checkRange("lane", lane, 0, data.lanesPerElement() - 1);
    }

    /** Where a window of elements ends; it may ask for more than there are. */
    long end(long start, long count) throws Failure {
        checkRange("start", start, 0, data.length() - 1);
        checkRange("count", count, 1, Long.MAX_VALUE);
        return start + Math.min(count, data.length() - start);
    }

    static void checkRange(String name, long value, long least, long greatest) throws Failure {
        if (value < least || value > greatest) {
            String bound = value < least ? "at least " + least : "at most " + greatest;
            throw Failure.request("`" + name + "` is " + value + ", and must be " + bound);
        }
    }
}
