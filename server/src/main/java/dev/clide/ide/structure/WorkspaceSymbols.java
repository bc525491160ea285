package dev.clide.ide.structure;

import dev.clide.ide.ProgressReporter;
import dev.clide.ide.workspace.FileCache;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.ide.workspace.WorkspaceFiles;
import dev.clide.project.SourceKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Searches the definitions in all of a workspace's sources. Each file is read once, and again when it changes. */
public final class WorkspaceSymbols {
    private static final int MAX_RESULTS = 256;

    /** @param rank lower is better */
    public record Hit(Path file, DefinitionScanner.Definition definition, int rank) {}

    private final FileCache<List<DefinitionScanner.Definition>> index = new FileCache<>(DefinitionScanner::of);

    /** The names that hold the query's letters in order, in any case; the closest first. */
    public List<Hit> matching(String query, Snapshot snapshot, ProgressReporter progress) {
        String wanted = query.strip().toLowerCase(Locale.ROOT);
        return search(name -> rank(name.toLowerCase(Locale.ROOT), wanted), snapshot, progress);
    }

    public List<Hit> named(String name, Snapshot snapshot) {
        return search(other -> other.equals(name) ? 0 : -1, snapshot, ProgressReporter.NONE);
    }

    public boolean defines(Path file, OutlineItem.Kind kind, Snapshot snapshot) {
        return index.of(file, snapshot).stream().anyMatch(definition -> definition.kind() == kind);
    }

    private List<Hit> search(ToIntFunction<String> ranking, Snapshot snapshot, ProgressReporter progress) {
        List<Hit> hits = new ArrayList<>();
        Set<Path> sources = WorkspaceFiles.sources(snapshot);
        sources.removeIf(path -> SourceKind.of(path).isHost());
        int done = 0;
        for (Path source : sources) {
            progress.report(String.valueOf(source.getFileName()), done++, sources.size());
            for (DefinitionScanner.Definition definition : index.of(source, snapshot)) {
                int rank = ranking.applyAsInt(definition.name());
                if (rank >= 0) {
                    hits.add(new Hit(source, definition, rank));
                }
            }
        }
        hits.sort(Comparator.comparingInt(Hit::rank)
                .thenComparingInt(hit -> hit.definition().name().length()));
        return hits.subList(0, Math.min(hits.size(), MAX_RESULTS));
    }

    private static int rank(String name, String query) {
        if (name.contains(query)) {
            return name.startsWith(query) ? 0 : 1;
        }
        int at = -1;
        for (int next = 0; next < query.length(); next++) {
            at = name.indexOf(query.charAt(next), at + 1);
            if (at < 0) {
                return -1;
            }
        }
        return 2;
    }
}
