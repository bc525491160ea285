package dev.clide.driver;

import dev.clide.source.FileView;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlTable;

/**
 * The user's own {@code config.toml}. Unlike a project's files, it may name libraries and programs.
 *
 * @param device the remembered choice
 * @param drivers those named beside the installed ones
 * @param hosts the command that reaches each remote host
 */
public record UserConfig(@Nullable Choice device, List<Driver> drivers, Map<String, List<String>> hosts) {
    /** A device by its names, which survive a change in the order of platforms. The id tells twins apart. */
    public record Choice(String name, String platform, String id) {
        boolean isRemote() {
            return id.contains("@");
        }

        Device among(DeviceList list) throws Failure {
            List<Device> named = new ArrayList<>();
            for (Device each : list.some()) {
                if (each.name().equals(name) && each.platform().equals(platform)) {
                    if (each.id().equals(id)) {
                        return each;
                    }
                    named.add(each);
                }
            }
            if (named.size() == 1 && !isRemote() && named.get(0).driver().host() == null) {
                return named.get(0);
            }
            throw Failure.machine("the remembered device " + name + " (" + platform + ") is gone" + list.problemLines()
                    + "\nchoose another with `clide devices --use INDEX`:" + DeviceList.lines(list.devices()));
        }
    }

    static UserConfig read(Path file) throws Failure {
        return Files.exists(file) ? parse(file, text(file)) : new UserConfig(null, List.of(), Map.of());
    }

    private static String text(Path file) throws Failure {
        try {
            String text = new FileView().read(file).text();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (IOException unreadable) {
            throw Failure.request(unreadable);
        }
    }

    private static UserConfig parse(Path file, String text) throws Failure {
        TomlParseResult toml = Toml.parse(text);
        if (toml.hasErrors()) {
            var error = toml.errors().get(0);
            throw Failure.request(file + ":" + error.position().line() + ":"
                    + error.position().column() + ": " + error.getMessage());
        }
        Table top = new Table(file, toml).allowing("version", "device", "drivers", "hosts");
        if (toml.contains("version") && !Long.valueOf(1).equals(toml.get("version"))) {
            throw top.wrong("version", "must be 1; a later version needs a newer clide");
        }
        Choice choice = null;
        if (toml.contains("device")) {
            Table device = top.table("device").allowing("name", "platform", "id");
            choice = new Choice(device.text("name", null), device.text("platform", null), device.text("id", ""));
        }
        List<Driver> drivers = new ArrayList<>();
        for (String name : top.table("drivers").keys()) {
            Table driver = top.table("drivers").table(name).allowing("library", "environment");
            Map<String, String> environment = new TreeMap<>();
            for (String variable : driver.table("environment").keys()) {
                environment.put(variable, driver.table("environment").text(variable, null));
            }
            String library = driver.text("library", "");
            drivers.add(new Driver(name, library.isEmpty() ? null : library, environment, null));
        }
        Map<String, List<String>> hosts = new LinkedHashMap<>();
        for (String name : top.table("hosts").keys()) {
            hosts.put(name, top.table("hosts").table(name).allowing("command").words("command"));
        }
        return new UserConfig(choice, drivers, hosts);
    }

    /** Rewrites the {@code [device]} table, and leaves the rest of the file as the user wrote it. */
    static void remember(Path file, Device device) throws Failure {
        String old = Files.exists(file) ? text(file) : "";
        UserConfig before = parse(file, old);
        String newline = old.contains("\r\n") ? "\r\n" : "\n";
        Choice choice = new Choice(device.name(), device.platform(), device.id());
        String table = String.join(
                newline,
                "[device]",
                "name = \"" + Toml.tomlEscape(choice.name()) + "\"",
                "platform = \"" + Toml.tomlEscape(choice.platform()) + "\"",
                "id = \"" + Toml.tomlEscape(choice.id()) + "\"",
                "");
        StringBuilder text = new StringBuilder();
        boolean inside = false;
        for (String line : old.lines().toList()) {
            boolean header = line.matches("\\s*\\[\\s*device\\s*].*");
            inside = header || (inside && !line.strip().startsWith("["));
            if (header) {
                text.append(table);
            } else if (!inside || !line.matches("\\s*(name|platform|id)\\s*=.*")) {
                text.append(line).append(newline);
            }
        }
        if (before.device() == null) {
            text.append(text.isEmpty() ? "" : newline).append(table);
        }
        if (Toml.parse(text.toString()).hasErrors()
                || !choice.equals(parse(file, text.toString()).device())) {
            throw Failure.request(
                    file + ": cannot rewrite the `device` table in the form that it has\nremove it, and try again");
        }
        try {
            UserFolders.write(file, text.toString());
        } catch (IOException unwritable) {
            throw Failure.machine("cannot remember the device: " + Failure.describe(unwritable));
        }
    }

    private record Table(Path file, TomlTable toml) {
        List<String> keys() {
            return List.copyOf(new TreeSet<>(toml.keySet()));
        }

        Table allowing(String... known) throws Failure {
            for (String key : keys()) {
                if (!List.of(known).contains(key)) {
                    throw wrong(key, "is not a known key; here there can be " + String.join(", ", known));
                }
            }
            return this;
        }

        Table table(String key) throws Failure {
            Object value = toml.get(List.of(key));
            if (value != null && !(value instanceof TomlTable)) {
                throw wrong(key, "must be a table");
            }
            return new Table(file, value == null ? Toml.parse("") : (TomlTable) value);
        }

        String text(String key, @Nullable String otherwise) throws Failure {
            Object value = toml.contains(List.of(key)) ? toml.get(List.of(key)) : otherwise;
            if (value instanceof String text) {
                return text;
            }
            throw wrong(key, value == null ? "is missing" : "must be a string");
        }

        List<String> words(String key) throws Failure {
            if (toml.get(List.of(key)) instanceof TomlArray array
                    && !array.isEmpty()
                    && array.toList().stream().allMatch(String.class::isInstance)) {
                return array.toList().stream().map(String.class::cast).toList();
            }
            throw wrong(key, "must be a list of words, such as [\"ssh\", \"gpu-box\", \"clide\", \"worker\"]");
        }

        Failure wrong(String key, String complaint) {
            var at = toml.inputPositionOf(List.of(key));
            return Failure.request(
                    file + (at == null ? "" : ":" + at.line() + ":" + at.column()) + ": `" + key + "` " + complaint);
        }
    }
}
