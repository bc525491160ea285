package dev.clide.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.driver.UserConfig;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What users stored with the first release opens whole. */
@Needs(Need.POCL)
class ReleasedProjectIT {
    private static final Path PROJECT = Launcher.RESOURCES.resolve("released/0.1.0");

    private Launcher clide;

    @BeforeEach
    void copy(@TempDir Path folder) throws IOException {
        clide = Launcher.in(folder);
        try (Stream<Path> files = Files.walk(PROJECT)) {
            for (Path file : files.skip(1).toList()) {
                Files.copy(file, folder.resolve(PROJECT.relativize(file)));
            }
        }
    }

    @Test
    void everyRecordedOutputIsComparedAndPasses() throws Exception {
        Launcher.Result result = clide.run("test", "kernels/blend.run.toml", "--device", "pocl", "--format", "json");
        assertThat(result.status()).as(result.out()).isZero();
        assertThat(result.list("runs").stream()
                        .flatMap(run -> run.getAsJsonObject("outputs").asMap().values().stream()))
                .hasSize(8)
                .allMatch(output -> output.getAsJsonObject().get("expectation").isJsonObject());
    }

    @Test
    void twoUnseededInputsPassAfterTheUpgradeStep() throws Exception {
        String runFile = "kernels/unseeded.run.toml";
        Launcher.Result before = clide.run("test", runFile, "--device", "pocl");
        assertThat(before.status()).isEqualTo(1);
        assertThat(before.out()).contains("seed = 0");
        String text = Files.readString(clide.folder().resolve(runFile));
        clide.write(runFile, text.replace("b = { length = 4,", "b = { seed = 0, length = 4,"));
        assertThat(clide.run("test", runFile, "--device", "pocl").status()).isZero();
    }

    @Test
    void theSettingsBuildTheKernelsAndTheBaselineHidesItsFinding() throws Exception {
        Launcher.Result result =
                clide.run("check", "--baseline", "baseline.json", "--fail-on", "warning", "--device", "pocl");
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        assertThat(result.err()).contains("2 files", "1 more in the baseline");
    }

    @Test
    void theUsersConfigurationIsReadWhole() throws Exception {
        UserConfig config = UserConfig.read(PROJECT.resolve(".config/clide/config.toml"));
        assertThat(config.device())
                .isEqualTo(new UserConfig.DeviceChoice(
                        "pthread-haswell-AMD EPYC", "Portable Computing Language", "pocl/pthread-haswell-amd-epyc"));
        assertThat(config.drivers()).singleElement().satisfies(driver -> {
            assertThat(driver.library()).isEqualTo("libspare.so");
            assertThat(driver.environment()).containsEntry("SPARE_THREADS", "2");
        });
        assertThat(config.hosts())
                .containsEntry("box", new UserConfig.HostCommand(List.of("false"), Duration.ofSeconds(30)));
    }
}
