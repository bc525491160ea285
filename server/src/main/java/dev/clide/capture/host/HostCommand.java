package dev.clide.capture.host;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A program to start. Only the user's own command line gives one: no file of a project can.
 *
 * @param arguments the program, and then its arguments
 * @param environment what it would have without clide
 * @param output a file for its standard output and error; if null, it has clide's own three streams
 */
public record HostCommand(
        List<String> arguments,
        Path directory,
        Map<String, String> environment,
        @Nullable Path output) {
    /** The launchers change these for clide's own sake, and keep what they were under this prefix. */
    private static final List<String> CHANGED = List.of("PATH", "LC_ALL", "NoDefaultCurrentDirectoryInExePath");

    private static final String KEPT = "CLIDE_HOST_";

    /** As the shell that started clide would have run it. */
    public static HostCommand inherited(List<String> arguments) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        for (String name : CHANGED) {
            // An equals sign and the value, or anything else for a variable that was not set.
            String kept = environment.remove(KEPT + name);
            if (kept != null) {
                environment.compute(name, (unused, now) -> kept.startsWith("=") ? kept.substring(1) : null);
            }
        }
        return new HostCommand(arguments, Path.of("").toAbsolutePath(), environment, null);
    }

    /** One line for {@code sh}, or on Windows {@code cmd.exe}, which is the only one to parse it. */
    public static HostCommand inShell(String line) {
        if (File.separatorChar == '/') {
            return inherited(List.of("/bin/sh", "-c", line));
        }
        // Java passes on an argument in quotes as it is, unless it ends in a backslash. /s removes only those quotes.
        String quoted = '"' + line + (line.endsWith("\\") ? " " : "") + '"';
        return inherited(List.of(System.getenv("SystemRoot") + "\\System32\\cmd.exe", "/d", "/s", "/c", quoted));
    }
}
