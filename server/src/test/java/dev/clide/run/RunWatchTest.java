package dev.clide.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.DriverBuild;
import dev.clide.device.driver.Device;
import dev.clide.device.finding.Finding;
import dev.clide.run.RunFixture.Ran;
import dev.clide.run.infer.RunInference;
import dev.clide.run.prepare.RunOptions.Action;
import dev.clide.run.spec.RunOverrides;
import dev.clide.run.watch.Sanitized;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.FileView;
import dev.clide.status.ExitStatus;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs on PoCL that the simulator watches, as all do by default. */
@Needs(Need.POCL)
class RunWatchTest {
    private static final String SHIFT =
            "kernel void k(global const int *x, global int *y) { int i = get_global_id(0); y[i] = x[i + 1]; }";
    private static final String FOUR = "global = [4]\nargs = { x = [1, 2, 3, 4], y = { length = 4 } }";

    /** Too large to be watched whole. No sample has the group of {@code RARE}. */
    private static final String LARGE = """
            define = { N = 4194304, RARE = 1234567 }
            global = ["N"]
            local = [64]
            args = { w = { length = "N" }, x = { length = "N", fill = "random" }, y = { length = "N" } }
            """;

    @TempDir
    Path folder;

    private static String read(String name) throws IOException {
        return Files.readString(Launcher.CASES.resolve(name));
    }

    private static List<String> faults(RunResult run) {
        return run.findings().stream()
                .map(Finding::diagnostic)
                .map(found -> found.span().file().name() + ":" + (found.span().line() + 1) + " "
                        + found.severity().label() + " " + found.code())
                .toList();
    }

    private Ran large(String body) throws Exception {
        return RunFixture.of(
                        folder,
                        "kernel void k(global const float *w, global const float *x, global float *y) {\n"
                                + "int i = get_global_id(0);\n" + body + "\n}")
                .run(LARGE);
    }

    @Test
    void eachFaultFailsItsRunAtItsLine() throws Exception {
        RunFixture fixture = RunFixture.of(folder, read("faults/faults.cl"));
        fixture.write("k.run.toml", read("faults/faults.run.toml"));

        List<RunResult> runs =
                fixture.runAgain().ends(ExitStatus.KERNEL).report().runs();

        assertThat(runs).extracting(RunResult::status).doesNotContain(DriverBuild.Status.PASSED);
        assertThat(faults(runs.get(0))).containsExactly("k.cl:1 error out-of-bounds");
        assertThat(faults(runs.get(1))).contains("k.cl:2 error out-of-bounds");
        assertThat(faults(runs.get(2))).containsExactly("k.cl:3 error data-race");
        assertThat(faults(runs.get(3))).contains("k.cl:4 error uninitialized-read");
    }

    @Test
    void lockFreeIdiomsPass() throws Exception {
        for (String name : List.of("compare-and-swap.cl", "last-group.cl")) {
            RunFixture fixture = RunFixture.of(folder, read("safe-idioms/" + name));
            Ran ran = fixture.with(fixture.options().withInference(RunInference::assume))
                    .run("");

            assertThat(ran.passed().result().findings()).isEmpty();
            assertThat(ran.text()).contains("watched all ");
        }
    }

    @Test
    void aShiftOfTheUsersOwnElementsFailsThoughTheLaunchIsInferred() throws Exception {
        RunFixture fixture = RunFixture.of(folder, SHIFT);

        Ran ran = fixture.with(fixture.options().withInference(RunInference::assume))
                .run("args = { x = [1, 2, 3, 4], y = { length = 4 } }");

        assertThat(faults(ran.result())).containsExactly("k.cl:1 error out-of-bounds");
    }

    @Test
    void aFaultyRunSavesAndRecordsNothing() throws Exception {
        RunFixture fixture = RunFixture.of(folder, SHIFT);
        String keys = FOUR.replace("length = 4", "length = 4, save = 'y.csv'");

        fixture.with(fixture.options().with(Action.RECORD, true)).run(keys).ends(ExitStatus.KERNEL, "`x[4]`");

        assertThat(fixture.read("k.run.toml")).isEqualTo("[[run]]\n" + keys);
        assertThat(folder.resolve("y.csv")).doesNotExist();
    }

    @Test
    void theDeviceAloneSeesNothing() throws Exception {
        RunFixture fixture = RunFixture.of(folder, SHIFT);

        Ran ran = fixture.with(fixture.options().with(Action.WATCH, false)).run(FOUR);

        assertThat(ran.passed().json().get("sanitized").isJsonNull()).isTrue();
        assertThat(ran.text()).doesNotContain("watched");
    }

    @Test
    void theSourceIsReadWithTheDevicesMacros() throws Exception {
        String source =
                "#ifdef POCL_DEVICE_ADDRESS_BITS\n" + SHIFT + "\n#else\n" + SHIFT.replace(" + 1", "") + "\n#endif";

        assertThat(faults(RunFixture.of(folder, source).run(FOUR).result()))
                .containsExactly("k.cl:2 error out-of-bounds");
    }

    @Test
    void devicesThatReadTheSameSourceShareAWatch() throws Exception {
        RunFixture fixture = RunFixture.of(folder, SHIFT);
        Path file = fixture.write("k.run.toml", "[[run]]\n" + FOUR);
        FileView files = new FileView();
        Device pocl = RunFixture.DRIVERS.select(List.of("pocl")).get(0);
        Runner runner = RunFixture.runner(files, fixture.options());

        List<RunResult> runs = runner.run(RunSelection.of(file, RunOverrides.NONE, files), List.of(pocl, pocl))
                .runs();

        assertThat(runs.get(1).status()).isEqualTo(DriverBuild.Status.FAILED);
        assertThat(runs.get(1).findings().get(0).diagnostic())
                .isSameAs(runs.get(0).findings().get(0).diagnostic());
    }

    @Test
    void theReportSaysHowMuchOfALargeLaunchWasWatchedAndThatRepeats() throws Exception {
        Ran ran = large("y[i] = x[i] + w[i];").passed();
        Sanitized seen = ran.result().sanitized();

        assertThat(seen.groups()).isBetween(100L, 65535L);
        assertThat(ran.text()).contains("watched " + seen.groups() + " of 65536 work-groups: `k` takes more than");
        assertThat(ran.result().findings()).isEmpty();
        assertThat(large("y[i] = x[i] + w[i];").result().sanitized()).isEqualTo(seen);
    }

    @Test
    void whatTheSimulatorCannotRunStillRunsAndIsProbed() throws Exception {
        String opaque = SHIFT.replace("{", "{ __asm__(\"\");");

        Ran sound = RunFixture.of(folder, opaque.replace(" + 1", "")).run(FOUR);
        assertThat(sound.values("y")).isEqualTo("[1,2,3,4]");
        assertThat(sound.text()).contains("not watched: the simulator cannot run `k`: it has inline assembly");

        RunFixture.of(folder, opaque).run(FOUR).ends(ExitStatus.KERNEL, "reads past the end of `x`, whose length is 4");
    }

    @Test
    void aReadThatTheSampleMissesShowsInASecondLaunch() throws Exception {
        Ran after = large("y[i] = w[i] + fmax(x[i == RARE ? N + 5 : i], 0.5f);");
        after.ends(ExitStatus.KERNEL, "the kernel reads past the end of `x`, whose length is 4194304: `y` changes");
        assertThat(faults(after.result())).containsExactly("k.run.toml:5 error out-of-bounds");

        large("y[i] = x[i] + w[i == RARE ? -1 : i];").ends(ExitStatus.KERNEL, "reads before the start of `w`");
    }

    @Test
    void outputsThatDoNotRepeatAreNotBlamed() throws Exception {
        String source = """
                kernel void k(global int *order, global int *next) {
                    order[atomic_inc(next)] = get_global_id(0);
                }
                """;

        Ran ran = RunFixture.of(folder, source).run("""
                global = [2097152]
                args = { order = { length = 2097152 }, next = [0] }
                """);

        assertThat(ran.passed().result().sanitized().reason()).isNotNull();
        assertThat(ran.result().findings()).isEmpty();
    }

    @Test
    void theSecondLaunchPrintsNothing() throws Exception {
        String body = "y[i] = x[i]; if (i == 0) printf(\"once\\n\");";

        assertThat(large(body).passed().result().printf()).isEqualTo("once\n");
        assertThat(large(body).passed().result().printf()).isEqualTo("once\n");
    }

    @Test
    void aCrashIsExplainedByItsLine() throws Exception {
        Ran ran = RunFixture.of(folder, "kernel void k(global int *y, long far) {\ny[far] = 1; }")
                .run("global = [1]\nargs = { y = [0], far = '1L << 36' }");

        assertThat(ran.result().status()).isEqualTo(DriverBuild.Status.CRASHED);
        assertThat(faults(ran.result())).contains("k.cl:2 error out-of-bounds");
    }

    @Test
    void aTimeoutPointsAtTheLoop() throws Exception {
        RunFixture fixture = RunFixture.of(folder, """
                kernel void k(volatile global int *y) {
                    for (int i = 0; i < 9; i++) y[1] = i;
                    while (y[0] == 0) y[1] ^= 1;
                }
                """);
        // This builds it, so that the short deadline is the launch's alone.
        fixture.run("global = [1]\nargs.y = [1, 0]").passed();

        Ran ran = fixture.with(fixture.options().withTimeout(Duration.ofSeconds(2)))
                .run("global = [1]\nargs.y = [0, 0]");

        Diagnostic timeout = ran.result().findings().get(0).diagnostic();
        assertThat(timeout.code()).isEqualTo(DiagnosticCode.KERNEL_TIMEOUT);
        assertThat(timeout.notes()).extracting(note -> note.span().line() + 1).containsExactly(3);
        assertThat(ran.result().status()).isEqualTo(DriverBuild.Status.TIMED_OUT);
    }
}
