package dev.clide.semantics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clide.semantics.type.Scalar;
import dev.clide.syntax.Expr;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads number, character and string literals. */
final class Literals {
    /** A literal's type and value, or what is wrong with it. */
    record Read(Scalar type, @Nullable Constant value, String fault) {
        static Read invalid(String fault) {
            return new Read(Scalar.INT, null, fault);
        }
    }

    private Literals() {}

    static Read number(String text, Scalar realType) {
        char marker = text.length() > 2 && text.charAt(0) == '0' ? Character.toLowerCase(text.charAt(1)) : '0';
        int radix = marker == 'x' ? 16 : marker == 'b' ? 2 : 10;
        int start = radix == 10 ? 0 : 2;
        int end = digitsEnd(text, start, radix);
        char next = end < text.length() ? Character.toLowerCase(text.charAt(end)) : ' ';
        if (radix != 2 && (next == '.' || next == (radix == 16 ? 'p' : 'e'))) {
            return real(text, end, radix, realType);
        }
        if (end == start) {
            return Read.invalid("`" + text + "` has no digits");
        }
        return integer(text, start, end, radix == 10 && end > 1 && text.charAt(0) == '0' ? 8 : radix);
    }

    private static int digitsEnd(String text, int from, int radix) {
        int at = from;
        while (at < text.length() && text.charAt(at) < 128 && Character.digit(text.charAt(at), radix) >= 0) {
            at++;
        }
        return at;
    }

    private static Read integer(String text, int start, int end, int radix) {
        String suffix = end == text.length() ? "" : text.substring(end).toLowerCase(Locale.ROOT);
        switch (suffix) {
            case "", "u", "l", "ul", "lu", "ll", "ull", "llu" -> {}
            default -> {
                String advice = suffix.equals("f") ? "\nwrite `" + text.substring(0, end) + ".0f`" : "";
                return Read.invalid("`" + text.substring(end) + "` is not a suffix for an integer" + advice);
            }
        }
        if (radix == 8 && digitsEnd(text, start, 8) < end) {
            return Read.invalid("`" + text + "` starts with 0, so it is octal and cannot hold an 8 or a 9");
        }
        long value;
        try {
            value = Long.parseUnsignedLong(text, start, end, radix);
        } catch (NumberFormatException tooLarge) {
            // Compilers built on clang give such a number the reserved 128-bit type.
            BigInteger wide = end - start > 128 ? null : new BigInteger(text.substring(start, end), radix);
            return wide != null && wide.bitLength() <= 128
                    ? new Read(Scalar.ULONG, new Constant.Int(wide.longValue()), "")
                    : Read.invalid("this number is too large for any integer type");
        }
        boolean unsigned = suffix.indexOf('u') >= 0;
        boolean narrow = suffix.indexOf('l') < 0 && value >>> 32 == 0;
        Scalar type;
        if (narrow && !unsigned && value <= Integer.MAX_VALUE) {
            type = Scalar.INT;
        } else if (narrow && (unsigned || radix != 10)) {
            type = Scalar.UINT;
        } else {
            type = unsigned || value < 0 ? Scalar.ULONG : Scalar.LONG;
        }
        return new Read(type, new Constant.Int(value), "");
    }

    private static Read real(String text, int wholeEnd, int radix, Scalar realType) {
        int end = text.charAt(wholeEnd) == '.' ? digitsEnd(text, wholeEnd + 1, radix) : wholeEnd;
        if (end < text.length() && Character.toLowerCase(text.charAt(end)) == (radix == 16 ? 'p' : 'e')) {
            boolean signed = text.startsWith("+", end + 1) || text.startsWith("-", end + 1);
            end = digitsEnd(text, end + (signed ? 2 : 1), 10);
        }
        Scalar type =
                switch (text.substring(end)) {
                    case "" -> realType;
                    case "f", "F" -> Scalar.FLOAT;
                    case "h", "H", "f16", "F16" -> Scalar.HALF;
                    // Reserved types, whose literals compilers accept.
                    case "l", "L", "q", "Q" -> Scalar.DOUBLE;
                    default -> null;
                };
        if (type == null) {
            return Read.invalid("`" + text.substring(end) + "` is not a suffix for a floating-point number");
        }
        try {
            double value = Double.parseDouble(text.substring(0, end));
            return new Read(type, new Constant.Real(type == Scalar.DOUBLE ? value : (float) value), "");
        } catch (NumberFormatException malformed) {
            return Read.invalid("`" + text + "` needs digits in its exponent");
        }
    }

    static Read character(String text) {
        List<Integer> bytes = bytes(text, '\'');
        if (bytes.isEmpty()) {
            return Read.invalid("a character literal cannot be empty");
        }
        int value = 0;
        for (int unit : bytes) {
            value = value << 8 | (unit & 0xff);
        }
        return new Read(Scalar.INT, new Constant.Int(bytes.size() == 1 ? (byte) value : value), "");
    }

    /** With the closing zero. */
    static int length(Expr.StringLiteral string) {
        int length = 1;
        for (String part : string.parts()) {
            length += bytes(part, '"').size();
        }
        return length;
    }

    private static List<Integer> bytes(String literal, char quote) {
        List<Integer> bytes = new ArrayList<>();
        String text = literal.substring(
                literal.indexOf(quote) + 1, Math.max(literal.indexOf(quote) + 1, literal.length() - 1));
        int at = 0;
        while (at < text.length()) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            if (character == '\\' && at < text.length()) {
                at = escape(text, at, bytes);
            } else {
                encode(character, bytes);
            }
        }
        return bytes;
    }

    /** Reads what follows a backslash, and returns where it ends. */
    private static int escape(String text, int at, List<Integer> bytes) {
        char letter = text.charAt(at);
        boolean octal = letter >= '0' && letter <= '7';
        boolean universal = letter == 'u' || letter == 'U';
        if (!octal && !universal && letter != 'x') {
            int named = "abefnrtv".indexOf(letter);
            bytes.add(named < 0 ? (int) letter : (int) "\007\b\033\f\n\r\t\013".charAt(named));
            return at + 1;
        }
        int radix = octal ? 8 : 16;
        int start = octal ? at : at + 1;
        int end = Math.min(digitsEnd(text, start, radix), start + (octal ? 3 : letter == 'u' ? 4 : 8));
        int value = end == start ? 0 : Integer.parseUnsignedInt(text, start, end, radix);
        if (universal && Character.isValidCodePoint(value)) {
            encode(value, bytes);
        } else {
            bytes.add(value);
        }
        return end;
    }

    private static void encode(int character, List<Integer> bytes) {
        for (byte unit : Character.toString(character).getBytes(UTF_8)) {
            bytes.add((int) unit);
        }
    }
}
