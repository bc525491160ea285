package dev.clide.ide.runs;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.clide.run.save.SavedRun;
import dev.clide.run.spec.RunFile;
import dev.clide.run.spec.RunOverrides;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an editor's command says about a run.
 *
 * @param file a source or a run file
 * @param device a selector, or null for the chosen device
 * @param watch null to go by the setting
 * @param timing how long the run may be repeated for, to time it
 */
public record EditorRunRequest(
        Path file,
        RunOverrides overrides,
        @Nullable String device,
        boolean sanitize,
        @Nullable Boolean watch,
        Duration timing) {
    /** Long enough for a median, and too short to be felt. */
    private static final Duration USUAL_TIMING = Duration.ofMillis(100);

    private static final double MOST_SECONDS = 1e6;

    /** A run that is named with a source is one of the run file beside that source. */
    public static EditorRunRequest of(Path named, JsonObject argument) throws Failure {
        RunOverrides overrides = RunOverrides.fromJson(argument, named);
        return new EditorRunRequest(
                overrides.run() == null || RunFile.isRunFile(named) ? named : SavedRun.fileFor(named),
                overrides,
                argument.get("device") instanceof JsonPrimitive selector ? selector.getAsString() : null,
                Boolean.TRUE.equals(flag(argument, "sanitize")),
                flag(argument, "watch"),
                Objects.requireNonNullElse(seconds(argument, "time"), USUAL_TIMING));
    }

    private static @Nullable Boolean flag(JsonObject argument, String key) throws Failure {
        JsonElement given = argument.get(key);
        if (given instanceof JsonPrimitive flag && flag.isBoolean()) {
            return flag.getAsBoolean();
        }
        if (given != null && !given.isJsonNull()) {
            throw Failure.request("`" + key + "` is " + given + ", and must be true or false");
        }
        return null;
    }

    /** Null if the key is left out. */
    public static @Nullable Duration seconds(JsonObject argument, String key) throws Failure {
        JsonElement time = argument.get(key);
        if (time == null || time.isJsonNull()) {
            return null;
        }
        double seconds = time instanceof JsonPrimitive number && number.isNumber() ? number.getAsDouble() : -1;
        if (seconds < 0 || seconds > MOST_SECONDS) {
            throw Failure.request("`" + key + "` is " + time + ", and must be a number of seconds");
        }
        return Duration.ofNanos((long) (seconds * 1e9));
    }
}
