package dev.clide.cli;

import dev.clide.cli.flags.FormatFlag;
import dev.clide.cli.terminal.Terminal;
import dev.clide.language.syntax.LargeStack;
import dev.clide.source.SpellingSuggestions;
import dev.clide.status.ClideVersion;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.OptionSpec;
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
final class CommandDispatcher {
    private static final List<String> NAMES = List.of(
            "lsp",
            "dap",
            "check",
            "run",
            "test",
            "profile",
            "tune",
            "inspect",
            "capture",
            "devices",
            "doctor",
            "init",
            "rules",
            "worker",
            "completions");

    static {
        // No flag takes a date, a database's type or a Groovy closure, and picocli would load or look for them all.
        System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
        System.setProperty("picocli.disable.closures", "true");
    }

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

    private CommandDispatcher() {}

    private static @Nullable Subcommand create(String name) {
        return switch (name) {
            case "lsp" -> new LspCommand();
            case "dap" -> new DapCommand();
            case "check" -> new CheckCommand();
            case "run" -> new RunCommand();
            case "test" -> new TestCommand();
            case "profile" -> new ProfileCommand();
            case "inspect" -> new InspectCommand();
            case "capture" -> new CaptureCommand();
            case "tune" -> new TuneCommand();
            case "doctor" -> new DoctorCommand();
            case "init" -> new InitCommand();
            case "rules" -> new RulesCommand();
            case "devices" -> new DevicesCommand();
            case "worker" -> new WorkerCommand();
            case "completions" -> new CompletionsCommand();
            default -> null;
        };
    }

    /** Reading a command's annotations takes time, so the others are read only where no command is named. */
    static CommandLine parser(String named) {
        CommandLine parser = new CommandLine(new CommandDispatcher());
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
        FutureTask<ExitStatus> work = new FutureTask<>(() -> execute(List.of(arguments), Terminal.standard()));
        LargeStack.thread("command", work).start();
        return work.get();
    }

    static ExitStatus execute(List<String> arguments, Terminal terminal) {
        CommandLine parser = parser(arguments.isEmpty() ? "" : arguments.get(0));
        Failure failure;
        try {
            ExitStatus status = run(parser, arguments, terminal);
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
        terminal.printFailure(failure);
        try {
            if (chosen(parser).getCommand() instanceof Subcommand command) {
                command.reportFailure(failure, terminal);
            } else {
                FormatFlag format = new FormatFlag();
                parse(new CommandLine(format).setExpandAtFiles(false), arguments);
                format.fail("", failure, terminal);
            }
        } catch (Failure unwritten) {
            if (!unwritten.getMessage().equals(failure.getMessage())) {
                terminal.printFailure(unwritten);
            }
        }
        return failure.status();
    }

    /** Goes on past mistakes, and returns them, so that the flags that say how to report them are read wherever they stand. */
    private static List<Exception> parse(CommandLine parser, List<String> arguments) {
        parser.getCommandSpec().parser().collectErrors(true);
        parser.getSubcommands()
                .values()
                .forEach(each -> each.getCommandSpec().parser().collectErrors(true));
        List<Exception> mistakes = parser.parseArgs(arguments.toArray(String[]::new)).asCommandLineList().stream()
                .flatMap(each -> each.getParseResult().errors().stream())
                .toList();
        // A flag without its value, as after `--jobs $UNSET`, has swallowed the next flag.
        List<String> rest = new ArrayList<>(arguments);
        for (Exception mistake : mistakes) {
            if (mistake instanceof MissingParameterException missing
                    && missing.getMissing().get(0) instanceof OptionSpec flag) {
                rest.removeAll(List.of(flag.names()));
            }
        }
        if (!rest.equals(arguments)) {
            parser.parseArgs(rest.toArray(String[]::new));
        }
        return mistakes;
    }

    private static CommandLine chosen(CommandLine parser) {
        ParseResult parsed = parser.getParseResult();
        return parsed != null && parsed.hasSubcommand()
                ? parsed.subcommand().commandSpec().commandLine()
                : parser;
    }

    private static ExitStatus run(CommandLine parser, List<String> arguments, Terminal terminal)
            throws Failure, InterruptedException {
        List<Exception> mistakes = parse(parser, arguments);
        if (!mistakes.isEmpty()) {
            throw mistakes.get(0) instanceof ParameterException wrong
                    ? Failure.request(describeUsageError(wrong))
                    : Failure.request(mistakes.get(0));
        }
        CommandLine named = chosen(parser);
        if (parser.isVersionHelpRequested()) {
            terminal.print("clide " + ClideVersion.current() + "\n");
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

    private static String describeUsageError(ParameterException wrong) {
        String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
        String help = "\nsee `" + command + " --help`";
        if (wrong instanceof CommandLine.UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().get(0);
            var spec = wrong.getCommandLine().getCommandSpec();
            String meant = SpellingSuggestions.closest(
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
