package dev.clide.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clide.driver.protocol.BuildRequest;
import dev.clide.driver.protocol.ClStatus;
import dev.clide.project.BuildSettings;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.testing.Launcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DriversTest {
    @TempDir
    static Path folder;

    static Drivers drivers;
    static Device pocl;

    @BeforeAll
    static void start() throws Exception {
        drivers = Drivers.forCommand(Launcher.in(folder).environment());
        pocl = drivers.devices().one("pocl");
    }

    @AfterAll
    static void stop() {
        drivers.close();
    }

    static BuildRequest.Reply build(String source, Duration timeout) throws Exception {
        Program program =
                Program.of(new SourceFile(folder.resolve("k.cl"), source), BuildSettings.NONE, new FileView());
        return drivers.call(pocl, new BuildRequest(program.text()), Call.toBuild(timeout))
                .value();
    }

    @Test
    void aCrashCostsOneWorkerAndTheNextRequestWorks() throws Exception {
        String crash = Files.readString(Launcher.CASES.resolve("driver-crash/crash.cl"));
        assertThatThrownBy(() -> build(crash, Call.DEFAULT_TIMEOUT))
                .isInstanceOf(WorkerLost.class)
                .hasMessageStartingWith("crashed (SIG");
        BuildRequest.Reply next = build("kernel void k(global int *a) { a[0] = nope; }", Call.DEFAULT_TIMEOUT);
        assertThat(next.status()).isEqualTo(ClStatus.BUILD_PROGRAM_FAILURE);
        assertThat(next.log()).contains("k.cl:1:39");
    }
}
