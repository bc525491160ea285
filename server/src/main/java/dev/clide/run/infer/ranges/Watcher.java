package dev.clide.run.infer.ranges;

import dev.clide.syntax.Operator;

/** Is told how a kernel uses its values. */
public interface Watcher {
    Watcher NOBODY = new Watcher() {};

    /** An id is asked for in this dimension. */
    default void identified(int dimension) {}

    /** Something that depends on the size of a work-group is asked for, in the dimensions of these bits. */
    default void grouped(int dimensions) {}

    default void compared(Range left, Range right, boolean endsLoop) {}

    /** Two values are tested for equality. */
    default void matched(Range left, Range right) {}

    /** For integers only. */
    default void combined(Operator operator, Range left, Range right) {}

    /** A dimension of an array in local memory is indexed. */
    default void indexedLocal(long length, Range index) {}
}
