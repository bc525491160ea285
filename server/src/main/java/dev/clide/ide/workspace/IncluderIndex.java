package dev.clide.ide.workspace;

import dev.clide.project.BuildSettings;
import dev.clide.project.Project;
import dev.clide.project.SourceKind;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Guesses which kernels read a header, from the file names on {@code #include} lines and from preludes. That also
 * sees through computed includes such as {@code M2S(PATH/x.h)}. Only an analysis can confirm a guess.
 */
final class IncluderIndex {
    private static final Pattern FILE_PATH = Pattern.compile("[^\"<>\\\\(),]+\\.\\w+");

    /** In a host's file, a line of a kernel may also start after a quote or a {@code \n}. */
    private static final Pattern LINE_START = Pattern.compile("(?:^|[\"'(]|\\\\n)\\s*+#\\s*+$");

    private static final int MAX_INDENT = 200;

    private final FileCache<List<String>> included = new FileCache<>(IncluderIndex::includedPaths);

    /** Maps a file's name to the files that ask for it. */
    final class Graph {
        private final Map<String, List<Path>> includers = new HashMap<>();
        private final Set<Path> sources;

        /** A header is read only once a kernel leads to its name, since a host's may be there in thousands. */
        private Graph(Set<Path> walked, Snapshot snapshot) {
            sources = new LinkedHashSet<>(walked);
            Set<String> known = new HashSet<>();
            Map<String, List<Path>> unreached = new HashMap<>();
            Deque<Path> pending = new ArrayDeque<>();
            for (Path source : walked) {
                known.add(name(source));
                (SourceKind.of(source) == SourceKind.HEADER
                                ? unreached.computeIfAbsent(name(source), key -> new ArrayList<>())
                                : pending)
                        .add(source);
            }
            Map<Path, Project> projects = new HashMap<>();
            while (!pending.isEmpty()) {
                Path source = pending.remove();
                Project project = projects.computeIfAbsent(source.getParent(), folder -> snapshot.project(source));
                Set<String> wanted = new LinkedHashSet<>(included.of(source, snapshot));
                Set<Path> folders = new LinkedHashSet<>(List.of(source.resolveSibling("")));
                for (Snapshot build : snapshot.builds(source, project)) {
                    BuildSettings settings = build.settings(source, project);
                    folders.addAll(settings.includes());
                    settings.preludes().stream()
                            .filter(prelude -> !prelude.equals(source))
                            .forEach(prelude -> wanted.add(prelude.toString().replace('\\', '/')));
                }
                for (String path : wanted) {
                    String name = path.substring(path.lastIndexOf('/') + 1).strip();
                    includers.computeIfAbsent(name, key -> new ArrayList<>()).add(source);
                    pending.addAll(Objects.requireNonNullElse(unreached.remove(name), List.of()));
                    // A header that is ignored, or lies outside the workspace, may lead back to one inside.
                    Path outside =
                            known.contains(name) || SourceKind.of(source).isHost() ? null : header(path, folders);
                    if (outside != null && sources.add(outside)) {
                        pending.add(outside);
                    }
                }
            }
        }

        Set<Path> sources() {
            return sources;
        }

        /** A file, and all that may lead to it. */
        Set<Path> withReaders(Path header) {
            Set<Path> seen = new LinkedHashSet<>(Set.of(header));
            Deque<Path> pending = new ArrayDeque<>(seen);
            while (!pending.isEmpty()) {
                for (Path reader : includers.getOrDefault(name(pending.remove()), List.of())) {
                    if (seen.add(reader)) {
                        pending.add(reader);
                    }
                }
            }
            return seen;
        }

        /** The kernels that may read a file: first those that nothing else reads, and of those the nearest. */
        List<Path> kernelsReading(Path header) {
            List<Path> kernels = new ArrayList<>(withReaders(header));
            kernels.removeIf(reader -> reader.equals(header) || SourceKind.of(reader) == SourceKind.HEADER);
            kernels.sort(Comparator.comparing((Path kernel) -> includers.containsKey(name(kernel)))
                    .thenComparing(kernel -> SourceKind.of(kernel).isHost())
                    .thenComparing(kernel -> -WorkspaceFiles.sharedFolders(kernel, header))
                    .thenComparing(Comparator.naturalOrder()));
            return kernels;
        }
    }

    Graph graph(Set<Path> sources, Snapshot snapshot) {
        return new Graph(sources, snapshot);
    }

    private static @Nullable Path header(String path, Set<Path> folders) {
        try {
            return folders.stream()
                    .map(folder -> folder.resolve(path).normalize())
                    .filter(file -> Files.isRegularFile(file)
                            && SourceKind.of(FileView.realPath(file)).isIncludable())
                    .findFirst()
                    .orElse(null);
        } catch (InvalidPathException noPath) {
            return null;
        }
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    private static List<String> includedPaths(SourceFile file) {
        List<String> paths = new ArrayList<>();
        String text = file.text();
        for (int at = text.indexOf("include"); at >= 0; at = text.indexOf("include", at + 1)) {
            int line = file.lineOf(at);
            if (LINE_START
                    .matcher(text)
                    .region(Math.max(file.lineStart(line), at - MAX_INDENT), at)
                    .find()) {
                Matcher path = FILE_PATH.matcher(text).region(at + "include".length(), file.lineEnd(line));
                while (path.find()) {
                    paths.add(path.group().strip().intern());
                }
            }
        }
        return List.copyOf(paths);
    }
}
