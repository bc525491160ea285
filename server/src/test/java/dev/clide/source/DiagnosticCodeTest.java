package dev.clide.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiagnosticCodeTest {
    private static final String START = "<!-- Written from DiagnosticCode by `./dev test DiagnosticCodeTest`. -->\n";
    private static final String END = "\n<!-- End of the written part. -->";

    /** A stale table fails once and is rewritten, so that CI refuses it and a developer has only to commit it. */
    @Test
    void theManualListsTheRegistry() throws IOException {
        Path page = Launcher.REPOSITORY.resolve("docs/diagnostics.md");
        String manual = Files.readString(page).replace("\r\n", "\n");
        StringBuilder tables = new StringBuilder();
        for (DiagnosticCode.Category category : DiagnosticCode.Category.values()) {
            tables.append("\n### " + category.title + "\n\n| code | level | meaning |\n| --- | --- | --- |\n");
            for (DiagnosticCode code : category.codes()) {
                tables.append("| `" + code + "` | " + code.level().label() + " | "
                        + code.explanation().replace("|", "\\|") + " |\n");
            }
        }
        assertThat(manual).containsSubsequence(START, END);
        String fresh =
                manual.substring(0, manual.indexOf(START)) + START + tables + manual.substring(manual.indexOf(END));
        if (!fresh.equals(manual)) {
            Files.writeString(page, fresh);
        }
        assertThat(manual)
                .withFailMessage(
                        "docs/diagnostics.md was out of date; `./dev test DiagnosticCodeTest` rewrites it, so commit the result")
                .isEqualTo(fresh);
    }

    /** Users' projects, baselines and comments name these. */
    @Test
    void releasedCodesKeepTheirNamesAndLevels() throws IOException {
        Path released = Launcher.RESOURCES.resolve("released-codes.txt");
        assertThat(Stream.of(DiagnosticCode.values())
                        .map(code -> code + " " + code.level().label()))
                .containsAll(Files.readAllLines(released));
    }
}
