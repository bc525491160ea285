package dev.clide.capture.program;

import dev.clide.output.AtomicWriter;
import dev.clide.output.Destination;
import dev.clide.output.FileKind;
import dev.clide.output.WriteGuard;
import dev.clide.project.BuildSettings;
import dev.clide.project.Project;
import dev.clide.run.spec.RunFile;
import dev.clide.source.Diagnostic;
import dev.clide.source.DisplayPaths;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import dev.clide.toml.TomlEdits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What {@code capture --save} did to a project's own {@code clide.toml}. It only ever adds to it.
 *
 * @param added the names of the new entries
 * @param present how many of the host's programs it had already
 * @param excluded the kernel files that a new project file leaves out of a check
 */
public record SavedPrograms(Path file, List<String> added, int present, List<Path> excluded) {
    /** The folder, beside the project file, for text that came from no file. */
    static final String GENERATED = "clide-generated";

    public static SavedPrograms save(HostBuilds builds, WriteGuard writes) throws Failure {
        Path root = builds.root;
        Path path = root.resolve(Project.FILE_NAME);
        SourceFile before;
        try {
            SourceFile found = builds.view.find(path);
            before = found == null ? new SourceFile(path, "") : found;
        } catch (IOException unreadable) {
            throw Failure.request(unreadable);
        }
        boolean fresh = !Files.exists(path);
        Project project = Project.ofFolder(root, builds.view);
        if (fresh && project.file() != null) {
            throw Failure.request("the programs are not saved, since a new clide.toml would hide the settings of "
                    + DisplayPaths.display(project.file().path())
                    + "\nrun `clide init` first, which carries them over");
        }
        refuseMistakes(project, "mend it, and capture again");

        Set<String> taken = new HashSet<>();
        project.programs().forEach(program -> taken.add(program.name()));
        TracedPrograms traced = new TracedPrograms(builds, root, root.resolve(GENERATED));
        List<String> added = new ArrayList<>();
        List<String> entries = new ArrayList<>();
        List<ProgramEntry.Loaded> programs = new ArrayList<>();
        Map<Destination, AtomicWriter.Content> generated = new LinkedHashMap<>();
        traced.names().forEach((entry, wanted) -> {
            ProgramEntry.Loaded loaded = entry.load(wanted, builds.view);
            if (loaded == null || project.programs().stream().noneMatch(loaded.program()::isSameBuildAs)) {
                String name = RunFile.takeName(wanted, taken);
                added.add(name);
                entries.add(entry.toml(name, !hasSettingsFor(entry, project)));
            }
            if (loaded != null) {
                programs.add(loaded);
            }
            // One that is there has this text, or the user's changes to it.
            entry.generated().forEach((file, text) -> {
                if (!Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
                    generated.put(new Destination(file, FileKind.NEW, "`--save`"), AtomicWriter.Content.of(text));
                }
            });
        });

        List<Path> excluded = fresh && !added.isEmpty() ? UnbuiltFiles.of(root, programs, builds.view) : List.of();
        SourceFile after =
                fresh ? TomlEdits.append(before, "version = 1\n" + UnbuiltFiles.toml(excluded, root)) : before;
        for (String entry : entries) {
            after = TomlEdits.append(after, entry);
        }
        refuseMistakes(
                Project.ofFolder(root, builds.view.withBuffer(after)), "write its programs as [[program]] tables");
        if (!generated.isEmpty()) {
            writes.write(generated);
        }
        if (!added.isEmpty()) {
            writes.edit(before, after);
        }
        return new SavedPrograms(path, List.copyOf(added), traced.names().size() - added.size(), excluded);
    }

    private static void refuseMistakes(Project project, String advice) throws Failure {
        for (Diagnostic mistake : project.diagnostics()) {
            if (mistake.isError()) {
                throw Failure.request(
                        "the programs are not saved: " + mistake.span() + ": " + mistake.firstLine() + "\n" + advice);
            }
        }
    }

    /** The host's build has nothing of them, and they may be no more than the guesses of {@code clide init}. */
    private static boolean hasSettingsFor(ProgramEntry entry, Project project) {
        Path main = entry.sources().get(entry.sources().size() - 1);
        return !project.configurations().isEmpty()
                || !project.settings(main, null).withTrusted(List.of()).equals(BuildSettings.NONE);
    }
}
