package dev.clide.device.driver;

import dev.clide.output.WriteGuard;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.status.Failure;
import dev.clide.toml.Table;
import dev.clide.toml.TomlEdits;
import dev.clide.toml.TomlException;
import dev.clide.toml.TomlSpelling;
import dev.clide.toml.TomlText;
import dev.clide.toml.Value;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The user's own {@code config.toml}. Unlike a project's files, it may name libraries and programs.
 *
 * @param device the remembered choice
 * @param drivers those named beside the installed ones
 * @param hosts the way to each remote host
 */
public record UserConfig(@Nullable DeviceChoice device, List<Driver> drivers, Map<String, HostCommand> hosts) {
    private static final Duration CONNECT_TIMEOUT = Duration.ofMinutes(1);

    /** @param timeout how long the command may take to start {@code clide worker}, a wait in a queue included */
    public record HostCommand(List<String> command, Duration timeout) {}
    /** A device by its names, which survive a change in the order of platforms. The id tells twins apart. */
    public record DeviceChoice(String name, String platform, String id) {
        public boolean isRemote() {
            return id.contains("@");
        }

        public Device findIn(DeviceList list) throws Failure {
            if (id.equals(BuiltinDevice.ID)) {
                return list.builtin();
            }
            List<Device> named = new ArrayList<>();
            for (Device each : list.requireAny()) {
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
                    + "\nchoose another with `clide devices --use INDEX`:" + DeviceList.lines(list.listed()));
        }
    }

    public static UserConfig read(Path file) throws Failure {
        return Files.exists(file) ? parse(source(file)) : new UserConfig(null, List.of(), Map.of());
    }

    private static SourceFile source(Path file) throws Failure {
        try {
            return new FileView().read(file);
        } catch (IOException unreadable) {
            throw Failure.request(unreadable);
        }
    }

    private static UserConfig parse(SourceFile file) throws Failure {
        try {
            Table top = TomlText.read(file)
                    .checkVersion()
                    .checkKeys(List.of("version", "device", "drivers", "hosts"), "config.toml");
            Table device = top.table("device").checkKeys(List.of("name", "platform", "id"), "the device");
            DeviceChoice choice = top.has("device")
                    ? new DeviceChoice(
                            device.require("name").asText(),
                            device.require("platform").asText(),
                            device.has("id") ? device.require("id").asText() : "")
                    : null;
            List<Driver> drivers = new ArrayList<>();
            top.table("drivers")
                    .entries()
                    .forEach((name, entry) ->
                            drivers.add(readDriver(name, entry.value().asTable())));
            Map<String, HostCommand> hosts = new LinkedHashMap<>();
            top.table("hosts")
                    .entries()
                    .forEach((name, entry) ->
                            hosts.put(name, readHost(entry.value().asTable())));
            return new UserConfig(choice, drivers, hosts);
        } catch (TomlException wrong) {
            Span at = wrong.span();
            throw Failure.request(file.path() + ":" + (at.line() + 1) + ":"
                    + (at.file().codePointColumn(at.start()) + 1) + ": " + wrong.getMessage());
        }
    }

    private static Driver readDriver(String name, Table table) {
        table.checkKeys(List.of("library", "environment"), "a driver");
        Map<String, String> environment = new TreeMap<>();
        table.table("environment")
                .entries()
                .forEach((variable, entry) ->
                        environment.put(variable, entry.value().asText()));
        Value library = table.get("library");
        // A bare name is for the dynamic linker to find.
        String path = library == null
                ? null
                : new File(library.asText()).getParent() == null
                        ? library.asText()
                        : library.asPath().toString();
        return new Driver(name, path, environment, null);
    }

    private static HostCommand readHost(Table host) {
        Value command = host.checkKeys(List.of("command", "timeout"), "a host").require("command");
        if (!(command instanceof Value.Array words) || words.items().isEmpty()) {
            throw command.invalid(
                    "`command` must be a list of words, such as [\"ssh\", \"gpu-box\", \"clide\", \"worker\"]");
        }
        Value timeout = host.get("timeout");
        if (timeout != null
                && (timeout.asLong() < 1
                        || timeout.asLong() > Duration.ofDays(7).toSeconds())) {
            throw timeout.invalid("`timeout` must be a number of seconds from 1 to 604800");
        }
        return new HostCommand(
                words.items().stream().map(Value::asText).toList(),
                timeout == null ? CONNECT_TIMEOUT : Duration.ofSeconds(timeout.asLong()));
    }

    /** Rewrites the {@code [device]} table, and leaves the rest of the file as the user wrote it. */
    public static void saveDevice(Path file, Device device) throws Failure {
        SourceFile old = Files.exists(file) ? source(file) : new SourceFile(file, "");
        var unused = parse(old);
        Value choice = TomlText.value(
                "<chosen>",
                "device",
                "{ name = " + TomlSpelling.quote(device.name()) + ", platform = "
                        + TomlSpelling.quote(device.platform()) + ", id = " + TomlSpelling.quote(device.id()) + " }");
        try {
            new WriteGuard()
                    .edit(old, TomlEdits.rewrite(old, TomlText.read(old).with("device", choice), Set.of("device")));
        } catch (TomlException | Failure unwritten) {
            throw Failure.machine("cannot remember the device: " + unwritten.getMessage());
        }
    }
}
