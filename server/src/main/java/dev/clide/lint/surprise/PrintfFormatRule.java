package dev.clide.lint.surprise;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrTypes;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.builtin.PrintfSyntax;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.index.IrUse;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Fix;
import dev.clide.source.Span;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;

/** A format of {@code printf} that does not fit its arguments. {@code %d} for an id is let pass, as it works on every driver. */
final class PrintfFormatRule {
    private static final int VECTOR = 4;
    private static final int LENGTH = 5;
    private static final int LETTER = 6;

    private PrintfFormatRule() {}

    static void check(LintContext context) {
        for (IrUse<IrExpr.BuiltinCall> use : context.all(IrExpr.BuiltinCall.class)) {
            List<IrExpr> arguments = use.node().arguments();
            if (use.node().function().operation() == BuiltinOperation.PRINTF
                    && !arguments.isEmpty()
                    && arguments.get(0) instanceof IrExpr.StringAddress format) {
                checkCall(context, format, arguments);
            }
        }
    }

    private static void checkCall(LintContext context, IrExpr.StringAddress format, List<IrExpr> arguments) {
        String text = format.bytes();
        TokenRange site = context.rangeOf(format.source());
        Matcher match = PrintfSyntax.CONVERSION.matcher(text);
        int argument = 1;
        for (int at = text.indexOf('%'); at >= 0; at = text.indexOf('%', at)) {
            if (text.startsWith("%%", at)) {
                at += 2;
                continue;
            } else if (!match.region(at, text.length()).lookingAt()) {
                context.report(
                        finding(
                                site,
                                "`" + text.substring(at).split("[^!-~]", 2)[0]
                                        + "` is no conversion of OpenCL C's `printf`\nwrite `%%` for a percent sign, and a width as a number"));
                return;
            } else if (argument == arguments.size()) {
                context.report(finding(
                        site, "`printf` has no value for `" + match.group() + "`\npass one, or delete the conversion"));
                return;
            }
            IrExpr value = arguments.get(argument++);
            if (!fits(match, value.type()) || cutsShort(context, match, value)) {
                report(context, site, match.toMatchResult(), text, value);
            }
            at = match.end();
        }
    }

    private static boolean fits(MatchResult conversion, Type type) {
        char letter = conversion.group(LETTER).charAt(0);
        String width = conversion.group(VECTOR);
        Scalar lane = type.lane();
        if (lane == null) {
            // An address is often printed as a number.
            boolean isText = type instanceof Type.Pointer pointer
                    && pointer.pointee().canonical() instanceof Scalar unit
                    && unit.bytes() <= 1;
            return width == null && !PrintfSyntax.isReal(letter) && (letter != 's' || isText);
        } else if (letter == 's' || lane.isFloating() != PrintfSyntax.isReal(letter)) {
            return false;
        } else if (type instanceof Type.Vector vector) {
            return Integer.toString(vector.width()).equals(width)
                    && conversion.group(LENGTH).equals(lengthOf(lane));
        }
        boolean readsTooMuch = lane.isInteger()
                && lane.bytes() < Long.BYTES
                && conversion.group(LENGTH).equals("l");
        return width == null && !conversion.group(LENGTH).equals("hl") && !readsTooMuch;
    }

    /** Whether {@code %d} or its kin gets a variable that is declared {@code long}. Sizes and ids, which may be as wide, are small. */
    private static boolean cutsShort(LintContext context, MatchResult conversion, IrExpr value) {
        return conversion.group(LENGTH).isEmpty()
                && !conversion.group(LETTER).equals("p")
                && (value.type() == Scalar.LONG || value.type() == Scalar.ULONG)
                && value.source() instanceof Expr written
                && (written instanceof Expr.Name || written instanceof Expr.Index || written instanceof Expr.Member)
                && context.function.typeOf(written).unqualified().display().endsWith("long");
    }

    private static String lengthOf(Scalar component) {
        return switch (component.bytes()) {
            case 1 -> "hh";
            case 2 -> "h";
            case 4 -> "hl";
            default -> "l";
        };
    }

    /** The conversion with the same flags, width and precision that fits a type. */
    private static String suiting(MatchResult conversion, String format, Type type) {
        Scalar lane = type.lane();
        if (lane == null) {
            return "%p";
        }
        char letter = conversion.group(LETTER).charAt(0);
        if (lane.isFloating() != PrintfSyntax.isReal(letter) || "csp".indexOf(letter) >= 0) {
            letter = lane.isFloating() ? 'f' : lane.isUnsigned() ? 'u' : 'd';
        }
        int end = conversion.group(VECTOR) == null ? conversion.start(LENGTH) : conversion.start(VECTOR) - 1;
        String size = type instanceof Type.Vector vector
                ? "v" + vector.width() + lengthOf(lane)
                : lane.isInteger() && lane.bytes() == Long.BYTES ? "l" : "";
        return format.substring(conversion.start(), end) + size + letter;
    }

    private static void report(
            LintContext context, TokenRange site, MatchResult conversion, String format, IrExpr value) {
        String wrong = conversion.group();
        String right = suiting(conversion, format, value.type());
        Type written = value.source() instanceof Expr expression
                ? IrTypes.of(context.function.typeOf(expression))
                : value.type();
        long earlier = format.substring(0, conversion.start())
                .chars()
                .filter(c -> c == '%')
                .count();
        String message = "`%s` does not fit %s, of type `%s`, which needs `%s`\ndrivers differ in what this prints"
                .formatted(wrong, context.quote(value.source()), written.display(), right);
        boolean plain = site.first() == site.last() && !context.isFromMacro(site.first());
        context.report(finding(context.rangeOf(value.source()), message).withFix(locator -> {
            Span string = plain ? locator.editableSpan(site) : null;
            if (string == null) {
                return null;
            }
            // Escapes shift offsets, so the conversion is found again by counting percent signs.
            int at = string.text().indexOf('%');
            for (long skipped = 0; skipped < earlier && at >= 0; skipped++) {
                at = string.text().indexOf('%', at + 1);
            }
            return string.text().startsWith(wrong, at)
                    ? Fix.changeTo(string.file().span(string.start() + at, string.start() + at + wrong.length()), right)
                    : null;
        }));
    }

    private static LintFinding finding(TokenRange site, String message) {
        return LintFinding.of(DiagnosticCode.PRINTF_FORMAT, site, message);
    }
}
