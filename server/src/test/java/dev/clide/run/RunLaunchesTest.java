package dev.clide.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.clide.run.plan.Timeline;
import dev.clide.run.prepare.RunOptions;
import dev.clide.status.ExitStatus;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sizes, sub-devices, printf and pipelines. */
@Needs(Need.POCL)
class RunLaunchesTest {
    private static final String SOURCE = """
            kernel void last(global int *out) {
                for (int d = 0; d < 3; d++)
                    atomic_max(out + d, (int)get_global_id(d));
            }
            __attribute__((reqd_work_group_size(4, 1, 1)))
            kernel void fixed(global int *out) { out[0] = get_local_size(0); }
            kernel void step(global const int *old, global int *new) {
                new[get_global_id(0)] = 2 * old[get_global_id(0)];
            }
            void greet(int n) { printf("héllo %d\\n", n); }
            kernel void talk(int n) { greet(n); }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            last  | global = [4, 2, 3]; local = [2, 1, 1]; offset = [10, 20, 30] | [13,21,32]
            last  | global = [5, 1, 1]; local = [2, 1, 1]; round_up = true       | [5,0,0]
            last  | global = [4]; local = [2]; compute_units = 1                 | [3,0,0]
            fixed | global = [8]                                                 | [4,0,0]
            """)
    void sizesReachTheKernel(String kernel, String keys, String seen) throws Exception {
        assertThat(launch(kernel, keys).values("out")).isEqualTo(seen);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            last  | global = [1000]; local = [48]       | use 40 or 50, or round the global size up to 1008
            last  | global = [8, 8]; local = [8]        | the local size has 1 dimension, and the global size has 2
            last  | global = [0]                        | at least 1, not 0
            last  | global = [128, 128]; local = [128, 128] | makes 16384 work-items, and the largest work-group
            last  | global = [1]; compute_units = 9999  | a sub-device of 9999 compute units is past
            fixed | global = [8]; local = [8]           | requires with reqd_work_group_size(4, 1, 1)
            lats  | global = [8]                        | did you mean `last`?
            """)
    void anImpossibleLaunchIsExplained(String kernel, String keys, String words) throws Exception {
        launch(kernel, keys).ends(ExitStatus.REQUEST, words);
    }

    private RunFixture.Ran launch(String kernel, String keys) throws Exception {
        return RunFixture.of(folder, SOURCE)
                .run("kernel = '" + kernel + "'\n" + keys.replace(';', '\n') + "\nargs = { out = { length = 3 } }");
    }

    @Test
    void whatAKernelPrintsIsCapturedOnce() throws Exception {
        RunFixture scene = RunFixture.of(folder, SOURCE);
        RunFixture.Ran ran = scene.with(
                        scene.options().withTiming(RunOptions.DEFAULT.timing()).with(RunOptions.Action.RATE, false))
                .run("kernel = 'talk'\ntask = true\nargs = { n = 7 }");
        assertThat(ran.passed().result().printf()).isEqualTo("héllo 7\n");
        assertThat(ran.result().notes()).contains("a kernel that calls printf is launched only once");
    }

    @Test
    void aKernelThatDoesNotBuildIsNotSaidToBeLaunchedOnce() throws Exception {
        RunFixture scene =
                RunFixture.of(folder, "int lost(void);\nkernel void talk(int n) { printf(\"%d\", n + lost()); }");
        RunFixture.Ran ran = scene.with(scene.options().withTiming(RunOptions.DEFAULT.timing()))
                .run("task = true\nargs = { n = 7 }");
        assertThat(ran.result().exitStatus()).isEqualTo(ExitStatus.KERNEL);
        assertThat(ran.result().notes()).noneMatch(note -> note.contains("launched"));
    }

    @Test
    void aDeviceThatLacksARequirementSkipsTheRunButNeverPassesInSilence() throws Exception {
        RunFixture.Ran ran = launch("last", "global = [1]; requires = ['cl_nv_pragma_unroll']");
        assertThat(ran.json().get("status").getAsString()).isEqualTo("skipped");
        ran.ends(ExitStatus.MACHINE, "every run was skipped: the device does not have cl_nv_pragma_unroll");
    }

    @ParameterizedTest
    @CsvSource({"false", "true"})
    void aPipelineKeepsItsBuffersOnTheDevice(boolean outOfOrder) throws Exception {
        RunFixture.Ran ran = RunFixture.of(folder, SOURCE).run("out_of_order = " + outOfOrder + "\n" + """
                buffers = { a = { length = 2 }, b = { length = 2 }, c = { length = 2, type = "int" } }
                step = [
                    { name = "load", write = "a", values = [1, 3] },
                    { name = "clear", fill = "b", value = -1 },
                    { name = "both", marker = true, wait = ["load", "clear"] },
                    { name = "keep", copy = "b", to = "c", wait = ["both"] },
                    { barrier = true },
                    { name = "grow", kernel = "step", global = [2], args = { old = "a", new = "b" }, repeat = 3, swap = ["a", "b"] },
                    { name = "before last", read = "b", wait = ["grow"], expect = [4, 12] },
                ]
                """);
        assertThat(ran.values("a") + ran.values("before last") + ran.values("c"))
                .isEqualTo("[8,24][4,12][-1,-1]");
        List<Timeline.Command> commands = ran.result().results().timeline().commands();
        assertThat(commands)
                .extracting(Timeline.Command::kind)
                .containsExactly("write", "fill", "marker", "copy", "barrier", "kernel", "kernel", "kernel", "read");
        for (Timeline.Command each : commands) {
            assertThat(List.of(each.queuedNs(), each.submittedNs(), each.startNs(), each.endNs()))
                    .isSorted();
        }
        assertThat(commands.get(8).startNs())
                .isGreaterThanOrEqualTo(commands.get(7).endNs());
        JsonObject timeline = ran.json().getAsJsonObject("timeline");
        assertThat(timeline.get("total").getAsInt()).isEqualTo(9);
    }

    @Test
    void aStepMayWaitOnlyForAnEarlierOne() throws Exception {
        RunFixture.of(folder, SOURCE)
                .run("step = [{ marker = true, wait = ['later'] }, { name = 'later', marker = true }]")
                .ends(ExitStatus.REQUEST, "no earlier step is named `later`");
    }
}
