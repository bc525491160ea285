package dev.clide.init;

import dev.clide.language.embedded.KernelSource;
import dev.clide.project.BuildSettings;
import dev.clide.project.IncludeScope;
import dev.clide.project.Project;
import dev.clide.project.SourceKind;
import dev.clide.project.SourceTree;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The outcome of looking at a project.
 *
 * @param text of a {@code clide.toml} for its folder
 * @param programs how many files hold kernels
 * @param guesses the macros whose values are guesses
 * @param unresolved the names that the host may define, and that got no value
 * @param doubtful the files whose warnings may rest on a guess
 * @param failing the files in which the front end still finds errors
 * @param unreadable why each file that may hold kernels could not be read
 */
public record ProjectScan(
        String text,
        int programs,
        List<String> guesses,
        List<String> unresolved,
        List<Path> doubtful,
        List<Path> failing,
        List<String> unreadable) {
    /** Settings that the project has already, as in {@code compile_flags.txt}, and the given ones are carried over. */
    public static ProjectScan of(Path root, BuildSettings given, Consumer<Path> progress) throws Failure {
        FileView view = new FileView();
        List<Path> files = SourceTree.walk(root, view, (path, project) -> true).files();
        HostBuildOptions host = new HostBuildOptions();
        List<String> unreadable = new ArrayList<>();
        List<SourceFile> sources =
                sources(files, new IncludeScope(root.resolve(Project.FILE_NAME), given), view, host, unreadable);
        if (sources.isEmpty()) {
            throw Failure.request("no kernel is under " + root + "\n"
                    + (unreadable.isEmpty()
                            ? "clide looks for .cl, .ocl and .opencl files, and for kernels in C, C++, Rust, Python and Java strings"
                            : String.join("\n", unreadable)));
        }
        DefinitionIndex definitions = new DefinitionIndex(root, files, view);
        BuildSettings fromHost = new BuildSettings(host.version(), List.of(), List.of(), List.of(), List.of())
                .withTrusted(List.of(root));
        List<FileRequirements> all = new ArrayList<>();
        Set<Path> parts = new HashSet<>();
        for (SourceFile source : sources) {
            if (!parts.contains(source.path())) {
                progress.accept(source.path());
                BuildSettings known = Project.of(source.path(), view).settings(source.path(), null);
                FileRequirements needs = SettingsInference.of(
                        source, fromHost.overriddenBy(known).overriddenBy(given), definitions, host, view);
                all.add(needs);
                parts.addAll(needs.includedFiles());
            }
        }
        all.removeIf(needs -> parts.contains(needs.file()));
        all.sort(Comparator.comparing(FileRequirements::file));
        ProjectFileWriter writer = new ProjectFileWriter(root, all);
        return new ProjectScan(
                writer.text(),
                all.size(),
                writer.guesses(),
                writer.unresolved(),
                filesThat(all, FileRequirements::hasDoubtfulWarnings),
                filesThat(all, needs -> needs.errors() > 0),
                unreadable);
    }

    private static List<Path> filesThat(List<FileRequirements> all, Predicate<FileRequirements> test) {
        return all.stream().filter(test).map(FileRequirements::file).toList();
    }

    /** Those that seem to hold kernels come first, since the others are most likely parts of them. */
    private static List<SourceFile> sources(
            List<Path> files, IncludeScope scope, FileView view, HostBuildOptions host, List<String> unreadable) {
        List<SourceFile> sources = new ArrayList<>();
        Map<Path, Project> projects = new HashMap<>();
        for (Path path : files) {
            SourceKind kind = projects.computeIfAbsent(path.getParent(), folder -> Project.of(path, view))
                    .kindOf(path, view);
            if (kind == SourceKind.OTHER) {
                continue;
            }
            try {
                SourceFile file =
                        Files.isSymbolicLink(path) && !kind.isHost() ? scope.read(path, view) : view.read(path);
                if (kind != SourceKind.KERNEL) {
                    host.read(file);
                }
                if (kind == SourceKind.KERNEL
                        || KernelSource.in(file, BuildSettings.NONE).stream()
                                .anyMatch(program -> program.source().embedding() != null
                                        && program.source().program().text().contains("void"))) {
                    sources.add(file);
                }
            } catch (IOException problem) {
                if (kind == SourceKind.KERNEL) {
                    unreadable.add(Failure.describe(problem));
                }
            }
        }
        sources.sort(Comparator.comparing(file -> !file.text().contains("get_global_id")));
        return sources;
    }
}
