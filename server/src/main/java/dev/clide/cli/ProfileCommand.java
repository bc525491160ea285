package dev.clide.cli;

import dev.clide.cli.flags.SelectionRunner;
import dev.clide.cli.terminal.Terminal;
import dev.clide.report.JsonOutput;
import dev.clide.report.run.ProfileDocument;
import dev.clide.report.run.ProfileText;
import dev.clide.report.run.RunText;
import dev.clide.run.ProfiledRun;
import dev.clide.run.ProfiledRuns;
import dev.clide.run.RunReport;
import dev.clide.run.RunSelection;
import dev.clide.run.prepare.RunOptions;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "profile", description = "Run a kernel, and say line by line where its work and memory traffic go.")
final class ProfileCommand extends LaunchCommand {
    @Option(
            names = "--sub-group",
            paramLabel = "N",
            description = "How many work-items make one request to memory. The default is 32.")
    int subGroup = ProfiledRun.USUAL_SUB_GROUP;

    @Override
    ExitStatus run(Terminal terminal) throws Failure, InterruptedException {
        boolean json = format.json();
        if (subGroup < 1 || subGroup > ProfiledRun.LARGEST_SUB_GROUP) {
            throw Failure.request("`--sub-group " + subGroup + "` is not from 1 to " + ProfiledRun.LARGEST_SUB_GROUP
                    + "\nNVIDIA's GPUs have 32, AMD's 32 or 64, and Intel's 8 to 32");
        }
        RunText text = new RunText(terminal.style());
        RunOptions options = options();
        RunSelection selection = selectRuns(terminal);
        SelectionRunner selectionRunner = new SelectionRunner(flags, options, terminal, (result, severalDevices) -> {});
        ProfiledRuns profiled = selectionRunner.run(
                selection,
                (runner, runs, devices) -> ProfiledRuns.of(runner, runner.run(runs, devices), devices, subGroup));
        for (ProfiledRun run : profiled.runs()) {
            terminal.print(json ? "" : text.withoutOutputs(run.run()) + ProfileText.of(run, terminal.style()));
        }
        RunReport report = saveRuns(profiled.report(), terminal);
        if (json) {
            terminal.print(JsonOutput.print(ProfileDocument.of(report, profiled.runs())));
        }
        return printSummary(report, terminal);
    }
}
