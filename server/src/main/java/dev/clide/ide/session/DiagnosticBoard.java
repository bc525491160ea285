package dev.clide.ide.session;

import dev.clide.check.Merged;
import dev.clide.source.Diagnostic;
import dev.clide.source.Span;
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
final class DiagnosticBoard {
    private record Shown(@Nullable Integer version, List<Merged> found) {}

    private record Fault(Span span, String code, String message) {}

    private final Listener listener;
    private final Map<Path, Map<Path, List<Merged>>> byAuthor = new LinkedHashMap<>();
    private final Map<Path, Integer> versions = new HashMap<>();
    private final Map<Path, Shown> shown = new ConcurrentHashMap<>();
    private final Set<Path> touched = new LinkedHashSet<>();

    DiagnosticBoard(Listener listener) {
        this.listener = listener;
    }

    /** Replaces what one main file's analysis says, about itself and about other files. */
    void put(Path author, List<Merged> found) {
        Map<Path, List<Merged>> byFile = new LinkedHashMap<>();
        for (Merged one : found) {
            byFile.computeIfAbsent(one.diagnostic().span().file().path(), file -> new ArrayList<>())
                    .add(one);
        }
        Map<Path, List<Merged>> before = byFile.isEmpty() ? byAuthor.remove(author) : byAuthor.put(author, byFile);
        touched.addAll(byFile.keySet());
        if (before != null) {
            touched.addAll(before.keySet());
        }
    }

    void keepOnly(Set<Path> authors) {
        for (Path author : List.copyOf(byAuthor.keySet())) {
            if (!authors.contains(author)) {
                put(author, List.of());
            }
        }
    }

    /** Drops all that was said of a file's older text. */
    void forget(Path file) {
        for (Map<Path, List<Merged>> byFile : byAuthor.values()) {
            byFile.remove(file);
        }
    }

    /** Says which version of a file the diagnostics are now about; null once it is closed. */
    void stamp(Path file, @Nullable Integer version) {
        if (version == null) {
            versions.remove(file);
        } else {
            versions.put(file, version);
        }
        touched.add(file);
    }

    /** Sends what has changed. An open file whose newest version has not been analysed yet waits for that. */
    void publish(Snapshot now) {
        for (Path file : List.copyOf(touched)) {
            Document open = now.documents().get(file);
            Integer version = versions.get(file);
            if (open != null && (version == null || version != open.version())) {
                continue;
            }
            touched.remove(file);
            Shown next = new Shown(version, collect(file));
            boolean blank = open == null && next.found().isEmpty();
            Shown last = blank ? shown.remove(file) : shown.put(file, next);
            if (!next.equals(last) && !(blank && last == null) && file.isAbsolute()) {
                listener.diagnostics(file, version, next.found());
            }
        }
    }

    /** What was last sent for a document, if that was about this version. Any thread may ask. */
    List<Merged> shownIn(Document document) {
        Shown last = shown.get(document.path());
        return last != null && Integer.valueOf(document.version()).equals(last.version()) ? last.found() : List.of();
    }

    /** What is to be shown for a file. */
    List<Merged> collect(Path file) {
        List<Merged> all = new ArrayList<>();
        Set<Fault> seen = new HashSet<>();
        for (Map<Path, List<Merged>> byFile : byAuthor.values()) {
            for (Merged one : byFile.getOrDefault(file, List.of())) {
                Diagnostic diagnostic = one.diagnostic();
                if (seen.add(new Fault(diagnostic.span(), diagnostic.code(), diagnostic.message()))) {
                    all.add(one);
                }
            }
        }
        return all;
    }
}
