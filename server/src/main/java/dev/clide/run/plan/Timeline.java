package dev.clide.run.plan;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * When each command of a pipeline passed each stage.
 *
 * @param hostClock whether the times are on the host's clock; if not, they count from when the first was queued
 * @param total the number of commands, of which only the first {@link #MAX_COMMANDS} are listed
 */
public record Timeline(boolean hostClock, List<Command> commands, long total) {
    public static final int MAX_COMMANDS = 10_000;

    /** The earliest time of all. */
    public long origin() {
        return commands.stream()
                .flatMap(command -> command.times().stream())
                .filter(Objects::nonNull)
                .min(Long::compare)
                .orElse(0L);
    }

    public Timeline shifted(long ns) {
        return new Timeline(
                hostClock, commands.stream().map(command -> command.shifted(ns)).toList(), total);
    }

    /**
     * A time is null where the driver gives none, as NVIDIA's does for markers and barriers.
     *
     * @param repetition counts from 0 the times that the step has run
     */
    public record Command(
            String name,
            String kind,
            long repetition,
            @Nullable Long queuedNs,
            @Nullable Long submittedNs,
            @Nullable Long startNs,
            @Nullable Long endNs) {
        public List<@Nullable Long> times() {
            return Arrays.asList(queuedNs, submittedNs, startNs, endNs);
        }

        private Command shifted(long ns) {
            return new Command(
                    name,
                    kind,
                    repetition,
                    plus(queuedNs, ns),
                    plus(submittedNs, ns),
                    plus(startNs, ns),
                    plus(endNs, ns));
        }

        private static @Nullable Long plus(@Nullable Long time, long ns) {
            return time == null ? null : time + ns;
        }
    }
}
