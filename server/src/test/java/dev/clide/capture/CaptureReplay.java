package dev.clide.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.DeviceService;
import dev.clide.device.DriverBuild;
import dev.clide.project.BuildSettings;
import dev.clide.report.TerminalStyle;
import dev.clide.report.run.RunText;
import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.run.RunSelection;
import dev.clide.run.Runner;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunSources;
import dev.clide.source.FileView;
import dev.clide.status.ExitStatus;
import dev.clide.testing.RealDrivers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** What {@code clide test} makes of a capture's folder, in workers that all these tests share. */
record CaptureReplay(RunReport report) {
    private static final DeviceService DRIVERS = RealDrivers.service();

    static final RunOptions OPTIONS =
            RunOptions.DEFAULT.withTiming(Duration.ZERO).with(RunOptions.Action.SHARE_WORKER, true);

    static CaptureReplay of(CaptureResult captured, String... devices) throws Exception {
        return of(Objects.requireNonNull(captured.folder()), OPTIONS, devices);
    }

    static CaptureReplay of(Path path, RunOptions options, String... devices) throws Exception {
        FileView files = new FileView();
        Runner runner =
                new Runner(DRIVERS, new RunSources(files, BuildSettings.NONE, null), options, Runner.Listener.NONE);
        return new CaptureReplay(
                runner.run(RunSelection.ofTests(List.of(path), "", files), DRIVERS.select(List.of(devices))));
    }

    String text() {
        return new RunText(TerminalStyle.PLAIN).brief(report);
    }

    /** None is skipped either. */
    CaptureReplay passes(int runs) {
        assertThat(report.status()).as(text()).isEqualTo(ExitStatus.OK);
        assertThat(report.runs()).as(text()).hasSize(runs).allMatch(run -> run.status() == DriverBuild.Status.PASSED);
        return this;
    }

    /** The outputs that differ from the host's, as {@code RUN.OUTPUT}. */
    List<String> mismatches() {
        return report.runs().stream()
                .flatMap(run -> run.outputs().stream()
                        .filter(output -> output.comparison() != null
                                && !output.comparison().passed())
                        .map(output -> run.name() + "." + output.name()))
                .toList();
    }

    List<RunResult> comparingNothing() {
        return report.runs().stream()
                .filter(run -> run.outputs().stream().allMatch(output -> output.comparison() == null))
                .toList();
    }
}
