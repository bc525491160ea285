package dev.clide.cli;

import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** One command. It runs on a thread with a large stack, and a failure that it throws is reported in the format asked for. */
@Command(sortOptions = false, abbreviateSynopsis = true)
abstract class Subcommand {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 1000,
            description = "Show this help.")
    boolean help;

    abstract ExitStatus run(Terminal terminal) throws Failure, InterruptedException;
}
