package dev.clide.simulator.machine;

import dev.clide.source.Span;
import java.util.List;

/** Undefined behaviour that a work-item met. Execution goes on, with a harmless value in place of the undefined one. */
public sealed interface Fault {
    Span span();

    /** A fault of one access to memory. */
    sealed interface OfAccess extends Fault {
        AccessSite site();

        @Override
        default Span span() {
            return site().span();
        }
    }

    /** {@code offset} counts from the start of the extent. */
    record OutOfBounds(AccessSite site, Extent extent, long offset) implements OfAccess {}

    record Misaligned(AccessSite site, Allocation allocation, long offset) implements OfAccess {}

    /** A write to read-only memory, or a read of write-only memory. */
    record Forbidden(AccessSite site, Allocation allocation) implements OfAccess {}

    /** A pointer that belongs to no allocation. */
    record InvalidPointer(AccessSite site, boolean isNull) implements OfAccess {}

    /** An index outside its own dimension or member, though it may be inside the allocation. */
    record IndexOutOfRange(Span span, Span array, long index, long length) implements Fault {}

    record OutsideImage(Span span, String image, boolean writes, List<Long> coordinates, List<Long> extent)
            implements Fault {}

    enum Use {
        BRANCH,
        ADDRESS,
        /** Written to global memory or an image. */
        OUTPUT
    }

    record TaintedUse(Span span, Use use, char taint) implements Fault {}

    /** {@code span} is the division, and {@code use} where its result came to matter. */
    record DivisionByZero(Span span, Span use) implements Fault {}

    /** Only {@code arrived} of the {@code expected} work-items reach what all must. {@code what} is as in "barrier". */
    record Divergence(Span span, String what, int arrived, int expected, boolean ofSubGroup) implements Fault {}

    /** The work-item gives other arguments than the first of its group, where all must give the same. */
    record DifferentArguments(Span span, String what) implements Fault {}

    /** Any other broken precondition of a built-in. {@code what} follows the work-item's name in a sentence. */
    record InvalidOperation(Span span, String what) implements Fault {}
}
