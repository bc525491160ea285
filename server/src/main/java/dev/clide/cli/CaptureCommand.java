package dev.clide.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clide.capture.CaptureRequest;
import dev.clide.capture.CaptureResult;
import dev.clide.capture.CaptureRunner;
import dev.clide.capture.host.CaptureLibrary;
import dev.clide.capture.host.HostCommand;
import dev.clide.capture.raw.RecordingOptions;
import dev.clide.cli.flags.OutputFormat;
import dev.clide.cli.flags.ReportFlags;
import dev.clide.cli.terminal.Terminal;
import dev.clide.output.WriteGuard;
import dev.clide.report.CaptureReport;
import dev.clide.report.GitHubAnnotations;
import dev.clide.report.Sarif;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "capture",
        description = "Run a host program, and record what it builds and launches.",
        customSynopsis = "clide capture [FLAGS] -- PROGRAM [ARGS...]")
final class CaptureCommand extends Subcommand {
    private static final int MOST_KERNEL_NAME_BYTES = 4000;

    @Parameters(paramLabel = "PROGRAM", description = "The host and its arguments.")
    List<String> program = new ArrayList<>();

    @Option(
            names = "--command-file",
            paramLabel = "FILE",
            description = "In place of PROGRAM, one line of UTF-8 for sh, or cmd on Windows, to run.")
    @Nullable
    Path commandFile;

    @Option(names = "--into", paramLabel = "DIR", description = "Where the capture goes. The default is clide-capture.")
    Path into = Path.of("clide-capture");

    @Option(names = "--kernel", paramLabel = "NAME", description = "Keep only this kernel's launches. Repeatable.")
    List<String> kernels = new ArrayList<>();

    @Option(
            names = "--launches",
            paramLabel = "N",
            description =
                    "How many to keep of each kernel in each build. The default is 1, and 0 keeps the builds alone.")
    int launches = RecordingOptions.DEFAULT.launches();

    @Option(
            names = "--max-data",
            paramLabel = "MIB",
            description = "The most memory to record, in MiB. The default is 1024.")
    int maxData = (int) (RecordingOptions.DEFAULT.dataBytes() >> 20);

    @Option(
            names = "--recompile",
            description = "Refuse the binaries that the host has cached, so that it compiles its sources.")
    boolean recompile;

    @Option(names = "--save", description = "Also add the programs to the project's clide.toml.")
    boolean save;

    @Mixin
    ReportFlags report = new ReportFlags();

    private final WriteGuard writes = new WriteGuard();

    @Override
    ExitStatus run(Terminal terminal) throws Failure, InterruptedException {
        validate();
        report.begin(writes, failure -> reportOf(CaptureResult.of(failure)));
        if (report.onTerminal() != OutputFormat.TEXT) {
            throw Failure.request(
                    "the host keeps standard output, so this `--format` needs a file\nadd `--output FILE`");
        }
        RecordingOptions options = new RecordingOptions(kernels, launches, (long) maxData << 20, recompile);
        CaptureResult result =
                CaptureRunner.run(new CaptureRequest(host(), CaptureLibrary.installed(), options, into, save), writes);
        String text = CaptureReport.text(result, terminal.logStyle());
        if (!text.isEmpty()) {
            terminal.log(text.stripTrailing());
        }
        result.recording().omissions().forEach(omission -> terminal.warn(omission.message()));
        result.errors().forEach(terminal::printFailure);
        if (!result.recording().processes().isEmpty()) {
            terminal.log(CaptureReport.summary(result));
        }
        report.write(writes, reportOf(result), result.errors());
        return result.status();
    }

    private HostCommand host() throws Failure {
        if (commandFile == null) {
            return HostCommand.inherited(program);
        }
        try {
            String line = Files.readString(commandFile).strip();
            if (line.lines().count() != 1) {
                throw Failure.request(commandFile + " has " + line.lines().count()
                        + " lines\n`--command-file` takes one; join several commands with `&&`");
            }
            return HostCommand.inShell(line);
        } catch (CharacterCodingException notText) {
            throw Failure.request(commandFile + " is not UTF-8 text");
        } catch (IOException unreadable) {
            throw Failure.request(unreadable);
        }
    }

    private void validate() throws Failure {
        if (commandFile != null && !program.isEmpty()) {
            throw Failure.request("`--command-file` and `" + program.get(0) + "` both name a host\ngive only one");
        }
        if (commandFile == null && program.isEmpty()) {
            throw Failure.request(
                    "no program to capture\nname it after `--`, as in `clide capture -- ./app --size 64`");
        }
        if (launches < 0 || maxData < 0) {
            throw Failure.request(
                    "`" + (launches < 0 ? "--launches " + launches : "--max-data " + maxData) + "` is negative");
        }
        for (String kernel : kernels) {
            if (!kernel.matches("[\\p{L}\\p{N}_$]+")) {
                throw Failure.request(
                        "`--kernel " + kernel + "` is not a kernel's name\nrepeat the flag for each kernel");
            }
        }
        if (String.join(",", kernels).getBytes(UTF_8).length > MOST_KERNEL_NAME_BYTES) {
            throw Failure.request("the names of `--kernel` take more than " + MOST_KERNEL_NAME_BYTES + " bytes");
        }
        if (isReportInFolder()) {
            throw Failure.request("`--output " + report.output
                    + "` is in the capture's folder, which each capture replaces\nname a file outside " + into);
        }
    }

    private boolean isReportInFolder() {
        Path output = report.output;
        return output != null
                && output.toAbsolutePath()
                        .normalize()
                        .startsWith(into.toAbsolutePath().normalize());
    }

    @Override
    void reportFailure(Failure failure, Terminal terminal) throws Failure {
        // A report there would pass for the user's own file, and stop the next capture.
        if (isReportInFolder()) {
            report.output = null;
        }
        report.fail(writes, reportOf(CaptureResult.of(failure)), failure, terminal);
    }

    private static ReportFlags.Report reportOf(CaptureResult result) {
        return (format, style) -> switch (format) {
            case TEXT -> CaptureReport.text(result, style);
            case JSON -> CaptureReport.json(result);
            case SARIF -> Sarif.of(result.findings(), result.errors());
            case GITHUB -> GitHubAnnotations.of(result.findings(), result.errors());
            case JUNIT -> CaptureReport.junit(result);
        };
    }
}
