package dev.clide.toml;

import dev.clide.source.Edit;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The one editor of TOML files. It is given the values that a file should have, changes those that differ, and leaves
 * every comment and all else as it was typed.
 *
 * <p>It works in rounds. Each compares the file with what is wanted, and makes the edits that do not touch one another.
 * The last finds no difference, so no text comes out that would not read back as what was asked for.
 */
public final class TomlEdits {
    private static final int MOST_ROUNDS = 200;
    private static final Pattern STRING_OR_COMMENT =
            Pattern.compile("(?s)\"{3}(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"{3,5}"
                    + "|'{3}.*?'{3,5}|\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*'|#[^\r\n]*");

    /**
     * How a table's keys are written.
     *
     * @param path the table's full name, as a header has it
     * @param prefix what stands before each key of a dotted table, as {@code y.} does in {@code y.length}
     * @param inline whether it lies between braces or brackets
     */
    private record Place(String path, String prefix, boolean inline) {
        String pathOf(String key) {
            return (path.isEmpty() ? "" : path + ".") + TomlSpelling.key(key);
        }
    }

    private final SourceFile file;
    private final Set<String> headers;
    private final String newline;
    private final List<Edit> edits = new ArrayList<>();

    private TomlEdits(SourceFile file, Set<String> headers) {
        this.file = file;
        this.headers = headers;
        newline = file.newline();
    }

    /**
     * Throws {@link TomlException} for a file that is not TOML, or that has no place for a value.
     *
     * @param headers the tables that get a header if they are new, such as {@code run.args}; others are written inline
     */
    public static SourceFile rewrite(SourceFile file, Table wanted, Set<String> headers) {
        SourceFile now = file;
        Table root = TomlText.read(file);
        for (int round = 0; !same(root, wanted); round++) {
            TomlEdits editor = new TomlEdits(now, headers);
            editor.table(root, wanted, new Place("", "", false), now.text().length());
            now = Edit.apply(now, editor.disjointEdits());
            TomlText.Parsed parsed = TomlText.parse(now);
            if (!parsed.errors().isEmpty() || round == MOST_ROUNDS) {
                throw new TomlException(
                        file.span(0, 0), "its layout leaves no safe place for the change\nmake it by hand");
            }
            root = parsed.root();
        }
        return now;
    }

    /** Adds lines to the end of a file, after an empty one. */
    public static SourceFile append(SourceFile file, String lines) {
        TomlEdits editor = new TomlEdits(file, Set.of());
        editor.append(lines);
        return Edit.apply(file, editor.edits);
    }

    /** Whether two values mean the same, however they are spelled. */
    public static boolean same(Value a, Value b) {
        if (a instanceof Table left && b instanceof Table right) {
            return left.entries().keySet().equals(right.entries().keySet())
                    && left.entries().keySet().stream().allMatch(key -> same(left.require(key), right.require(key)));
        }
        if (a instanceof Value.Array left && b instanceof Value.Array right) {
            List<Value> items = left.items();
            return items.size() == right.items().size()
                    && IntStream.range(0, items.size())
                            .allMatch(at -> same(items.get(at), right.items().get(at)));
        }
        return a.getClass() == b.getClass() && TomlSpelling.scalar(a).equals(TomlSpelling.scalar(b));
    }

    /** {@code outerEnd} is where the lines of the table around this one end. */
    private void table(Table old, Table wanted, Place place, int outerEnd) {
        List<Table.Entry> own = ownPairs(old, place);
        int end = own.stream()
                .mapToInt(entry -> entry.value().span().end())
                .max()
                .orElse(hasHeader(old, place) ? old.span().end() : outerEnd);
        List<Table.Entry> missing = new ArrayList<>();
        for (Table.Entry entry : wanted.entries().values()) {
            Table.Entry there = old.entries().get(entry.key());
            if (there == null) {
                missing.add(entry);
            } else if (!same(there.value(), entry.value())) {
                change(there, there.value(), entry.value(), inside(there, place), end);
            }
        }
        if (!missing.isEmpty()) {
            add(old, missing, place, own, end);
            return;
        }
        // Only now, since a dotted table would go with its last key.
        old.entries().values().stream()
                .filter(entry -> !wanted.has(entry.key()))
                .forEach(entry -> remove(entry, place));
    }

    private void change(Table.Entry entry, Value old, Value wanted, Place place, int outerEnd) {
        if (old instanceof Table from && wanted instanceof Table to) {
            table(from, to, place, outerEnd);
        } else if (old instanceof Value.Array from
                && wanted instanceof Value.Array to
                && !from.items().isEmpty()
                && from.items().size() <= to.items().size()) {
            items(entry, from.items(), to.items(), place, outerEnd);
        } else if (!isContiguous(old)) {
            removeSpread(old, place);
        } else if (wanted instanceof Table table
                && !table.entries().isEmpty()
                && same(old, table.values().get(0))) {
            String key = TomlSpelling.key(table.entries().keySet().iterator().next());
            edits.add(new Edit(old.span(), "{ " + key + " = " + old.span().text() + " }"));
        } else {
            replace(entry, old.span(), TomlSpelling.inline(wanted));
        }
    }

    /** Item by item, so that a comment stays beside its own. */
    private void items(Table.Entry entry, List<Value> old, List<Value> wanted, Place place, int outerEnd) {
        for (int index = 0; index < old.size(); index++) {
            if (!same(old.get(index), wanted.get(index))) {
                change(entry, old.get(index), wanted.get(index), place, outerEnd);
            }
        }
        if (old.size() < wanted.size()) {
            Stream<String> added = wanted.stream().skip(old.size()).map(item -> ", " + TomlSpelling.inline(item));
            insert(old.get(old.size() - 1).span().end(), added.collect(Collectors.joining()));
        }
    }

    /** Comments inside the old value go above its key. */
    private void replace(Table.Entry entry, Span old, String text) {
        List<String> comments = comments(old);
        int start = comments.isEmpty()
                ? old.start()
                : file.lineStart(entry.keySpan().line());
        String above = comments.stream()
                .map(comment -> indent(entry.keySpan()) + comment + newline)
                .collect(Collectors.joining());
        edits.add(new Edit(file.span(start, old.end()), above + file.text().substring(start, old.start()) + text));
    }

    private void add(Table table, List<Table.Entry> missing, Place place, List<Table.Entry> own, int end) {
        List<Table.Entry> plain = missing.stream()
                .filter(entry -> place.inline() || !headers.contains(place.pathOf(entry.key())))
                .toList();
        List<String> pairs = TomlSpelling.pairs(plain, place.prefix());
        if (place.inline() && own.isEmpty()) {
            replace(new Table.Entry("", table.span(), table), table.span(), "{ " + String.join(", ", pairs) + " }");
        } else if (place.inline()) {
            insert(end, ", " + String.join(", ", pairs));
        } else if (plain.isEmpty()) {
            addHeader(
                    place.pathOf(missing.get(0).key()),
                    place.path().isEmpty() ? file.text().length() : end);
        } else if (own.isEmpty() && place.path().isEmpty()) {
            insert(0, String.join(newline, pairs) + newline);
        } else if (own.isEmpty() && !hasHeader(table, place)) {
            addHeader(place.path(), end);
        } else {
            String start =
                    newline + indent(own.isEmpty() ? table.span() : own.get(0).keySpan());
            insert(lineEnd(end), start + String.join(start, pairs));
        }
    }

    private void addHeader(String path, int after) {
        if (after == file.text().length()) {
            append("[" + path + "]\n");
        } else {
            insert(lineEnd(after), newline + newline + "[" + path + "]");
        }
    }

    private void append(String lines) {
        String gap = file.text().isBlank() ? "" : file.text().endsWith("\n") ? "\n" : "\n\n";
        insert(file.text().length(), (gap + lines).replace("\n", newline));
    }

    private void remove(Table.Entry entry, Place place) {
        String text = file.text();
        int key = entry.keySpan().start();
        int end = entry.value().span().end();
        if (!isContiguous(entry.value())) {
            removeSpread(entry.value(), inside(entry, place));
        } else if (!place.inline()) {
            removeLines(entry.keySpan().line(), file.lineOf(end));
        } else {
            // The pair goes with the comma before it, or else with the one after.
            int comma = text.lastIndexOf(',', key);
            int brace = text.lastIndexOf('{', key);
            int next = afterSpaces(end);
            int after = text.startsWith(",", next) ? afterSpaces(next + 1) : next;
            replace(entry, comma > brace ? file.span(comma, end) : file.span(afterSpaces(brace + 1), after), "");
        }
    }

    /** A table of dotted keys or under a header, or a list of the latter. */
    private void removeSpread(Value value, Place place) {
        for (Value item : value.asList()) {
            Table table = item.asTable();
            table.entries().values().forEach(entry -> remove(entry, place));
            if (table.entries().isEmpty()) {
                removeLines(table.span().line(), table.span().line());
            }
        }
    }

    /** Lines that have a comment, or stand under one, become comments themselves, so that it keeps its subject. */
    private void removeLines(int first, int last) {
        Span lines = file.span(file.lineStart(first), file.lineEnd(last));
        if (!comments(lines).isEmpty()
                || (first > 0 && file.lineText(first - 1).strip().startsWith("#"))) {
            edits.add(new Edit(lines, lines.text().replaceAll("(^|\n)([ \t]*)", "$1$2# ")));
        } else {
            int next = last + 1 < file.lineCount() ? file.lineStart(last + 1) : lines.end();
            edits.add(new Edit(file.span(lines.start(), next), ""));
        }
    }

    /** The pairs that spell a table, those of its dotted tables included, but none under another header. */
    private List<Table.Entry> ownPairs(Table table, Place place) {
        List<Table.Entry> pairs = new ArrayList<>();
        for (Table.Entry entry : table.entries().values()) {
            if (isContiguous(entry.value())) {
                pairs.add(entry);
            } else if (!inside(entry, place).prefix().isEmpty()) {
                pairs.addAll(ownPairs(entry.value().asTable(), inside(entry, place)));
            }
        }
        return pairs;
    }

    private Place inside(Table.Entry entry, Place outer) {
        boolean whole = isContiguous(entry.value());
        boolean dotted = !whole && (outer.inline() || !isHeaderLine(entry.keySpan()));
        return new Place(
                outer.pathOf(entry.key()),
                dotted ? outer.prefix() + TomlSpelling.key(entry.key()) + "." : "",
                outer.inline() || whole);
    }

    /** Whether a value lies after its key's {@code =}, and not under a header or dotted keys. */
    private static boolean isContiguous(Value value) {
        return value instanceof Table table
                ? table.isInline()
                : !(value instanceof Value.Array) || value.span().text().startsWith("[");
    }

    /** False for a table that only the headers of those inside it name. */
    private boolean hasHeader(Table table, Place place) {
        return !place.inline()
                && !place.path().isEmpty()
                && isHeaderLine(table.span())
                && !file.text().startsWith(".", afterSpaces(table.span().end()));
    }

    private boolean isHeaderLine(Span span) {
        return file.lineText(span.line()).strip().startsWith("[");
    }

    private static List<String> comments(Span span) {
        return STRING_OR_COMMENT
                .matcher(span.text())
                .results()
                .map(MatchResult::group)
                .filter(found -> found.startsWith("#"))
                .toList();
    }

    private String indent(Span span) {
        int start = file.lineStart(span.line());
        return file.text().substring(start, afterSpaces(start));
    }

    private int afterSpaces(int offset) {
        int at = offset;
        while (file.text().startsWith(" ", at) || file.text().startsWith("\t", at)) {
            at++;
        }
        return at;
    }

    private int lineEnd(int offset) {
        return file.lineEnd(file.lineOf(offset));
    }

    private void insert(int offset, String text) {
        edits.add(new Edit(file.span(offset, offset), text));
    }

    private List<Edit> disjointEdits() {
        edits.sort(Comparator.comparingInt(edit -> edit.span().start()));
        List<Edit> disjoint = new ArrayList<>();
        int reached = -1;
        for (Edit edit : edits) {
            if (edit.span().start() > reached) {
                disjoint.add(edit);
                reached = edit.span().end();
            }
        }
        return disjoint;
    }
}
