package dev.clide.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.protocol.KernelResources;
import dev.clide.report.run.SpeedPhrases;
import dev.clide.run.plan.Timeline;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.speed.RunSpeed;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How times are taken and what is made of them. Nothing here depends on how long anything takes. */
@Needs(Need.POCL)
class RunSpeedTest {
    @TempDir
    Path folder;

    private RunFixture timed(String source) throws Exception {
        RunFixture scene = RunFixture.of(folder, source);
        return scene.with(scene.options().withTiming(Duration.ofSeconds(1)));
    }

    @Test
    void everyRepeatStartsFromTheInputs() throws Exception {
        // A launch that meets an earlier one's output crashes.
        RunFixture.Ran ran =
                timed("kernel void k(global long *x) { x[x[0]] = 1L << 44; }").run("task = true\nargs.x = [0]");
        assertThat(ran.values("x")).isEqualTo("[17592186044416]");
        assertThat(ran.result().results().timing().warm()).isTrue();
        assertThat(ran.result().results().timing().samples()).isGreaterThanOrEqualTo(3);
    }

    @Test
    void ratesFollowFromTheBytesTheOperationsAndThePeak() throws Exception {
        RunFixture scene = timed("""
                kernel void k(global float *in, global float *out, global float *both, global float *stored,
                              global float *idle, global const float *handed, int n) {
                    size_t i = get_global_id(0);
                    out[i] = sqrt(in[i]) + vload2(0, handed).x;
                    both[i] += 1.0f;
                    vstore2((float2)(0.0f), 0, stored);
                }
                """);
        String keys = """
                global = [2]
                operations = "3 * n"
                [run.args]
                n = 2
                in = { length = 2 }
                out = { length = 20 }
                both = { length = 200 }
                stored = { length = 2000 }
                idle = { length = 20000 }
                handed = { length = 200000 }
                """;
        RunFixture.Ran first = scene.run(keys).passed();
        RunSpeed speed = first.result().speed();
        assertThat(speed.bytes()).isEqualTo(4.0 * (2 + 20 + 2 * 200 + 2000 + 200_000));
        assertThat(speed.operationsPerSecond()).isEqualTo(6e9 / (double) speed.medianNs());
        assertThat(speed.bandwidthShare())
                .isEqualTo(speed.bytesPerSecond() / speed.peak().bytesPerSecond());
        assertThat(speed.previousNs()).isNull();
        assertThat(first.text()).contains("each buffer once if read and once if written", "% of the peak");

        RunFixture.Ran second = scene.run("bytes = 1000\n" + keys).passed();
        assertThat(second.text()).contains("(1 kB, as stated)", "the run before took");
        assertThat(second.result().speed().previousNs()).isEqualTo(speed.medianNs());
        assertThat(second.result().speed().peak()).isEqualTo(speed.peak());
        assertThat(scene.run(keys.replace("20000 ", "30000 ")).result().speed().previousNs())
                .isNull();
    }

    @Test
    void aWatchedRunGetsItsArithmeticRateUnasked() throws Exception {
        RunFixture scene =
                timed("kernel void k(global float *x) { int i = get_global_id(0); x[i + 0] = 2 * x[i] + 1; }");
        String keys = "global = [1048576]\nargs.x.length = 1048576";
        RunFixture.Ran watched = scene.with(scene.options().with(RunOptions.Action.WATCH, true))
                .run(keys)
                .passed();
        assertThat(watched.result().speed().operations()).isEqualTo(2 << 20);
        assertThat(watched.text()).contains("(estimated on the simulator)");
        assertThat(scene.with(scene.options().with(RunOptions.Action.WATCH, false))
                        .run(keys)
                        .result()
                        .speed()
                        .operations())
                .isNull();
    }

    @Test
    void aRunSaysWhatTheCompilerMade() throws Exception {
        RunFixture.Ran ran = RunFixture.of(
                        folder, "kernel void k(global int *x) { volatile local int t[256]; t[x[0]] = 1; x[0] = t[0]; }")
                .run("task = true\nargs.x = [0]");
        KernelResources facts = ran.passed().result().compiled().get(0);
        assertThat(facts.localBytes()).isEqualTo(1024);
        assertThat(facts.largestGroup()).isEqualTo(ran.result().device().longProperty("CL_DEVICE_MAX_WORK_GROUP_SIZE"));
        assertThat(ran.text()).contains("compiled: local 1 KiB");
    }

    @Test
    void aTimeThatTheDriverLeavesOutDoesNotMoveTheOthers() {
        long now = 1_800_000_000_000_000_000L;
        Timeline onDevice = new Timeline(
                false,
                List.of(
                        new Timeline.Command("m", "marker", 0, null, null, now + 5, now + 6),
                        new Timeline.Command("k", "kernel", 0, now, now + 1, now + 7, now + 9)),
                2);
        assertThat(onDevice.shifted(-onDevice.origin()).commands())
                .flatExtracting(Timeline.Command::times)
                .containsExactly(null, null, 5L, 6L, 0L, 1L, 7L, 9L);
    }

    @Test
    void vendorsLogsGiveRegistersAndRemarks() throws Exception {
        Path logs = Launcher.RESOURCES.resolve("logs");
        String nvidia = Files.readString(logs.resolve("nvidia/resources.txt"));
        String two = nvidia + "\n"
                + nvidia.replaceAll("\\bk\\b", "k2")
                        .replace("Used 30", "Used 255")
                        .replace("0 bytes spill s", "96 bytes spill s");
        assertThat(KernelResources.parseRegisters(two, "k")).isEqualTo(new KernelResources.Registers(30, 0, 0));
        assertThat(KernelResources.parseRegisters(two, "k2")).isEqualTo(new KernelResources.Registers(255, 96, 0));
        assertThat(KernelResources.parseRegisters(two, "other")).isNull();
        assertThat(KernelResources.parseLocalBytes(two, "k")).isEqualTo(1028);
        assertThat(KernelResources.parseLocalBytes(two.replaceFirst(", 1028 bytes smem", ""), "k"))
                .isZero();
        assertThat(KernelResources.parseRemarks(Files.readString(logs.resolve("intel/warning.txt")), "k"))
                .containsExactly("not vectorized");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1200000 |         | 1.20 ms
            920     | 1000    | 920 ns, 8% less time
            1500    | 1000    | 1.50 µs, 50% more time
            1000    | 1001    | 1.00 µs, no change
            1000    | 3500    | 1.00 µs, 3.5 times as fast
            """)
    void aChangeIsPutInWords(long now, Long before, String words) {
        assertThat(SpeedPhrases.lastTime(now, before)).isEqualTo(words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            put(y, get(x));                                                           | 44
            *at(y) = *at(x);                                                          | 44
            *y = *(global int *) (size_t) x;                                          | 48
            global int **held = &x; *y = **held;                                      | 48
            if (x) *y = 1;                                                            | 40
            global int *a = y, *b = y, *c = y; for (int i = 0; i < 3; i++) { a = b; b = c; c = x; *y = 0; if (i == 2) get(a); } | 84
            local int t[1]; event_t e = async_work_group_copy(t, x, 1, 0); wait_group_events(1, &e); *y = *t; | 44
            """)
    void bytesFollowAPointerWhereverItGoes(String body, double bytes) throws Exception {
        RunFixture scene = timed("""
                int get(global int *from) { return *from; }
                void put(global int *to, int value) { *to = value; }
                global int *at(global int *start) { return start + get_global_id(0); }
                kernel void k(global int *x, global int *y) { %s }
                """.formatted(body));
        RunFixture.Ran ran = scene.run("task = true\nargs.x.length = 1\nargs.y.length = 10");
        assertThat(ran.passed().result().speed().bytes()).isEqualTo(bytes);
    }

    @Test
    void aPartOfABufferCountsOnlyItsOwnBytes() throws Exception {
        RunFixture.Ran ran = timed("kernel void k(global int *x) { *x = 1; }")
                .run("task = true\nbuffers.all.length = 1000\nargs.x = { buffer = 'all', length = 10 }");
        assertThat(ran.passed().result().speed().bytes()).isEqualTo(40);
    }

    @Test
    void aReadStepKeepsWhatTheFirstLaunchGave() throws Exception {
        RunFixture.Ran ran = timed("global int launches; kernel void k(global int *x) { x[0] = ++launches; }")
                .run("""
                        std = "CL2.0"
                        buffers.x = [0]
                        step = [{ kernel = "k", task = true, args.x = "x" }, { name = "seen", read = "x" }]
                        """);
        assertThat(ran.passed().result().results().timing().warm()).isTrue();
        assertThat(ran.values("seen")).isEqualTo(ran.values("x"));
    }
}
