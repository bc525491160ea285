package dev.clide.capture.program;

import dev.clide.language.embedded.KernelSource;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.BuildSettings;
import dev.clide.project.Project;
import dev.clide.project.SettingsTable;
import dev.clide.project.SourceTree;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.FileView;
import dev.clide.toml.TomlSpelling;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The kernel files that a captured host did not build, and that lack something when they are read alone. A check would
 * show errors in them that say nothing of the kernels.
 */
final class UnbuiltFiles {
    private static final Set<DiagnosticCode> SIGNS_OF_A_PART = Set.of(
            DiagnosticCode.UNDECLARED_NAME,
            DiagnosticCode.UNKNOWN_TYPE,
            DiagnosticCode.UNDEFINED_FUNCTION,
            DiagnosticCode.MISSING_INCLUDE,
            DiagnosticCode.ERROR_DIRECTIVE);

    private UnbuiltFiles() {}

    /** For a folder that has no project file yet. */
    static List<Path> of(Path root, List<ProgramEntry.Loaded> programs, FileView view) {
        Set<Path> built = new HashSet<>();
        programs.forEach(program -> program.preprocess().files().forEach(file -> built.add(file.path())));
        return SourceTree.kernels(root, view).files().stream()
                .filter(file -> !built.contains(file) && Project.of(file, view).file() == null && isPart(file, view))
                .toList();
    }

    private static boolean isPart(Path file, FileView view) {
        BuildSettings none = BuildSettings.NONE;
        try {
            return KernelSource.in(view.read(file), none).stream()
                    .flatMap(program ->
                            Analysis.of(program.source(), none, Target.generic(none), view, null)
                                    .allDiagnostics()
                                    .stream())
                    .anyMatch(found -> found.isError() && SIGNS_OF_A_PART.contains(found.code()));
        } catch (IOException unreadable) {
            return false;
        }
    }

    static String toml(List<Path> files, Path root) {
        return files.isEmpty()
                ? ""
                : files.stream()
                        .map(file -> SettingsTable.relative(file, root).replaceAll("[*?\\[{]", "[$0]"))
                        .map(pattern -> "    " + TomlSpelling.quote(pattern) + ",\n")
                        .collect(Collectors.joining("", """

                                # The captured host did not build these, and alone they lack names or headers.
                                # One that a later capture puts in a program is checked, though it stands here.
                                exclude = [
                                """, "]\n"));
    }
}
