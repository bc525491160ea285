package dev.clide.run;

import static dev.clide.status.ExitStatus.KERNEL;
import static dev.clide.status.ExitStatus.OK;
import static dev.clide.status.ExitStatus.REQUEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.driver.Device;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.RealDrivers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code --record}, {@code --save} and {@code save} write, and what they leave alone. */
@Needs({Need.POCL, Need.OCLGRIND})
class UsersFilesTest {
    private static final String FOUR = "1.0\n2.0\n3.0\n4.0\n";

    private ProjectCommands clide;
    private Path folder;

    @BeforeEach
    void write(@TempDir Path temporary) throws IOException {
        folder = temporary;
        clide = new ProjectCommands(folder);
        kernel("global const float *x, global float *y, float a", "y[i] = a * x[i];");
    }

    private void kernel(String parameters, String body) throws IOException {
        clide.write("k.cl", "kernel void k(" + parameters + ") { size_t i = get_global_id(0); " + body + " }");
    }

    private void runs(String... runs) throws IOException {
        clide.write("k.run.toml", String.join("", runs));
    }

    private static String run(String name, int size, String x, String y, String a) {
        return "[[run]]\nname = '%s'\nglobal = [%d]\nargs = { x = %s, y = { length = %d%s }, a = %s }\n"
                .formatted(name, size, x, size, y.isEmpty() ? "" : ", " + y, a);
    }

    private static String ramp(String name, String y, String a) {
        return run(name, 100, "{ length = 100, fill = 'range' }", y, a);
    }

    @Test
    void eachRunRecordsIntoAFileOfItsOwn() throws Exception {
        Path stranger = clide.write("k.b.y.npy", "mine");
        runs(ramp("a = 1", "", "1"), ramp("a = -1", "", "-1"), ramp("A = 1", "", "2"), ramp("b", "", "3"));
        clide.record("").ends(OK);
        clide.test().ends(OK);
        assertThat(folder.toFile().list())
                .contains("k.a-1.y.npy", "k.a-1.y-2.npy", "k.A-1.y-3.npy", "k.b.y-2.npy")
                .hasSize(7);
        assertThat(stranger).hasContent("mine");
    }

    @Test
    void aNewNameAvoidsThoseOfRunsThatAreNotSelected() throws Exception {
        runs(ramp("a = 1", "", "1"), ramp("later", "expect = 'k.a-1.y.npy'", "2"));
        clide.record("a = 1").ends(OK);
        clide.record("later").ends(OK);
        clide.test().ends(OK);
    }

    @Test
    void anInputIsNeitherRecordedNorSavedOver() throws Exception {
        runs(ramp("make", "save = 'x.npy'", "1"));
        clide.test().ends(OK);
        byte[] input = Files.readAllBytes(folder.resolve("x.npy"));
        Files.createLink(folder.resolve("hard.npy"), folder.resolve("x.npy"));
        Files.createSymbolicLink(folder.resolve("soft.npy"), Path.of("x.npy"));
        for (String key :
                new String[] {"expect = 'x.npy'", "save = 'x.npy'", "expect = 'hard.npy'", "save = 'soft.npy'"}) {
            runs(run("identity", 100, "{ file = 'x.npy' }", key, "2"));
            clide.record("").ends(REQUEST, "is not replaced, because it is an input at k.run.toml:4");
            assertThat(folder.resolve("x.npy")).hasBinaryContent(input);
        }
    }

    @Test
    void theInputOfAnotherRunFileStays() throws Exception {
        clide.write("clide.toml", "");
        Path input = clide.write("x.csv", FOUR);
        clide.write("sub/other.run.toml", "source = '../k.cl'\n" + run("other", 4, "{ file = '../x.csv' }", "", "1"));
        runs(run("mine", 4, "[0, 0, 0, 0]", "expect = 'x.csv'", "1"));
        clide.record("mine").ends(REQUEST, "an input at other.run.toml:5");
        assertThat(input).hasContent(FOUR);
    }

    @Test
    void anInputThatAFlagNamesStays() throws Exception {
        Path input = clide.write("y.csv", FOUR);
        runs(run("r", 4, "[0, 0, 0, 0]", "save = 'y.csv'", "2"));
        clide.run("k.run.toml", "r", Map.of("x", "{ file = 'y.csv' }"), false).ends(REQUEST, "this command reads");
        assertThat(input).hasContent(FOUR);
    }

    @Test
    void aSharedReferenceIsNotRecordedOverByOneOfItsRuns() throws Exception {
        runs(ramp("one", "expect = 'e.npy'", "1"), ramp("two", "expect = 'e.npy'", "1"));
        clide.record("").ends(OK);
        runs(ramp("one", "expect = 'e.npy'", "1"), ramp("two", "expect = 'e.npy'", "2"));
        clide.record("two").ends(REQUEST, "it is the expectation at k.run.toml:4");
    }

    @Test
    void twoRunsDoNotSaveToOneFile() throws Exception {
        runs(run("one", 1, "[1]", "save = 'y.csv'", "1"), run("two", 1, "[1]", "save = 'y.csv'", "2"));
        clide.test().ends(REQUEST, "it is saved at k.run.toml:4");
        assertThat(clide.read("y.csv")).isEqualTo("1.0\n");
    }

    @Test
    void oneRunMaySaveWhatTheNextLoads() throws Exception {
        for (String a : new String[] {"1", "2"}) {
            runs(
                    run("first", 1, "[3]", "save = 'mid.csv'", a),
                    run("second", 1, "{ file = 'mid.csv' }", "expect = ['3 * " + a + "']", "1"));
            clide.test().ends(OK);
        }
        Path edited = clide.write("mid.csv", "7\n");
        clide.test().ends(REQUEST, "it is an input");
        assertThat(edited).hasContent("7");
    }

    @Test
    void aReferenceThatPassesIsLeftAloneAndOneWithAHeadingIsNeverReplaced() throws Exception {
        String golden = "# golden values from the lab, 2021\nx_meas\n0\n1\n2\n3\n";
        clide.write("e.csv", golden);
        runs(run("r", 4, "[0, 1, 2, 3]", "expect = 'e.csv', tolerance = { abs = 0.1 }", "1.01"));
        assertThat(clide.record("").ends(OK).result().written()).isEmpty();
        runs(run("r", 4, "[0, 1, 2, 3]", "expect = 'e.csv'", "2"));
        clide.record("").ends(REQUEST, "headings or comments would be lost");
        assertThat(clide.read("e.csv")).isEqualTo(golden);

        String list = run("r", 2, "[1, 2]", "expect = [1, 2], tolerance = { abs = 0.1 }", "1.01");
        runs(list);
        clide.record("").ends(OK);
        assertThat(clide.read("k.run.toml")).isEqualTo(list);
    }

    @Test
    void aReferenceThatFailsOrNoLongerFitsIsRecordedAnew() throws Exception {
        for (String old : new String[] {"0\n0\n0\nnan\n", "0\n"}) {
            clide.write("e.csv", old);
            runs(run("r", 4, "[1, 2, 3, 4]", "expect = 'e.csv'", "1"));
            clide.record("").ends(OK);
            assertThat(clide.read("e.csv")).isEqualTo(FOUR);
        }
    }

    @Test
    void aReferenceThatWouldNotReadBackIsOnlyChecked() throws Exception {
        Path commas = clide.write("e.csv", "0,5\n1,5\n");
        for (String a : new String[] {"0.5", "1"}) {
            runs(run("r", 2, "[1, 3]", "expect = { file = 'e.csv', decimal = ',' }", a));
            clide.record("").ends(a.equals("1") ? KERNEL : OK);
        }
        assertThat(commas).hasContent("0,5\n1,5\n");
    }

    @Test
    void aRecordingWritesDownTheSeedsOfSeveralRandomFills() throws Exception {
        runs(run("r", 2, "{ length = 2, fill = 'random' }", "fill = 'random'", "1"));
        clide.record("").ends(OK);
        assertThat(clide.read("k.run.toml")).contains("seed = 0", "seed = 4294967296");
        assertThat(clide.test().ends(OK).result().notes()).isEmpty();
    }

    @Test
    void nothingButNanIsNotRecordedButMayBeExpected() throws Exception {
        kernel("global float *y", "y[i] = 0.0f / y[i];");
        String unrecorded = "[[run]]\nglobal = [2]\nargs.y = { length = 2 }\n";
        runs(unrecorded);
        clide.record("").ends(REQUEST, "every value of `y` is NaN");
        assertThat(clide.read("k.run.toml")).isEqualTo(unrecorded);
        for (String expect : new String[] {"nan", "[nan, nan]"}) {
            runs(unrecorded.replace(" }", ", expect = " + expect + " }"));
            clide.record("").ends(OK);
            clide.test().ends(OK);
        }
        runs("[[run]]\nglobal = [2]\nargs.y = [0, 1]\n");
        clide.record("").ends(OK, "NaN is recorded for 1 of the 2 values of `y`");
        clide.test().ends(OK);
    }

    @Test
    void onlyBuffersThatMayBeWrittenGetAnExpectation() throws Exception {
        kernel(
                "global float *in, global float *out, global int *errors",
                "out[i] = 2 * in[i]; if (in[i] < 0) atomic_inc(errors);");
        runs("[[run]]\nglobal = [2]\nargs.in = { values = [1, 2] }\nargs.out = { length = 2 }\nargs.errors = [0]\n");
        clide.record("").ends(OK);
        assertThat(clide.read("k.run.toml")).endsWith("""
                args.in = { values = [1, 2] }
                args.out = { length = 2, expect = [2.0, 4.0] }
                args.errors = { values = [0], expect = [0] }
                """);
    }

    @Test
    void aRecordingWritesDownWhatWasAssumed() throws Exception {
        kernel(
                "global const float *x, global const float *z, global float *y, int n",
                "if (i < n) y[i] = x[i] - z[i];");
        runs("[[run]] # all but one left out\nargs.z = { fill = 'random' }\n");
        assertThat(clide.record("").ends(OK).result().assumptions()).isNotEmpty();
        RunResult again = clide.test().ends(OK).result();
        assertThat(again.assumptions()).isEmpty();
        assertThat(again.outputs()).singleElement().matches(output -> output.comparison() != null);
    }

    @Test
    void aPipelineRecordsItsBuffersAndReads() throws Exception {
        runs("""
                [[run]]
                buffers = { p = [1, 2], q = { length = 2 } }
                [[run.step]]
                kernel = "k"
                global = [2]
                args = { x = "p", y = "q", a = 2 }
                [[run.step]]
                read = "p" # unchanged
                """);
        clide.record("").ends(OK);
        assertThat(clide.read("k.run.toml"))
                .contains("{ p = [1, 2], q = { length = 2, expect = [2.0, 4.0] } }")
                .endsWith("# unchanged\nexpect = [1.0, 2.0]\n");
    }

    @Test
    void aSanitizedOrScaledDownRunSavesNothing() throws Exception {
        runs("[[run]]\nargs.y = { save = 'y.npy' }\n");
        clide.test().ends(OK);
        byte[] full = Files.readAllBytes(folder.resolve("y.npy"));
        Device oclgrind = RunFixture.DRIVERS.devicesOf(RealDrivers.oclgrind()).selectOne("0");
        clide.sanitize().ends(OK, "`save` writes nothing");
        clide.testOn(oclgrind, false).ends(OK, "`save` writes nothing");
        clide.testOn(oclgrind, true).ends(REQUEST, "record it on another device");
        runs(run("given", 1, "[1]", "save = 'y.npy'", "1"));
        clide.sanitize().ends(OK, "`save` writes nothing");
        assertThat(folder.resolve("y.npy")).hasBinaryContent(full);
    }

    @Test
    void newContentsKeepTheExpectation() throws Exception {
        for (String y : new String[] {"y", "1"}) {
            runs("[[run]]\nglobal=[2]\n[run.args]\nx=[1,2]\ny={length=2,expect=[2,4]}\na=2\n");
            clide.run("k.run.toml", "k", Map.of(y, "[0,0]", "a", "3"), true).ends(KERNEL, "not as expected");
            assertThat(clide.read("k.run.toml")).endsWith("y={expect=[2,4], values = [0,0]}\na=3\n");
        }
    }

    @Test
    void savingKeepsEachCommentBesideItsKey() throws Exception {
        kernel("float a, int n, constant float *w, global float *y", "if (i < n) y[i] = a * w[i % 3];");
        String typed = """
                # header comment
                [[run]]
                global = ["n"]  # one per element

                [run.args]
                a = 2.0  # the gain
                n = 3
                w = [
                  0.299,  # red, from BT.601
                  0.587,  # green
                  0.114,  # blue
                ]

                # The output.
                [run.args.y]
                length = "n"   # as long as n
                # starts at zero on purpose
                fill = 0
                """;
        runs(typed);
        clide.run("k.run.toml", "k", Map.of("w", "[0.2, 0.587, 0.1]", "y", "{ fill = 1 }"), true)
                .ends(OK);
        assertThat(clide.read("k.run.toml"))
                .isEqualTo(typed.replace("0.299", "0.2").replace("0.114", "0.1").replace("fill = 0", "fill = 1"));
        runs(typed);
        clide.run("k.run.toml", "k", Map.of("y", "[1, 2, 3]"), true).ends(OK);
        assertThat(clide.read("k.run.toml"))
                .isEqualTo(
                        typed.replace("length =", "# length =").replace("fill = 0", "# fill = 0\nvalues = [1, 2, 3]"));
    }

    @Test
    void aSavedPathStartsAtTheRunFile() throws Exception {
        clide.write("x.csv", FOUR);
        clide.write("sub/k.run.toml", "source = '../k.cl'\n" + run("r", 4, "[0, 0, 0, 0]", "", "1"));
        clide.run("sub/k.run.toml", "r", Map.of("x", "{ file = 'x.csv' }"), true)
                .ends(OK);
        assertThat(clide.read("sub/k.run.toml")).contains("x = { file = \"../x.csv\" }");
        clide.test().ends(OK);
    }
}
