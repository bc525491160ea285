package dev.clide.debug.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clide.debug.DebugStart;
import dev.clide.debug.DebugTarget;
import dev.clide.run.simulate.SimulatedRun;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TracerTest {
    private static final String FOUR = "global = [4]\nlocal = [2]\nargs.out = { length = 16 }";

    @TempDir
    Path folder;

    private Duration timeout = Duration.ofMinutes(5);

    private WorkItemTrace trace(String source, String run, DebugStart start) throws IOException, Failure {
        return Tracer.trace(DebugTarget.of(SimulatedRun.prepare(folder, source, run)), start, timeout);
    }

    private static DebugStart item(long id) {
        return new DebugStart(List.of(id), null, null, null, true);
    }

    private static DebugStart writerOf(String element) {
        return new DebugStart(null, element, null, null, true);
    }

    /** Each as its line, from 1, and its values. */
    private static List<String> lines(WorkItemTrace trace) {
        return trace.steps().stream()
                .map(step -> ">".repeat(step.depth()) + (step.at().line() + 1) + " " + step.values())
                .toList();
    }

    @Test
    void aLineShowsWhatItWroteAsTheProgrammerWouldNameIt() throws Exception {
        assertThat(lines(trace("""
                typedef struct { float x; int tag[2]; } P;
                kernel void k(global int *out) {
                    local int tile[2];
                    int i = get_global_id(0), t[3] = {1, 2};
                    int2 v = (int2)(1, 2);
                    v.y = 9;
                    P p = {1.5f, {3, 4}};
                    p.tag[1] = 7;
                    vstore2(v, i, out);
                    tile[i % 2] = i;
                    barrier(CLK_LOCAL_MEM_FENCE);
                    atomic_add(out + 2 * i, tile[0]);
                }
                """, FOUR, item(3))))
                .containsExactly(
                        "4 {i=3, t={1, 2, 0}}",
                        "5 {v=(1, 2)}",
                        "6 {v=(1, 9)}",
                        "7 {p={x = 1.5, tag = {3, 4}}}",
                        "8 {p.tag[1]=7}",
                        "9 {out[6]=1, out[7]=9}",
                        "10 {tile[1]=3}",
                        "11 {}",
                        "12 {out[6]=3}");
    }

    @Test
    void onlyTheWorkItemsOwnBranchesAndCallsAreShown() throws Exception {
        String source = """
                int twice(int a) {
                    return a * 2;
                }
                kernel void k(global int *out) {
                    int a = get_global_id(0);
                    if (a % 2 == 0)
                        return;
                    int sum = twice(a) + twice(7);
                    out[a] = sum;
                }
                """;
        assertThat(lines(trace(source, FOUR, item(3))))
                .containsExactly("5 {a=3}", "6 {}", "8 {sum=20}", ">2 {a=3}", ">2 {a=7}", "9 {out[3]=20}");
        assertThat(lines(trace(source, FOUR, item(2)))).containsExactly("5 {a=2}", "6 {}", "7 {}");
        assertThatThrownBy(() -> trace(source, FOUR, writerOf("out[2]")))
                .hasMessageContaining("nothing wrote `out[2]`");
    }

    @Test
    void longLoopsAreFoldedAtEachDepthAndEveryStepIsCounted() throws Exception {
        WorkItemTrace trace = trace("""
                kernel void k(global int *out) {
                    int sum = 0;
                    for (int i = 0; i < 50; i++)
                        for (int j = 0; j < 40; j++)
                            sum++;
                    for (int few = 0; few < 8; few++)
                        sum--;
                    out[get_global_id(0)] = sum;
                }
                """, FOUR, item(1));
        assertThat(trace.steps().stream().mapToLong(step -> 1 + step.folded()).sum())
                .isEqualTo(1 + 51 + 50 * (41 + 40) + 9 + 8 + 1);
        assertThat(lines(trace))
                .hasSizeLessThan(100)
                .containsSubsequence("5 {sum=1}", "5 {sum=40}", "5 {sum=2000}", "8 {out[1]=1992}")
                .filteredOn(line -> line.startsWith("7 "))
                .hasSize(8);
        assertThat(trace.unfinished()).isNull();
    }

    @Test
    void anElementStandsForItsLastWriterInTheLaunchThatWroteIt() throws Exception {
        WorkItemTrace trace = trace("""
                kernel void k(global int *out, int round) {
                    int i = get_global_id(0);
                    if (round < 3)
                        out[(i + round) % 4] = round;
                }
                """, """
                buffers.out = { length = 4 }
                [[run.step]]
                kernel = "k"
                global = [4]
                local = [1]
                args = { out = "out", round = "repetition" }
                repeat = 5
                """, writerOf("out[0]"));
        assertThat(trace.workItem()).containsExactly(2L, 0L, 0L);
        assertThat(lines(trace)).containsExactly("2 {i=2}", "3 {}", "4 {out[0]=2}");
    }

    @Test
    void aLineThatWritesMuchIsCutShort() throws Exception {
        String source = "kernel void k(global int *out) { vstore16(1, 0, out); vstore16(2, 1, out); }";
        WorkItemTrace trace = trace(source, "global = [1]\nargs.out = { length = 32 }", item(0));
        assertThat(trace.steps().get(0).values())
                .hasSize(17)
                .containsEntry("out[15]", "1")
                .containsKey("…");
    }

    @Test
    void anEndlessLoopEndsAtTheDeadline() throws Exception {
        String source = "kernel void k(volatile global int *out) {\nwhile (out[0] == 0) {}\n}\n";
        timeout = Duration.ofMillis(1);
        assertThatThrownBy(() -> trace(source, FOUR, writerOf("out[0]"))).hasMessageContaining("raise `--timeout`");
    }
}
