package dev.clide.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.clide.status.ExitStatus;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Expectations, guard zones, and kernels that do not build, crash or never end. */
@Needs(Need.POCL)
class RunOutcomesTest {
    private static final String SOURCE = """
            kernel void scale(global float *y, float by, long shift) { y[get_global_id(0) + shift] *= by; }
            kernel void twice(global float *y) { y[get_global_id(0)] += y[get_global_id(0)]; }
            kernel void spin(volatile global int *flag) { while (*flag == 0) {} }
            """;

    @TempDir
    Path folder;

    private RunFixture.Ran scale(String by, long shift, String keys) throws Exception {
        return RunFixture.of(folder, SOURCE).run("""
                kernel = "scale"
                global = [4]
                local = [1]
                args = { by = %s, shift = %d, y = { values = [0, 1, 2, 3], %s } }
                """.formatted(by, shift, keys));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            expect = [0, 2, 4, 6]
            expect = "after.csv"
            expect = { formula = "2 * y[i]" }
            expect = { kernel = "twice" }
            expect = [0, 2, 4, 6.01], tolerance = { abs = 0.02 }
            """)
    void eachKindOfExpectationHoldsAndBreaks(String keys) throws Exception {
        Files.writeString(folder.resolve("after.csv"), "0,2,4,6\n");
        scale("2", 0, keys).passed();
        RunFixture.Ran wrong = scale("3", 0, keys)
                .ends(
                        ExitStatus.KERNEL,
                        "3 of 4 values of `y` are not as expected",
                        "[failed-expectation]",
                        "first: y[1] is 3.0, expected 2.0",
                        "worst: y[3] is 9.0, expected 6.0");
        assertThat(wrong.output("y")
                        .getAsJsonObject("expectation")
                        .get("mismatches")
                        .getAsInt())
                .isEqualTo(3);
    }

    @Test
    void aRequiredGroupSizeIsUsedAndAnotherIsRefused() throws Exception {
        RunFixture tiles = RunFixture.of(folder, Files.readString(Launcher.CASES.resolve("work-group-size/tiles.cl")));
        String keys = "global = 16\nargs.owner = { length = 16 }\n";

        assertThat(tiles.run(keys).values("owner")).isEqualTo("[0,0,0,0,0,0,0,0,1,1,1,1,1,1,1,1]");
        tiles.run(keys + "local = 4").ends(ExitStatus.REQUEST, "reqd_work_group_size(8, 1, 1)");
    }

    @Test
    void anOutputIsSummarised() throws Exception {
        JsonObject y = scale("-2", 0, "access = 'read_write'").passed().output("y");
        assertThat(Stream.of("min", "max", "mean", "nans").map(key -> y.get(key).getAsDouble()))
                .containsExactly(-6.0, 0.0, -3.0, 0.0);
        assertThat(scale("2", 0, "length = 4").text()).contains("1 of 4 values unchanged (25.0%)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1  | svm = false | wrote past the end of `y`, at index 4
            64 | svm = true  | wrote past the end of `y`, at indexes 64 to 67
            -2 | svm = false | wrote before the start of `y`, at indexes -2 to -1
            """)
    void aSmallOverrunLandsInAGuardZone(long shift, String keys, String words) throws Exception {
        scale("2", shift, keys).ends(ExitStatus.KERNEL, words, "[buffer-overrun]");
    }

    @Test
    void aReferenceKernelThatOverrunsIsNotBelieved() throws Exception {
        scale("2", 0, "expect = { kernel = 'twice', global = [5] }")
                .ends(ExitStatus.KERNEL, "the reference kernel `twice` wrote outside `y`");
    }

    @Test
    void aFailedRunLeavesOutputFilesAsTheyWere() throws Exception {
        scale("2", 0, "save = 'out/y.csv'").passed();
        scale("3", 0, "save = 'out/y.csv', expect = 0").ends(ExitStatus.KERNEL);
        scale("3", 1, "save = 'out/y.csv'").ends(ExitStatus.KERNEL);
        assertThat(folder.resolve("out/y.csv")).hasContent("0.0\n2.0\n4.0\n6.0\n");
        assertThat(folder.resolve("out").toFile().list()).containsExactly("y.csv");
    }

    @Test
    void aSavedFileKeepsItsPermissions() throws Exception {
        Path saved = Files.writeString(folder.resolve("y.csv"), "");
        Files.setPosixFilePermissions(saved, PosixFilePermissions.fromString("rw-------"));
        scale("2", 0, "save = 'y.csv'").passed();
        assertThat(saved).isNotEmptyFile();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(saved)))
                .isEqualTo("rw-------");
    }

    @Test
    void aRunFileWritesOnlyInsideItsProject(@TempDir Path outside) throws Exception {
        Files.createSymbolicLink(folder.resolve("door"), outside);
        Files.createSymbolicLink(folder.resolve("alias.csv"), folder.resolve("k.cl"));
        for (String target : List.of("../" + outside.getFileName() + "/y.csv", outside + "/y.csv", "door/new/y.csv")) {
            scale("2", 0, "save = '" + target + "'")
                    .ends(ExitStatus.REQUEST, "may write only under " + folder, "--allow-write");
        }
        assertThat(outside).isEmptyDirectory();

        RunFixture scene = RunFixture.of(folder, SOURCE);
        scene.with(scene.options().withWritable(List.of(outside))).runAgain().passed();
        assertThat(outside.resolve("new/y.csv")).exists();
        scale("2", 0, "save = 'alias.csv'").ends(ExitStatus.REQUEST, "another kind of file");
    }

    @Test
    void aKernelInAHostFileRuns() throws Exception {
        RunFixture scene = RunFixture.of(folder, "");
        scene.write("host.py", """
        one = "kernel void one(global int *x) { x[0] = 1; }"
        two = "kernel void two(global int *x) { x[0] = 2; }"
        """);
        String keys = "source = 'host.py'\ntask = true\nargs.x = [0]\n";
        assertThat(scene.run(keys + "kernel = 'two'").values("x")).isEqualTo("[2]");
        scene.run(keys).ends(ExitStatus.REQUEST, "host.py has the kernels one, two");
    }

    @Test
    void aCrashOrAHangCostsOneWorker() throws Exception {
        RunFixture.Ran crashed = scale("2", 1L << 44, "length = 4").ends(ExitStatus.KERNEL, "the kernel crashed (SIG");
        assertThat(crashed.json().get("status").getAsString()).isEqualTo("crashed");
        assertThat(crashed.text()).doesNotContain("printf");

        RunFixture scene = RunFixture.of(folder, SOURCE);
        String spin = "kernel = 'spin'\ntask = true\nargs = { flag = [%d] }";
        scene.run(spin.formatted(1)).passed();
        RunFixture.Ran hung =
                scene.with(scene.options().withTimeout(Duration.ofSeconds(2))).run(spin.formatted(0));
        hung.ends(ExitStatus.KERNEL, "the kernel did not finish in 2 s", "[kernel-timeout]");
        assertThat(hung.json().get("status").getAsString()).isEqualTo("timed-out");
        scale("2", 0, "expect = [0, 2, 4, 6]").passed();
    }

    @Test
    void aCrashIsNamedAfterMoreOutputThanIsKept() throws Exception {
        RunFixture.of(folder, """
                kernel void talk(global int *x) { printf("%0200d\\n", x[0]); }
                kernel void wild(global int *x, long far) { x[far] = 1; }
                """)
                .run("""
                buffers.x = { length = 1 }
                step = [
                  { kernel = "talk", global = [8192], local = [1], args.x = "x" },
                  { kernel = "wild", task = true, args = { x = "x", far = 17592186044416 } },
                ]
                """)
                .ends(ExitStatus.KERNEL, "more bytes were left out", "the kernel crashed (SIG");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kernel void k(global int *x) { x[0] = nope; } | k.cl:1:39: error:
            kernel void k(global itn *x) { x[0] = 1; }    | k.cl:1:22: error:
            """)
    void aSourceThatDoesNotBuildIsTheKernelsFault(String source, String place) throws Exception {
        RunFixture.Ran ran = RunFixture.of(folder, source)
                .run("task = true\nargs = { x = [0] }")
                .ends(ExitStatus.KERNEL, place);
        assertThat(ran.report().findings()).hasSize(1);
        assertThat(ran.report().builds().get(0).build().log()).contains("error");
    }

    @Test
    void settingsComeFromTheProjectThenTheRun() throws Exception {
        RunFixture scene = RunFixture.of(folder, "kernel void k(global T *x) { x[0] = A; x[1] = B; }");
        scene.write("clide.toml", "define = { A = 1, B = 2 }\n[configurations.wide]\ndefine = { T = 'long' }");
        RunFixture.Ran ran = scene.run("define = { B = 3 }\ntask = true\nargs = { x = { length = 'A + 1' } }");
        assertThat(ran.values("x")).isEqualTo("[1,3]");
        assertThat(ran.result().configuration()).isEqualTo("wide");
        scene.write("clide.toml", "define = [");
        scene.runAgain().ends(ExitStatus.REQUEST, "the project's settings have an error");
    }
}
