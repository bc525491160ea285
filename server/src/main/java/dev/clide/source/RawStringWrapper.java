package dev.clide.source;

import org.jspecify.annotations.Nullable;

/**
 * Recognises a kernel file that is wrapped in {@code R"(...)"} so that a C++ host can {@code #include} it as a string.
 * Long files come in several such pieces. Whatever stands between the pieces stays part of the program, so that the
 * host's conditionals apply and a wrapper that closes too early is an error.
 */
public final class RawStringWrapper {
    private static final int MAX_DELIMITER = 16;

    private RawStringWrapper() {}

    /** Returns null unless a raw string is the first thing besides comments and directives. */
    static @Nullable Embedding of(String text) {
        if (startsWithPlainCode(text) || !text.contains("R\"")) {
            return null;
        }
        int copied = 0;
        int at = skipToCode(text, copied);
        if (openingEnd(text, at) < 0) {
            return null;
        }
        Embedding.Builder program = new Embedding.Builder();
        for (int start = openingEnd(text, at); start >= 0; start = openingEnd(text, at)) {
            int directive = text.indexOf('#', copied);
            if (directive >= 0 && directive < at) {
                program.add(text.substring(copied, at), copied, at);
            }
            String closing = ")" + text.substring(at + 2, start - 1) + '"';
            int end = text.indexOf(closing, start);
            end = end < 0 ? text.length() : end;
            program.add(text.substring(start, end), start, end);
            copied = Math.min(text.length(), end + closing.length());
            at = skipToCode(text, copied);
            if (text.startsWith(";", at) || text.startsWith(",", at)) {
                copied = at + 1;
                at = skipToCode(text, copied);
            }
        }
        program.add(text.substring(copied), copied, text.length());
        return program.build();
    }

    /** It looks only at the start, since a search is far quicker than a walk over a header that is all directives. */
    private static boolean startsWithPlainCode(String text) {
        String start = text.substring(0, Math.min(text.length(), 4096));
        int code = skipToCode(start, 0);
        return code + 1 < start.length() && !start.startsWith("R\"", code);
    }

    /** Just past {@code R"delimiter(}, or -1 if that is not there. */
    private static int openingEnd(String text, int at) {
        int parenthesis = text.startsWith("R\"", at) ? text.indexOf('(', at) : -1;
        return parenthesis < 0 || parenthesis - at - 2 > MAX_DELIMITER ? -1 : parenthesis + 1;
    }

    /** Past blanks, comments and directives. */
    public static int skipToCode(String text, int from) {
        int at = from;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c <= ' ') {
                at++;
            } else if (c == '#' || text.startsWith("//", at)) {
                while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                    at += text.startsWith("\\\r\n", at) ? 3 : text.charAt(at) == '\\' ? 2 : 1;
                }
            } else if (text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                at = end < 0 ? text.length() : end + 2;
            } else {
                break;
            }
        }
        return Math.min(at, text.length());
    }
}
