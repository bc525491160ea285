package dev.clide.run.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.run.plan.Plan;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.simulate.Watched;
import dev.clide.run.watch.AwkwardTrials;
import dev.clide.simulator.Budget;
import dev.clide.source.Diagnostic;
import dev.clide.testing.Corpus;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Awkward sizes are quiet on the kernels of darktable and silx: a sample, or with {@code clide.full} all. */
@Needs(Need.CORPUS)
class CorpusTrialsTest {
    private static final boolean FULL = Boolean.getBoolean("clide.full");
    private static final List<String> SAMPLED_FILES =
            List.of("locallaplacian.cl", "array_utils.cl", "byte_offset.cl", "proj.cl");

    @Test
    void onlyAKernelThatNeedsPaddedBuffersIsWarnedOf() throws Exception {
        List<String> warned = new ArrayList<>();
        int tried = 0;
        for (Corpus.Entry file : CorpusKernel.files(FULL, SAMPLED_FILES)) {
            for (CorpusKernel kernel : CorpusKernel.in(file)) {
                PreparedRun run = PreparedRun.of(kernel.run(Map.of()), kernel.sources(), null, RunOptions.DEFAULT);
                tried += run.plan() == null ? 0 : 1;
                if (!AwkwardTrials.warnings(run, List.of()).isEmpty()
                        && !AwkwardTrials.warnings(run, ownFaults(run)).isEmpty()) {
                    warned.add(kernel.name());
                }
            }
        }
        assertThat(warned).containsExactly("forward_kernel");
        assertThat(tried).isGreaterThanOrEqualTo(FULL ? 339 : 10);
    }

    private static List<Diagnostic> ownFaults(PreparedRun run) {
        PlannedRun plan = run.plan();
        return Watched.of(
                        new Plan(
                                List.of(),
                                plan.memories(),
                                plan.steps(),
                                List.of(),
                                new Plan.Options(false, false, 0, 0, false, false)),
                        run.sources().stream().map(AnalyzedSource::analysis).toList(),
                        Map.of(),
                        new Budget(5_000_000, Duration.ofMinutes(1)))
                .findings();
    }
}
