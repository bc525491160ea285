package dev.clide.fuzz;

import static dev.clide.fuzz.InMemoryFiles.shown;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.init.ProjectScan;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.BuildSettings;
import dev.clide.project.Project;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads bytes as a project for {@code clide init} to scan. A form feed starts the next of {@link #FILES}. */
final class InitTarget {
    private static final List<String> FILES = List.of(
            "k.cl",
            "host.cpp",
            "host.py",
            "library.cl",
            "include/defs.h",
            "compile_flags.txt",
            "compile_commands.json",
            ".gitignore");

    private InitTarget() {}

    static void scan(byte[] bytes) throws IOException {
        Path root = Files.createTempDirectory("clide-fuzz");
        Files.createDirectory(root.resolve("include"));
        try {
            String[] texts = new String(bytes, ISO_8859_1).split("\f", FILES.size());
            for (int at = 0; at < texts.length; at++) {
                if (!texts[at].isBlank()) {
                    Files.writeString(root.resolve(FILES.get(at)), texts[at], ISO_8859_1);
                }
            }
            assertDraftHolds(root, ProjectScan.of(root, BuildSettings.NONE, file -> {}));
        } catch (Failure refusal) {
            assertThat(refusal).hasMessageStartingWith("no kernel is under");
        } finally {
            for (String name : FILES) {
                Files.deleteIfExists(root.resolve(name));
            }
            Files.delete(root.resolve("include"));
            Files.delete(root);
        }
    }

    /** The draft has no mistake, and a lone kernel that it is said to suit has no error under it. */
    private static void assertDraftHolds(Path root, ProjectScan scan) throws IOException {
        Path kernel = root.resolve("k.cl");
        FileView view = new FileView().withBuffer(new SourceFile(root.resolve(Project.FILE_NAME), scan.text()));
        Project project = Project.of(kernel, view);
        assertThat(shown(project.diagnostics().stream()
                        .filter(Diagnostic::isError)
                        .toList()))
                .as(scan.text())
                .isEmpty();
        if (scan.programs() == 1
                && scan.failing().isEmpty()
                && scan.unreadable().isEmpty()
                && isLone(kernel)) {
            BuildSettings settings = project.settings(kernel, null);
            assertThat(Analysis.of(view.read(kernel), settings, Target.generic(settings), view, null)
                            .allDiagnostics())
                    .as(scan.text())
                    .noneMatch(Diagnostic::isError);
        }
    }

    /** Neither ignored, nor perhaps a part of another file's program. */
    private static boolean isLone(Path kernel) throws IOException {
        return Files.exists(kernel)
                && Files.readString(kernel, ISO_8859_1).contains("get_global_id")
                && Files.notExists(kernel.resolveSibling(".gitignore"));
    }
}
