package dev.clide.ide.session;

import dev.clide.device.finding.MergedDiagnostic;
import dev.clide.ide.workspace.Document;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.source.Diagnostic;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What the editor shows. A file's diagnostics may come from several programs, as a shared header's do, and the editor
 * wants them in one list. One thread uses it.
 */
final class DiagnosticPublisher {
    private record Published(@Nullable Integer version, List<MergedDiagnostic> found) {}

    private final SessionListener listener;
    private final Map<Path, Map<Path, List<MergedDiagnostic>>> byOwner = new LinkedHashMap<>();
    private final Map<Path, Integer> versions = new HashMap<>();
    private final Map<Path, Published> published = new ConcurrentHashMap<>();
    private final Set<Path> dirty = new LinkedHashSet<>();

    DiagnosticPublisher(SessionListener listener) {
        this.listener = listener;
    }

    /** Replaces what one owner, such as a main file or a project file, reports about itself and about other files. */
    void put(Path owner, List<MergedDiagnostic> found) {
        Map<Path, List<MergedDiagnostic>> byFile = new LinkedHashMap<>();
        for (MergedDiagnostic one : found) {
            byFile.computeIfAbsent(one.diagnostic().span().file().path(), file -> new ArrayList<>())
                    .add(one);
        }
        Map<Path, List<MergedDiagnostic>> before =
                byFile.isEmpty() ? byOwner.remove(owner) : byOwner.put(owner, byFile);
        dirty.addAll(byFile.keySet());
        if (before != null) {
            dirty.addAll(before.keySet());
        }
    }

    void retainOnly(Set<Path> owners) {
        for (Path owner : List.copyOf(byOwner.keySet())) {
            if (!owners.contains(owner)) {
                put(owner, List.of());
            }
        }
    }

    /** Drops all that was said of a file's older text. */
    void clear(Path file) {
        for (Map<Path, List<MergedDiagnostic>> byFile : byOwner.values()) {
            byFile.remove(file);
        }
    }

    /** Says which version of a file the diagnostics are now about; null once it is closed. */
    void setVersion(Path file, @Nullable Integer version) {
        if (version == null) {
            versions.remove(file);
        } else {
            versions.put(file, version);
        }
        dirty.add(file);
    }

    /** Sends what has changed. An open file whose newest version has not been analysed yet waits for that. */
    void publish(Snapshot now) {
        for (Path file : List.copyOf(dirty)) {
            Document open = now.documents().get(file);
            Integer version = versions.get(file);
            if (open != null && (version == null || version != open.version())) {
                continue;
            }
            dirty.remove(file);
            Published next = new Published(version, collect(file));
            boolean blank = open == null && next.found().isEmpty();
            Published last = blank ? published.remove(file) : published.put(file, next);
            if ((last == null ? !blank : !next.equals(last)) && file.isAbsolute()) {
                listener.onDiagnostics(file, version, next.found());
            }
        }
    }

    /** What was last sent for a document, if that was about this version. Any thread may ask. */
    List<MergedDiagnostic> publishedFor(Document document) {
        Published last = published.get(document.path());
        return last != null && Integer.valueOf(document.version()).equals(last.version()) ? last.found() : List.of();
    }

    /** What is to be shown for a file. */
    List<MergedDiagnostic> collect(Path file) {
        List<MergedDiagnostic> all = new ArrayList<>();
        Set<List<Object>> seen = new HashSet<>();
        for (Map<Path, List<MergedDiagnostic>> byFile : byOwner.values()) {
            for (MergedDiagnostic one : byFile.getOrDefault(file, List.of())) {
                Diagnostic diagnostic = one.diagnostic();
                if (seen.add(List.of(diagnostic.span(), diagnostic.code(), diagnostic.message()))) {
                    all.add(one);
                }
            }
        }
        return all;
    }
}
