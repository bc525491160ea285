package dev.clide.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.clide.device.driver.Device;
import dev.clide.device.pool.CallOptions;
import dev.clide.device.pool.DaemonThreads;
import dev.clide.device.program.DriverProgram;
import dev.clide.device.protocol.BuildRequest;
import dev.clide.device.protocol.OpenRequest;
import dev.clide.project.BuildSettings;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import dev.clide.testing.BrokenEnvironments;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Needs(Need.POCL)
class DeviceServiceTest {
    static final String TYPO = "kernel void k(global int *a) { a[0] = nope; }";

    @TempDir
    static Path folder;

    static DeviceService drivers;
    static Device pocl;

    @BeforeAll
    static void start() throws Exception {
        drivers = DeviceService.forCommand(
                BrokenEnvironments.withPipeHeader(Launcher.in(folder), folder).environment());
        pocl = drivers.devices().selectOne("pocl");
    }

    @AfterAll
    static void stop() {
        drivers.close();
    }

    static DriverProgram program(String source) throws Failure {
        return DriverProgram.of(new SourceFile(folder.resolve("k.cl"), source), BuildSettings.NONE, new FileView());
    }

    static DriverBuild build(String source, Duration timeout) throws Exception {
        return DriverBuild.run(drivers, pocl, program(source), timeout);
    }

    static void assertNextRequestWorks() throws Exception {
        assertThat(build(TYPO, CallOptions.DEFAULT_TIMEOUT).diagnostics())
                .map(found -> found.span().toString())
                .containsExactly("k.cl:1:39");
    }

    static Set<ProcessHandle> workers() {
        return ProcessHandle.current().children().collect(Collectors.toSet());
    }

    @Test
    void aCrashCostsOneWorker() throws Exception {
        DriverBuild build =
                build(Files.readString(Launcher.CASES.resolve("driver-crash/crash.cl")), CallOptions.DEFAULT_TIMEOUT);
        assertThat(build.status()).isEqualTo(DriverBuild.Status.CRASHED);
        assertThat(build.diagnostics())
                .singleElement()
                .extracting(Diagnostic::message)
                .asString()
                .startsWith("the compiler crashed (SIG");
        assertNextRequestWorks();
    }

    @Test
    void aHangEndsAtTheDeadline() throws Exception {
        DriverBuild build = build(BrokenEnvironments.ENDLESS_BUILD, Duration.ofMillis(1500));
        assertThat(build.status()).isEqualTo(DriverBuild.Status.TIMED_OUT);
        assertThat(build.diagnostics().get(0).message()).startsWith("the compiler did not finish in 1.5 s");
        assertThat(BrokenEnvironments.stuckWorkers(ProcessHandle.current())).isEmpty();
        assertNextRequestWorks();
    }

    @Test
    void anInterruptCancelsAndKills() throws Exception {
        String source = BrokenEnvironments.ENDLESS_BUILD;
        FutureTask<DriverBuild> build = new FutureTask<>(() -> build(source, CallOptions.DEFAULT_TIMEOUT));
        Thread thread = DaemonThreads.start("build", build);
        BrokenEnvironments.await(
                "the build starts",
                () -> !BrokenEnvironments.stuckWorkers(ProcessHandle.current()).isEmpty());
        ProcessHandle worker =
                BrokenEnvironments.stuckWorkers(ProcessHandle.current()).get(0);
        thread.interrupt();
        assertThatThrownBy(build::get).hasCauseInstanceOf(InterruptedException.class);
        BrokenEnvironments.await("the worker ends", () -> BrokenEnvironments.isGone(worker));
    }

    @Test
    void aWarningKeepsUpWithItsLine() throws Exception {
        String source = "kernel void k(global int *a) { a[0] = 1.5f; }";
        for (int line = 0; line < 2; line++) {
            assertThat(build("\n".repeat(line) + source, CallOptions.DEFAULT_TIMEOUT)
                            .diagnostics())
                    .map(found -> found.span().line())
                    .containsExactly(line);
        }
    }

    @Test
    void eachSubjectHasItsOwnWorkerAndBuildsShareWithNone() throws Exception {
        assertNextRequestWorks();
        BuildRequest request = new BuildRequest(program(TYPO).text());
        Set<ProcessHandle> seen = workers();
        List<Integer> started = new ArrayList<>();
        for (String subject : List.of("a", "a", "b")) {
            assertThat(drivers.call(pocl, request, CallOptions.forRun(subject, CallOptions.DEFAULT_TIMEOUT))
                            .errorOutput())
                    .isEqualTo("1 error generated.\n");
            int before = seen.size();
            seen.addAll(workers());
            started.add(seen.size() - before);
        }
        assertThat(started).containsExactly(1, 0, 1);
        assertThatThrownBy(() -> drivers.call(pocl, request, CallOptions.forRead("a", CallOptions.DEFAULT_TIMEOUT)))
                .hasMessageContaining("no longer held");
    }

    @Test
    void theWorkerThatWasReadLastOutlivesLaterSubjects() throws Exception {
        BuildRequest request = new BuildRequest(program(TYPO).text());
        drivers.call(pocl, request, CallOptions.forRun("shown", CallOptions.DEFAULT_TIMEOUT));
        CallOptions read = CallOptions.forRead("shown", CallOptions.DEFAULT_TIMEOUT);
        drivers.call(pocl, request, read);
        drivers.call(pocl, request, CallOptions.forRun("next", CallOptions.DEFAULT_TIMEOUT));
        assertThat(drivers.call(pocl, request, read).errorOutput()).isEqualTo("1 error generated.\n");

        drivers.call(pocl, request, CallOptions.forRead("next", CallOptions.DEFAULT_TIMEOUT));
        drivers.call(pocl, request, CallOptions.forRun("last", CallOptions.DEFAULT_TIMEOUT));
        assertThatThrownBy(() -> drivers.call(pocl, request, read)).hasMessageContaining("no longer held");
    }

    @Test
    void aDeviceThatCannotBeOpenedIsNotTriedAgainAtOnce() {
        Device gone = new Device(0, "gone", pocl.driver(), new OpenRequest("No such platform", "Gone", 0), Map.of());
        Callable<DriverBuild> build = () -> DriverBuild.run(drivers, gone, program(TYPO), CallOptions.DEFAULT_TIMEOUT);
        Throwable first = catchThrowable(build::call);
        assertThat(first)
                .hasMessageContaining("Gone is gone")
                .hasFieldOrPropertyWithValue("status", ExitStatus.MACHINE);
        assertThatThrownBy(build::call).isSameAs(first);
    }
}
