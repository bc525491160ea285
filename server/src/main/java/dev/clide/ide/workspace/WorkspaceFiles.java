package dev.clide.ide.workspace;

import dev.clide.project.Project;
import dev.clide.project.SourceKind;
import dev.clide.project.SourceTree;
import dev.clide.run.spec.RunFile;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The sources around the open ones. Nothing is read until a feature asks, so opening a large workspace costs nothing. */
public final class WorkspaceFiles {
    private WorkspaceFiles() {}

    /**
     * The kernels and headers of every folder, and the programs' sources. A file that is open outside them brings in its project, or without one
     * only its neighbours, since it may lie in the user's home or at the root.
     */
    public static Set<Path> sources(Snapshot snapshot) {
        return find(snapshot, (path, project) -> {
            SourceKind kind = project.kindOf(path, snapshot.files());
            return kind.isHost() ? project.lists(path) : kind != SourceKind.OTHER;
        });
    }

    /** As {@link #sources}, with every host's file and run file, and with what lies in linked folders. */
    static Set<Path> sourcesAndUsers(Snapshot snapshot) {
        Set<Path> found = find(
                snapshot,
                (path, project) -> project.kindOf(path, snapshot.files()) != SourceKind.OTHER
                        || RunFile.isRunFile(path)
                        || Files.isDirectory(path));
        snapshot.documents().keySet().stream().filter(RunFile::isRunFile).forEach(found::add);
        return found;
    }

    /** How many names two paths have in common at their start. */
    public static int sharedFolders(Path one, Path other) {
        int shared = 0;
        while (shared < Math.min(one.getNameCount(), other.getNameCount())
                && one.getName(shared).equals(other.getName(shared))) {
            shared++;
        }
        return shared;
    }

    private static Set<Path> find(Snapshot snapshot, BiPredicate<Path, Project> wanted) {
        Map<Path, Integer> depths = new LinkedHashMap<>();
        snapshot.workspace().folders().keySet().forEach(folder -> depths.put(folder, Integer.MAX_VALUE));
        Set<Path> sources = new LinkedHashSet<>();
        for (Document open : snapshot.documents().values()) {
            if (open.isOpenCl()
                    || snapshot.project(open.path()).kindOf(open.path(), snapshot.files()) != SourceKind.OTHER) {
                sources.add(open.path());
                if (snapshot.workspace().folderOf(open.path()) == null) {
                    SourceFile project = snapshot.project(open.path()).file();
                    Path root = (project == null ? open.path() : project.path()).resolveSibling("");
                    depths.merge(root.normalize(), project == null ? 1 : Integer.MAX_VALUE, Math::max);
                }
            }
        }
        Deque<Path> pending = new ArrayDeque<>(depths.keySet());
        List<Path> walked =
                new ArrayList<>(pending.stream().map(FileView::realPath).toList());
        while (!pending.isEmpty()) {
            Path root = pending.remove();
            SourceTree tree =
                    SourceTree.walk(root, depths.getOrDefault(root, Integer.MAX_VALUE), snapshot.files(), wanted);
            sources.addAll(tree.files());
            for (Path link : tree.linkedFolders()) {
                // One that leads into a walked folder has nothing new, and one that leads above it may have anything.
                Path real = FileView.realPath(link);
                if (walked.stream().noneMatch(other -> real.startsWith(other) || other.startsWith(real))) {
                    walked.add(real);
                    pending.add(link);
                }
            }
        }
        for (Project project : snapshot.projects()) {
            project.programs().forEach(program -> sources.addAll(program.sources()));
        }
        return sources;
    }

    /** Null for a file that is gone or is not text: a search passes over those. */
    public static @Nullable SourceFile read(Path path, Snapshot snapshot) {
        try {
            return snapshot.files().find(path);
        } catch (IOException unreadable) {
            return null;
        }
    }
}
