package dev.clide.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.run.simulate.RunCounts;
import dev.clide.simulator.profile.Advice;
import dev.clide.simulator.profile.CostModel;
import dev.clide.testing.Launcher;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProfileAdviceTest {
    @TempDir
    Path folder;

    private static Map<String, RunCounts> counted(Path runFile, CostModel model) throws Exception {
        return CountedRuns.of(runFile, CountedRuns.sampling(model, 32, 500_000));
    }

    /** The manual has what following each gains on a device. The pair for a CPU's loops is slower on a GPU. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GPU | uncoalesced-access, bank-conflict, idle-lanes in a reduction, small-power, double-arithmetic, atomic-contention, small-work-group, strided-loop; followed, idle-lanes
            CPU | uncoalesced-access, small-power, double-arithmetic, atomic-contention, strided-loop
            """)
    void slowKernelsGetTheAdviceThatSuitsTheDeviceAndNoneOnceItIsFollowed(CostModel model, String expected)
            throws Exception {
        List<String> advised = new ArrayList<>();
        counted(CountedRuns.KERNELS.resolve("slow.run.toml"), model).forEach((name, counts) -> {
            for (Advice first : counts.profile().advice().stream().limit(1).toList()) {
                advised.add(name.replace(',', ';'));
                assertThat(name.endsWith("followed") ? "uncoalesced-access" : name)
                        .startsWith(first.kind().name().toLowerCase(Locale.ROOT).replace('_', '-'));
            }
        });
        assertThat(String.join(", ", advised)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"GPU, ''", "CPU, naive"})
    void theTunedExamplesGetNone(CostModel model, String expected) throws Exception {
        List<String> advised = new ArrayList<>();
        List<String> all = new ArrayList<>();
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(Launcher.REPOSITORY.resolve("src/examples"), "*.run.toml")) {
            for (Path file : files) {
                counted(file, model).forEach((name, counts) -> {
                    all.add(name);
                    counts.profile().advice().forEach(advice -> advised.add(name));
                });
            }
        }
        assertThat(all).contains("blocked", "random values");
        assertThat(String.join(", ", advised)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            y[i] = x[64 * i];                                      | reads 32 sectors of `x` where 4 would do: neighbours are a row apart, 256 bytes
            y[i] = x[4 * i];                                       | reads 16 sectors of `x` where 4 would do: neighbours are 16 bytes apart, and use 4
            y[i] = x[i / 2 * 64 + i % 2];                          | reads 16 sectors of `x` where 4 would do: a sub-group takes a short piece of several rows
            y[i] = x[i * i * 37 % 16001];                          | reads 32 sectors of `x` where 4 would do: neighbours' addresses are scattered
            local float t[16][16]; t[i % 16][i / 16] = 1;          | 8-way bank conflict: pad `t` to 17
            local float t[1024]; t[4 * i] = 1;                     | 4-way bank conflict in `t`: neighbours are 16 bytes apart
            if (i % 32 < 3) y[i] = sin(x[i]);                      | 3 of 32 lanes are active
            y[i] = pown(x[i], 2);                                  | `pown` with the exponent 2 may take a logarithm and an exponential
            y[i] = x[i / 16 * 64];                                 |
            y[i] = x[i + 1];                                       |
            local float t[16][17]; t[i % 16][i / 16] = 1;          |
            y[i] = pow(x[i], 2.5f);                                |
            y[i] = sqrt((double)x[i] * 0.1) / 3.0;                 |
            """)
    void adviceHasItsFigure(String body, String finding) throws Exception {
        RunCounts counted = CountedRuns.of(
                folder,
                "kernel void k(global float *x, global float *y) { int i = get_global_id(0);\n" + body + " }",
                "global = [256]\nlocal = [256]\nargs = { x.length = 16384, y.length = 256 }",
                CountedRuns.sampling(CostModel.GPU, 32, 500_000));
        assertThat(counted.profile().advice().stream().limit(1))
                .map(advice -> advice.line() + ": "
                        + advice.message().lines().findFirst().orElseThrow())
                .isEqualTo(finding == null ? List.of() : List.of("2: " + finding));
    }

    @Test
    void adviceForACpuSpeaksOfCacheLines() throws Exception {
        RunCounts counted = CountedRuns.of(
                folder,
                "kernel void k(global float *x, global float *y) { int i = get_global_id(0); y[i] = x[64 * i]; }",
                "global = [256]\nlocal = [256]\nargs = { x.length = 16384, y.length = 256 }",
                CountedRuns.sampling(CostModel.CPU, 32, 500_000));
        assertThat(counted.profile().advice().get(0).message())
                .startsWith("reads a new cache line of `x` for each work-item: neighbours are a row apart, 256 bytes");
    }
}
