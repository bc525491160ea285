package dev.clide.driver.log;

import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.Collection;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Widens a log's points and symbols into ranges. */
final class Ranges {
    private static final Pattern NAMED = Pattern.compile("['\"]([\\w$]+)['\"]");

    private static final Pattern OPERATOR = Pattern.compile("<<=?|>>=?|->|\\+\\+|--|&&|\\|\\||[-+*/%&|^<>=!]=");

    private Ranges() {}

    /** The token at a column in UTF-8 bytes; without a column, the name that the message quotes, or else the line. */
    static Span at(LogFiles.Line line, int column, String message) {
        SourceFile file = line.file();
        int index = Math.max(0, Math.min(line.index(), file.lineCount() - 1));
        int start = file.lineStart(index);
        String text = file.lineText(index);
        if (column == 0) {
            Matcher named = NAMED.matcher(message);
            Matcher use = named.find() ? word(named.group(1)).matcher(text) : null;
            return use != null && use.find()
                    ? file.span(start + use.start(), start + use.end())
                    : wholeLine(file, index);
        }
        int at = 0;
        for (int bytes = 1; bytes < column && at < text.length(); ) {
            int c = text.codePointAt(at);
            bytes += c < 0x80 ? 1 : c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
            at += Character.charCount(c);
        }
        // A missing token is reported just past the one before, and an empty range is hard to see.
        return at == text.length() && at > 0
                ? file.span(start + text.offsetByCodePoints(at, -1), start + at)
                : file.span(start + at, start + tokenEnd(text, at));
    }

    static Span wholeLine(SourceFile file, int index) {
        String text = file.lineText(index);
        int end = file.lineStart(index) + text.stripTrailing().length();
        return file.span(end - text.strip().length(), end);
    }

    private static int tokenEnd(String text, int start) {
        if (start == text.length()) {
            return start;
        }
        char first = text.charAt(start);
        if (first == '"'
                || first == '\''
                || (first == '<' && text.stripLeading().startsWith("#"))) {
            int close = text.indexOf(first == '<' ? '>' : first, start + 1);
            return close < 0 ? text.length() : close + 1;
        }
        Matcher operator = OPERATOR.matcher(text).region(start, text.length());
        if (operator.lookingAt()) {
            return operator.end();
        }
        int end = start;
        while (end < text.length()
                && (Character.isJavaIdentifierPart(text.charAt(end))
                        || (Character.isDigit(first) && text.charAt(end) == '.'))) {
            end++;
        }
        return end > start ? end : text.offsetByCodePoints(start, 1);
    }

    /** A function's first call or its first declaration, as asked, or else any mention of it outside comments. */
    static @Nullable Span symbol(Collection<SourceFile> files, String name, boolean call) {
        Pattern pieces = Pattern.compile("//.*|/\\*[\\s\\S]*?\\*/|\".*?\"|[{}]|(" + word(name) + ")");
        Span fallback = null;
        for (SourceFile file : name.isEmpty() ? List.<SourceFile>of() : files) {
            int depth = 0;
            for (Matcher piece = pieces.matcher(file.text()); piece.find(); ) {
                char first = file.text().charAt(piece.start());
                depth += first == '{' ? 1 : first == '}' ? -1 : 0;
                if (piece.start(1) >= 0) {
                    Span found = file.span(piece.start(), piece.end());
                    if ((depth > 0) == call) {
                        return found;
                    }
                    fallback = fallback == null ? found : fallback;
                }
            }
        }
        return fallback;
    }

    private static Pattern word(String name) {
        return Pattern.compile("(?<![\\w$])" + Pattern.quote(name) + "(?![\\w$])");
    }
}
