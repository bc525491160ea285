package dev.clide.cli.flags;

import dev.clide.cli.terminal.Terminal;
import dev.clide.device.driver.Device;
import dev.clide.output.Destination;
import dev.clide.output.WriteGuard;
import dev.clide.report.Lcov;
import dev.clide.report.TerminalStyle;
import dev.clide.run.RunReport;
import dev.clide.run.RunSelection;
import dev.clide.run.Runner;
import dev.clide.run.SuiteCoverage;
import dev.clide.source.DisplayPaths;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --coverage}. */
public final class CoverageFlag {
    @Option(names = "--coverage", paramLabel = "FILE", description = "Write line and branch coverage, as LCOV.")
    @Nullable
    Path file;

    private @Nullable SuiteCoverage measured;

    /** Refuses a bad file before any work. */
    public void begin(WriteGuard writes) throws Failure {
        if (file != null) {
            ReportFlags.refuseSources("--coverage", file);
            writes.claim(destination(file));
        }
    }

    /** Runs the tests, and measures their coverage if it is wanted. */
    public RunReport run(Runner runner, RunSelection selection, List<Device> devices) throws InterruptedException {
        RunReport report = runner.run(selection, devices);
        measured = file == null ? null : SuiteCoverage.of(runner, report.runs(), devices);
        return report;
    }

    /** The report has the failure, if the file cannot be written. */
    public RunReport write(WriteGuard writes, Terminal terminal) {
        if (file == null || measured == null) {
            return RunReport.EMPTY;
        }
        try {
            writes.write(destination(file), Lcov.of(measured.coverage()));
        } catch (Failure unwritten) {
            return RunReport.of(unwritten);
        }
        measured.gaps().forEach(terminal::warn);
        terminal.log(TerminalStyle.printable("covered " + (measured.gaps().isEmpty() ? "" : "at least ")
                + Lcov.summary(measured.coverage()) + ", in " + DisplayPaths.display(file)));
        return RunReport.EMPTY;
    }

    private static Destination destination(Path file) {
        return new Destination(file, Lcov.KIND, "`--coverage`");
    }
}
