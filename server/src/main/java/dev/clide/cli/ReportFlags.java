package dev.clide.cli;

import dev.clide.driver.UserFolders;
import dev.clide.report.Style;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --format} and {@code --output}, for the commands that CI runs. */
final class ReportFlags {
    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text (the default), json, sarif, github or junit.")
    @Nullable
    String name;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description =
                    "Write that format to a file, and text to the terminal. Without --format, .json, .sarif and .xml choose it.")
    @Nullable
    Path output;

    Format format() throws Failure {
        if (name != null) {
            return Format.parse(name, Format.values());
        }
        String file = String.valueOf(output).toLowerCase(Locale.ROOT);
        if (file.endsWith(".sarif") || file.endsWith(".sarif.json")) {
            return Format.SARIF;
        }
        return file.endsWith(".json") ? Format.JSON : file.endsWith(".xml") ? Format.JUNIT : Format.TEXT;
    }

    /** Refuses, before any work is done, what {@link #emit} could not do or should not. */
    void validate() throws Failure {
        format();
        if (output != null) {
            refuseSources("--output", output);
        }
    }

    /** A slip such as {@code --output *.cl} must not cost the user a kernel. */
    static void refuseSources(String flag, Path file) throws Failure {
        if (Files.isDirectory(file)) {
            throw Failure.request("`" + flag + " " + file + "` names a folder; name a file");
        }
        if (file.toString().matches("(?i).*\\.(o?cl|clh|h|hpp|c|cc|cpp|py|rs|java|toml)")) {
            throw Failure.request("`" + flag + " " + file + "` would overwrite what looks like a source file");
        }
    }

    /** @param render gives the results in a format; the style matters to text alone */
    void emit(Terminal terminal, BiFunction<Format, Style, String> render) throws Failure {
        terminal.print(render.apply(output == null ? format() : Format.TEXT, terminal.style()));
        if (output != null) {
            write(output, render.apply(format(), Style.PLAIN));
        }
    }

    static void write(Path file, String results) throws Failure {
        try {
            UserFolders.write(file, results);
        } catch (IOException unwritable) {
            throw Failure.request("cannot write " + file + ": " + Failure.describe(unwritable));
        }
    }
}
