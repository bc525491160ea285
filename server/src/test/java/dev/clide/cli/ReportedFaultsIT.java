package dev.clide.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.testing.Launcher;
import dev.clide.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Kernels written after public bug reports. Each gets the one finding that {@code reports.tsv} lists, and none once mended. */
@Needs({})
class ReportedFaultsIT {
    private static final Path FOLDER = Launcher.RESOURCES.resolve("lint");

    @Test
    void eachFaultGetsItsFindingAndNoMendedKernelGetsAny() throws Exception {
        List<String[]> rows = Files.readAllLines(FOLDER.resolve("reports.tsv")).stream()
                .filter(row -> !row.startsWith("#"))
                .map(row -> row.split("\t"))
                .toList();
        try (Stream<Path> folders = Files.list(FOLDER.resolve("reports"))) {
            assertThat(folders.map(folder -> folder.getFileName().toString()))
                    .containsExactlyInAnyOrderElementsOf(
                            rows.stream().map(row -> row[0]).toList());
        }
        Launcher.Result result = Launcher.in(FOLDER.resolve("reports")).run("check", "--no-driver", "--format", "json");
        assertThat(result.list("diagnostics"))
                .extracting(found -> found.get("file").getAsString() + " "
                        + found.get("code").getAsString())
                .containsExactlyInAnyOrderElementsOf(rows.stream()
                        .filter(row -> !row[2].equals("-"))
                        .map(row -> row[0] + "/bug.cl " + row[2])
                        .toList());
    }

    @Test
    void theExamplesGetNoFinding() throws Exception {
        Path examples = Launcher.REPOSITORY.resolve("src/examples");
        Launcher.Result result = Launcher.in(examples).run("check", "--no-driver", "--format", "json");
        assertThat(result.out()).contains("saxpy.cl");
        assertThat(result.list("diagnostics")).isEmpty();
    }
}
