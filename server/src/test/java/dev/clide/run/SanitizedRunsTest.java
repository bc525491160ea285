package dev.clide.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.DriverBuild;
import dev.clide.device.finding.Finding;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.spec.RunOverrides;
import dev.clide.run.watch.Sanitized;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.ExitStatus;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs faulty kernels with {@code --sanitize}, all in one worker of the built-in device. */
@Needs(Need.POCL)
class SanitizedRunsTest {
    @TempDir
    Path folder;

    private String device = "builtin";
    private FileView files = new FileView();
    private RunOptions options = RunOptions.DEFAULT
            .with(RunOptions.Action.SANITIZE, true)
            .with(RunOptions.Action.SHARE_WORKER, true)
            .with(RunOptions.Action.LINT, false);

    @Test
    void anOverrunNamesTheBufferTheElementAndTheWorkItems() throws Exception {
        RunResult run = run("""
                kernel void k(global const float *x, global float *y) {
                    int i = get_global_id(0);
                    y[i] = x[i + 2];
                }
                """, "global = [9]\nargs = { x = { length = 8 }, y = { length = 8 } }");

        assertThat(found(run))
                .containsExactly(
                        "k.cl:3 y[i] out-of-bounds: work-item 8 writes `y[8]`, past the end of `y`, whose length is 8",
                        "k.cl:3 x[i + 2] out-of-bounds: work-item 6 reads `x[8]`, past the end of `x`, whose length is 8\n3 work-items are involved: 6, 7, 8");
        assertThat(run.status()).isEqualTo(DriverBuild.Status.FAILED);
        assertThat(run.exitStatus()).isEqualTo(ExitStatus.KERNEL);
    }

    @Test
    void aFaultInAHeaderIsShownThereWithTheNameThatTheRunGaveTheBuffer() throws Exception {
        Files.writeString(
                folder.resolve("left side.h"),
                "\n\nfloat left(global float *row, int x) { /* é */ return row[x - 1]; }\n");

        assertThat(found(run("""
                        #include "left side.h"
                        kernel void k(global float *y, global float *image) {
                            y[get_global_id(0)] = left(image, get_global_id(0));
                        }
                        """, "global = [2, 1]\nargs = { y = [0, 0], image = [1, 2] }")))
                .containsExactly(
                        "left side.h:3 row[x - 1] out-of-bounds: work-item (0, 0) reads `image[-1]`, before the start of `image`, whose length is 2");
    }

    @Test
    void linesHoldAfterAPreludeAndInAFileFromWindows() throws Exception {
        Files.writeString(folder.resolve("first.cl"), "#define PUT(p, i) p[i] = 1\n\n\n");

        assertThat(found(run(
                        "\uFEFFkernel void k(global int *y) {\r\n\tPUT(y, 4);\r\n}\r\n",
                        "prelude = ['first.cl']\nglobal = [1]\nargs.y = [0]")))
                .singleElement(InstanceOfAssertFactories.STRING)
                .startsWith("k.cl:2 PUT(y, 4) ")
                .contains("writes `y[4]`");
    }

    @Test
    void aKernelInAHostsStringIsMarkedInTheHost() throws Exception {
        Files.writeString(
                folder.resolve("host.py"),
                "import pyopencl\n\nsource = \"\"\"\n__kernel void k(__global int *y) {\n    y[4] = 1;\n}\n\"\"\"\n");

        assertThat(found(run("", "source = 'host.py'\nglobal = [1]\nargs.y = [0]")))
                .singleElement(InstanceOfAssertFactories.STRING)
                .startsWith("host.py:5 y[4] out-of-bounds");
    }

    @Test
    void aMissingBarrierPointsAtBothAccesses() throws Exception {
        RunResult run = run("""
                kernel void k(global float *y, local float *t) {
                    int l = get_local_id(0);
                    t[l] = y[l];
                    y[l] = t[1 - l];
                }
                """, "global = [2]\nlocal = [2]\nargs = { y = [1, 2], t = { length = 2 } }");

        assertThat(found(run))
                .singleElement(InstanceOfAssertFactories.STRING)
                .matches(
                        "k.cl:4 t\\[1 - l] missing-barrier: work-item . reads `t\\[.]`, which work-item . writes on line 3, with no barrier between");
        assertThat(run.findings().get(0).diagnostic().notes())
                .extracting(note -> note.span().text())
                .containsExactly("t[l]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            local int t[2][3]; t[1][2] = get_local_id(0);          | writes `t[1][2]`, which work-item
            int a[4]; a[y[0] + 4] = 1;                             | writes `a[4]`, past the end of `a`, whose length is 4
            int a[4]; int *p = a + 2; p[y[0] + 2] = 1;             | writes `a[4]`, past the end of `a`
            y[get_global_id(0)] = table[y[2] + 2];                 | reads `table[2]`, past the end of `table`
            vstore4((int4)(1), 1, y);                              | writes `y[4]`, past the end of `y`
            atomic_inc(y + 4);                                     | `y[4]`, past the end of `y`
            write_imagef(out, (int2)(0, 2), (float4)(1));          | writes pixel (0, 2), outside `out`
            y[get_global_id(0)] = *(global int *) ((global char *) y + 9); | reads 4 bytes at byte 9 of `y`
            """)
    void memoryOfEachKindIsNamed(String body, String words) throws Exception {
        String source = "constant int table[] = {1, 2};\nkernel void k(global int *y, write_only image2d_t out) {\n"
                + body + "\n}";

        assertThat(found(
                        run(source, "global = [2]\nlocal = [2]\nargs = { y = [0, 0, 0, 0], out = { size = [2, 2] } }")))
                .singleElement(InstanceOfAssertFactories.STRING)
                .startsWith("k.cl:3 ")
                .contains(words);
    }

    @Test
    void aRaceOfAllWorkItemsIsOneFinding() throws Exception {
        assertThat(found(run("kernel void k(global int *sum) { sum[0] += get_global_id(0); }", "global = [32]")))
                .singleElement(InstanceOfAssertFactories.STRING)
                .contains("data-race", "`sum[0]`", "32 work-items are involved: 0, 1, 2, ..., 31");
    }

    @Test
    void aDivergentBarrierCountsThoseThatReachIt() throws Exception {
        assertThat(found(run("""
                        kernel void k(global int *y) {
                            if (get_local_id(0) < 3)
                                barrier(CLK_LOCAL_MEM_FENCE);
                            y[get_global_id(0)] = 1;
                        }
                        """, "global = [8]\nlocal = [8]")))
                .containsExactly(
                        "k.cl:3 barrier(CLK_LOCAL_MEM_FENCE) divergent-barrier: only 3 of the 8 work-items of work-group 0 reach this barrier");
    }

    @Test
    void anUninitializedValueIsFoundWhereItIsStored() throws Exception {
        assertThat(found(run("""
                        kernel void k(global float *y) {
                            local float t[2];
                            y[0] = t[1];
                        }
                        """, "global = [1]")))
                .containsExactly("k.cl:3 y[0] uninitialized-read: work-item 0 writes an uninitialized value to `y[0]`");
    }

    @Test
    void anInferredLaunchHasItsUsualSizeAndShowsAnOverrunThatNoGuessAvoids() throws Exception {
        RunResult run = run(
                "kernel void k(global float *x, global float *y) { int i = get_global_id(0); y[i] = x[i - 1]; }", "");

        assertThat(run.launch().global()).containsExactly(1024L);
        assertThat(found(run)).singleElement(InstanceOfAssertFactories.STRING).contains("work-item 0 reads `x[-1]`");
    }

    @Test
    void aFloodOfFaultsIsOneFindingAndHidesNoOther() throws Exception {
        assertThat(found(run("""
                        kernel void k(global int *x, global int *y) {
                            for (int j = 1; j < 6000; j++) x[j] = j;
                            y[1] = 1;
                        }
                        """, "global = [1]\nargs = { x = [0], y = [0] }")))
                .satisfiesExactly(
                        first -> assertThat(first).contains("writes `x[1]`"),
                        second -> assertThat(second).contains("writes `y[1]`"));
    }

    @Test
    void pixelsAreNotTakenForUninitialized() throws Exception {
        RunResult run = run("""
                kernel void k(read_only image2d_t in, sampler_t s, global float4 *y) {
                    float4 pixel = read_imagef(in, s, (int2)(get_global_id(0), 0));
                    y[get_global_id(0)] = pixel.x > 0.5f ? pixel : -pixel;
                }
                """, "");

        assertThat(found(run)).isEmpty();
        assertThat(run.status()).isEqualTo(DriverBuild.Status.PASSED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "*(global float8 *) y = (float8)(y[1], y[0]);",
                "y[0].xy = y[1].wz;",
                "y[0] = (float4)(y[1].xy, y[1].xy);",
                "*(global float3 *) y = y[1].zyx;",
                "float4 c; y[0] = sincos(y[1], &c); y[1] = c;"
            })
    void partsOfVectorsAreNotTakenForUninitialized(String body) throws Exception {
        RunResult run = run(
                "void f(global float4 *y) { " + body + " }\nkernel void k(global float4 *y) { f(y); }",
                "global = [1]\nargs.y = { length = 2 }");

        assertThat(found(run)).isEmpty();
        assertThat(run.status()).isEqualTo(DriverBuild.Status.PASSED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            __asm__("nop");                                                                    | assembly
            y[0] = missing(1);                                                                 | has no body
            enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ y[0] = 1; });             | device-side enqueue
            y[0] = is_valid_reserve_id(CLK_NULL_RESERVE_ID);                                   | `is_valid_reserve_id`
            """)
    void whatItCannotRunIsRefusedByNameAndIsNoPass(String body, String name) throws Exception {
        RunResult run = run(
                "int missing(int x); kernel void k(global int *y) {\n" + body + "\n}",
                "std = 'CL2.0'\nglobal = [1]\nargs.y = [0]");

        assertThat(run.status()).as(run.message()).isEqualTo(DriverBuild.Status.FAILED);
        assertThat(run.exitStatus()).isEqualTo(ExitStatus.MACHINE);
        assertThat(run.message()).contains("the simulator cannot run `k`", name, "k.cl:2:");
    }

    @Test
    void aFaultBeforeARefusalIsStillReported() throws Exception {
        RunResult run = run("kernel void k(global int *y) { y[1] = 1; }\nkernel void raw() { __asm__(\"nop\"); }", """
                buffers.y = { length = 1 }
                step = [{ kernel = "k", global = [1], args.y = "y" }, { kernel = "raw", global = [1] }]
                """);

        assertThat(found(run))
                .satisfiesExactly(
                        first -> assertThat(first).contains("writes `y[1]`"),
                        second -> assertThat(second).contains("cannot run `raw`"));
        assertThat(run.sanitized())
                .extracting(Sanitized::groups, Sanitized::totalGroups)
                .containsExactly(1L, 2L);
    }

    @Test
    void aSourceThatTheFrontEndRefusesDoesNotBuild() throws Exception {
        RunResult run = run("kernel void k(global int *y) { y[0] = missing; }", "global = [1]\nargs.y = [0]");

        assertThat(run.exitStatus()).isEqualTo(ExitStatus.KERNEL);
        assertThat(run.message()).contains("k.cl does not build", "missing");
    }

    @Test
    void anEndlessKernelEndsAtTheDeadlineInItsLoopWithWhatItFoundAndPrinted() throws Exception {
        options = options.withTimeout(Duration.ofSeconds(2));
        RunResult run = run("""
                kernel void k(volatile global int *y) {
                    printf("é %d\\n", y[1]);
                    while (y[0] == 0) {
                        for (int i = 0; i < 3; i++) {}
                    }
                }
                """, "global = [1]\nargs.y = [0]");

        assertThat(run.status()).isEqualTo(DriverBuild.Status.TIMED_OUT);
        assertThat(run.printf()).isEqualTo("é 0\n");
        assertThat(found(run))
                .satisfiesExactly(
                        first -> assertThat(first).contains("reads `y[1]`"),
                        second -> assertThat(second)
                                .startsWith("k.cl:3 ")
                                .contains("kernel-timeout: the kernel did not finish in 2 s, and was in this loop"));
    }

    @Test
    void anUnsavedBufferIsWhatRunsAndWhatIsMarked() throws Exception {
        SourceFile header = new SourceFile(folder.resolve("unsaved.h"), "\n\nvoid put(global int *y) { y[2] = 1; }");
        files = files.withBuffer(header);
        RunResult run =
                run("#include \"unsaved.h\"\nkernel void k(global int *y) { put(y); }", "global = [1]\nargs.y = [0]");

        assertThat(found(run)).singleElement().asString().startsWith("unsaved.h:3 y[2] out-of-bounds");
        assertThat(run.findings().get(0).diagnostic().span().file()).isSameAs(header);
    }

    @Test
    void theChosenDevicesMacrosShapeTheSource() throws Exception {
        String source = "kernel void k(global int *y) {\n#ifdef POCL_DEVICE_ADDRESS_BITS\ny[1] = 1;\n#endif\n}";
        assertThat(found(run(source, "global = [1]\nargs.y = [0]"))).isEmpty();

        device = "pocl";
        RunResult run = run(source, "global = [1]\nargs.y = [0]");
        assertThat(found(run)).singleElement().asString().startsWith("k.cl:3 y[1] out-of-bounds");
        assertThat(run.device().id()).isEqualTo("builtin");
    }

    @Test
    void withoutChecksTheSimulatorStillReportsWhatGuardZonesWould() throws Exception {
        options = options.with(RunOptions.Action.SANITIZE, false).with(RunOptions.Action.WATCH, false);
        RunResult run = run("""
                kernel void k(global int *y) {
                    y[0] = y[5] + get_global_id(0);
                    y[1] = 1;
                }
                """, "global = [2]\nlocal = [2]\nargs.y = [0]");

        assertThat(found(run)).singleElement().asString().startsWith("k.cl:3 y[1] out-of-bounds");
        assertThat(run.sanitized()).isNull();
    }

    @Test
    void aPipeIsRefusedByName() throws Exception {
        RunResult run = run("kernel void k(read_only pipe int p) { int x; read_pipe(p, &x); }", "std = 'CL2.0'");

        assertThat(run.status()).isEqualTo(DriverBuild.Status.FAILED);
        assertThat(run.message()).contains("`read_only pipe int p`", "cannot make pipes");
    }

    @Test
    void rulesAndTheSilencingCommentApply() throws Exception {
        Files.writeString(folder.resolve("clide.toml"), "[rules]\ndata-race = 'warning'\n");
        RunResult run = run("""
                kernel void k(global int *y) {
                    int unused = y[1]; // clide-ignore: out-of-bounds
                    y[0] = get_global_id(0);
                }
                """, "global = [2]\nlocal = [2]\nargs.y = [0]");

        assertThat(found(run)).singleElement().asString().contains("data-race");
        assertThat(run.status()).isEqualTo(DriverBuild.Status.PASSED);
    }

    @Test
    void aCorrectPipelineWithAFillPasses() throws Exception {
        RunResult run = run(
                "kernel void k(global int *x, global int *y) { y[get_global_id(0)] = x[get_global_id(0)] + 1; }", """
                buffers = { a = { length = 4 }, b = { length = 4, expect = [8, 8, 8, 8] } }
                step = [{ fill = "a", value = 7 }, { kernel = "k", global = [4], args = { x = "a", y = "b" } }]
                """);

        assertThat(found(run)).isEmpty();
        assertThat(run.status()).isEqualTo(DriverBuild.Status.PASSED);
    }

    private static List<String> found(RunResult run) {
        return run.findings().stream()
                .map(Finding::diagnostic)
                .map(one -> one.span().file().name() + ":" + (one.span().line() + 1) + " "
                        + one.span().text() + " " + one.code() + ": " + one.message())
                .toList();
    }

    private RunResult run(String source, String keys) throws Exception {
        Files.writeString(folder.resolve("k.cl"), source);
        Path runs = Files.writeString(folder.resolve("k.run.toml"), "[[run]]\n" + keys);
        return RunFixture.runner(files, options)
                .run(
                        RunSelection.of(runs, RunOverrides.NONE, files).runs().get(0),
                        RunFixture.DRIVERS.select(List.of(device)).get(0));
    }
}
