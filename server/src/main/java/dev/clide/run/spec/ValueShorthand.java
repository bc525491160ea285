package dev.clide.run.spec;

import dev.clide.toml.TomlSpelling;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Values as people type them into a flag or a form, where quotes and brackets tend to be left out. */
public final class ValueShorthand {
    private ValueShorthand() {}

    /** What can only be a string, such as {@code w * h}, becomes one, and {@code @FILE} names a file. */
    public static String value(String text) {
        String value = text.strip();
        if (value.startsWith("@")) {
            return "{ file = " + TomlSpelling.quote(value.substring(1)) + " }";
        }
        boolean asTyped = value.matches("(?s)[\\[{\"'].*|true|false|[-+]?(inf|nan)")
                || value.matches("[-+]?(0|[1-9][\\d_]{0,17})(\\.\\d+)?([eE][-+]?\\d+)?");
        return asTyped ? value : TomlSpelling.quote(value);
    }

    /** A list, or its items as in {@code 64, 64} or {@code 64x64}. */
    public static String sizes(String text) {
        String sizes = text.strip();
        String separator = sizes.matches("[1-9]\\d*(x\\d+)+") ? "x" : ",";
        return sizes.startsWith("[")
                ? sizes
                : Arrays.stream(sizes.split(separator, -1))
                        .map(ValueShorthand::count)
                        .collect(Collectors.joining(", ", "[", "]"));
    }

    /** A whole number, or an expression with or without its quotes. */
    public static String count(String text) {
        String count = text.strip();
        return count.matches("0|-?[1-9][\\d_]{0,17}|\"[^\"]*\"") ? count : TomlSpelling.quote(count);
    }
}
