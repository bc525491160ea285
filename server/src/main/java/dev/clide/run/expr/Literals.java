package dev.clide.run.expr;

import dev.clide.run.expr.Num.Kind;
import java.util.Locale;

/** Reads C's number literals. Underscores may group digits, as they do in the TOML around them. */
final class Literals {
    private Literals() {}

    static Num read(String spelling) {
        String text = spelling.replace("_", "").toLowerCase(Locale.ROOT);
        boolean hex = text.startsWith("0x");
        try {
            if (hex ? text.contains("p") : text.contains(".") || text.contains("e")) {
                double value = text.endsWith("f") ? Float.parseFloat(text) : Double.parseDouble(text);
                if (Double.isInfinite(value)) {
                    throw new BadValue(spelling + " is too large for its type");
                }
                return Num.of(value);
            }
            int end = text.length();
            while (text.charAt(end - 1) == 'u' || text.charAt(end - 1) == 'l') {
                end--;
            }
            boolean binary = text.startsWith("0b");
            int radix = hex ? 16 : binary ? 2 : text.startsWith("0") ? 8 : 10;
            long bits = Long.parseUnsignedLong(text.substring(hex || binary ? 2 : 0, end), radix);
            return new Num(bits < 0 || text.indexOf('u', end) >= 0 ? Kind.UNSIGNED : Kind.SIGNED, bits);
        } catch (NumberFormatException malformed) {
            throw new BadValue("`" + spelling + "` is not a number of at most 64 bits");
        }
    }
}
