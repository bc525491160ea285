package dev.clide.run.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.status.ExitStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulatorBackendTest {
    @TempDir
    Path folder;

    @Test
    void aPipelineKeepsItsBuffersThroughEveryKindOfStep() throws Exception {
        SimulatedRun run = SimulatedRun.of(folder, """
                kernel void twice(global const int *x, global int *y) { y[get_global_id(0)] = 2 * x[get_global_id(0)]; }
                """, """
                buffers = { a = { length = 3 }, b = { length = 3, svm = true }, c = { length = 3, type = "int" } }
                step = [
                  { fill = "c", value = 7 },
                  { read = "c", name = "filled" },
                  { write = "a", values = [1, 2, 3] },
                  { kernel = "twice", global = [3], args = { x = "a", y = "b" }, repeat = 3, swap = ["a", "b"] },
                  { barrier = true },
                  { copy = "b", to = "c" },
                ]
                """);

        assertThat(run.values("filled")).isEqualTo("[7,7,7]");
        assertThat(run.values("a")).isEqualTo("[8,16,24]");
        assertThat(run.values("c")).isEqualTo("[4,8,12]");
        assertThat(run.findings()).isEmpty();
    }

    @Test
    void everyKindOfArgumentArrives() throws Exception {
        SimulatedRun run = SimulatedRun.of(folder, """
                typedef struct { char c; long n; } S;
                kernel void k(global long *y, S s, short3 v, local int *t, constant int *table, global int *none) {
                    t[get_local_id(0)] = table[get_local_id(0)];
                    barrier(CLK_LOCAL_MEM_FENCE);
                    y[get_global_id(0) - 5] = s.c + s.n + v.z + t[1 - get_local_id(0)] + (none == 0);
                }
                """, """
                global = [2]
                local = [2]
                offset = [5]
                [run.args]
                y = { length = 2 }
                s = { c = -10, n = 5000000000 }
                v = [0, 0, -100]
                t = { length = 2 }
                table = [1000, 2000]
                none = "null"
                """);

        assertThat(run.values("y")).isEqualTo("[5000001891,5000000891]");
        assertThat(run.findings()).isEmpty();
    }

    @Test
    void imagesAndSamplersArrive() throws Exception {
        SimulatedRun run = SimulatedRun.of(folder, """
                kernel void k(read_only image2d_t from, sampler_t sampler, write_only image2d_t to) {
                    int x = get_global_id(0);
                    write_imagef(to, (int2)(x, 0), read_imagef(from, sampler, (float2)(x / 2.f, .5f)));
                }
                """, """
                global = [3]
                [run.args]
                from = { size = [2, 1], order = "R", type = "FLOAT", values = [1, 4] }
                sampler = { normalized = true, address = "repeat", filter = "linear" }
                to = { size = [3, 1], order = "R", type = "FLOAT", expect = [2.5, 2.5, 2.5] }
                """);

        assertThat(run.failures()).isEmpty();
        assertThat(run.findings()).isEmpty();
    }

    @Test
    void aReferenceKernelStartsFromTheSameInputs() throws Exception {
        SimulatedRun run = SimulatedRun.of(folder, """
                kernel void k(global int *y) { y[get_global_id(0)] += 1 + (get_global_id(0) == 2); }
                kernel void plain(global int *y) { y[get_global_id(0)] += 1; }
                """, """
                kernel = "k"
                global = [4]
                args = { y = { values = [1, 2, 3, 4], expect = { kernel = "plain" } } }
                """);

        assertThat(run.output("y").comparison().mismatches()).isOne();
        assertThat(run.output("y").comparison().first().lane()).isEqualTo(2);
    }

    @Test
    void aLocalSizeThatIsLeftOutDividesTheGlobalOneOrIsTheRequiredOne() throws Exception {
        String kernel = "kernel void k(global int *y) { y[0] = get_local_size(0); y[1] = get_local_size(1); }";
        String keys = "global = [30, 70]\nargs = { y = { length = 2 } }";

        assertThat(SimulatedRun.of(folder, kernel, keys).values("y")).isEqualTo("[30,7]");
        assertThat(SimulatedRun.of(folder, "__attribute__((reqd_work_group_size(3, 5, 1))) " + kernel, keys)
                        .values("y"))
                .isEqualTo("[3,5]");
    }

    @Test
    void aFaultNamesTheParameterAndRespectsTheBuffersAccess() throws Exception {
        SimulatedRun run = SimulatedRun.of(folder, """
                kernel void k(global const float *x, global float *y) { y[0] += x[4]; }
                """, """
                global = [1]
                buffers = { input = { length = 4 } }
                args = { x = "input", y = { length = 1, access = "write" } }
                """);

        assertThat(run.findings())
                .containsExactly(
                        "y[0] invalid-operation: work-item 0 reads `y`, which is write-only",
                        "x[4] out-of-bounds: work-item 0 reads `x[4]`, past the end of `x`, whose length is 4");
    }

    @Test
    void whatTheSimulatorCannotRunIsRefusedByName() throws Exception {
        SimulatedRun run = SimulatedRun.of(folder, "kernel void k() {\n__asm__(\"nop\"); }", "global = [1]");

        assertThat(run.outcome().refusal().status()).isEqualTo(ExitStatus.MACHINE);
        assertThat(run.failures()).singleElement().asString().contains("inline assembly", "k.cl:2:");
    }

    @Test
    void aRaceNamesTheFileOfItsOtherSide() throws Exception {
        Files.writeString(folder.resolve("put.h"), "void put(global int *p) { *p = 1; }");
        String source =
                "#include \"put.h\"\nkernel void k(global int *y) { int i = get_global_id(0); put(y + i); y[2 + i] = y[1 - i]; }";
        assertThat(SimulatedRun.of(folder, source, "global = 2\nargs.y = [0, 0, 0, 0]")
                        .findings())
                .singleElement()
                .asString()
                .contains("writes on line 1 of put.h,");
    }
}
