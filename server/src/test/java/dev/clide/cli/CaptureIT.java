package dev.clide.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.testing.HostFixture;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How {@code clide capture} treats its host (streams, environment, signals, exit status), and what can follow it. */
@Needs({Need.POCL, Need.GCC})
class CaptureIT {
    @TempDir
    Path folder;

    @Test
    void theHostKeepsItsStreamsAndTheReportGoesToItsFile() throws Exception {
        HostFixture hosts = HostFixture.in(folder).copy("add.c");
        hosts.compile("add.c");
        ProcessBuilder command = hosts.launcher()
                .command("capture", "--launches", "2", "-o", "report.json", "--", "sh", "-c", "cat; ./add --format");
        Launcher.Result result = Launcher.run(command.redirectInput(
                Files.writeString(folder.resolve("in"), "typed\n").toFile()));
        assertThat(List.of(result.status(), result.out())).as(result.err()).containsExactly(0, "typed\n30 31 32 33\n");
        assertThat(result.err()).contains("Captured 1 build and 2 of 3 launches into clide-capture");
        Launcher.Result report = new Launcher.Result(0, Files.readString(folder.resolve("report.json")), "");
        assertThat(Stream.of("diagnostics", "builds", "runs", "errors")
                        .map(name -> report.list(name).size()))
                .containsExactly(0, 1, 2, 0);
    }

    @Test
    void aCommandFileHasOneLineForTheShell() throws Exception {
        HostFixture hosts = HostFixture.in(folder).copy("add.c");
        hosts.compile("add.c");
        Launcher clide = hosts.launcher();
        clide.write("one", "for file in 'é & b'; do echo \"${file}\"; done && ./add\n");
        Launcher.Result result = clide.run("capture", "--command-file", "one");
        assertThat(List.of(result.status(), result.out())).as(result.err()).containsExactly(0, "é & b\n30 31 32 33\n");

        clide.write("two", "./add\n./add\n");
        assertThat(clide.run("capture", "--command-file", "two").err()).contains("two has 2 lines");
        assertThat(clide.run("capture", "--command-file", "one", "--", "./add").err())
                .contains("both name a host");
    }

    @Test
    void aCapturedRunIsSanitizedAndTunedAndFollowsTheHostsOwnText() throws Exception {
        HostFixture hosts = HostFixture.in(folder);
        String text = """
                #include "host.h"
                #define QUOTE(...) #__VA_ARGS__
                static const char *source = QUOTE(
                    kernel void step_up(global int *y) {
                        y[get_global_id(0)] += STEP;
                    }
                );
                int main(void) {
                    start(0);
                    cl_kernel k = kernel_of(build(source, "-DSTEP=2"), "step_up");
                    cl_mem y = counting(CL_MEM_READ_WRITE, 8);
                    SET(k, 0, y);
                    OK(launch(k, 8));
                    OK(clFinish(queue));
                }
                """;
        Launcher clide = hosts.launcher();
        Launcher.Result captured = clide.run("capture", "--", hosts.compileText(text));
        assertThat(captured.err()).contains("checks y; watched 1 of 1 work-group");

        Path runs = folder.resolve("clide-capture/step_up.run.toml");
        Files.writeString(runs, Files.readString(runs) + "\n[run.tune]\ndefine.STEP = [1, 2]\nlocal = [[4]]\n");
        Launcher.Result tuned = clide.run("tune", runs.toString(), "--device", "pocl", "--jobs", "1", "--apply");
        assertThat(tuned.status()).as(tuned.out() + tuned.err()).isZero();
        assertThat(tuned.out()).contains("1 wrong");
        assertThat(Files.readString(runs)).contains("STEP = 2", "local = [4]");
        assertThat(clide.run("test", "--sanitize", "clide-capture").status()).isZero();

        clide.write("host.c", text.replace("(0)]", "(0) + 1]"));
        Launcher.Result sanitized = clide.run("test", "--sanitize", "clide-capture");
        assertThat(sanitized.status()).isEqualTo(1);
        assertThat(sanitized.out()).contains("host.c:5:9: error", "[out-of-bounds]");
    }

    @Test
    void theHostStartsAsItWouldFromTheShell() throws Exception {
        HostFixture hosts = HostFixture.in(folder)
                .with("PATH", "tools:" + System.getenv("PATH"))
                .with("LC_ALL", "POSIX");
        Path probe = hosts.launcher()
                .write(
                        "tools/probe",
                        "#!/bin/bash\necho $PATH $LC_ALL ${!CLIDE_HOST*}; ulimit -Sn; exec grep SigBlk /proc/self/status\n");
        assertThat(probe.toFile().setExecutable(true)).isTrue();
        Launcher.Result result = hosts.runAlone(
                "sh", "-c", "ulimit -Sn 500; \"$0\" capture -- probe 2>/dev/null", Launcher.EXECUTABLE.toString());
        assertThat(result.out())
                .isEqualTo("tools:" + System.getenv("PATH") + " POSIX\n500\nSigBlk:\t0000000000000000\n");
        assertThat(result.status()).isEqualTo(2);
        assertThat(folder.resolve("clide-capture")).doesNotExist();
    }

    @Test
    void aBadRequestStartsNothing() throws Exception {
        Launcher clide = HostFixture.in(folder).launcher();
        clide.write("mine/notes.txt", "mine");
        Map<String, String> refusals = Map.of(
                "--into mine -- touch ran", "files that no capture wrote",
                "--format json -- touch ran", "needs a file",
                "--launches=-1 -- touch ran", "is negative",
                "-o clide-capture/r.json -- touch ran", "in the capture's folder",
                "-- mine/notes.txt", "not executable",
                "-- no-such-host", "no such program",
                "--kernel k", "no program to capture");
        for (Map.Entry<String, String> refusal : refusals.entrySet()) {
            Launcher.Result result = clide.run(("capture " + refusal.getKey()).split(" "));
            assertThat(result.err()).contains(refusal.getValue());
            assertThat(result.status()).isEqualTo(2);
        }
        assertThat(folder.resolve("ran")).doesNotExist();
        assertThat(folder.resolve("clide-capture")).doesNotExist();
    }

    /** To the whole group, as a terminal sends it, and to clide alone, as an editor does. */
    @ParameterizedTest
    @ValueSource(strings = {"INT -- -", "TERM "})
    void aSignalEndsTheHostAndKeepsTheRecording(String signal) throws Exception {
        HostFixture hosts = HostFixture.in(folder);
        String host = hosts.compileText("""
                #include "host.h"
                #include <unistd.h>
                int main(void) {
                    start(0);
                    OK(launch(adder(counting(CL_MEM_READ_WRITE, 4), 1), 4));
                    OK(clFinish(queue));
                    write(1, "!", 1);
                    sleep(120);
                }
                """);
        ProcessBuilder command = hosts.launcher().command("capture", "-o", "report.json", "--", host);
        command.command().addAll(0, List.of("env", "--default-signal", "setsid"));
        Process clide = command.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        assertThat(clide.getInputStream().read()).isEqualTo('!');
        hosts.runAlone("bash", "-c", "kill -s " + signal + clide.pid());
        assertThat(clide.waitFor()).isEqualTo(1);
        Launcher.Result report = new Launcher.Result(1, Files.readString(folder.resolve("report.json")), "");
        assertThat(report.json().get("hostStatus").getAsInt()).isEqualTo(signal.startsWith("INT") ? 130 : 143);
        assertThat(report.list("runs")).hasSize(1);
    }
}
