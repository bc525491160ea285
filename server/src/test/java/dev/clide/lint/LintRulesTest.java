package dev.clide.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LintRulesTest {
    private static final String EXPECTATION = "// expect ";
    private static final Pattern EXAMPLE = Pattern.compile("```c\n(.*?)```", Pattern.DOTALL);

    static List<Path> cases() throws IOException {
        return LintedSource.resources("cases");
    }

    /** Findings and comments must match one to one, so a false alarm fails too. A line {@code // ---} starts another file. */
    @ParameterizedTest
    @MethodSource("cases")
    void findsWhatACaseExpects(Path file) throws IOException {
        String source = Files.readString(file);
        List<String> expected = new ArrayList<>();
        List<String> lines = source.lines().toList();
        for (int line = 0; line < lines.size(); line++) {
            int at = lines.get(line).indexOf(EXPECTATION);
            if (at >= 0) {
                expected.add((line + 1) + " " + lines.get(line).substring(at + EXPECTATION.length()));
            }
        }
        List<String> found = new ArrayList<>();
        int above = 0;
        for (String part : source.split("(?m)^(?=// ---)")) {
            LintedSource.of("\n".repeat(above) + part).findings().stream()
                    .sorted(Comparator.comparingInt(finding -> finding.span().start()))
                    .map(finding -> (finding.span().line() + 1) + " " + finding.code() + ": " + witness(finding))
                    .forEach(found::add);
            above += (int) part.lines().count();
        }
        assertThat(found).containsExactlyElementsOf(expected);
    }

    @Test
    void everyRuleHasACase() throws IOException {
        StringBuilder all = new StringBuilder();
        for (Path file : cases()) {
            all.append(Files.readString(file));
        }
        assertThat(DiagnosticCode.Category.LINT.codes())
                .filteredOn(code -> all.indexOf(EXPECTATION + code + ":") < 0)
                .as("rules that no file in server/src/test/resources/lint/cases expects")
                .isEmpty();
    }

    /** The manual's sections that a code heads. */
    static List<String> sections() throws IOException {
        StringBuilder manual = new StringBuilder();
        for (String page : List.of("rules", "rules-undefined", "rules-surprises", "rules-portability")) {
            manual.append("\n## \n").append(Files.readString(Launcher.REPOSITORY.resolve("docs/" + page + ".md")));
        }
        return Stream.of(manual.toString().split("\n## "))
                .filter(section -> section.matches("(?s)[a-z-]+\n.*"))
                .toList();
    }

    @Test
    void everyRuleHasASection() throws IOException {
        assertThat(sections().stream().map(section -> section.substring(0, section.indexOf('\n'))))
                .containsExactlyInAnyOrderElementsOf(DiagnosticCode.Category.LINT.codes().stream()
                        .map(DiagnosticCode::id)
                        .toList());
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("sections")
    void theManualHasABadAndAGoodExample(String section) {
        Matcher example = EXAMPLE.matcher(section);
        assertThat(example.find()).isTrue();
        do {
            LintedSource bad = LintedSource.of(example.group(1));
            assertThat(bad.codes()).containsExactly(section.substring(0, section.indexOf('\n')));
            assertThat(section).contains("> " + witness(bad.findings().get(0)) + "\n");
            assertThat(example.find()).isTrue();
            assertThat(LintedSource.of(example.group(1)).findings()).isEmpty();
        } while (example.find());
    }

    private static String witness(Diagnostic finding) {
        return finding.message().lines().findFirst().orElseThrow();
    }
}
