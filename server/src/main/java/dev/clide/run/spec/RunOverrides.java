package dev.clide.run.spec;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.clide.toml.Table;
import dev.clide.toml.TomlSpelling;
import dev.clide.toml.TomlText;
import dev.clide.toml.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What flags or an editor's request say about a run, over what a run file says.
 *
 * @param run picks one run of a run file
 * @param kernel names the kernel of a source file, or picks the runs of that kernel in a run file
 * @param keys TOML for keys of a run, such as {@code global}
 * @param arguments TOML, by parameter
 * @param origin stands for a file's name in messages; paths in the values are taken from its folder
 */
public record RunOverrides(
        @Nullable String run,
        @Nullable String kernel,
        Map<String, String> keys,
        Map<String, String> arguments,
        String origin) {
    public static final RunOverrides NONE = new RunOverrides(null, null, Map.of(), Map.of(), "<request>");

    /** Stands for the name of a file that a request's values are in. */
    public static final String REQUEST = "(request)";

    /** Reads {@code {run, kernel, global, local, offset, args, toml}}. Paths are taken from the folder of the file. */
    public static RunOverrides fromJson(JsonObject request, Path file) {
        boolean typed = new JsonPrimitive(true).equals(request.get("toml"));
        Map<String, String> keys = new LinkedHashMap<>();
        for (String key : List.of("global", "local", "offset")) {
            if (isGiven(request, key)) {
                keys.put(key, toTomlText(request.get(key), typed, ValueShorthand::sizes));
            }
        }
        Map<String, String> arguments = new LinkedHashMap<>();
        if (request.get("args") instanceof JsonObject named) {
            named.entrySet()
                    .forEach(entry ->
                            arguments.put(entry.getKey(), toTomlText(entry.getValue(), typed, ValueShorthand::value)));
        } else if (isGiven(request, "args") && request.get("args").isJsonArray()) {
            request.getAsJsonArray("args")
                    .forEach(value ->
                            arguments.put("" + arguments.size(), toTomlText(value, typed, ValueShorthand::value)));
        } else if (isGiven(request, "args")) {
            keys.put("args", toml(request.get("args")));
        }
        return new RunOverrides(
                text(request, "run"),
                text(request, "kernel"),
                keys,
                arguments,
                file.resolveSibling(REQUEST).toString());
    }

    private static String toTomlText(JsonElement json, boolean typed, UnaryOperator<String> asTyped) {
        return typed && json instanceof JsonPrimitive text && text.isString()
                ? asTyped.apply(text.getAsString())
                : toml(json);
    }

    private static boolean isGiven(JsonObject request, String key) {
        return request.has(key) && !request.get(key).isJsonNull();
    }

    private static @Nullable String text(JsonObject request, String key) {
        if (!isGiven(request, key)) {
            return null;
        }
        return request.get(key).isJsonPrimitive()
                ? request.get(key).getAsString()
                : request.get(key).toString();
    }

    /** The same value as a run file spells it. */
    public static String toml(JsonElement json) {
        List<String> parts = new ArrayList<>();
        if (json instanceof JsonObject object) {
            object.entrySet()
                    .forEach(entry -> parts.add(TomlSpelling.key(entry.getKey()) + " = " + toml(entry.getValue())));
            return "{ " + String.join(", ", parts) + " }";
        }
        if (json.isJsonArray()) {
            json.getAsJsonArray().forEach(item -> parts.add(toml(item)));
            return "[" + String.join(", ", parts) + "]";
        }
        String text = json.isJsonNull() ? "null" : json.getAsString();
        boolean quoted = json.isJsonNull()
                || json.getAsJsonPrimitive().isString()
                || (text.length() >= 19 && text.matches("-?\\d{19,}"));
        return quoted ? TomlSpelling.quote(text) : text.replace('E', 'e');
    }

    /** Throws {@code TomlException} for a value that is not TOML. */
    public RunSpec applyTo(RunSpec spec) {
        Table launch = SpecTables.write(spec.launch()).asTable();
        if (kernel != null && !spec.isPipeline() && spec.launch().kernel() == null) {
            launch = launch.with("kernel", TomlSpelling.placed(origin, "kernel", Value.of(kernel)));
        }
        for (Map.Entry<String, String> key : keys.entrySet()) {
            launch = launch.with(key.getKey(), value(key));
        }
        LaunchSpec changed = SpecTables.bind(LaunchSpec.class, spec.table(), launch);
        for (Map.Entry<String, String> argument : arguments.entrySet()) {
            // Of two that name one parameter, by name and by index, the later wins.
            changed = changed.withArguments(
                    changed.arguments().without(argument.getKey()).with(argument.getKey(), value(argument)));
        }
        return spec.with(spec.name(), changed, spec.details().on(launch.get("compute_units")));
    }

    public boolean selects(RunSpec spec) {
        Value.Text named = spec.launch().kernel();
        return run != null
                ? spec.name().equals(run)
                : kernel == null || (named == null ? !spec.isPipeline() : named.is(kernel));
    }

    private Value value(Map.Entry<String, String> typed) {
        return TomlText.value(origin, typed.getKey(), typed.getValue());
    }
}
