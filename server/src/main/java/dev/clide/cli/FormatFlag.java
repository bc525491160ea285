package dev.clide.cli;

import dev.clide.status.Failure;
import picocli.CommandLine.Option;

/** {@code --format}, for a command that has only text and JSON. */
final class FormatFlag {
    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    String format = "text";

    boolean json() throws Failure {
        return Format.parse(format, Format.TEXT, Format.JSON) == Format.JSON;
    }
}
