package dev.clide.run.infer.interpreter;

import dev.clide.run.infer.interval.Interval;
import dev.clide.source.Span;

/**
 * Something that some work-item may do and none should.
 *
 * @param memory the name of what it concerns, if anything
 * @param index the elements or coordinates that it may reach
 * @param length the number of them that there are, or -1 if that is still to be chosen
 */
public record PossibleFault(Kind kind, Span span, String memory, Interval index, long length) {
    public enum Kind {
        OUTSIDE,
        WILD_POINTER,
        DIVISION_BY_ZERO,
        ENDLESS_LOOP,
        /** A loop with no bound in sight follows links through a buffer, which may lead round in a circle. */
        CYCLE,
        /** Control that is not followed, or too much work to follow. */
        NOT_FOLLOWED
    }
}
