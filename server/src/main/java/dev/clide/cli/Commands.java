package dev.clide.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.clide.driver.Version;
import dev.clide.report.Json;
import dev.clide.source.Spelling;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Parses a command line, runs its command and reports what stops it. */
@Command(
        name = "clide",
        description = "Checks, runs and tests OpenCL kernels, and serves editors.",
        synopsisSubcommandLabel = "COMMAND",
        footer =
                "%nExit status: 0 no errors, 1 the kernel is at fault, 2 the request is, 3 the machine is, 4 clide is.")
final class Commands {
    private static final long STACK_BYTES = 64L << 20;
    private static final List<String> NAMES = List.of(
            "lsp", "check", "run", "test", "tune", "inspect", "devices", "doctor", "init", "worker", "completions");

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    private Commands() {}

    private static @Nullable Subcommand create(String name) {
        return switch (name) {
            case "lsp" -> new LspCommand();
            case "check" -> new CheckCommand();
            case "run" -> new RunCommand();
            case "test" -> new TestCommand();
            case "inspect" -> new InspectCommand();
            case "tune" -> new TuneCommand();
            case "doctor" -> new DoctorCommand();
            case "init" -> new InitCommand();
            case "devices" -> new DevicesCommand();
            case "worker" -> new WorkerCommand();
            case "completions" -> new CompletionsCommand();
            default -> null;
        };
    }

    /** Reading a command's annotations takes time, so the others are read only where no command is named. */
    static CommandLine parser(String named) {
        CommandLine parser = new CommandLine(new Commands());
        for (String name : create(named) == null ? NAMES : List.of(named)) {
            Subcommand command = create(name);
            if (command != null) {
                parser.addSubcommand(name, command);
            }
        }
        return parser.setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setUsageHelpWidth(100);
    }

    static ExitStatus execute(String[] arguments) throws InterruptedException, ExecutionException {
        FutureTask<ExitStatus> work = new FutureTask<>(() -> report(List.of(arguments)));
        new Thread(null, work, "command", STACK_BYTES).start();
        return work.get();
    }

    private static ExitStatus report(List<String> arguments) {
        Terminal terminal = new Terminal();
        Failure failure;
        try {
            ExitStatus status = run(arguments, terminal);
            terminal.checkPrinted();
            return status;
        } catch (Failure stopped) {
            failure = stopped;
        } catch (InterruptedException exiting) {
            // Only a signal cancels a command, and the JVM then exits with that signal's status.
            return ExitStatus.INTERNAL;
        } catch (RuntimeException | Error bug) {
            failure = Failure.internal(bug);
        }
        String line = ("\0" + String.join("\0", arguments) + "\0").toLowerCase(Locale.ROOT);
        if (!terminal.hasPrinted() && (line.contains("\0--format\0json\0") || line.contains("\0--format=json\0"))) {
            JsonObject document = new JsonObject();
            for (String list : arguments.get(0).equals("devices")
                    ? List.of("devices")
                    : List.of("diagnostics", "builds", arguments.get(0).equals("tune") ? "tunings" : "runs")) {
                document.add(list, new JsonArray());
            }
            document.add("errors", Json.errors(List.of(failure)));
            terminal.print(Json.print(document));
        }
        terminal.complain(failure);
        return failure.status();
    }

    private static ExitStatus run(List<String> arguments, Terminal terminal) throws Failure, InterruptedException {
        CommandLine parser = parser(arguments.isEmpty() ? "" : arguments.get(0));
        ParseResult parsed;
        try {
            parsed = parser.parseArgs(arguments.toArray(String[]::new));
        } catch (ParameterException wrong) {
            throw Failure.request(explain(wrong));
        }
        CommandLine named =
                parsed.hasSubcommand() ? parsed.subcommand().commandSpec().commandLine() : parser;
        if (parser.isVersionHelpRequested()) {
            terminal.print("clide " + Version.current() + "\n");
        } else if (named.isUsageHelpRequested() || parser.isUsageHelpRequested()) {
            terminal.print(named.getUsageMessage());
        } else if (named.getCommand() instanceof Subcommand command) {
            return command.run(terminal);
        } else {
            terminal.log(parser.getUsageMessage().stripTrailing());
            return ExitStatus.REQUEST;
        }
        return ExitStatus.OK;
    }

    private static String explain(ParameterException wrong) {
        String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
        String help = "\nsee `" + command + " --help`";
        if (wrong instanceof CommandLine.UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().get(0);
            var spec = wrong.getCommandLine().getCommandSpec();
            String meant = Spelling.closest(
                    word.split("=", 2)[0],
                    word.startsWith("-")
                            ? spec.optionsMap().keySet()
                            : spec.subcommands().keySet());
            String kind = word.startsWith("-")
                    ? "unknown option"
                    : command.equals("clide") ? "unknown command" : "unexpected argument";
            return kind + " `" + word + "`" + (meant == null ? help : "\ndid you mean `" + meant + "`?");
        }
        return wrong.getMessage() + help;
    }
}
