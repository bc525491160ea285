package dev.clide.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.source.Diagnostic;
import dev.clide.source.Severity;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Damages the barriers of correct kernels, and compares the rules with Oclgrind. */
@Needs(Need.OCLGRIND)
class BarrierMutantsTest {
    private static final boolean FULL = Boolean.getBoolean("clide.full");

    /** Without {@code clide.full}, Oclgrind judges one mutant in this many. */
    private static final int SAMPLE = 7;

    private static final class Count {
        int mutants;
        int faulty;
        int found;
        int flaggedOthers;

        void add(boolean isFaulty, boolean isFlagged) {
            mutants++;
            faulty += isFaulty ? 1 : 0;
            found += isFaulty && isFlagged ? 1 : 0;
            flaggedOthers += !isFaulty && isFlagged ? 1 : 0;
        }

        String row(String kind) {
            return "| %s | %d | %d | %d | %d |".formatted(kind, mutants, faulty, found, flaggedOthers);
        }
    }

    private static List<Diagnostic> warnings(LintedSource kernel) {
        return kernel.findings().stream()
                .filter(finding -> finding.severity() == Severity.WARNING)
                .toList();
    }

    @Test
    void theOriginalsAreCorrectAndNotFlagged(@TempDir Path folder) throws Exception {
        List<Path> files = LintedSource.resources("kernels");
        assertThat(files).hasSize(36);
        List<String> faults = new ArrayList<>();
        for (Path file : files) {
            LintedSource original = LintedSource.of(Files.readString(file));
            String report = OclgrindOracle.judge(original, folder);
            if (!report.isEmpty() || !warnings(original).isEmpty()) {
                faults.add(file.getFileName() + ": " + warnings(original) + report);
            }
        }
        assertThat(faults).isEmpty();
    }

    @Test
    void theRulesFindTheFaultyMutants(@TempDir Path folder) throws Exception {
        Map<String, Count> kinds = new TreeMap<>();
        Count all = new Count();
        int made = 0;
        for (Path file : LintedSource.resources("kernels")) {
            for (BarrierMutant mutant : BarrierMutant.all(LintedSource.of(Files.readString(file)))) {
                if (made++ % SAMPLE != 0 && !FULL) {
                    continue;
                }
                LintedSource linted = LintedSource.of(mutant.source());
                boolean faulty = !OclgrindOracle.judge(linted, folder).isEmpty();
                boolean flagged = linted.codes().contains("missing-barrier")
                        || linted.codes().contains("divergent-barrier");
                all.add(faulty, flagged);
                kinds.computeIfAbsent(mutant.kind(), kind -> new Count()).add(faulty, flagged);
                if (faulty != flagged) {
                    System.out.printf(
                            "%s: %s:%d %s %s%n",
                            faulty ? "missed" : "flagged though Oclgrind is quiet",
                            file.getFileName(),
                            mutant.line(),
                            mutant.kind(),
                            warnings(linted));
                }
            }
        }
        System.out.println("| barrier | mutants | faulty under Oclgrind | of those, found | others flagged |");
        kinds.forEach((kind, count) -> System.out.println(count.row(kind)));
        System.out.println(all.row("all"));
        assertThat(made).isEqualTo(418);
        assertThat(all.faulty).isEqualTo(FULL ? 385 : 55);
        assertThat(all.found).isGreaterThanOrEqualTo(FULL ? 378 : 54);
        assertThat(all.flaggedOthers).isZero();
    }
}
