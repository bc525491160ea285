package dev.clide.lint.surprise;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.syntax.ast.AstWalker;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.index.IrUse;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Span;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** A comma operator that was meant as something else: a decimal point, a vector literal or a second subscript. */
final class StrayCommaRule {
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Pattern FRACTION = Pattern.compile("\\d+([eE][-+]?\\d+)?[fF]?");

    private StrayCommaRule() {}

    static void check(LintContext context) {
        List<Expr.Binary> commas = context.written(Expr.Binary.class);
        if (commas.isEmpty()) {
            return;
        }
        Set<Integer> explained = new HashSet<>();
        // Where the left side is a mere name, the IR has the right side alone.
        IdentityHashMap<Node, Expr.Binary> lists = new IdentityHashMap<>();
        for (Expr.Binary comma : commas) {
            lists.put(comma, comma);
            lists.put(comma.right().withoutParens(), comma);
        }
        for (IrUse<IrExpr.Splat> splat : context.all(IrExpr.Splat.class)) {
            Expr.Binary list = lists.get(splat.node().source());
            if (list != null && dropsValue(list)) {
                report(
                        context,
                        list,
                        "the comma operator gives every component the last value, " + context.quote(list.right())
                                + "\nwrite the type before one pair of parentheses, as in `("
                                + splat.node().type().display() + ")(...)`");
                explained.add(list.first());
            }
        }
        for (Expr.Index subscript : context.written(Expr.Index.class)) {
            if (dropsValue(subscript.index())) {
                Expr.Binary list = (Expr.Binary) subscript.index();
                report(
                        context,
                        list,
                        "the comma operator makes " + context.quote(list.right())
                                + " the whole index\ngive each index its own brackets, or compute one index from them");
                explained.add(list.first());
            }
        }
        for (Expr.Binary comma : commas) {
            if (!explained.contains(comma.first())) {
                checkDecimal(context, comma);
            }
        }
    }

    private static void checkDecimal(LintContext context, Expr.Binary comma) {
        List<Token> tokens = context.function.tokens();
        Token whole = tokens.get(comma.at() - 1);
        Token fraction = tokens.get(comma.at() + 1);
        if (!DIGITS.matcher(whole.text()).matches()
                || !FRACTION.matcher(fraction.text()).matches()
                || !whole.spelling().file().isSameFile(fraction.spelling().file())
                || whole.spelling().end() + 1 != fraction.spelling().start()) {
            return;
        }
        TokenRange number = new TokenRange(context.body, comma.at() - 1, comma.at() + 1);
        String written = whole.text() + "," + fraction.text();
        String meant = whole.text() + "." + fraction.text().replaceFirst("[fF]?$", "f");
        Span macro = whole.expansion();
        String message = macro == null
                ? "`" + written + "` is two numbers and the comma operator\nwrite `" + meant + "`"
                : "`" + macro.text().split("\\W", 2)[0] + "` gives `" + written
                        + "`, which is two numbers and the comma operator\n" + "write `" + meant
                        + "`; a host that prints the number must use the C locale";
        context.report(LintFinding.of(DiagnosticCode.STRAY_COMMA, number, message)
                .withFix(locator -> locator.replace("Write a decimal point", number, meant)));
    }

    /** Whether it is a comma whose left side does nothing. */
    private static boolean dropsValue(Node node) {
        return node instanceof Expr.Binary comma
                && comma.operator() == Operator.COMMA
                && !AstWalker.anyMatch(comma.left(), StrayCommaRule::mayAct);
    }

    private static boolean mayAct(Node node) {
        return node instanceof Expr.Assign
                || node instanceof Expr.Call
                || node instanceof Expr.StatementExpression
                || (node instanceof Expr.Cast cast && cast.type().specifiers().has("void"))
                || (node instanceof Expr.Unary unary && unary.operator().isIncrementOrDecrement());
    }

    private static void report(LintContext context, Expr list, String message) {
        context.report(LintFinding.of(DiagnosticCode.STRAY_COMMA, context.rangeOf(list), message));
    }
}
