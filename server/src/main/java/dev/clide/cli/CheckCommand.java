package dev.clide.cli;

import dev.clide.check.Baseline;
import dev.clide.check.BuildCache;
import dev.clide.check.CheckRequest;
import dev.clide.check.CheckResult;
import dev.clide.check.CheckRunner;
import dev.clide.cli.flags.BuildFlags;
import dev.clide.cli.flags.DeviceFlags;
import dev.clide.cli.flags.OutputFormat;
import dev.clide.cli.flags.ReportFlags;
import dev.clide.cli.terminal.Terminal;
import dev.clide.device.DeviceService;
import dev.clide.output.WriteGuard;
import dev.clide.report.CheckReport;
import dev.clide.report.GitHubAnnotations;
import dev.clide.report.Sarif;
import dev.clide.report.TerminalStyle;
import dev.clide.source.DisplayPaths;
import dev.clide.source.Severity;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "check", description = "Analyse and build files, or every kernel under a folder.")
final class CheckCommand extends Subcommand {
    private static final int MOST_JOBS_BY_DEFAULT = 8;
    private static final int MOST_JOBS = 256;

    @Parameters(paramLabel = "PATH", description = "Files, folders or quoted patterns. The default is this folder.")
    List<String> paths = new ArrayList<>();

    @Mixin
    BuildFlags build = new BuildFlags();

    @Option(
            names = "--configuration",
            paramLabel = "NAME",
            description = "Check only this configuration of clide.toml. Repeatable.")
    List<String> configurations = new ArrayList<>();

    @Option(
            names = "--program",
            paramLabel = "NAME",
            description = "Check only this program of clide.toml. Repeatable.")
    List<String> programs = new ArrayList<>();

    @Mixin
    DeviceFlags devices = new DeviceFlags();

    @Option(names = "--no-driver", description = "Use the front end alone, for a generic device.")
    boolean noDriver;

    @Option(
            names = "--log",
            paramLabel = "FILE",
            description = "Read a saved build log of the one source, and use no driver.")
    @Nullable
    Path log;

    @Mixin
    ReportFlags report = new ReportFlags();

    @Option(names = "--show-log", description = "Show each driver's own text as well.")
    boolean showLog;

    @Option(
            names = "--fail-on",
            paramLabel = "LEVEL",
            description = "Exit with 1 for findings this bad: error (the default), warning or hint.")
    String failOn = "error";

    @Option(names = "--baseline", paramLabel = "FILE", description = "Leave out the findings that this file lists.")
    @Nullable
    Path baseline;

    @Option(names = "--write-baseline", paramLabel = "FILE", description = "Record today's findings as known.")
    @Nullable
    Path writeBaseline;

    @Option(names = "--shard", paramLabel = "I/N", description = "Check part I of N of the files.")
    @Nullable
    String shard;

    @Option(names = "--cache", description = "Build only what has changed since a check with this flag.")
    boolean cache;

    @Option(names = "--cache-dir", paramLabel = "DIR", description = "Like --cache, in a folder that CI can keep.")
    @Nullable
    Path cacheFolder;

    @Option(
            names = {"-j", "--jobs"},
            paramLabel = "N",
            description = "How many files to work on at once. The default is one a core, up to 8.")
    int jobs = Math.min(MOST_JOBS_BY_DEFAULT, Runtime.getRuntime().availableProcessors());

    private final WriteGuard writes = new WriteGuard();

    @Override
    ExitStatus run(Terminal terminal) throws Failure, InterruptedException {
        if (log != null) {
            writes.reads(log, "the build log");
        }
        report.begin(writes, this::reportOf);
        validate();
        Severity level = Severity.withLabel(failOn.toLowerCase(Locale.ROOT))
                .orElseThrow(() ->
                        Failure.request("unknown level `" + failOn + "` for --fail-on\nuse error, warning or hint"));
        Baseline known = baseline == null ? null : Baseline.read(baseline);
        CheckResult result;
        if (noDriver || log != null) {
            result = check(log == null ? new CheckRequest.FrontEndOnly() : new CheckRequest.FromLog(log), terminal);
        } else {
            try (DeviceService drivers = DeviceService.forCommand(System.getenv())) {
                Path folder = cacheFolder != null
                        ? cacheFolder
                        : cache ? drivers.folders().cache() : null;
                BuildCache builds = folder == null ? null : new BuildCache(folder);
                result = check(
                        new CheckRequest.WithDrivers(drivers, devices.selectors, devices.timeout(), builds), terminal);
                if (result.status(level) != ExitStatus.MACHINE) {
                    drivers.problems().forEach(terminal::warn);
                }
            }
        }
        writes.reads(result.read());
        if (writeBaseline != null && result.failures().isEmpty()) {
            known = Baseline.write(writeBaseline, result, writes);
        } else if (writeBaseline != null) {
            terminal.warn(writeBaseline + " was not written, because the check is incomplete");
        }
        return printResult(known == null ? result : known.apply(result), level, terminal);
    }

    private CheckResult check(CheckRequest.Mode mode, Terminal terminal) throws Failure, InterruptedException {
        CheckRequest.Shard part = shard == null ? CheckRequest.Shard.ALL : CheckRequest.Shard.parse(shard);
        return CheckRunner.run(
                new CheckRequest(paths, build.settings(), configurations, programs, part, jobs, mode),
                (done, total, file) -> terminal.progress("[" + done + "/" + total + "] " + DisplayPaths.display(file)));
    }

    private ExitStatus printResult(CheckResult result, Severity level, Terminal terminal) {
        CheckResult shown = result;
        try {
            terminal.print(render(result, level, report.onTerminal(), terminal.style()));
            report.write(writes, (format, style) -> render(result, level, format, style), result.failures());
        } catch (Failure unwritten) {
            shown = result.with(unwritten);
        }
        shown.failures().forEach(terminal::printFailure);
        if (!shown.files().isEmpty() || shown.failures().isEmpty()) {
            terminal.log(CheckReport.summary(shown, terminal.logStyle()));
        }
        return shown.status(level);
    }

    @Override
    void reportFailure(Failure failure, Terminal terminal) throws Failure {
        report.fail(writes, reportOf(failure), failure, terminal);
    }

    private ReportFlags.Report reportOf(Failure failure) {
        CheckResult nothing = new CheckResult(List.of(), List.of(), List.of(), List.of(failure), 0, Set.of(), Map.of());
        return (format, style) -> render(nothing, Severity.ERROR, format, style);
    }

    private String render(CheckResult result, Severity level, OutputFormat format, TerminalStyle style) {
        return switch (format) {
            case TEXT -> CheckReport.text(result, showLog, style);
            case JSON -> CheckReport.json(result);
            case SARIF -> Sarif.of(result.findings(), result.failures());
            case GITHUB -> GitHubAnnotations.of(result.findings(), result.failures());
            case JUNIT -> CheckReport.junit(result, level);
        };
    }

    private void validate() throws Failure {
        devices.timeout();
        if (writeBaseline != null) {
            ReportFlags.refuseSources("--write-baseline", writeBaseline);
            writes.claim(Baseline.destination(writeBaseline));
        }
        rejectIf(jobs < 1 || jobs > MOST_JOBS, "`--jobs " + jobs + "` is not from 1 to " + MOST_JOBS);
        rejectIf(
                (noDriver || log != null) && !devices.selectors.isEmpty(),
                "`--device` needs a driver, and `" + (noDriver ? "--no-driver" : "--log") + "` uses none");
        rejectIf(
                log != null && (paths.size() != 1 || new File(paths.get(0)).isDirectory()),
                "`--log` needs the one source file that the log is about");
        rejectIf(
                writeBaseline != null && shard != null,
                "a baseline written from one shard would lose the others' findings");
    }

    private static void rejectIf(boolean wrong, String message) throws Failure {
        if (wrong) {
            throw Failure.request(message);
        }
    }
}
