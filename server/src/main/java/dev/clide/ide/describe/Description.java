package dev.clide.ide.describe;

import java.util.ArrayList;
import java.util.List;

/**
 * What is shown about something. Any part may be empty.
 *
 * @param code its declaration
 * @param facts paragraphs of clide's own, in Markdown
 * @param comment the user's own words, which are never read as markup
 * @param expansion the code that a macro's use stands for
 */
public record Description(String code, List<String> facts, String comment, String expansion) {
    private static final String MARKUP = "\\`*_[]<>#|~&!$";

    public static Description of(String code, String... facts) {
        return new Description(code, List.of(facts), "", "");
    }

    /** For a place that shows the declaration already. */
    Description withoutCode() {
        return new Description("", facts, comment, expansion);
    }

    public String markdown() {
        return join(fenced(code), escaped(comment), fenced(expansion));
    }

    public String plainText() {
        return join(code, comment, expansion);
    }

    private String join(String shownCode, String shownComment, String shownExpansion) {
        List<String> parts = new ArrayList<>(List.of(shownCode, shownComment));
        parts.addAll(facts);
        parts.add(expansion.isEmpty() ? "" : "Expands to:");
        parts.add(shownExpansion);
        parts.removeAll(List.of(""));
        return String.join("\n\n", parts);
    }

    private static String fenced(String code) {
        String fence = "```";
        while (code.contains(fence)) {
            fence = fence.concat("`");
        }
        return code.isEmpty() ? "" : fence + "opencl\n" + code + "\n" + fence;
    }

    /** Keeps line breaks, and names in backticks. */
    private static String escaped(String text) {
        StringBuilder shown = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int close = c == '`' ? text.indexOf('`', i + 1) : -1;
            boolean startsLine = i == 0 || text.charAt(i - 1) == '\n';
            if (close > i + 1 && text.lastIndexOf('\n', close) < i && !text.startsWith("``", close)) {
                shown.append(text, i, close + 1);
                i = close;
            } else if (c == '\n') {
                shown.append(startsLine || text.startsWith("\n", i + 1) ? "\n" : "  \n");
            } else {
                boolean underlines = startsLine && (c == '=' || text.startsWith("--", i));
                shown.append(underlines || MARKUP.indexOf(c) >= 0 ? "\\" : "").append(c);
            }
        }
        return shown.toString();
    }
}
