package dev.clide.toml;

import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** Changes single values of a TOML file, and leaves its layout and comments as they were typed. */
public final class TomlEdits {
    private TomlEdits() {}

    /** A value on one line, as it was spelled if it was on one. */
    public static String inline(Value value) {
        boolean oneLine = !value.span().text().contains("\n");
        if (value instanceof Table table && !(oneLine && table.isInline() && isAsWritten(table))) {
            return table.entries().values().stream()
                    .map(entry -> TomlText.key(entry.key()) + " = " + inline(entry.value()))
                    .collect(Collectors.joining(", ", "{ ", " }"));
        }
        if (value instanceof Value.Array array
                && !(oneLine && value.span().text().startsWith("["))) {
            return array.items().stream().map(TomlEdits::inline).collect(Collectors.joining(", ", "[", "]"));
        }
        return value instanceof Value.Text text && !oneLine
                ? TomlText.quote(text.value())
                : value.span().text();
    }

    /** False once keys from elsewhere have been added to it. */
    private static boolean isAsWritten(Table table) {
        return table.entries().values().stream()
                .allMatch(entry -> entry.value()
                        .span()
                        .file()
                        .path()
                        .equals(table.span().file().path()));
    }

    /** Whether a value lies in one piece after its key's {@code =}, and not under a header or dotted keys. */
    public static boolean isInOnePiece(Value value) {
        return value instanceof Table table
                ? table.isInline()
                : !(value instanceof Value.Array) || value.span().text().startsWith("[");
    }

    /** Whether a table has a header line to itself, under which keys can be added. */
    public static boolean hasHeader(Table table) {
        Span span = table.span();
        String line = span.file().lineText(span.line());
        String after = span.file().text().substring(span.end(), Math.max(span.end(), lineEnd(span)));
        return !table.isInline()
                && line.strip().startsWith("[")
                && !after.strip().startsWith(".");
    }

    public static SourceFile replace(Span span, String text) {
        String old = span.file().text();
        String breaks = old.contains("\r\n") ? text.replace("\n", "\r\n") : text;
        return new SourceFile(span.file().path(), old.substring(0, span.start()) + breaks + old.substring(span.end()));
    }

    /** Adds to an inline table, or adds lines after the last of those under a table's header. */
    public static SourceFile add(Table table, String entry) {
        SourceFile file = table.span().file();
        if (table.isInline()) {
            int start = table.span().start() + 1;
            boolean empty = table.entries().isEmpty();
            return replace(file.span(start, start), " " + entry + (empty ? " " : ","));
        }
        int end = lineEnd(table.span());
        for (Span line : lines(table)) {
            end = Math.max(end, line.end());
        }
        return replace(file.span(end, end), "\n" + entry);
    }

    /** Removes an entry that is spread over a header or dotted keys. Comments between its lines stay. */
    public static SourceFile remove(Table.Entry entry) {
        List<Span> pieces = new ArrayList<>();
        collect(entry, true, pieces);
        SourceFile file = entry.keySpan().file();
        StringBuilder text = new StringBuilder(file.text());
        pieces.stream()
                .distinct()
                .sorted(Comparator.comparingInt(Span::start).reversed())
                .forEach(piece -> {
                    int next = file.lineOf(piece.end()) + 1;
                    text.delete(piece.start(), next < file.lineCount() ? file.lineStart(next) : text.length());
                });
        return new SourceFile(file.path(), text.toString());
    }

    private static List<Span> lines(Table table) {
        List<Span> lines = new ArrayList<>();
        table.entries().values().forEach(entry -> collect(entry, false, lines));
        return lines;
    }

    /** The whole lines that spell an entry, with or without those under headers of their own. */
    private static void collect(Table.Entry entry, boolean underHeaders, List<Span> lines) {
        SourceFile file = entry.keySpan().file();
        int line = entry.keySpan().line();
        if (isInOnePiece(entry.value())) {
            lines.add(file.span(file.lineStart(line), lineEnd(entry.value().span())));
        } else if (underHeaders || !file.lineText(line).strip().startsWith("[")) {
            for (Value item : entry.value().asList()) {
                if (hasHeader(item.asTable())) {
                    lines.add(file.span(file.lineStart(item.span().line()), lineEnd(item.span())));
                }
                item.asTable().entries().values().forEach(inner -> collect(inner, underHeaders, lines));
            }
        }
    }

    private static int lineEnd(Span span) {
        return span.file().lineEnd(span.file().lineOf(span.end()));
    }
}
