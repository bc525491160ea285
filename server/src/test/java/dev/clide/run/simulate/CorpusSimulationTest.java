package dev.clide.run.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.DriverBuild;
import dev.clide.run.RunResult;
import dev.clide.run.data.Tolerance;
import dev.clide.run.infer.CorpusKernel;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.testing.Corpus;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The inferred runs of darktable and silx give PoCL's outputs on the simulator and no finding, but for exactly
 * those that {@code corpus-exceptions.tsv} explains. It takes a sample, or with {@code clide.full} all, or those whose
 * {@code file:kernel} matches {@code clide.kernels}.
 */
@Needs({Need.POCL, Need.CORPUS})
class CorpusSimulationTest {
    private static final String CHOSEN = System.getProperty("clide.kernels");
    private static final boolean FULL = Boolean.getBoolean("clide.full");
    private static final List<String> SAMPLED_FILES = List.of("sharpen.cl", "bilateral.cl", "linalg.cl");

    /** Each work-item sorts once for each row, so the inferred 256 rows are too long a simulation. */
    private static final Map<String, Map<String, String>> SHORTENED =
            Map.of("medfilt.cl:medfilt2d", Map.of("height", "2"));

    /** PoCL's built-ins round otherwise. */
    private static final Tolerance TOLERANCE = new Tolerance(1e-5, 1e-4, 0, true);

    private static final String OUTPUTS = "outputs";

    /** They rest on a race or on an unset value, so PoCL may give the simulator's or others. */
    private static final String UNDEFINED_OUTPUTS = "undefined-outputs";

    @TempDir
    Path folder;

    @Test
    void inferredRunsGivePoclsOutputs() throws Exception {
        Map<String, Set<String>> departures = new TreeMap<>();
        try (DriverJudge judge = new DriverJudge(folder)) {
            for (Corpus.Entry file : CorpusKernel.files(FULL || CHOSEN != null, SAMPLED_FILES)) {
                for (CorpusKernel kernel : CorpusKernel.in(file)) {
                    String name = file.path().getFileName() + ":" + kernel.name();
                    if (CHOSEN != null && !name.matches(CHOSEN)) {
                        continue;
                    }
                    PreparedRun run =
                            judge.prepare(kernel.run(SHORTENED.getOrDefault(name, Map.of())), kernel.sources());
                    if (run.plan() != null) {
                        RunResult pocl = judge.runOnDriver(run, kernel.sources());
                        assertThat(pocl.status())
                                .as("%s: %s", name, pocl.message())
                                .isEqualTo(DriverBuild.Status.PASSED);
                        departures.put(name, departures(name, judge.simulate(run, TOLERANCE)));
                    }
                }
            }
        }
        int runs = departures.size();
        Map<String, Set<String>> explained = explained();
        if (!FULL || CHOSEN != null) {
            explained.keySet().retainAll(departures.keySet());
        }
        explained.forEach((name, kinds) -> {
            if (kinds.remove(UNDEFINED_OUTPUTS)) {
                departures.getOrDefault(name, new TreeSet<>()).remove(OUTPUTS);
            }
        });
        departures.values().removeIf(Set::isEmpty);
        System.out.printf("%d of %d runs give PoCL's outputs and no finding%n", runs - departures.size(), runs);

        assertThat(departures).isEqualTo(explained);
        assertThat(runs).isGreaterThanOrEqualTo(CHOSEN != null ? 1 : FULL ? 340 : 11);
    }

    /** The codes of its findings, and {@code outputs} if they differ. */
    private static Set<String> departures(String name, SimulatedRun run) {
        Set<String> kinds = new TreeSet<>();
        List<String> details = new ArrayList<>(run.failures());
        if (!details.isEmpty()) {
            kinds.add(run.outcome().results() == null ? "refused" : OUTPUTS);
        }
        run.diagnostics().forEach(found -> {
            kinds.add(found.code().toString());
            details.add(found.span() + " " + found.code() + ": " + found.message());
        });
        details.forEach(detail -> System.out.println(name + "\t" + detail.replace('\n', ' ')));
        return kinds;
    }

    private static Map<String, Set<String>> explained() throws Exception {
        return Files.readAllLines(Launcher.RESOURCES.resolve("simulator/corpus-exceptions.tsv")).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\t"))
                .collect(Collectors.toMap(cells -> cells[0], cells -> new TreeSet<>(List.of(cells[1].split(" ")))));
    }
}
