package dev.clide.cli;

import dev.clide.cli.flags.FormatFlag;
import dev.clide.cli.flags.LaunchFlags;
import dev.clide.cli.flags.RunFlags;
import dev.clide.cli.flags.SaveFailedFlag;
import dev.clide.cli.flags.SaveFlag;
import dev.clide.cli.flags.TimingFlags;
import dev.clide.cli.terminal.Terminal;
import dev.clide.report.run.RunText;
import dev.clide.run.RunReport;
import dev.clide.run.RunSelection;
import dev.clide.run.prepare.RunOptions;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.nio.file.Path;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The flags and steps that {@code run} and {@code profile} share. */
abstract class LaunchCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", description = "A source file or a run file.")
    Path file = Path.of("");

    @Mixin
    LaunchFlags launch = new LaunchFlags();

    @Mixin
    TimingFlags timing = new TimingFlags();

    @Mixin
    RunFlags flags = new RunFlags();

    @Mixin
    SaveFailedFlag saveFailed = new SaveFailedFlag();

    @Mixin
    SaveFlag save = new SaveFlag();

    @Mixin
    FormatFlag format = new FormatFlag();

    RunOptions options() throws Failure {
        return timing.applyTo(saveFailed.applyTo(flags.options()));
    }

    /** Reads the file's runs, and prints its mistakes unless they go into JSON. */
    RunSelection selectRuns(Terminal terminal) throws Failure {
        RunSelection selection = RunSelection.of(file, launch.overrides(), flags.files);
        terminal.print(format.json() ? "" : new RunText(terminal.style()).problems(selection.problems()));
        return selection;
    }

    /** Carries out {@code --save}, and returns the report with any failure to do so. */
    RunReport saveRuns(RunReport report, Terminal terminal) throws Failure {
        return report.merge(save.save(report.runs(), flags.build.settings(), flags.writes, terminal));
    }

    ExitStatus printSummary(RunReport report, Terminal terminal) throws Failure {
        if (!format.json() && report.runs().size() > 1) {
            terminal.print(new RunText(terminal.style()).summary(report));
        }
        report.errorsOutsideRuns().forEach(terminal::printFailure);
        return report.status();
    }
}
