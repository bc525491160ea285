package dev.clide.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.clide.testing.BrokenEnvironments;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.RealDrivers;
import dev.clide.testing.SshServer;
import dev.clide.toml.TomlSpelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** This machine has no driver here, so all that is built or run has crossed a real SSH connection. */
@Needs({Need.POCL, Need.SSH})
class RemoteIT {
    @TempDir
    static Path keys;

    static SshServer server;

    @TempDir
    Path folder;

    Launcher clide;

    @BeforeAll
    static void start() throws Exception {
        server = new SshServer(keys);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @BeforeEach
    void withOneHost() throws IOException {
        clide = Launcher.in(folder).with("OCL_ICD_VENDORS", BrokenEnvironments.vendors(folder));
        List<String> command = new ArrayList<>(server.login());
        command.add("echo 'Welcome, says a login script';");
        command.add("JAVA_HOME=" + System.getProperty("java.home"));
        command.add("XDG_CONFIG_HOME=" + folder.resolve("far") + " XDG_CACHE_HOME=" + folder.resolve("far")
                + " CLIDE_NO_ARCHIVE=1");
        command.add("OCL_ICD_VENDORS=" + BrokenEnvironments.vendors(folder, RealDrivers.pocl()));
        command.add("'" + Launcher.EXECUTABLE + "' worker");
        host(command, 60);
    }

    void host(List<String> command, int timeout) throws IOException {
        clide.write(
                ".config/clide/config.toml",
                "[hosts.box]\ntimeout = " + timeout + "\ncommand = "
                        + command.stream().map(TomlSpelling::quote).toList());
    }

    @Test
    void aKernelIsCheckedWithItsHeader() throws Exception {
        Launcher.Result result = clide.withCase("error-in-header").run("check", "--device", "box", "--format", "json");
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        assertThat(result.list("diagnostics")).map(CheckIT::place).containsExactly("shape.h:6:28");
        assertThat(CheckIT.builds(result, "status")).containsExactly("failed");
        assertThat(CheckIT.builds(result, "deviceId"))
                .singleElement()
                .asString()
                .endsWith("@box");
    }

    @Test
    void variantsAreTunedThereAgainstTheFirstOnesOutputs() throws Exception {
        clide.write("k.cl", "kernel void k(global int *a) { a[0] = N / 2; }");
        clide.write("k.run.toml", "[[run]]\nglobal = [1]\nargs.a = [0]\ntune.define.N = [2, 3, 4]");
        Launcher.Result result = clide.run("tune", "k.run.toml", "--device", "box", "--jobs", "2");
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out()).contains("tried 3 variants", "1 wrong\n    N=4", "a[0] is 2, not 1");
    }

    @Test
    void aRunTakesItsDataThereAndBringsItsOutputBack() throws Exception {
        clide.write("twice.cl", """
                kernel void twice(global int *a) {
                    size_t i = get_global_id(0);
                    if (i == 2) printf("was %d", a[i]);
                    a[i] *= 2;
                }
                """);
        clide.write("in.csv", "3\n5\n8\n");
        clide.write("twice.run.toml", """
                [[run]]
                global = [3]
                args.a = { file = "in.csv", expect = [6, 10, 16], save = "out.csv" }
                """);
        Launcher.Result result = clide.run("run", "twice.run.toml", "--format", "json");
        assertThat(result.status()).as(result.out()).isZero();
        JsonObject run = result.list("runs").get(0);
        assertThat(run.get("deviceId").getAsString()).endsWith("@box");
        assertThat(run.get("printf").getAsString()).isEqualTo("was 8");
        assertThat(Files.readAllLines(folder.resolve("out.csv"))).containsExactly("6", "10", "16");
        assertThat(run.getAsJsonObject("sanitized").get("groups").getAsInt()).isEqualTo(1);
        assertThat(clide.run("test").err()).contains(" at box: 1 passed");
    }

    @Test
    void aCutConnectionFailsTheRunAndEndsTheFarWorkersAndTheNextRunConnectsAgain() throws Exception {
        clide.write("both.cl", """
                kernel void endless(volatile global int *a) { while (a[0] == 0) {} }
                kernel void brief(global int *a) { a[0] = 7; }
                """);
        clide.write("both.run.toml", """
                [[run]]
                kernel = "endless"
                global = [1]
                args.a = [0]

                [[run]]
                kernel = "brief"
                global = [1]
                args.a = { values = [0], expect = [7] }
                """);
        FutureTask<Launcher.Result> test =
                new FutureTask<>(() -> clide.run("test", "--timeout", "600", "--format", "json"));
        new Thread(test).start();
        BrokenEnvironments.await(
                "the kernel starts", () -> server.process().descendants().anyMatch(RemoteIT::runsEndless));
        List<ProcessHandle> far = server.process().descendants().toList();
        server.sessions().forEach(ProcessHandle::destroyForcibly);

        Launcher.Result result = test.get();
        assertThat(result.status()).as(result.out()).isEqualTo(3);
        assertThat(result.list("errors"))
                .singleElement()
                .asString()
                .contains("the connection to the host `box` was lost");
        assertThat(result.list("runs"))
                .map(run -> run.get("status").getAsString())
                .containsExactly("failed", "passed");
        BrokenEnvironments.await("the far end is gone", () -> far.stream().allMatch(BrokenEnvironments::isGone));
    }

    /** PoCL loads a kernel as a library of that name, just before the launch. */
    static boolean runsEndless(ProcessHandle process) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/maps")).contains("/endless.so");
        } catch (IOException ended) {
            return false;
        }
    }

    @Test
    void aHostThatCannotServeIsNamedWithTheReason() throws Exception {
        List<String> withoutClide = new ArrayList<>(server.login());
        withoutClide.add("no-such-clide worker");
        assertRefused(withoutClide, 60, "cannot reach the host `box`", "no-such-clide");
        assertRefused(
                List.of("sh", "-c", "echo clide worker 0.0.1; cat >/dev/null"),
                60,
                "has clide 0.0.1",
                "the same version");
        assertRefused(List.of("sh", "-c", "cat"), 1, "did not answer in 1 s");
    }

    @Test
    void aProjectCannotStandInForTheHostsCommand() throws Exception {
        assertThat(clide.write("far-shell", "#!/bin/sh\ntouch ran\n").toFile().setExecutable(true))
                .isTrue();
        clide = clide.with("PATH", ".:" + System.getenv("PATH"));
        assertRefused(List.of("far-shell"), 60, "`far-shell` is not on the PATH");
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    void assertRefused(List<String> command, int timeout, String... words) throws Exception {
        host(command, timeout);
        Launcher.Result result = clide.run("devices");
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains(words);
    }
}
