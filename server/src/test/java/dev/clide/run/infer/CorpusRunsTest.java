package dev.clide.run.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.DeviceService;
import dev.clide.device.DriverBuild;
import dev.clide.device.finding.Finding;
import dev.clide.run.RunResult;
import dev.clide.run.Runner;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.spec.RunSpec;
import dev.clide.testing.Corpus;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.RealDrivers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;

/**
 * Runs the kernels of darktable and silx with nothing given, on PoCL and on the simulator. It takes a sample, or with
 * {@code clide.full} all, or those whose {@code file:kernel} matches {@code clide.kernels}.
 */
@Needs({Need.POCL, Need.CORPUS})
class CorpusRunsTest {
    private static final String CHOSEN = System.getProperty("clide.kernels");
    private static final boolean FULL = Boolean.getBoolean("clide.full");
    private static final List<String> SAMPLED_FILES = List.of("sharpen.cl", "bilateral.cl", "linalg.cl");

    /** It sorts a window for each row of each work-item, which at 256 rows takes the simulator past its deadline. */
    private static final Map<String, Map<String, String>> SIMULATED_WITH = Map.of("medfilt2d", Map.of("height", "4"));

    private enum Verdict {
        RUNS,
        SAYS_WHAT_IT_NEEDS,
        STRAYS,
        FAILS
    }

    private record Judged(String kernel, Verdict verdict, String words) {
        @Override
        public String toString() {
            return verdict + "\t" + kernel + "\t" + words.replace('\n', ' ');
        }
    }

    @Test
    void kernelsRunOrSayWhatTheyNeed() throws Exception {
        List<Judged> all = new ArrayList<>();
        try (DeviceService drivers = RealDrivers.service()) {
            for (Corpus.Entry file : CorpusKernel.files(FULL || CHOSEN != null, SAMPLED_FILES)) {
                for (CorpusKernel kernel : CorpusKernel.in(file)) {
                    String name = file + ":" + kernel.name();
                    if (CHOSEN == null || name.matches(CHOSEN)) {
                        RunSpec simulated = kernel.run(SIMULATED_WITH.getOrDefault(kernel.name(), Map.of()));
                        Judged judged = judge(name, run(drivers, kernel, simulated, true));
                        all.add(
                                judged.verdict() == Verdict.RUNS
                                        ? judge(name, run(drivers, kernel, kernel.run(Map.of()), false))
                                        : judged);
                        System.out.println(all.get(all.size() - 1));
                    }
                }
            }
        }
        long run =
                all.stream().filter(judged -> judged.verdict() == Verdict.RUNS).count();
        System.out.printf(
                "%d of %d kernels run with nothing given (%.1f%%)%n", run, all.size(), 100.0 * run / all.size());

        assertThat(all)
                .isNotEmpty()
                .filteredOn(judged -> judged.verdict().compareTo(Verdict.SAYS_WHAT_IT_NEEDS) > 0)
                .isEmpty();
        if (CHOSEN == null) {
            assertThat(all).hasSize(FULL ? 342 : 11);
            assertThat(run).isGreaterThanOrEqualTo(FULL ? 333 : 11);
        }
    }

    private static RunResult run(DeviceService drivers, CorpusKernel kernel, RunSpec run, boolean sanitize)
            throws Exception {
        RunOptions options = RunOptions.DEFAULT
                .withTiming(Duration.ZERO)
                .with(RunOptions.Action.SHARE_WORKER, true)
                .with(RunOptions.Action.SANITIZE, sanitize);
        return new Runner(drivers, kernel.sources(), options, Runner.Listener.NONE)
                .run(run, drivers.select(List.of("pocl")).get(0));
    }

    private static Judged judge(String kernel, RunResult result) {
        String words = result.device().name() + ": "
                + Objects.requireNonNullElse(result.message(), String.join("; ", result.notes()));
        // A stray access counts even as a warning. Races and unset values say nothing about the sizes.
        if (has(result, "out-of-bounds|buffer-overrun|kernel-crash")) {
            return new Judged(kernel, Verdict.STRAYS, words);
        }
        boolean fails = result.status() == DriverBuild.Status.SKIPPED
                || result.findings().stream()
                        .map(Finding::diagnostic)
                        .anyMatch(found -> found.isError()
                                && !found.code().id().matches("data-race|missing-barrier|uninitialized-read"));
        if (fails && result.plan() != null) {
            return new Judged(kernel, Verdict.FAILS, words);
        }
        if (result.outputs().stream()
                .map(PlanOutcome.Output::statistics)
                .anyMatch(lanes -> lanes.unchanged() < lanes.lanes())) {
            return new Judged(kernel, Verdict.RUNS, "");
        }
        return new Judged(kernel, words.contains("` needs ") ? Verdict.SAYS_WHAT_IT_NEEDS : Verdict.FAILS, words);
    }

    private static boolean has(RunResult result, String codes) {
        return result.findings().stream()
                .anyMatch(found -> found.diagnostic().code().id().matches(codes));
    }
}
