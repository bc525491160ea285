package dev.clide.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.run.simulate.SimulatedRun;
import dev.clide.status.ExitStatus;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Arguments that are a part of a declared buffer. */
@Needs(Need.POCL)
class BufferPartsTest {
    private static final String SOURCE = "kernel void k(global long16 *y) { y[get_global_id(0)].s0 = 7; }";
    private static final String WHOLE = "global = 1\nbuffers.all = { length = 3, type = 'long16' }\n";

    @TempDir
    Path folder;

    @Test
    void theOutputIsTheWholeBuffer() throws Exception {
        String keys = WHOLE + "args.y = { buffer = 'all', offset = 2 }";
        String wanted = "[" + "0,".repeat(32) + "7" + ",0".repeat(15) + "]";
        assertThat(RunFixture.of(folder, SOURCE).run(keys).values("all")).isEqualTo(wanted);
        assertThat(SimulatedRun.of(folder, SOURCE, keys).values("all")).isEqualTo(wanted);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a[4] = 1;                 | writes `a[4]`, past the end of `a`, whose length is 4
            a[0] = b[-1];             | reads `b[-1]`, before the start of `b`, whose length is 4
            vstore4((int4) 1, 0, a + 1); | past the end of `a`
            """)
    void theSimulatorSeesAnOverrunIntoTheNextPart(String body, String message) throws Exception {
        assertThat(onParts(body, "", 4).findings()).singleElement().asString().contains("out-of-bounds", message);
    }

    @Test
    void aPointerIntoSharedVirtualMemoryMayReachAllOfIt() throws Exception {
        SimulatedRun run = onParts("a[4] = 1; b[-1] = 2;", ", svm = true", 4);
        assertThat(run.findings()).isEmpty();
        assertThat(run.values("all")).isEqualTo("[0,0,0,2,1,0,0,0]");
    }

    @Test
    void partsShareTheirBytesAndEqualPartsTheirAddress() throws Exception {
        assertThat(onParts("a[3] = 5; b[3] = b[1];", "", 2).values("all")).isEqualTo("[0,0,0,5,0,5,0,0]");
        assertThat(onParts("a[0] = a == b;", "", 0).values("all")).isEqualTo("[1,0,0,0,0,0,0,0]");
    }

    private SimulatedRun onParts(String body, String keys, int secondOffset) throws Exception {
        return SimulatedRun.of(folder, "kernel void k(global int *a, global int *b) { " + body + " }", """
                global = 1
                buffers.all = { length = 8, type = 'int'%s }
                args.a = { buffer = 'all', length = 4 }
                args.b = { buffer = 'all', offset = %d, length = 4 }
                """.formatted(
                        keys, secondOffset));
    }

    @Test
    void aDeviceThatCannotStartThereSkipsTheRun() throws Exception {
        RunFixture.of(folder, "kernel void k(global int *y) { *y = 7; }")
                .run(WHOLE.replace("long16", "int") + "args.y = { buffer = 'all', offset = 1 }")
                .ends(ExitStatus.MACHINE, "`y` starts at byte 4 of its buffer");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            { buffer = 'all', offset = 3 }                  | starts at element 3 and has 1, but `all` has only 3
            { buffer = 'all', offset = 1, length = 3 }      | has only 3
            { buffer = 'all', offset = -1 }                 | an offset
            { buffer = 'all', length = 1, expect = 0 }      | a part of a buffer has no key `expect`
            { length = 3, offset = 1 }                      | a buffer has no key `offset`
            { length = 3, expect = 0, unchecked = 'later' } | has both `expect` and `unchecked`
            """)
    void mistakesAreRefused(String argument, String message) throws Exception {
        RunFixture.of(folder, SOURCE).run(WHOLE + "args.y = " + argument).ends(ExitStatus.REQUEST, message);
    }
}
