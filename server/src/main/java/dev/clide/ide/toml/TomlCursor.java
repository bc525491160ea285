package dev.clide.ide.toml;

import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.toml.Table;
import dev.clide.toml.TomlSpelling;
import dev.clide.toml.TomlText;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a cursor is in TOML that is half typed. The word at the cursor is replaced by a marker, what is open is closed,
 * and the marker is looked for in what the parser makes of that.
 *
 * @param word what a completion replaces
 * @param path the tables around the cursor, outermost first. At a value, the last step's key is that value's
 */
public record TomlCursor(Kind kind, Span word, List<Step> path) {
    private static final String MARKER = "clide-cursor";

    public enum Kind {
        /** A key with no {@code =} yet. */
        NEW_KEY,
        /** A key before its {@code =} or a dot. */
        KEY,
        HEADER,
        VALUE,
        STRING
    }

    /** A table, and the key by which the path leaves it. */
    public record Step(Table table, String key) {}

    public boolean isAtKey() {
        return kind != Kind.VALUE && kind != Kind.STRING;
    }

    public Step last() {
        return path.get(path.size() - 1);
    }

    /** A key as it is inserted here, with an example of its value. Null for one that the table has already. */
    public @Nullable TomlSuggestion key(String name, String example, String description, @Nullable Span declaration) {
        // A header or a dotted key may go back into a table that is there already.
        if (kind != Kind.NEW_KEY) {
            return new TomlSuggestion(name, name, description, declaration);
        }
        return last().table().has(name)
                ? null
                : new TomlSuggestion(name, name + " = " + example, description, declaration);
    }

    /** A string as it is inserted here. */
    public TomlSuggestion text(String text, String description, @Nullable Span declaration) {
        return new TomlSuggestion(
                text, kind == Kind.STRING ? text : TomlSpelling.quote(text), description, declaration);
    }

    /** Null in a comment, and where the text is too broken to tell. */
    public static @Nullable TomlCursor at(SourceFile file, int offset) {
        String text = file.text();
        Scan scan = new Scan(text, file.lineStart(0), offset);
        if (scan.inComment) {
            return null;
        }
        boolean inString = !scan.quote.isEmpty();
        int start = offset;
        int end = offset;
        while (start > 0 && isWordPart(text.charAt(start - 1), inString)) {
            start--;
        }
        while (end < text.length() && isWordPart(text.charAt(end), inString)) {
            end++;
        }
        String restOfLine = text.substring(end, Math.max(end, file.lineEnd(file.lineOf(end))));
        Kind kind = scan.kind(restOfLine);
        String marker =
                kind == Kind.NEW_KEY ? MARKER + " = 0" : kind == Kind.VALUE ? TomlSpelling.quote(MARKER) : MARKER;
        String before = text.substring(0, start) + marker;
        String closed = scan.quote + (kind == Kind.KEY ? " = 0" : "") + scan.closers();
        for (String rest : List.of(text.substring(end), closed + text.substring(end + restOfLine.length()))) {
            List<Step> path = new ArrayList<>();
            if (find(TomlText.parse(new SourceFile(file.path(), before + rest)).root(), path)) {
                return new TomlCursor(kind, file.span(start, end), path);
            }
        }
        return null;
    }

    private static boolean isWordPart(char next, boolean inString) {
        return Character.isLetterOrDigit(next) || next == '_' || next == '-' || (inString && next == '.');
    }

    private static boolean find(Value value, List<Step> path) {
        if (value instanceof Table table) {
            for (Table.Entry entry : table.entries().values()) {
                path.add(new Step(table, entry.key()));
                if (entry.key().contains(MARKER) || find(entry.value(), path)) {
                    return true;
                }
                path.remove(path.size() - 1);
            }
        }
        return (value instanceof Value.Text text && text.value().contains(MARKER))
                || (value instanceof Value.Array array && array.items().stream().anyMatch(item -> find(item, path)));
    }

    /** What is open at an offset. */
    private static final class Scan {
        private final StringBuilder brackets = new StringBuilder();
        private String quote = "";
        private boolean inComment;
        private boolean inHeader;
        private boolean wantsKey = true;

        Scan(String text, int start, int end) {
            int at = start;
            while (at < end) {
                char next = text.charAt(at);
                int length = 1;
                if (next == '\n') {
                    endLine();
                } else if (!quote.isEmpty() && text.startsWith(quote, at)) {
                    length = quote.length();
                    quote = "";
                } else if (!quote.isEmpty()) {
                    length = next == '\\' && quote.startsWith("\"") ? 2 : 1;
                } else if (!inComment && (next == '"' || next == '\'')) {
                    String one = String.valueOf(next);
                    quote = text.startsWith(one.repeat(3), at) ? one.repeat(3) : one;
                    length = quote.length();
                } else if (!inComment) {
                    punctuation(next);
                }
                at += length;
            }
        }

        private void endLine() {
            quote = quote.length() == 3 ? quote : "";
            inComment = false;
            // Only a list or a long string goes on past its line.
            if (quote.isEmpty() && (inHeader || brackets.indexOf("[") < 0)) {
                brackets.setLength(0);
                inHeader = false;
                wantsKey = true;
            }
        }

        private void punctuation(char next) {
            switch (next) {
                case '#' -> inComment = true;
                case '=' -> wantsKey = false;
                case ',' -> wantsKey = !brackets.isEmpty() && brackets.charAt(brackets.length() - 1) == '{';
                case '{', '[' -> {
                    inHeader |= next == '[' && wantsKey && brackets.isEmpty();
                    wantsKey = next == '{';
                    brackets.append(next);
                }
                case '}', ']' -> {
                    brackets.setLength(Math.max(0, brackets.length() - 1));
                    wantsKey = false;
                }
                default -> {}
            }
        }

        Kind kind(String restOfLine) {
            if (inHeader) {
                return Kind.HEADER;
            }
            if (wantsKey) {
                return !quote.isEmpty() || restOfLine.matches("\\s*[=.].*") ? Kind.KEY : Kind.NEW_KEY;
            }
            return quote.isEmpty() ? Kind.VALUE : Kind.STRING;
        }

        String closers() {
            return new StringBuilder(brackets)
                    .reverse()
                    .toString()
                    .replace('{', '}')
                    .replace('[', ']');
        }
    }
}
