package dev.clide.run;

import static dev.clide.status.ExitStatus.KERNEL;
import static dev.clide.status.ExitStatus.MACHINE;
import static dev.clide.status.ExitStatus.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.driver.BuiltinDevice;
import dev.clide.device.driver.Device;
import dev.clide.report.TerminalStyle;
import dev.clide.report.run.ComparisonReport;
import dev.clide.run.compare.ComparedRuns;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.spec.RunOverrides;
import dev.clide.simulator.Simulator;
import dev.clide.source.FileView;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.RealDrivers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The simulator works wherever a device does. */
@Needs({Need.POCL, Need.OCLGRIND})
class BuiltinRunsTest {
    private static final Device BUILTIN = BuiltinDevice.at(0);

    @TempDir
    Path folder;

    private ProjectCommands clide;

    @BeforeEach
    void writeAKernel() throws IOException {
        clide = new ProjectCommands(folder);
        clide.write("k.cl", "kernel void k(global const int *x, global int *y) { y[get_global_id(0)] = 3 * x[0]; }");
    }

    @Test
    void anInferredRunIsRecordedAsOnADriverAndPassesThere() throws Exception {
        clide.write("k.run.toml", "[[run]]\n");
        clide.record("").ends(OK);
        String onPocl = clide.read("k.run.toml");
        try (var files = Files.newDirectoryStream(folder, "*.npy")) {
            for (Path recorded : files) {
                Files.delete(recorded);
            }
        }

        clide.write("k.run.toml", "[[run]]\n");
        clide.testOn(BUILTIN, true).ends(OK);
        assertThat(clide.read("k.run.toml")).isEqualTo(onPocl).contains("expect");
        clide.test().passed();
    }

    @Test
    void itReadsAndSavesFilesButSavesNothingAfterAFault() throws Exception {
        clide.write("x.csv", "7\n");
        clide.write(
                "k.run.toml", "[[run]]\nglobal = [1]\nargs = { x.file = 'x.csv', y = { length = 1, save = 'y.csv' } }");
        clide.testOn(BUILTIN, false).passed();
        assertThat(clide.read("y.csv")).isEqualToIgnoringWhitespace("21");

        clide.write("x.csv", "8\n");
        clide.write("k.run.toml", clide.read("k.run.toml").replace("[1]", "[2]"));
        clide.testOn(BUILTIN, false).ends(KERNEL, "writes `y[1]`");
        assertThat(clide.read("y.csv")).isEqualToIgnoringWhitespace("21");
    }

    @Test
    void requiresGoesByWhatItOffers() throws Exception {
        clide.write("k.run.toml", "[[run]]\nrequires = ['cl_khr_fp16', '__opencl_c_subgroups']");
        clide.testOn(BUILTIN, false).passed();
        clide.write("k.run.toml", "[[run]]\nrequires = ['__opencl_c_pipes']");
        clide.testOn(BUILTIN, false).ends(MACHINE, "the device does not have __opencl_c_pipes");
        assertThat(BUILTIN.longProperty("CL_DEVICE_MAX_WORK_GROUP_SIZE")).isEqualTo(Simulator.LARGEST_GROUP);
    }

    @Test
    void theExamplesOfAPipelineAnImageAndAReductionPass() throws Exception {
        for (String name : List.of("heat", "blur", "reduce")) {
            for (String file : List.of(name + ".cl", name + ".run.toml")) {
                Files.copy(Launcher.REPOSITORY.resolve("src/examples").resolve(file), folder.resolve(file));
            }
        }
        assertThat(clide.testOn(BUILTIN, false).ends(OK).report().runs())
                .hasSizeGreaterThanOrEqualTo(3)
                .allMatch(run -> run.results() != null && run.findings().isEmpty());
    }

    @Test
    void itsOutputsAreComparedWithADrivers() throws Exception {
        FileView files = new FileView();
        Runner runner = RunFixture.runner(
                files, RunOptions.DEFAULT.withTiming(Duration.ZERO).with(RunOptions.Action.SHARE_WORKER, true));
        ComparedRuns compared = ComparedRuns.run(
                runner,
                RunSelection.of(folder.resolve("k.cl"), RunOverrides.NONE, files),
                RunFixture.DRIVERS.select(List.of("pocl", "builtin")));

        assertThat(ComparisonReport.text(compared.comparisons().get(0), TerminalStyle.PLAIN))
                .containsPattern("builtin .*y is the same");
    }

    @Test
    void oclgrindHasGuardZonesLikeAnyDriver() throws Exception {
        Device oclgrind = RunFixture.DRIVERS.devicesOf(RealDrivers.oclgrind()).selectOne("0");
        clide.write("k.run.toml", "[[run]]\nglobal = [2]\nargs = { x = [1], y = [0] }");

        clide.testOn(oclgrind, false).ends(KERNEL, "past the end of `y`");
    }
}
