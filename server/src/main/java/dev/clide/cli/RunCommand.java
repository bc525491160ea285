package dev.clide.cli;

import dev.clide.cli.flags.SelectionRunner;
import dev.clide.cli.flags.TraceFlag;
import dev.clide.cli.terminal.Terminal;
import dev.clide.debug.DebugStart;
import dev.clide.debug.trace.WorkItemTrace;
import dev.clide.report.JsonOutput;
import dev.clide.report.run.ComparisonJson;
import dev.clide.report.run.ComparisonReport;
import dev.clide.report.run.OutputJson;
import dev.clide.report.run.RunText;
import dev.clide.report.run.TraceJson;
import dev.clide.report.run.TraceText;
import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.run.RunSelection;
import dev.clide.run.compare.ComparedRuns;
import dev.clide.run.prepare.RunOptions;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "run", description = "Run a kernel of a source file, or the runs of a run file.")
final class RunCommand extends LaunchCommand {
    @Mixin
    TraceFlag trace = new TraceFlag();

    @Override
    ExitStatus run(Terminal terminal) throws Failure, InterruptedException {
        boolean json = format.json();
        RunText text = new RunText(terminal.style());
        RunOptions options = options();
        DebugStart traced = trace.start();
        RunSelection selection = selectRuns(terminal);
        SelectionRunner selectionRunner = new SelectionRunner(
                flags,
                options,
                terminal,
                (result, severalDevices) ->
                        terminal.print(json ? "" : text.full(result) + traceText(result, terminal)));
        ComparedRuns compared = selectionRunner.run(
                selection,
                (runner, runs, devices) ->
                        ComparedRuns.run(runner, trace.record(traced, runner, runs, devices), devices));
        RunReport report = saveRuns(compared.report(), terminal);
        if (json && traced != null) {
            terminal.print(
                    JsonOutput.print(TraceJson.document(new ComparedRuns(report, compared.comparisons()), trace::of)));
        } else if (json) {
            terminal.print(
                    JsonOutput.print(ComparisonJson.document(report, compared.comparisons(), OutputJson::byName)));
        } else {
            compared.comparisons().forEach(each -> terminal.print(ComparisonReport.text(each, terminal.style())));
        }
        return printSummary(report, terminal);
    }

    private String traceText(RunResult run, Terminal terminal) {
        WorkItemTrace steps = trace.of(run);
        return steps == null ? "" : TraceText.of(steps, terminal.style());
    }
}
