package dev.clide.ide.session;

import dev.clide.ide.workspace.TranslationUnit;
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
final class PositionMapper {
    private final SourceFile now;
    private final int editStart;
    private final int editEnd;
    private final int growth;

    private PositionMapper(SourceFile then, SourceFile now) {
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
    static List<Diagnostic> mapDiagnostics(List<Diagnostic> diagnostics, TranslationUnit from, TranslationUnit to) {
        Map<Path, Optional<PositionMapper>> mappers = new HashMap<>();
        List<Diagnostic> carried = new ArrayList<>();
        for (Diagnostic old : diagnostics) {
            Span span = mapSpan(old.span(), from, to, mappers);
            if (span != null) {
                List<Diagnostic.Note> notes = new ArrayList<>();
                for (Diagnostic.Note note : old.notes()) {
                    Span place = mapSpan(note.span(), from, to, mappers);
                    if (place != null) {
                        notes.add(new Diagnostic.Note(place, note.message(), note.inMacro()));
                    }
                }
                carried.add(new Diagnostic(
                        span, old.severity(), old.code(), old.message(), notes, List.of(), old.detail()));
            }
        }
        return carried;
    }

    private static @Nullable Span mapSpan(
            Span span, TranslationUnit from, TranslationUnit to, Map<Path, Optional<PositionMapper>> mappers) {
        return mappers.computeIfAbsent(span.file().path(), path -> {
                    SourceFile then = from.versionOf(path);
                    SourceFile now = to.versionOf(path);
                    return then == null || now == null ? Optional.empty() : Optional.of(new PositionMapper(then, now));
                })
                .map(mapper -> mapper.mapSpan(span))
                .orElse(null);
    }

    private @Nullable Span mapSpan(Span span) {
        if (span.end() <= editStart) {
            return now.span(span.start(), span.end());
        }
        return span.start() >= editEnd ? now.span(span.start() + growth, span.end() + growth) : null;
    }
}
