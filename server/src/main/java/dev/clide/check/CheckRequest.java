package dev.clide.check;

import dev.clide.device.DeviceService;
import dev.clide.project.BuildSettings;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What to check, and how.
 *
 * @param paths files, folders and patterns, as typed
 * @param flags laid over each file's project settings
 * @param configurations those to build; empty for all that each project names
 * @param programs the {@code [[program]]} entries to build, and nothing else; empty for all that the paths lead to
 * @param jobs how many files are worked on at once
 */
public record CheckRequest(
        List<String> paths,
        BuildSettings flags,
        List<String> configurations,
        List<String> programs,
        Shard shard,
        int jobs,
        Mode mode) {
    /** Who has a say. */
    public sealed interface Mode {}

    public record FrontEndOnly() implements Mode {}

    public record WithDrivers(
            DeviceService drivers,
            List<String> selectors,
            Duration timeout,
            @Nullable BuildCache cache) implements Mode {}

    /** A log that was saved from another program's build of one file. */
    public record FromLog(Path log) implements Mode {}

    /** Part {@code index}, from 1, of {@code count}. */
    public record Shard(int index, int count) {
        public static final Shard ALL = new Shard(1, 1);

        public static Shard parse(String text) throws Failure {
            Matcher match = Pattern.compile("(\\d{1,6})/(\\d{1,6})").matcher(text);
            Shard shard = match.matches()
                    ? new Shard(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2)))
                    : null;
            if (shard == null || shard.index < 1 || shard.index > shard.count) {
                throw Failure.request("`--shard " + text + "` is not a shard\nwrite I/N with I from 1 to N, as in 2/4");
            }
            return shard;
        }

        <T> List<T> of(List<T> all) {
            List<T> mine = new ArrayList<>();
            for (int at = index - 1; at < all.size(); at += count) {
                mine.add(all.get(at));
            }
            return mine;
        }
    }
}
