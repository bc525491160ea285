package dev.clide.run.infer.interpreter;

import dev.clide.language.syntax.ast.Node;
import dev.clide.run.infer.interval.ValueOrigins;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the work-items of a box may do. */
public final class AccessFootprint {
    /** How one parameter's buffer or image is used. */
    public static final class Use {
        /** How many bytes of a buffer are needed, or how many pixels along each axis of an image. */
        public final long[] reach = new long[3];

        public boolean read;
        public boolean written;
        public boolean atomic;

        /** Whether the kernel asks for an image's size. */
        public boolean measured;

        /** Whether anything but zero may be stored. */
        public boolean storesNonZero;

        /** The last letters of the functions that read or write an image: f, h, i or ui. */
        public String channel = "";

        /** The access that reaches furthest. */
        public @Nullable Span furthest;

        public boolean isUsed() {
            return read || written;
        }

        public void add(Use other) {
            furthest = other.reach[0] > reach[0] ? other.furthest : furthest;
            Arrays.setAll(reach, axis -> Math.max(reach[axis], other.reach[axis]));
            read |= other.read;
            written |= other.written;
            atomic |= other.atomic;
            storesNonZero |= other.storesNonZero;
            channel = channel.isEmpty() ? other.channel : channel;
        }
    }

    private final List<Use> uses;
    private final IdentityHashMap<Node, PossibleFault> faults = new IdentityHashMap<>();
    private final List<PossibleFault> inOrder = new ArrayList<>();
    boolean written;
    long conditionOrigins;
    long addressOrigins;
    long steps;

    AccessFootprint(int parameters) {
        uses = Stream.generate(Use::new).limit(parameters).toList();
    }

    public Use use(int parameter) {
        return uses.get(parameter);
    }

    /** At most one for each place in the source. */
    public List<PossibleFault> faults() {
        return inOrder;
    }

    void add(Node place, PossibleFault fault) {
        if (faults.putIfAbsent(place, fault) == null) {
            inOrder.add(fault);
        }
    }

    /** Whether a buffer or an image of the host's may be written. */
    public boolean writes() {
        return written;
    }

    /** The {@link ValueOrigins} of all conditions. */
    public long conditionOrigins() {
        return conditionOrigins;
    }

    /** Those of all addresses. */
    public long addressOrigins() {
        return addressOrigins;
    }

    /** How many expressions were evaluated, which for one work-item is a measure of its work. */
    public long steps() {
        return steps;
    }
}
