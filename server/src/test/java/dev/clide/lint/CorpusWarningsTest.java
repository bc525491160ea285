package dev.clide.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.RuleLevels;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.Severity;
import dev.clide.testing.Corpus;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** The warnings on real kernels must be exactly those that have been examined, in {@code corpus-warnings.tsv}. */
@Needs(Need.CORPUS)
class CorpusWarningsTest {
    @Test
    void everyWarningHasBeenExamined() throws IOException {
        List<String> examined = Files.readAllLines(Launcher.RESOURCES.resolve("lint/corpus-warnings.tsv")).stream()
                .filter(row -> !row.startsWith("#"))
                .map(row -> row.split("\t"))
                .map(columns -> columns[0] + " " + columns[1])
                .toList();
        Map<String, Diagnostic> warnings = warnings();
        warnings.forEach((key, warning) -> {
            if (!examined.contains(key)) {
                System.out.printf(
                        "not examined: %s%n  %s%n  %s%n",
                        key, warning.span().file().path(), warning.message());
            }
        });
        assertThat(warnings.keySet()).containsExactlyInAnyOrderElementsOf(examined);
    }

    private static Map<String, Diagnostic> warnings() throws IOException {
        FileView view = new FileView();
        Map<Integer, Target> targets = new HashMap<>();
        Map<String, Diagnostic> warnings = new TreeMap<>();
        Map<String, Set<String>> hints = new TreeMap<>();
        Analysis analysis = null;
        for (Corpus.Entry entry : Corpus.entries()) {
            Target target = targets.computeIfAbsent(entry.settings().version().number(), LintedSource::gpu);
            analysis = Analysis.of(view.read(entry.path()), entry.settings(), target, view, analysis);
            for (Diagnostic finding : Linter.check(analysis, RuleLevels.NONE, Linter.LaunchLookup.UNKNOWN)) {
                Path file = finding.span().file().path();
                String place = entry.debianPackage() + "/" + file.getFileName() + ":"
                        + (finding.span().line() + 1);
                if (finding.severity() == Severity.HINT) {
                    hints.computeIfAbsent(finding.code().id(), code -> new TreeSet<>())
                            .add(place);
                } else {
                    warnings.putIfAbsent(place + " " + finding.code(), finding);
                }
            }
        }
        hints.forEach((code, places) -> System.out.printf("%s: hints on %d lines%n", code, places.size()));
        return warnings;
    }
}
