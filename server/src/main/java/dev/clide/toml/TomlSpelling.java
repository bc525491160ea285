package dev.clide.toml;

import dev.clide.source.PseudoPaths;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.tomlj.Toml;

/** Spells strings, keys and values as TOML. */
public final class TomlSpelling {
    private TomlSpelling() {}

    public static String quote(String text) {
        // The library would escape accents too, which makes a path hard to read.
        return text.codePoints()
                .mapToObj(c -> c > 0xA0 && Character.isLetterOrDigit(c)
                        ? Character.toString(c)
                        : Toml.tomlEscape(Character.toString(c)))
                .collect(Collectors.joining("", "\"", "\""));
    }

    public static String key(String name) {
        return name.matches("[\\w-]+") ? name : quote(name);
    }

    static Object scalar(Value value) {
        if (value instanceof Value.Real real) {
            return real.value();
        } else if (value instanceof Value.Bool flag) {
            return flag.value();
        }
        return value instanceof Value.Int whole
                ? whole.value()
                : value instanceof Value.Text text ? text.value() : value.span().text();
    }

    /** A value on one line, as it was spelled if it was on one. */
    public static String inline(Value value) {
        boolean oneLine =
                !value.span().equals(Value.NOWHERE) && !value.span().text().contains("\n");
        if (value instanceof Table table && !(oneLine && table.isInline() && isAsWritten(table))) {
            List<String> pairs = pairs(List.copyOf(table.entries().values()), "");
            return pairs.isEmpty() ? "{}" : "{ " + String.join(", ", pairs) + " }";
        }
        if (value instanceof Value.Array array
                && !(oneLine && value.span().text().startsWith("["))) {
            return array.items().stream().map(TomlSpelling::inline).collect(Collectors.joining(", ", "[", "]"));
        }
        if (oneLine) {
            return value.span().text();
        }
        return value instanceof Value.Text text
                ? quote(text.value())
                : scalar(value).toString().replace("Infinity", "inf").replace("NaN", "nan");
    }

    /** False once values from elsewhere have been put into it. */
    private static boolean isAsWritten(Table table) {
        return table.values().stream()
                .allMatch(value -> value.span().file() == table.span().file()
                        && !(value instanceof Table inner && !isAsWritten(inner)));
    }

    static List<String> pairs(List<Table.Entry> entries, String prefix) {
        return entries.stream()
                .map(entry -> prefix + key(entry.key()) + " = " + inline(entry.value()))
                .toList();
    }

    /** Gives a value that was made the places that it would have after {@code key = }, so that messages can show it. */
    public static Value placed(String origin, String key, Value value) {
        String start = key(key) + " = ";
        return placed(value, new SourceFile(PseudoPaths.of(origin), start + inline(value)), start.length());
    }

    private static Value placed(Value value, SourceFile file, int start) {
        Span span = file.span(start, start + inline(value).length());
        if (value instanceof Table table) {
            Map<String, Table.Entry> entries = new LinkedHashMap<>();
            int at = start + "{ ".length();
            for (Table.Entry entry : table.entries().values()) {
                Span key = file.span(at, at + key(entry.key()).length());
                Value inner = placed(entry.value(), file, key.end() + " = ".length());
                entries.put(entry.key(), new Table.Entry(entry.key(), key, inner));
                at = inner.span().end() + ", ".length();
            }
            return new Table(span, entries);
        } else if (value instanceof Value.Array array) {
            List<Value> items = new ArrayList<>();
            int at = start + "[".length();
            for (Value item : array.items()) {
                Value inner = placed(item, file, at);
                items.add(inner);
                at = inner.span().end() + ", ".length();
            }
            return new Value.Array(span, items);
        } else if (value instanceof Value.Int whole) {
            return new Value.Int(span, whole.value());
        } else if (value instanceof Value.Real real) {
            return new Value.Real(span, real.value());
        }
        return value instanceof Value.Bool flag
                ? new Value.Bool(span, flag.value())
                : new Value.Text(span, value.asText());
    }
}
