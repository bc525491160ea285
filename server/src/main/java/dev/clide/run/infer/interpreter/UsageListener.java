package dev.clide.run.infer.interpreter;

import dev.clide.language.syntax.ast.Operator;
import dev.clide.run.infer.interval.Interval;

/** Is told how a kernel uses its values. */
public interface UsageListener {
    UsageListener NONE = new UsageListener() {};

    /** An id is asked for in this dimension. */
    default void idQueried(int dimension) {}

    /** Something that depends on the size of a work-group is asked for, in the dimensions of these bits. */
    default void groupSizeQueried(int dimensions) {}

    default void compared(Interval left, Interval right, boolean endsLoop) {}

    /** Two values are tested for equality. */
    default void testedForEquality(Interval left, Interval right) {}

    /** For integers only. */
    default void combined(Operator operator, Interval left, Interval right) {}

    /** A dimension of an array in local memory is indexed. */
    default void indexedLocal(long length, Interval index) {}
}
