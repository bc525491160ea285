package dev.clide.simulator.sanitizer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.run.simulate.SimulatedRun;
import dev.clide.testing.Launcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kernels as users write them, with faults that the rules miss or with idioms that look like races. */
class WholeKernelVerdictsTest {
    private static final Path KERNELS = Launcher.RESOURCES.resolve("sanitizer");

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            compare-and-swap     @ k       @ x = { length = 256, fill = "random" }, sum = { length = 1 } @
            ../cases/safe-idioms/last-group @ k @ x = { length = 256, fill = 1 }, part = { length = 4 }, count = [0], out = [0] @
            ../cases/loop-exit-flag-race/fixed @ shrink @ x = { length = 256, fill = "range" }            @
            ../cases/loop-exit-flag-race/bug   @ shrink @ x = { length = 256, fill = "range" }            @ missing-barrier 9
            faults               @ rd      @ x = { length = 256 }, y = { length = 256 }      @ out-of-bounds 1
            faults               @ far     @ y = { length = 256 }                            @ out-of-bounds 2
            faults               @ race    @ x = { length = 256, fill = 1 }, s = [0]         @ data-race 3
            faults               @ un      @ y = { length = 256 }                            @ uninitialized-read 4
            across-groups        @ tag     @ owner = { length = 64 }                         @ data-race 2
            across-groups        @ pass_on @ ring = { length = 257 }                         @ data-race 7
            copy-before-barrier  @ k       @ x = { length = 256 }, y = { length = 256 }      @ missing-barrier 3
            read-before-wait     @ k       @ x = { length = 256 }, y = { length = 256 }      @ missing-barrier 4
            sub-group-partials   @ k       @ x = { length = 256 }, out = { length = 4 }      @ missing-barrier 6
            vector-early-return  @ k       @ in = { length = 256 }, out = { length = 256 }, w = 13, h = 16 @ divergent-barrier 4
            """)
    void theFaultIsFoundAtItsLine(String file, String kernel, String arguments, String verdict, @TempDir Path folder)
            throws Exception {
        String sizes = file.startsWith("vector") ? "global = [16, 16]\nlocal = [8, 8]" : "global = [256]\nlocal = [64]";
        SimulatedRun run = SimulatedRun.of(
                folder,
                Files.readString(KERNELS.resolve(file + ".cl")),
                "kernel = \"%s\"\nstd = \"CL2.0\"\n%s\nargs = { %s }\n".formatted(kernel, sizes, arguments));

        assertThat(run.failures()).isEmpty();
        assertThat(run.diagnostics().stream()
                        .map(found -> found.code() + " " + (found.span().line() + 1))
                        .distinct())
                .containsExactlyElementsOf(Stream.ofNullable(verdict).toList());
    }
}
