package dev.clide.project;

import dev.clide.toml.Table;
import dev.clide.toml.TomlException;
import dev.clide.toml.TomlSpelling;
import dev.clide.toml.Value;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Reads the build settings that a table of a project file or of a run file may hold. */
public final class SettingsTable {
    interface OptionReader<T> {
        T get() throws OptionException;
    }

    private SettingsTable() {}

    /** Ignores other keys, and throws {@link TomlException} for a wrong value. */
    public static BuildSettings read(Table table) {
        Value std = table.get("std");
        BuildSettings settings = new BuildSettings(
                std == null ? null : readAt(std, () -> BuildOptions.version(std.asText())),
                paths(table, "include"),
                defines(table),
                paths(table, "prelude"),
                List.of());
        if (!table.has("options")) {
            return settings;
        }
        Value options = table.require("options");
        Path folder = options.span().file().path().toAbsolutePath().resolveSibling("");
        String text =
                String.join(" ", options.asList().stream().map(Value::asText).toList());
        return readAt(options, () -> BuildOptions.parse(text, folder)).overriddenBy(settings);
    }

    /** The lines of TOML that say the same in a file of this folder. */
    public static String write(BuildSettings settings, Path folder) {

        LanguageVersion std = settings.std();
        return (std == null ? "" : "std = " + TomlSpelling.quote(std.spelling()) + "\n")
                + line("include", settings.includes(), path -> relative(path, folder))
                + line("define", settings.defines(), define -> define.name() + "=" + define.value())
                + line("options", settings.options(), option -> option)
                + line("prelude", settings.preludes(), path -> relative(path, folder));
    }

    /** A path as a file in a folder names it: from that folder, and with forward slashes. */
    public static String relative(Path path, Path folder) {
        Path way = Objects.equals(path.getRoot(), folder.getRoot()) ? folder.relativize(path) : path;
        return path.equals(folder) ? "." : way.toString().replace(File.separatorChar, '/');
    }

    private static <T> String line(String key, List<T> items, Function<T, String> spelling) {
        List<String> quoted =
                items.stream().map(spelling).map(TomlSpelling::quote).toList();
        return items.isEmpty() ? "" : key + " = " + quoted + "\n";
    }

    private static List<Path> paths(Table table, String key) {
        return Value.items(table.get(key)).stream().map(Value::asPath).toList();
    }

    private static List<Define> defines(Table table) {
        List<Define> defines = new ArrayList<>();
        if (table.get("define") instanceof Value.Array list) {
            list.items().forEach(item -> defines.add(readAt(item, () -> BuildOptions.define(item.asText()))));
        } else {
            for (Table.Entry entry : table.table("define").entries().values()) {
                defines.add(readAt(
                        entry.value(), () -> BuildOptions.define(entry.key() + "=" + replacement(entry.value()))));
            }
        }
        return defines;
    }

    private static String replacement(Value value) {
        String spelling = value.span().text().replace("_", "");
        if (value instanceof Value.Int whole) {
            return spelling.startsWith("0x") ? spelling : Long.toString(whole.value());
        }
        if (value instanceof Value.Real) {
            return spelling.replace("inf", "INFINITY").replace("nan", "NAN");
        }
        if (value instanceof Value.Bool flag) {
            return flag.value() ? "1" : "0";
        }
        if (value instanceof Value.Text text) {
            return text.value();
        }
        throw value.typeMismatch("a number or a string");
    }

    static <T> T readAt(Value value, OptionReader<T> reading) {
        try {
            return reading.get();
        } catch (OptionException wrong) {
            throw value.invalid(String.valueOf(wrong.getMessage()));
        }
    }
}
