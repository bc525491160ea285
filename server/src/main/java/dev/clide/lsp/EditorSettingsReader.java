package dev.clide.lsp;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.clide.ide.workspace.EditorSettings;
import dev.clide.project.BuildOptions;
import dev.clide.project.BuildSettings;
import dev.clide.project.OptionException;
import dev.clide.source.SpellingSuggestions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one folder's settings. A setting that is wrong is noted and left out, and the others still apply. */
final class EditorSettingsReader {
    private static final List<String> KEYS = List.of(
            "std",
            "include",
            "define",
            "options",
            "prelude",
            "configuration",
            "driver",
            "driverDelay",
            "timeout",
            "watch",
            "clangFormat");

    private final JsonObject json;
    private final Path folder;
    private final Set<String> errors;

    EditorSettingsReader(JsonObject json, Path folder, Set<String> errors) {
        this.json = json;
        this.folder = folder;
        this.errors = errors;
    }

    EditorSettings read() {
        for (String key : json.keySet()) {
            // Other keys may be the editor's own.
            String meant = KEYS.contains(key) ? null : SpellingSuggestions.closest(key, KEYS);
            if (meant != null) {
                reportInvalid(key, "is unknown; did you mean clide." + meant + "?");
            }
        }
        String std = text("std");
        BuildSettings build = flags("std", "-cl-std=", std == null ? List.of() : List.of(std))
                .overriddenBy(flags("include", "-I", list("include")))
                .overriddenBy(flags("define", "-D", defines()))
                .overriddenBy(flags("prelude", "-include", list("prelude")))
                .overriddenBy(options());
        Duration delay = duration("driverDelay", 1, 0);
        return new EditorSettings(
                build.asUsersOwn(),
                text("configuration"),
                isOn("driver"),
                delay == null ? EditorSettings.DEFAULT.driverDelay() : delay,
                duration("timeout", 1000, 1),
                isOn("watch"),
                text("clangFormat"));
    }

    private BuildSettings flags(String key, String flag, List<String> operands) {
        BuildSettings all = BuildSettings.NONE;
        for (String operand : operands) {
            try {
                all = all.overriddenBy(BuildOptions.parse(
                        flag.endsWith("=") ? List.of(flag + operand) : List.of(flag, operand), folder));
            } catch (OptionException wrong) {
                reportInvalid(key, "is wrong: " + wrong.getMessage());
            }
        }
        return all;
    }

    private BuildSettings options() {
        try {
            return value("options").isJsonArray()
                    ? BuildOptions.parse(list("options"), folder)
                    : BuildOptions.parse(String.join(" ", list("options")), folder);
        } catch (OptionException wrong) {
            reportInvalid("options", "is wrong: " + wrong.getMessage());
            return BuildSettings.NONE;
        }
    }

    private List<String> defines() {
        if (!(value("define") instanceof JsonObject table)) {
            return list("define");
        }
        List<String> defines = new ArrayList<>();
        for (Map.Entry<String, JsonElement> entry : table.entrySet()) {
            if (entry.getValue() instanceof JsonPrimitive value) {
                defines.add(entry.getKey() + "="
                        + (value.isBoolean() ? (value.getAsBoolean() ? "1" : "0") : value.getAsString()));
            } else {
                reportInvalid("define", "must give " + entry.getKey() + " a string or a number");
            }
        }
        return defines;
    }

    /** One string stands for a list of one. Lua writes an empty list as an empty object. */
    private List<String> list(String key) {
        JsonElement value = value(key);
        List<String> items = new ArrayList<>();
        for (JsonElement item : value instanceof JsonArray array ? array.asList() : List.of(value)) {
            if (item instanceof JsonPrimitive word && word.isString()) {
                items.add(word.getAsString());
            } else if (!item.isJsonNull() && !item.equals(new JsonObject())) {
                reportInvalid(key, "must be a list of strings");
            }
        }
        return items;
    }

    private @Nullable String text(String key) {
        if (value(key) instanceof JsonPrimitive word && word.isString()) {
            return word.getAsString().isBlank() ? null : word.getAsString();
        }
        if (!value(key).isJsonNull()) {
            reportInvalid(key, "must be a string");
        }
        return null;
    }

    /** True if it is left out. */
    private boolean isOn(String key) {
        if (value(key) instanceof JsonPrimitive flag && flag.isBoolean()) {
            return flag.getAsBoolean();
        }
        if (!value(key).isJsonNull()) {
            reportInvalid(key, "must be true or false");
        }
        return true;
    }

    private @Nullable Duration duration(String key, int unitMillis, int leastMillis) {
        if (value(key) instanceof JsonPrimitive number
                && number.isNumber()
                && number.getAsDouble() * unitMillis >= leastMillis) {
            return Duration.ofMillis((int) (number.getAsDouble() * unitMillis));
        }
        if (!value(key).isJsonNull()) {
            reportInvalid(key, "must be a positive number of " + (unitMillis == 1 ? "milliseconds" : "seconds"));
        }
        return null;
    }

    private JsonElement value(String key) {
        return json.has(key) ? json.get(key) : JsonNull.INSTANCE;
    }

    private void reportInvalid(String key, String fault) {
        errors.add("the setting clide." + key + " " + fault);
    }
}
