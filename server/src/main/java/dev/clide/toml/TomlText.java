package dev.clide.toml;

import dev.clide.source.PseudoPaths;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlKeyValue;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;
import org.tomlj.TomlValue;

/** Reads TOML. The library gives where things start; where they end is found here. */
public final class TomlText {
    private static final int MAX_CHARACTERS = 4 << 20;
    private static final Pattern LONE_RETURN = Pattern.compile("\r(?!\n)");

    /** What could be read of a file that may be half typed. */
    public record Parsed(Table root, List<TomlException> errors) {}

    private final SourceFile file;
    private final String text;

    /** Whether a column counts UTF-16 units too, which saves a walk along each line of a long list. */
    private final boolean basicPlane;

    private TomlText(SourceFile file) {
        this.file = file;
        text = file.text();
        basicPlane = text.codePointCount(0, text.length()) == text.length();
    }

    /** Throws {@link TomlException} for the first error. */
    public static Table read(SourceFile file) {
        Parsed parsed = parse(file);
        if (!parsed.errors().isEmpty()) {
            throw parsed.errors().get(0);
        }
        return parsed.root();
    }

    public static Parsed parse(SourceFile file) {
        if (file.text().length() > MAX_CHARACTERS) {
            String message = "this file is past the limit of " + (MAX_CHARACTERS >> 20) + " MiB for TOML";
            return unreadable(new TomlException(file.span(0, 0), message));
        }
        // The library would also count such lines differently.
        Matcher loneReturn = LONE_RETURN.matcher(file.text());
        if (loneReturn.find()) {
            String message = "this is not valid TOML: its lines end in a lone CR\nsave it with LF or CRLF";
            return unreadable(new TomlException(file.span(loneReturn.start(), loneReturn.start()), message));
        }
        TomlText reader = new TomlText(file);
        TomlParseResult result = reader.parseTo(file.text().length());
        if (result == null) {
            return unreadable(reader.locateParserCrash());
        }
        List<TomlException> errors = new ArrayList<>();
        for (TomlParseError error : result.errors()) {
            int at = reader.offset(error.position());
            errors.add(new TomlException(
                    file.span(at, reader.wordEnd(at)),
                    "this is not valid TOML: " + error.getMessage() + reader.adviceAt(at)));
        }
        return new Parsed(new Table(file.span(0, 0), reader.entries(result)), errors);
    }

    private static Parsed unreadable(TomlException error) {
        return new Parsed(Table.empty(error.span().file().span(0, 0)), List.of(error));
    }

    /** For what word processors, web pages and Windows put into a file. */
    private String adviceAt(int at) {
        char found = at < text.length() ? text.charAt(at) : ' ';
        if (found != ' ' && Character.isSpaceChar(found)) {
            return "\nthis is a no-break or other special space; type an ordinary one";
        } else if ("\u2018\u2019\u201C\u201D".indexOf(found) >= 0) {
            return "\nthis is a curly quote; type a straight one";
        } else if (text.startsWith("```", at)) {
            return "\nleave out the lines of Markdown's code fence";
        }
        if (found == '\\') {
            return "\nwrite a path with `/`, or put it in single quotes";
        }
        int start = at;
        while (start > 0 && " \t\r\n=,[{".indexOf(text.charAt(start - 1)) < 0) {
            start--;
        }
        String word = text.substring(start, wordEnd(start));
        String before = text.substring(Math.min(start, file.lineStart(file.lineOf(at))), start)
                .strip();
        boolean isValue = before.endsWith("=")
                || (before.contains("=")
                        && before.lastIndexOf('[') > before.lastIndexOf('=')
                        && before.matches(".*[\\[,]"));
        return isValue && word.matches("[\\w./*-]*[a-zA-Z][\\w./*-]*")
                ? "\ntext goes in quotes: write \"" + word + "\""
                : "";
    }

    /** Null where the library itself fails, as it does on some broken inline tables. */
    private @Nullable TomlParseResult parseTo(int end) {
        try {
            return Toml.parse(text.substring(0, end), TomlParseOptions.sourceless());
        } catch (RuntimeException | AssertionError failed) {
            return null;
        }
    }

    /** Blames the first line with which the library fails. */
    private TomlException locateParserCrash() {
        int sound = -1;
        int failing = file.lineCount() - 1;
        while (sound + 1 < failing) {
            int middle = (sound + failing) / 2;
            if (parseTo(file.lineStart(middle + 1)) == null) {
                failing = middle;
            } else {
                sound = middle;
            }
        }
        return new TomlException(
                file.span(file.lineStart(failing), file.lineEnd(failing)),
                "this is not valid TOML: a bracket or a quote, here or just above, has no partner");
    }

    /** Reads one value that was written outside any file, such as a flag's. The origin stands for a file's name. */
    public static Value value(String origin, String key, String text) {
        Table table = read(new SourceFile(PseudoPaths.of(origin), TomlSpelling.key(key) + " = " + text));
        if (table.entries().size() != 1) {
            throw table.invalid("expected one value");
        }
        return table.require(key);
    }

    private Map<String, Table.Entry> entries(TomlTable table) {
        Map<String, Table.Entry> entries = new LinkedHashMap<>();
        for (String key : table.keySet()) {
            TomlKeyValue entry = table.entry(List.of(key));
            if (entry != null) {
                Span keySpan = keySpan(offset(entry.position()), key);
                entries.put(key, new Table.Entry(key, keySpan, convert(entry.value(), keySpan)));
            }
        }
        return entries;
    }

    /** Finds one part of the dotted key or the header that starts at an offset. */
    private Span keySpan(int start, String key) {
        int at = start;
        while (at < text.length() && "=]\n".indexOf(text.charAt(at)) < 0) {
            int end = at;
            while (end < text.length() && ".=] \t\n[".indexOf(text.charAt(end)) < 0) {
                end = isQuote(end) ? stringEnd(end) : end + 1;
            }
            String part = text.substring(at, end);
            if (part.equals(key) || part.equals('"' + key + '"') || part.equals("'" + key + "'")) {
                return file.span(at, end);
            }
            at = Math.max(end, at + 1);
        }
        return file.span(start, at);
    }

    private Value convert(TomlValue value, Span key) {
        int start = offset(value.position());
        if (value.isTable()) {
            Table table = new Table(key, entries(value.getTable()));
            return text.startsWith("{", start) ? new Table(bracketSpan(start, table.values()), table.entries()) : table;
        }
        if (value.isArray()) {
            TomlArray array = value.getArray();
            List<Value> items = new ArrayList<>();
            for (int i = 0; i < array.size(); i++) {
                TomlValue item = array.entry(i).value();
                int at = offset(item.position());
                items.add(convert(item, file.span(at, item.isTable() ? file.lineEnd(file.lineOf(at)) : at)));
            }
            boolean headers = !items.isEmpty() && items.get(0) instanceof Table first && !first.isInline();
            return new Value.Array(headers ? key : bracketSpan(start, items), items);
        }
        Span span = file.span(start, value.isString() ? stringEnd(start) : wordEnd(start));
        if (value.isString()) {
            return new Value.Text(span, value.getString());
        }
        if (value.isLong()) {
            return new Value.Int(span, value.getLong());
        }
        if (value.isDouble()) {
            return new Value.Real(span, value.getDouble());
        }
        return value.isBoolean() ? new Value.Bool(span, value.getBoolean()) : new Value.Date(span);
    }

    /** From an opening bracket to the closing one after the last value inside. */
    private Span bracketSpan(int open, List<Value> inside) {
        int at = Math.max(open + 1, lastEnd(inside));
        while (at < text.length() && text.charAt(at) != ']' && text.charAt(at) != '}') {
            at = text.charAt(at) == '#' ? file.lineEnd(file.lineOf(at)) : at + 1;
        }
        return file.span(open, Math.min(at + 1, text.length()));
    }

    private static int lastEnd(List<Value> values) {
        int end = 0;
        for (Value value : values) {
            end = Math.max(end, value.span().end());
            if (value instanceof Table dotted && !dotted.isInline()) {
                end = Math.max(end, lastEnd(dotted.values()));
            }
        }
        return end;
    }

    private boolean isQuote(int at) {
        return text.startsWith("\"", at) || text.startsWith("'", at);
    }

    private int stringEnd(int start) {
        if (!isQuote(start)) {
            return wordEnd(start);
        }
        String quote = text.substring(start, start + 1);
        String fence = text.startsWith(quote.repeat(3), start) ? quote.repeat(3) : quote;
        int at = start + fence.length();
        while (at < text.length() && !text.startsWith(fence, at)) {
            at += text.charAt(at) == '\\' && quote.equals("\"") ? 2 : 1;
        }
        while (fence.length() == 3 && text.startsWith(fence, at + 1)) {
            at++;
        }
        return Math.min(at + fence.length(), text.length());
    }

    private int wordEnd(int start) {
        int at = start;
        while (at < text.length() && ",]}# \t\r\n".indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return at;
    }

    private int offset(@Nullable TomlPosition position) {
        if (position == null) {
            return 0;
        }
        int at = file.lineStart(position.line() - 1);
        if (basicPlane) {
            return Math.min(at + position.column() - 1, text.length());
        }
        for (int column = 1; column < position.column() && at < text.length(); column++) {
            at += Character.charCount(text.codePointAt(at));
        }
        return at;
    }
}
