package dev.clide.cli;

import dev.clide.cli.flags.CoverageFlag;
import dev.clide.cli.flags.OutputFormat;
import dev.clide.cli.flags.ReportFlags;
import dev.clide.cli.flags.RunFlags;
import dev.clide.cli.flags.SaveFailedFlag;
import dev.clide.cli.flags.SelectionRunner;
import dev.clide.cli.terminal.Terminal;
import dev.clide.report.GitHubAnnotations;
import dev.clide.report.JsonOutput;
import dev.clide.report.Sarif;
import dev.clide.report.TerminalStyle;
import dev.clide.report.run.OutputJson;
import dev.clide.report.run.RunJUnit;
import dev.clide.report.run.RunJson;
import dev.clide.report.run.RunText;
import dev.clide.run.RunReport;
import dev.clide.run.RunSelection;
import dev.clide.run.prepare.RunOptions;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Run every *.run.toml and check its expectations.")
final class TestCommand extends Subcommand {
    @Parameters(paramLabel = "PATH", description = "Run files or folders. The default is this folder.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--run", paramLabel = "TEXT", description = "Only the runs whose names contain this text.")
    String namePart = "";

    @Option(names = "--record", description = "Make the outputs the expected ones.")
    boolean record;

    @Mixin
    RunFlags flags = new RunFlags();

    @Mixin
    SaveFailedFlag saveFailed = new SaveFailedFlag();

    @Mixin
    CoverageFlag coverage = new CoverageFlag();

    @Mixin
    ReportFlags report = new ReportFlags();

    @Override
    ExitStatus run(Terminal terminal) throws Failure, InterruptedException {
        report.begin(flags.writes, failure -> reportOf(RunReport.of(failure)));
        coverage.begin(flags.writes);
        boolean live = report.onTerminal() == OutputFormat.TEXT;
        RunText text = new RunText(terminal.style());
        RunOptions options =
                saveFailed.applyTo(flags.options()).withTiming(Duration.ZERO).with(RunOptions.Action.RECORD, record);
        RunSelection selection =
                RunSelection.ofTests(paths.isEmpty() ? List.of(Path.of(".")) : paths, namePart, flags.files);
        if (flags.program != null) {
            selection = selection.ofProgram(flags.program, flags.files);
        }
        terminal.print(live ? text.problems(selection.problems()) : "");
        SelectionRunner selectionRunner = new SelectionRunner(
                flags,
                options,
                terminal,
                (run, severalDevices) -> terminal.print(live ? text.brief(run, severalDevices) : ""));
        RunReport result = selectionRunner.runTests(selection, coverage::run);
        flags.writes.reads(flags.files.pathsRead());
        result = result.merge(coverage.write(flags.writes, terminal));
        terminal.print(live ? "" : reportOf(result).render(report.format(), TerminalStyle.PLAIN));
        try {
            report.write(flags.writes, reportOf(result), result.errorsOutsideRuns());
        } catch (Failure unwritten) {
            result = result.merge(RunReport.of(unwritten));
        }
        result.errorsOutsideRuns().forEach(terminal::printFailure);
        if (!result.runs().isEmpty()) {
            terminal.log(new RunText(terminal.logStyle()).summary(result).stripTrailing());
        }
        return result.status();
    }

    @Override
    void reportFailure(Failure failure, Terminal terminal) throws Failure {
        report.fail(flags.writes, reportOf(RunReport.of(failure)), failure, terminal);
    }

    private static ReportFlags.Report reportOf(RunReport result) {
        return (format, style) -> switch (format) {
            case TEXT -> new RunText(style).brief(result);
            case JSON -> JsonOutput.print(RunJson.document(result, OutputJson::byName));
            case SARIF -> Sarif.of(result.findings(), result.errorsOutsideRuns());
            case GITHUB -> GitHubAnnotations.of(result.findings(), result.errorsOutsideRuns());
            case JUNIT -> RunJUnit.of(result);
        };
    }
}
