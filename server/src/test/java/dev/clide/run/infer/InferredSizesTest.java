package dev.clide.run.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.run.planning.Assumption;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.save.SavedRun;
import dev.clide.run.simulate.SimulatedRun;
import dev.clide.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How assumed sizes follow the arguments and the data that a run gives. No driver is asked. */
class InferredSizesTest {
    private static final String SQUARE = """
            kernel void k(int n, global const float *a, global float *b) {
                int x = get_global_id(0), y = get_global_id(1);
                b[y * n + x] = a[y * n + x];
            }
            """;

    private static final String PRODUCT = """
            kernel void k(global const float *A, global const float *B, global float *C, int M, int N, int K) {
                int r = get_global_id(1), c = get_global_id(0);
                if (r < M && c < N) {
                    float s = 0;
                    for (int k = 0; k < K; k++) s += A[r * K + k] * B[k * N + c];
                    C[r * N + c] = s;
                }
            }
            """;

    private static final String DIFFERENCE = """
            kernel void k(global const float *in, global float *out, int n) {
                int i = get_global_id(0);
                if (i < n) out[i] = in[i + 1] - in[i];
            }
            """;

    @TempDir
    Path folder;

    @Test
    void theOnlySizeOfASquareSetsBothSides() throws Exception {
        assertThat(launched(SQUARE, "args.n = 64")).containsExactly(64L, 64L);
        assertThat(launched(SQUARE.replace("b[y", "if (x < n && y < n) b[y"), "args.n = 512"))
                .containsExactly(512L, 512L);
        assertThat(assumed(SQUARE, "args.n = 64")).contains("global = [\"n\", \"n\"]", "b = { size = [\"n\", \"n\"] }");
    }

    @Test
    void aWidthSaysNothingOfTheHeight() throws Exception {
        assertThat(launched(SQUARE.replaceAll("\\bn\\b", "width"), "args.width = 64"))
                .containsExactly(64L, 256L);
    }

    @Test
    void eachMatrixGetsItsOwnSidesThoughAllAreGuessedAlike() throws Exception {
        assertThat(assumed(PRODUCT, ""))
                .containsExactly(
                        "global = [\"N\", \"M\"]",
                        "A = { size = [\"K\", \"M\"], fill = \"random\", seed = 1 }",
                        "B = { size = [\"N\", \"K\"], fill = \"random\", seed = 2 }",
                        "C = { size = [\"N\", \"M\"] }",
                        "M = 256",
                        "N = 256",
                        "K = 256");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            y[2 * i] = y[2 * i + 1] = 1;                              | "2 * n"
            y[i + 1] = 1;                                             | "n + 1"
            if (i < n - 1) y[i] = 1;                                  | "n"
            y[i / 8] = 1;                                             | "(n + 7) / 8"
            y[i + 2 * radius] = 1;                                    | "n + 2 * radius"
            for (int j = 0; j < taps; j++) y[i + j] = 1;              | "n + taps - 1"
            for (int j = 0; j < taps; j++) y[j * n + i] = 1;          | "n * taps"
            for (int j = 0; j < taps; j++) y[j] = 1;                  | "taps"
            y[i + 1] = y[1023 - i % 2] = 1;                           | 1025
            y[1023] = 1;                                              | 1024
            y[min(i, 511)] = 1;                                       | 512
            """)
    void aLengthIsTheExpressionThatTheKernelImpliesOrANumber(String body, String length) throws Exception {
        String kernel =
                "kernel void k(global float *y, int n, int taps, int radius) { int i = get_global_id(0); if (i < n) { %s } }";

        assertThat(assumed(kernel.formatted(body), "")).contains("y = { length = " + length + " }");
    }

    @Test
    void aTiledProductKeepsItsSidesToo() throws Exception {
        assertThat(assumed(InferredRuns.TILED_PRODUCT, ""))
                .contains(
                        "A = { size = [\"K\", \"M\"], fill = \"random\", seed = 1 }",
                        "B = { size = [\"N\", \"K\"], fill = \"random\", seed = 2 }");
    }

    @Test
    void anImageFollowsTheLaunchOnlyIfTheKernelLetsIt() throws Exception {
        assertThat(assumed("""
                        kernel void k(read_only image2d_t table, write_only image2d_t out, write_only image2d_t twice, int w, int h) {
                            int x = get_global_id(0), y = get_global_id(1);
                            if (x >= w || y >= h) return;
                            write_imagef(out, (int2)(x, y), read_imagef(table, (int2)(255, 255)));
                            write_imagef(twice, (int2)(2 * x + 1, y), 1);
                        }
                        """, ""))
                .contains(
                        "table = { size = [256, 256], fill = \"random\", seed = 1 }",
                        "out = { size = [\"w\", \"h\"] }",
                        "twice = { size = [\"2 * w\", \"h\"] }");
    }

    @Test
    void theLaunchFollowsTheSizeThatGuardsIt() throws Exception {
        assertThat(assumed("""
                        kernel void k(global const float *in, global float *out, int n, int length) {
                            int i = get_global_id(0);
                            if (i < length) out[i] = i < n ? in[i] : 0;
                        }
                        """, "")).contains("global = [\"length\"]", "out = { length = \"length\" }");
    }

    @Test
    void groupsAreCountedAlongEachSide() throws Exception {
        assertThat(assumed("""
                        kernel void k(global float *sums, int w, int h) {
                            if (get_global_id(0) < w && get_global_id(1) < h && get_local_id(0) + get_local_id(1) == 0)
                                sums[get_group_id(1) * get_num_groups(0) + get_group_id(0)] = 1;
                        }
                        """, "")).contains("sums = { length = \"(w + 7) / 8 * ((h + 7) / 8)\" }");
    }

    @Test
    void aRoundedLaunchAndItsGroupsFollowTheArgument() throws Exception {
        assertThat(assumed("""
                        kernel void k(global float *sums, int n) {
                            if (get_global_id(0) < n && get_local_id(0) == 0) sums[get_group_id(0)] = 1;
                        }
                        """, "args.n = 1000"))
                .containsExactly(
                        "global = [\"(n + 63) / 64 * 64\"]", "local = [64]", "sums = { length = \"(n + 63) / 64\" }");
    }

    @Test
    void aSavedRunStillFitsWhenItsArgumentsAreEdited() throws Exception {
        PreparedRun run = SimulatedRun.prepare(Files.writeString(folder.resolve("k.cl"), PRODUCT))
                .get(0);
        SourceFile empty = new SourceFile(folder.resolve("k.run.toml"), "");
        String edited = SavedRun.append(empty, run.spec(), run.kernel())
                .file()
                .text()
                .replace("[[run]]\n", "")
                .replace("M = 256", "M = 3")
                .replace("N = 256", "N = 5")
                .replace("K = 256", "K = 16");

        assertThat(prepare(PRODUCT, edited).plan().memories())
                .extracting(memory -> memory.bytes() / Float.BYTES)
                .containsExactly(3L * 16, 16L * 5, 3L * 5);
    }

    @Test
    void aKernelThatReadsPastItsIdUsesAllOfAFile() throws Exception {
        Files.writeString(
                folder.resolve("in.txt"),
                IntStream.range(0, 100).mapToObj(Integer::toString).collect(Collectors.joining("\n")));
        String keys = "args.in = { file = 'in.txt' }";

        assertThat(assumed(DIFFERENCE, keys)).contains("n = 99");
        assertThat(prepare(DIFFERENCE, keys).assumptions().get(0).reason()).isEqualTo("it fits `in`");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            y[i] = x[i + 1];            | 100 | 100
            y[i] = x[i + 1];            | 99  | 99
            y[i + 1] = x[i] + x[i + 2]; | 100 | 98
            y[i] = x[2 * i];            | 100 | 50
            """)
    void aLaunchIsNotCutShortOfAnOutputAsLongAsItsInput(String body, int length, long launched) throws Exception {
        String kernel = "kernel void k(global float *x, global float *y) { int i = get_global_id(0); " + body + " }";

        assertThat(launched(kernel, "args = { x = { length = 100 }, y = { length = " + length + " } }"))
                .containsExactly(launched);
    }

    @Test
    void dataThatIsLeftOutIsNamed() throws Exception {
        String two =
                "kernel void k(global const float *a, global const float *b, global float *c) { int i = get_global_id(0); c[i] = a[i] + b[i]; }";

        assertThat(prepare(two, "args = { a = { length = 100 }, b = { length = 30 } }")
                        .assumptions())
                .extracting(Assumption::reason)
                .contains("it fits `b`; only the first 30 of the 100 elements of `a` are used");
        assertThat(prepare("""
                        kernel void k(read_only image2d_t a, write_only image2d_t b) {
                            int2 at = (int2)(get_global_id(0), get_global_id(1));
                            write_imagef(b, at, read_imagef(a, at));
                        }
                        """, "args = { a = { size = [8, 8] }, b = { size = [8, 2] } }")
                        .assumptions())
                .extracting(Assumption::reason)
                .contains("it fits `b`; the launch has 16 work-items for the 64 pixels of `a`");
    }

    private List<Long> launched(String source, String keys) throws IOException {
        return prepare(source, keys).plan().launches().get(0).global();
    }

    private List<String> assumed(String source, String keys) throws IOException {
        return new InferredRuns(folder).assumed(source, keys);
    }

    private PreparedRun prepare(String source, String keys) throws IOException {
        return new InferredRuns(folder).prepare(source, keys);
    }
}
