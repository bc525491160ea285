package dev.clide.lint.surprise;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.source.DiagnosticCode;
import java.util.List;

/** {@code x == NAN}, which is false even where {@code x} is NaN. */
final class NanComparisonRule {
    private NanComparisonRule() {}

    static void check(LintContext context) {
        FunctionIndex index = context.index();
        if (index == null) {
            return;
        }
        for (IrUse<IrExpr.Compare> use : index.all(IrExpr.Compare.class)) {
            IrExpr.Compare test = use.node();
            boolean left = isNan(index, test.left());
            // A macro may be given NaN as one case of many.
            if (left != isNan(index, test.right())
                    && test.source() instanceof Expr.Binary written
                    && (written.operator() == Operator.EQUAL || written.operator() == Operator.NOT_EQUAL)
                    && !context.isFromMacro(written.at())) {
                report(context, written, left ? written.right() : written.left());
            }
        }
    }

    private static boolean isNan(FunctionIndex index, IrExpr value) {
        List<Double> lanes = index.values().constant(value);
        return !lanes.isEmpty() && lanes.stream().allMatch(lane -> lane.isNaN());
    }

    private static void report(LintContext context, Expr.Binary test, Expr tested) {
        boolean equal = test.operator() == Operator.EQUAL;
        TokenRange site = context.rangeOf(test);
        List<TokenRange> operand = List.of(context.rangeOf(tested));
        context.report(LintFinding.of(
                        DiagnosticCode.NAN_COMPARISON,
                        site,
                        context.quote(test) + " is always " + !equal + ", since NaN equals nothing\ncall `isnan`")
                .withFix(
                        locator -> locator.rewrite("Call `isnan`", site, equal ? "isnan(%s)" : "!isnan(%s)", operand)));
    }
}
