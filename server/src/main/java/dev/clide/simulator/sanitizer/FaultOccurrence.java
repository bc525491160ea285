package dev.clide.simulator.sanitizer;

import dev.clide.simulator.machine.Allocation;
import dev.clide.source.Diagnostic;
import dev.clide.source.Span;
import org.jspecify.annotations.Nullable;

/**
 * The first time that a fault in the source is met, in the group that is executing.
 *
 * @param key equal for all occurrences of one fault, also by different sanitizers
 * @param lane negative for an asynchronous copy
 * @param earlier the other side of a race
 */
public record FaultOccurrence(
        Object key,
        Diagnostic diagnostic,
        int lane,
        @Nullable EarlierAccess earlier) {
    public record EarlierAccess(Span span, long group, int lane, Allocation allocation, long position) {}
}
