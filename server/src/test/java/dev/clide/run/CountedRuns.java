package dev.clide.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.simulate.Counting;
import dev.clide.run.simulate.RunCounts;
import dev.clide.run.simulate.SimulatedRun;
import dev.clide.simulator.profile.CostModel;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;

/** Counts runs on the simulator, without running them on any device first. */
final class CountedRuns {
    static final Path KERNELS = Launcher.RESOURCES.resolve("profile");
    static final Duration PATIENCE = Duration.ofMinutes(10);

    private CountedRuns() {}

    static Counting sampling(CostModel model, int subGroup, long steps) {
        return new Counting(model, subGroup, steps, Long.MAX_VALUE, Long.MAX_VALUE, PATIENCE.toNanos());
    }

    /** By the runs' names. */
    static Map<String, RunCounts> of(Path runFile, Counting counting) throws Exception {
        Map<String, RunCounts> counts = new LinkedHashMap<>();
        for (PreparedRun run : SimulatedRun.prepare(runFile)) {
            assertThat(run.errors()).isEmpty();
            counts.put(
                    run.spec().name(),
                    counting.count(
                            run.plan().bare(run.plan().outputs()),
                            run.sources().stream().map(AnalyzedSource::analysis).toList(),
                            run.plan().inputFiles()));
        }
        return counts;
    }

    /** The one run with these keys. */
    static RunCounts of(Path folder, String source, String keys, Counting counting) throws Exception {
        return of(write(folder, source, keys), counting).values().iterator().next();
    }

    private static Path write(Path folder, String source, String keys) throws IOException {
        Files.writeString(folder.resolve("k.cl"), source);
        return Files.writeString(folder.resolve("k.run.toml"), "[[run]]\n" + keys);
    }
}
