package dev.clide.run.plan;

import java.util.List;

/**
 * When each command of a pipeline passed each stage.
 *
 * @param hostClock whether the times are on the host's clock; if not, they count from when the first was queued
 * @param total the number of commands, of which only the first {@link #MAX_COMMANDS} are listed
 */
public record Timeline(boolean hostClock, List<Command> commands, long total) {
    public static final int MAX_COMMANDS = 10_000;

    /** {@code repetition} counts from 0 the times that the step has run. */
    public record Command(
            String name, String kind, long repetition, long queuedNs, long submittedNs, long startNs, long endNs) {
        public Command shifted(long ns) {
            return new Command(name, kind, repetition, queuedNs + ns, submittedNs + ns, startNs + ns, endNs + ns);
        }
    }
}
