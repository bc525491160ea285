package dev.clide.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.clide.device.DeviceService;
import dev.clide.testing.BrokenEnvironments;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However a command ends, it leaves no process and no file behind. */
@Needs({Need.OCLGRIND, Need.CLANG})
class FaultsIT {
    @TempDir
    Path folder;

    Launcher clide;
    Path temporary;

    @BeforeEach
    void ownFolders() throws IOException {
        temporary = Files.createDirectory(folder.resolve("tmp"));
        clide = Launcher.in(folder)
                .with("OCL_ICD_VENDORS", BrokenEnvironments.vendors(folder, BrokenEnvironments.OCLGRIND))
                .with("XDG_CACHE_HOME", folder.resolve("cache").toString())
                .with("CLIDE_NO_ARCHIVE", "1")
                .with("CLIDE_JAVA_OPTS", "-Djava.io.tmpdir=" + temporary);
        clide.write("a.cl", CheckIT.CLEAN);
    }

    List<Path> litter() throws IOException {
        List<Path> left = new ArrayList<>();
        for (Path place : List.of(temporary, folder.resolve("cache/clide/workers"))) {
            File[] files = place.toFile().listFiles();
            Stream.of(files == null ? new File[0] : files).forEach(file -> left.add(file.toPath()));
        }
        return left;
    }

    Launcher.Result inShell(String script) throws Exception {
        ProcessBuilder command = clide.command();
        command.command().addAll(0, List.of("bash", "-o", "pipefail", "-c", script));
        return Launcher.run(command);
    }

    /** A terminal sends its signals to the whole group, and other programs to the parent alone. */
    @ParameterizedTest
    @CsvSource({"INT, -, 130", "TERM, '', 143", "KILL, '', 137"})
    void aSignalDuringABuildLeavesNothing(String signal, String group, int status) throws Exception {
        // Only the driver takes this branch, and it never gets to its end.
        clide.write(
                "a.cl", "#if __has_builtin(__builtin_frame_address)\n" + BrokenEnvironments.ENDLESS_BUILD + "#endif\n");
        ProcessBuilder command =
                BrokenEnvironments.withPipeHeader(clide, folder).command("check", "--output", "report.json");
        command.command().addAll(0, List.of("setsid", "env", "--default-signal"));
        Process process = command.redirectErrorStream(true)
                .redirectOutput(folder.resolve("said").toFile())
                .start();
        try {
            BrokenEnvironments.await(
                    "the build starts",
                    () -> !BrokenEnvironments.stuckWorkers(process.toHandle()).isEmpty());
            List<ProcessHandle> workers = process.descendants().toList();
            List<Path> workersFolders = litter();
            assertThat(workersFolders).isNotEmpty();
            for (Path own : workersFolders) {
                assertThat(Files.getPosixFilePermissions(own)).isEqualTo(PosixFilePermissions.fromString("rwx------"));
            }
            inShell("kill -" + signal + " -- " + group + process.pid());
            assertThat(process.waitFor()).isEqualTo(status);
            BrokenEnvironments.await("the workers end", () -> workers.stream().allMatch(BrokenEnvironments::isGone));
        } finally {
            process.destroyForcibly();
        }
        assertThat(litter()).isEmpty();
        assertThat(folder.resolve("said")).isEmptyFile();
        assertThat(folder.resolve("report.json")).doesNotExist();
    }

    @Test
    void aClosedPipeIsNoFaultAndAFullDiskIs() throws Exception {
        Launcher.Result closed = inShell("\"$0\" check --no-driver --format json | true");
        assertThat(closed.status()).isZero();
        assertThat(closed.err()).doesNotContain("error:");
        Launcher.Result full = inShell("\"$0\" check --no-driver --format json >/dev/full");
        assertThat(full.status()).isEqualTo(3);
        assertThat(full.err()).contains("cannot write the results: No space left on device");
    }

    @Test
    void filesThatCannotGrowAreNeverLeftHalfWritten() throws Exception {
        String earlier = clide.run("check", "--no-driver", "--format", "json").out();
        Path report = clide.write("report.json", earlier);
        Launcher.Result result = inShell("ulimit -f 0; trap '' XFSZ; \"$0\" check --cache --output report.json");
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("cannot write report.json");
        Launcher.Result unsaved = inShell("ulimit -f 0; trap '' XFSZ; \"$0\" check --cache");
        assertThat(unsaved.status()).isEqualTo(3);
        assertThat(unsaved.err()).contains("cannot start a worker process");
        assertThat(report).hasContent(earlier);
        assertThat(folder.toFile().list()).noneMatch(name -> name.startsWith(".clide"));
        assertThat(litter()).isEmpty();
    }

    @Test
    void aHomeThatCannotBeWrittenCostsOnlyTheCache() throws Exception {
        // Not even root can make a folder there.
        clide = clide.with("HOME", "/proc")
                .with("XDG_CACHE_HOME", "")
                .with("XDG_CONFIG_HOME", "")
                .with("CLIDE_NO_ARCHIVE", "");
        Launcher.Result result = clide.run("check", "--cache");
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err().lines()).hasSize(1);
        assertThat(litter()).isEmpty();
    }

    @Test
    void manyColdStartsAtOnceShareOneCache() throws Exception {
        int count = Boolean.getBoolean("clide.full") ? 16 : 4;
        Launcher.Result result = inShell("seq " + count + " | xargs -P0 -I{} \"$0\" check --cache --output {}.json");
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.err().lines()).hasSize(count).allMatch(line -> line.endsWith("no errors"));
        assertThat(litter()).isEmpty();
        assertThat(folder.resolve("cache/clide/builds").toFile().list()).hasSize(1);
    }

    @Test
    void aDriverThatNeverLoadsIsNotAskedAtEveryEditAndOneThatArrivesIsFound() throws Exception {
        String vendors = BrokenEnvironments.vendors(folder, BrokenEnvironments.crashingDriver(folder));
        try (DeviceService drivers =
                DeviceService.forEditor(clide.with("OCL_ICD_VENDORS", vendors).environment())) {
            assertThatThrownBy(() -> drivers.select(List.of())).hasMessageContaining("crashed (SIGILL)");
            Files.writeString(Path.of(vendors, "1.icd"), BrokenEnvironments.OCLGRIND);
            assertThatThrownBy(() -> drivers.select(List.of())).hasMessageContaining("no OpenCL device");
            BrokenEnvironments.await(
                    "the driver is found", () -> catchThrowable(() -> drivers.select(List.of())) == null);
        }
    }
}
