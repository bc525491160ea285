package dev.clide.ide.session;

import dev.clide.source.Diagnostic;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows places from one version of a file to the next, taking all that differs for one edit. */
@SuppressWarnings("ReferenceEquality") // A file that has not changed is the same object.
final class Drift {
    private final SourceFile now;
    private final int editStart;
    private final int editEnd;
    private final int growth;

    private Drift(SourceFile then, SourceFile now) {
        this.now = now;
        String before = then.text();
        String after = now.text();
        int shorter = Math.min(before.length(), after.length());
        int start = then == now ? shorter : 0;
        while (start < shorter && before.charAt(start) == after.charAt(start)) {
            start++;
        }
        growth = after.length() - before.length();
        int end = before.length();
        while (Math.min(end, end + growth) > start && before.charAt(end - 1) == after.charAt(end + growth - 1)) {
            end--;
        }
        editStart = start;
        editEnd = end;
    }

    /** The diagnostics that no edit has touched, at their new places. They lose their fixes, which may no longer fit. */
    static List<Diagnostic> carry(List<Diagnostic> diagnostics, Unit from, Unit to) {
        Map<Path, Optional<Drift>> drifts = new HashMap<>();
        List<Diagnostic> carried = new ArrayList<>();
        for (Diagnostic old : diagnostics) {
            Span span = follow(old.span(), from, to, drifts);
            if (span != null) {
                Diagnostic moved = Diagnostic.of(span, old.severity(), old.code(), old.message());
                for (Diagnostic.Note note : old.notes()) {
                    Span place = follow(note.span(), from, to, drifts);
                    moved = place == null ? moved : moved.withNote(place, note.message());
                }
                carried.add(moved);
            }
        }
        return carried;
    }

    private static @Nullable Span follow(Span span, Unit from, Unit to, Map<Path, Optional<Drift>> drifts) {
        return drifts.computeIfAbsent(span.file().path(), path -> {
                    SourceFile then = from.version(path);
                    SourceFile now = to.version(path);
                    return then == null || now == null ? Optional.empty() : Optional.of(new Drift(then, now));
                })
                .map(drift -> drift.follow(span))
                .orElse(null);
    }

    private @Nullable Span follow(Span span) {
        if (span.end() <= editStart) {
            return now.span(span.start(), span.end());
        }
        return span.start() >= editEnd ? now.span(span.start() + growth, span.end() + growth) : null;
    }
}
