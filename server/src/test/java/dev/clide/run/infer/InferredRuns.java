package dev.clide.run.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.simulate.SimulatedRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Prepares the run of a kernel {@code k.cl} that has only some keys. No driver is asked. */
record InferredRuns(Path folder) {
    /** Right for multiples of 16. */
    static final String TILED_PRODUCT = """
            kernel void k(global const float *A, global const float *B, global float *C, int M, int N, int K) {
                local float a[16][16], b[16][16];
                int x = get_local_id(0), y = get_local_id(1), c = get_global_id(0), r = get_global_id(1);
                float s = 0;
                for (int t = 0; t < K; t += 16) {
                    a[y][x] = A[r * K + t + x];
                    b[y][x] = B[(t + y) * N + c];
                    barrier(CLK_LOCAL_MEM_FENCE);
                    for (int k = 0; k < 16; k++) s += a[y][k] * b[k][x];
                    barrier(CLK_LOCAL_MEM_FENCE);
                }
                if (r < M && c < N) C[r * N + c] = s;
            }
            """;

    List<String> assumed(String source, String keys) throws IOException {
        PreparedRun run = prepare(source, keys);
        assertThat(run.errors()).isEmpty();
        return lines(run);
    }

    static List<String> lines(PreparedRun run) {
        return run.assumptions().stream()
                .map(one -> one.name() + " = " + one.value())
                .toList();
    }

    PreparedRun prepare(String source, String keys) throws IOException {
        return SimulatedRun.prepare(folder, source, keys);
    }
}
