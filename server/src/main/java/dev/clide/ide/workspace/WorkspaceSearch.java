package dev.clide.ide.workspace;

import dev.clide.ide.ProgressReporter;
import dev.clide.ide.RequestRefusedException;
import dev.clide.project.SourceKind;
import dev.clide.run.spec.RunFile;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the workspace's programs on the calling thread, each in every way in which it is built. It keeps none,
 * since they do not all fit in memory.
 */
public final class WorkspaceSearch {
    private final UnitAnalyser analyser;
    private final Snapshot snapshot;
    private final BiFunction<Path, Snapshot, List<TranslationUnit>> analyse;
    private final ProgressReporter progress;

    /** The one path that stands for each file, whichever links lead to it. */
    private final Map<Path, Path> spellings;

    private final List<Path> runFiles = new ArrayList<>();
    private final List<Path> links = new ArrayList<>();
    private IncluderIndex.@Nullable Graph graph;

    public WorkspaceSearch(
            UnitAnalyser analyser,
            Snapshot snapshot,
            BiFunction<Path, Snapshot, List<TranslationUnit>> analyse,
            ProgressReporter progress) {
        this(analyser, snapshot.withEdited(List.of()), analyse, progress, new HashMap<>());
        snapshot.documents().keySet().stream().sorted().forEach(this::canonical);
    }

    private WorkspaceSearch(
            UnitAnalyser analyser,
            Snapshot snapshot,
            BiFunction<Path, Snapshot, List<TranslationUnit>> analyse,
            ProgressReporter progress,
            Map<Path, Path> spellings) {
        this.analyser = analyser;
        this.snapshot = snapshot;
        this.analyse = analyse;
        this.progress = progress;
        this.spellings = spellings;
    }

    /** The same workspace after some files have been given other texts. */
    public WorkspaceSearch afterEdits(List<SourceFile> changed) {
        return new WorkspaceSearch(analyser, snapshot.withEdited(changed), analyse, progress, spellings);
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    public ProgressReporter progress() {
        return progress;
    }

    /** The path that stands for a file: one that is open in the editor, or else the first that was met. */
    public Path canonical(Path path) {
        Path known = spellings.get(path);
        if (known == null) {
            known = spellings.computeIfAbsent(FileView.realPath(path), real -> path);
            spellings.put(path, known);
        }
        return known;
    }

    public Span canonical(Span span) {
        Path path = canonical(span.file().path());
        return path.equals(span.file().path()) ? span : text(path).span(span.start(), span.end());
    }

    /** A file as it was typed. A program in a host's string sees the rest of that file blanked out. */
    public SourceFile text(Path path) {
        try {
            return snapshot.files().read(path);
        } catch (IOException gone) {
            throw new RequestRefusedException(gone);
        }
    }

    /** The programs of a main file, as the editor shows it. */
    public List<TranslationUnit> unitsOf(Path main) {
        return analyse.apply(main, snapshot);
    }

    /** The ways in which a main file is built. Each gives its programs when it is asked. */
    public List<Supplier<List<TranslationUnit>>> buildsOf(Path main) {
        return snapshot.builds(main, snapshot.project(main)).stream()
                .<Supplier<List<TranslationUnit>>>map(build -> () -> analyse.apply(main, build))
                .toList();
    }

    public List<Path> runFiles() {
        graph();
        return runFiles;
    }

    public List<Path> kernelFiles() {
        return graph().sources().stream()
                .filter(path -> SourceKind.of(path) == SourceKind.KERNEL)
                .toList();
    }

    public List<Path> hosts() {
        return graph().sources().stream()
                .filter(path -> SourceKind.of(path).isHost())
                .toList();
    }

    /** Some files, the links to them, and all that may include them or have them as a prelude. */
    public Set<Path> withReaders(Set<Path> files) {
        IncluderIndex.Graph includes = graph();
        Set<Path> all = new HashSet<>();
        Stream.concat(files.stream(), links.stream().filter(link -> files.contains(canonical(link))))
                .forEach(file -> all.addAll(includes.withReaders(file)));
        return all;
    }

    private IncluderIndex.Graph graph() {
        if (graph == null) {
            Set<Path> sources = WorkspaceFiles.sourcesAndUsers(snapshot);
            sources.stream().filter(RunFile::isRunFile).forEach(runFiles::add);
            runFiles.forEach(sources::remove);
            sources.stream().filter(Files::isSymbolicLink).forEach(links::add);
            graph = analyser.graph(sources, snapshot);
        }
        return graph;
    }

    /** Starts a search that shows each program to a visitor once, however often it is widened. */
    public Traversal traversal(Consumer<TranslationUnit> visitor) {
        return new Traversal(visitor);
    }

    public final class Traversal {
        private final Consumer<TranslationUnit> visitor;
        private final Set<Path> visited = new HashSet<>();
        private final Set<Path> read = new HashSet<>();

        private Traversal(Consumer<TranslationUnit> visitor) {
            this.visitor = visitor;
        }

        /** Visits the programs of a main file in all of its builds. */
        public void visit(Path main) {
            if (!visited.add(main)) {
                return;
            }
            read.add(main);
            for (Supplier<List<TranslationUnit>> build : buildsOf(main)) {
                for (TranslationUnit unit : build.get()) {
                    unit.preprocessed().files().forEach(file -> read.add(file.path()));
                    visitor.accept(unit);
                }
            }
        }

        /** Visits a few more of the kernels that may read a header. */
        public void visitReadersOf(Path header) {
            graph().kernelsReading(header).stream()
                    .limit(UnitAnalyser.MAX_GUESSES)
                    .forEach(this::visit);
        }

        /**
         * Visits the programs that may share a name with some files: enough of them that each file is read which
         * holds the name and goes into a program with one of those.
         */
        public void visitSharing(String name, Set<Path> files) {
            IncluderIndex.Graph includes = graph();
            Set<Path> related = withReaders(files);
            Deque<Path> pending = new ArrayDeque<>();
            for (Path path : includes.sources()) {
                Set<Path> readers = read.contains(path) ? Set.of() : includes.withReaders(path);
                SourceFile file =
                        readers.stream().anyMatch(related::contains) ? WorkspaceFiles.read(path, snapshot) : null;
                // Kernels go first, and settle most headers on the way.
                if (file != null && file.text().contains(name) && readers.size() == 1) {
                    pending.addFirst(path);
                } else if (file != null && file.text().contains(name)) {
                    pending.addLast(path);
                }
            }
            int done = 0;
            for (Path path : pending) {
                progress.report(String.valueOf(path.getFileName()), done++, pending.size());
                visitThroughKernel(path, related);
            }
        }

        private void visitThroughKernel(Path path, Set<Path> related) {
            if (read.contains(path)) {
                return;
            }
            List<Path> kernels = graph().kernelsReading(path);
            kernels.stream()
                    .filter(related::contains)
                    .limit(UnitAnalyser.MAX_GUESSES)
                    .takeWhile(kernel -> !read.contains(path))
                    .forEach(this::visit);
            // A header that only hosts include is theirs.
            boolean hostsOwn = !kernels.isEmpty()
                    && SourceKind.of(path) == SourceKind.HEADER
                    && kernels.stream().allMatch(kernel -> SourceKind.of(kernel).isHost());
            if (!read.contains(path) && !hostsOwn) {
                visit(path);
            }
        }
    }
}
