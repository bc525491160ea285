package dev.clide.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.DeviceService;
import dev.clide.device.driver.Device;
import dev.clide.project.BuildSettings;
import dev.clide.report.TerminalStyle;
import dev.clide.report.run.TuneText;
import dev.clide.run.RunSelection;
import dev.clide.run.Runner;
import dev.clide.run.prepare.PlanSender;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunSources;
import dev.clide.run.spec.RunOverrides;
import dev.clide.source.FileView;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.RealDrivers;
import dev.clide.tune.VariantResult.Status;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tunes on real drivers: Intel's where any would do, since it builds fastest. */
@Needs({Need.POCL, Need.INTEL})
class TunerTest {
    private static final DeviceService DRIVERS = RealDrivers.service();
    private static final TuneOptions TWO_JOBS = new TuneOptions(null, false, 2, 0);

    /** Sums the rows of a matrix, in one of several ways. */
    private static final String SUMS = """
            kernel void sums(global const float *x, global float *y, int n) {
                int row = get_global_id(0);
                float sum = 0;
            #if WAY == 1
                for (int k = 0; k < n; k++) sum += x[row * n + k];
            #elif WAY == 2
                for (int k = n - 1; k >= 0; k--) sum += x[row * n + k];
            #elif WAY == 3
                sum = x[row * n];
            #elif WAY == 4
                *(volatile global int *)(size_t)n = 1;
            #elif WAY == 5
                sum = no such thing;
            #elif WAY == 6
                for (int k = 0; k < n; k++) sum += x[row * n + k];
                y[64] = 0;
            #elif WAY == 7
                for (int k = 0; k < n; k++) sum += 1.001f * x[row * n + k];
            #endif
                y[row] = sum;
            }
            """;

    private static final String ROWS = """
            global = [64]
            args.n = 4000
            args.x = { length = "64 * n", fill = "random", min = -1, max = 1 }
            args.y = { length = 64%s }
            """;

    @TempDir
    Path folder;

    private RunOptions runOptions = RunOptions.DEFAULT;
    private PlanSender sender = PlanSender.DIRECT;
    private Tuner.Listener listener = Tuner.Listener.NONE;

    @AfterAll
    static void endWorkers() {
        DRIVERS.close();
    }

    private static Device intel() throws InterruptedException {
        return DRIVERS.devicesOf(RealDrivers.intel()).devices().get(0);
    }

    private TuneReport tune(Device device, TuneOptions options, String source, String keys) throws Exception {
        Files.writeString(folder.resolve("k.cl"), source);
        Path runFile = Files.writeString(folder.resolve("k.run.toml"), "[[run]]\n" + keys);
        FileView files = new FileView();
        RunOptions quick = runOptions.withTiming(Duration.ofMillis(20)).withSender(sender);
        Runner runner =
                new Runner(DRIVERS, new RunSources(files, BuildSettings.NONE, null), quick, Runner.Listener.NONE);
        return new Tuner(runner, options, listener)
                .tune(RunSelection.of(runFile, RunOverrides.NONE, files), List.of(device));
    }

    private TuningResult tune(String source, String keys) throws Exception {
        TuneReport report = tune(intel(), TWO_JOBS, source, keys);
        assertThat(report.problems().errors()).isEmpty();
        return report.tunings().get(0);
    }

    private static Map<String, Status> verdicts(TuningResult tuning) {
        return tuning.variants().stream().collect(Collectors.toMap(TunerTest::way, VariantResult::status));
    }

    private static String way(VariantResult variant) {
        return variant.variant().defines().get(0).value();
    }

    @Test
    void aRequiredLocalSizeThatIsRoundedUpToIsNotInTheWay() throws Exception {
        String source = "__attribute__((reqd_work_group_size(WAY, 1, 1))) kernel void k(global int *y) { y[0] = 1; }";
        String keys = "global = [5]\nround_up = true\ndefine.WAY = 4\nargs.y = [0]\n";
        assertThat(tune(intel(), TWO_JOBS, source, keys).problems().errors().toString())
                .contains("nothing to tune");
        assertThat(verdicts(tune(source, keys + "tune = { local = 'auto', define.WAY = [2, 4] }")))
                .isEqualTo(Map.of("2", Status.PASSED, "4", Status.PASSED));
    }

    @Test
    void aFasterWrongVariantAndACrashingOneNeverWin() throws Exception {
        String expect = ", expect = { formula = 'sum(k, 0, n, x[i * n + k])' }, tolerance = { abs = 0.01 }";
        TuneReport report = tune(
                DRIVERS.select(List.of("pocl")).get(0),
                TWO_JOBS,
                SUMS,
                ROWS.formatted(expect) + "tune.define.WAY = [3, 4, 1, 5, 6]");
        assertThat(report.status()).as("%s", report.problems().errors()).isEqualTo(ExitStatus.OK);
        TuningResult tuning = report.tunings().get(0);
        assertThat(verdicts(tuning))
                .isEqualTo(Map.of(
                        "1",
                        Status.PASSED,
                        "3",
                        Status.WRONG,
                        "4",
                        Status.CRASHED,
                        "5",
                        Status.NOT_BUILT,
                        "6",
                        Status.WRONG));
        assertThat(way(tuning.best())).isEqualTo("1");
        assertThat(tuning.best().timings()).hasSize(3);
        assertThat(tuning.stopReason()).isEqualTo(TuningResult.StopReason.COMPLETE);
        assertThat(TuneText.of(tuning, 10, TerminalStyle.PLAIN))
                .contains(
                        "tried 5 variants",
                        "values of `y` are not as expected",
                        "past the end of `y`",
                        "the kernel crashed",
                        "does not build",
                        "best WAY=1: ");
    }

    /** The first way lacks a barrier, which its outputs hide. The second is right, and much slower. */
    private static final String LUCKY = """
            kernel void k(global int *y, global float *spent) {
                local int t[8];
                size_t me = get_local_id(0);
                t[me] = me;
                float sum = me;
            #if WAY == 2
                barrier(CLK_LOCAL_MEM_FENCE);
                for (int k = 0; k < 20000; k++) sum = sin(sum);
            #endif
                spent[me] = sum + t[7 - me];
                y[me] = 1;
            }
            """;

    private static final String LUCKY_RUN = """
            global = [8]
            local = [8]
            args = { y = { length = 8, expect = 1 }, spent = { length = 8 } }
            """;

    @Test
    void aVariantThatRacesDoesNotWinWithRightOutputs() throws Exception {
        TuningResult tuning = tune(LUCKY, LUCKY_RUN + "tune.define.WAY = [1, 2]");
        assertThat(way(tuning.best())).isEqualTo("2");
        assertThat(verdicts(tuning)).containsEntry("1", Status.WRONG);
        assertThat(TuneText.of(tuning, 10, TerminalStyle.PLAIN))
                .contains("no barrier between", "failed when the simulator watched", "checked, and not `spent`");
    }

    @Test
    void uncheckedOutputsAreNamedWithoutTheSimulatorToo() throws Exception {
        runOptions = runOptions.with(RunOptions.Action.WATCH, false);
        assertThat(tune(LUCKY, LUCKY_RUN + "tune.define.WAY = [1]").notes())
                .contains("only outputs with an `expect` were checked, and not `spent`");
    }

    @Test
    void aWinnerThatTheSimulatorCannotRunIsSaidToBeUnwatched() throws Exception {
        String source = "kernel void k(global int *y) { __asm__ volatile(\"\"); y[0] = WAY; }";
        TuningResult tuning = tune(source, "global = [1]\nargs.y = [0]\ntune.define.WAY = [1]");
        assertThat(way(tuning.best())).isEqualTo("1");
        assertThat(tuning.notes()).anyMatch(note -> note.matches("the simulator did not watch .*assembly.*"));
    }

    @Test
    void aWinnerThatWasWatchedInPartIsSaidToBe() throws Exception {
        String source = "kernel void k(global int *y) { y[get_global_id(0)] = WAY; }";
        String keys = "global = [%1$d]\nlocal = [64]\nargs.y.length = %1$d\ntune.define.WAY = [1]";
        assertThat(tune(source, keys.formatted(64 * 65536)).notes())
                .anyMatch(note -> note.matches(
                        "the simulator watched only \\d+ of the best variant's 65536 work-groups: `k` takes more .*"));
        assertThat(tune(source, keys.formatted(64)).notes()).noneMatch(note -> note.contains("simulator"));
    }

    @Test
    void aSearchWhoseVariantsAllRaceHasNoWinner() throws Exception {
        TuneReport report = tune(intel(), TWO_JOBS, LUCKY, LUCKY_RUN + "tune.define.WAY = [1, 3]");
        assertThat(report.tunings().get(0).best()).isNull();
        assertThat(report.status()).isEqualTo(ExitStatus.KERNEL);
        assertThat(report.problems().findings())
                .anyMatch(found -> found.message().contains("no barrier between"));
    }

    @Test
    void withoutExpectationsTheFirstThatRunsIsTheReferenceAndSumsMayBeReordered() throws Exception {
        TuningResult tuning = tune(SUMS, ROWS.formatted(", save = 'y.npy'") + "tune.define.WAY = [1, 2, 3, 4, 7]");
        assertThat(verdicts(tuning))
                .isEqualTo(Map.of(
                        "1",
                        Status.PASSED,
                        "2",
                        Status.PASSED,
                        "3",
                        Status.WRONG,
                        "4",
                        Status.CRASHED,
                        "7",
                        Status.WRONG));
        assertThat(way(tuning.reference())).isEqualTo("1");
        assertThat(folder.resolve("y.npy")).doesNotExist();

        TuningResult lenient =
                tune(SUMS, ROWS.formatted(", tolerance = { abs = 0.5 }") + "tune.define.WAY = [5, 1, 7]");
        assertThat(verdicts(lenient)).isEqualTo(Map.of("5", Status.NOT_BUILT, "1", Status.PASSED, "7", Status.PASSED));
    }

    @Test
    void integersMustAgreeExactlyEvenBesideFloatsAndLengthsMustMatch() throws Exception {
        TuningResult tuning = tune("""
                typedef struct { float mass; int id; } body;
                kernel void k(global body *b) { b[0].mass = 1e6f + (WAY == 2); b[0].id = 1000000 + (WAY == 3); }
                """, """
                global = [1]
                args.b = { length = "WAY == 4 ? 2 : 1" }
                tune.define.WAY = [1, 2, 3, 4]
                """);
        assertThat(verdicts(tuning))
                .isEqualTo(Map.of("1", Status.PASSED, "2", Status.PASSED, "3", Status.WRONG, "4", Status.WRONG));
        assertThat(TuneText.of(tuning, 0, TerminalStyle.PLAIN))
                .contains("b[0].id is 1000001, not 1000000", "body[2], not body[1]");
    }

    @Test
    void launchSizesFollowTheMacrosAndImpossibleOnesAreSkipped() throws Exception {
        TuningResult tuning = tune("""
                kernel void k(global int *y) {
                    for (int j = 0; j < EACH; j++) y[get_global_id(0) * EACH + j] = get_local_size(0) == 2 * EACH;
                }
                """, """
                global = ["24 / EACH"]
                args.y = { length = 24, expect = 1 }
                tune = { define = { EACH = [1, 2, 4] }, local = [["2 * EACH"]] }
                """);
        assertThat(verdicts(tuning)).isEqualTo(Map.of("1", Status.PASSED, "2", Status.PASSED, "4", Status.SKIPPED));
        assertThat(tuning.variants().get(2).message()).contains("local size 8 does not divide global size 6");
    }

    @Test
    void aRunThatListsNothingHasItsLocalSizeTuned() throws Exception {
        TuningResult tuning = tune(
                "kernel void k(global int *y) { y[get_global_id(1) * 4 + get_global_id(0)] = 1; }",
                "global = [4, 3]\nlocal = [2, 1]\nargs.y = { length = 12 }");
        assertThat(tuning.variants())
                .allMatch(VariantResult::passed)
                .extracting(variant -> variant.local().toString())
                .containsExactlyInAnyOrder("[]", "[1, 1]", "[1, 3]", "[2, 1]", "[2, 3]", "[4, 1]", "[4, 3]");
    }

    @Test
    void aPipelinesReadStepsAreComparedToo() throws Exception {
        TuningResult tuning = tune("kernel void k(global int *y) { y[0] += STEP; }", """
                buffers.y = { length = 1, type = "int" }
                step = [{ kernel = "k", global = [1], args = { y = "y" } }, { read = "y" }, { fill = "y", value = 0 }]
                tune.define.STEP = [2, "1 + 1", 3]
                """);
        assertThat(verdicts(tuning)).isEqualTo(Map.of("2", Status.PASSED, "1 + 1", Status.PASSED, "3", Status.WRONG));
    }

    @Test
    void buildsOverlapAndTimingsOverlapWithNothing() throws Exception {
        AtomicInteger active = new AtomicInteger();
        AtomicBoolean timing = new AtomicBoolean();
        AtomicInteger disturbed = new AtomicInteger();
        CountDownLatch twoBuilds = new CountDownLatch(2);
        sender = (drivers, device, plan, call) -> {
            boolean timed = !plan.steps().isEmpty();
            disturbed.addAndGet((active.incrementAndGet() > 1 && timed) || timing.getAndSet(timed) ? 1 : 0);
            try {
                twoBuilds.countDown();
                assertThat(twoBuilds.await(2, TimeUnit.MINUTES)).isTrue();
                return drivers.call(device, plan, call);
            } finally {
                timing.set(false);
                active.decrementAndGet();
            }
        };
        TuningResult tuning = tune(SUMS, ROWS.formatted("") + "tune.define = { WAY = [1, 2], UNUSED = [1, 2, 3] }");
        assertThat(tuning.variants()).hasSize(6).allMatch(VariantResult::passed);
        assertThat(disturbed).hasValue(0);
    }

    private static String manyVariants() {
        return ROWS.formatted("")
                + "tune.define = { WAY = [1, 2], A = %1$s, B = %1$s }"
                        .formatted(IntStream.range(0, 50).boxed().toList());
    }

    @Test
    void aSpentBudgetStillGivesAWinner() throws Exception {
        TuningResult tuning = tune(SUMS, manyVariants() + "\ntune.budget = 0.001");
        assertThat(tuning.stopReason()).isEqualTo(TuningResult.StopReason.BUDGET);
        assertThat(tuning.size()).isEqualTo(5000);
        assertThat(tuning.variants()).hasSize(1).allMatch(VariantResult::passed);
    }

    @Test
    void anInterruptKeepsWhatWasFound() throws Exception {
        listener = progress -> {
            if (progress.tried() >= 3) {
                Thread.currentThread().interrupt();
            }
        };
        TuneReport report = tune(intel(), new TuneOptions(null, true, 2, 0), SUMS, manyVariants());
        assertThat(Thread.interrupted()).isTrue();
        assertThat(report.tunings().get(0).stopReason()).isEqualTo(TuningResult.StopReason.INTERRUPTED);
        assertThat(report.tunings().get(0).variants()).hasSizeBetween(3, 4999).allMatch(VariantResult::passed);
    }

    @Test
    void aMistakeThatEveryVariantHasEndsTheSearchAndIsShownInItsPlace() throws Exception {
        TuneReport report = tune(intel(), TWO_JOBS, SUMS, manyVariants().replace("args.n =", "args.m ="));
        assertThat(report.status()).isEqualTo(ExitStatus.REQUEST);
        assertThat(report.tunings().get(0).stopReason()).isEqualTo(TuningResult.StopReason.ABANDONED);
        assertThat(report.problems().findings().get(0).diagnostic().span().line())
                .isEqualTo(2);
    }

    @Test
    void aLostDeviceEndsTheSearchAndKeepsWhatWasFound() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        sender = (drivers, device, plan, call) -> {
            if (calls.incrementAndGet() > 4) {
                throw Failure.machine("the connection was lost");
            }
            return drivers.call(device, plan, call);
        };
        TuneReport report = tune(intel(), new TuneOptions(null, true, 1, 0), SUMS, manyVariants());
        assertThat(report.status()).isEqualTo(ExitStatus.MACHINE);
        assertThat(report.tunings().get(0).variants())
                .filteredOn(VariantResult::passed)
                .hasSize(2);
        assertThat(report.problems().errors())
                .singleElement()
                .extracting(Failure::getMessage)
                .isEqualTo("the connection was lost");
    }
}
