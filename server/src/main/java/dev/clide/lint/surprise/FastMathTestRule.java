package dev.clide.lint.surprise;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.source.DiagnosticCode;
import java.util.List;
import java.util.Set;

/** A test for NaN or infinity in a build whose options promise the compiler that there are none. */
final class FastMathTestRule {
    private static final Set<String> OPTIONS = Set.of("-cl-fast-relaxed-math", "-cl-finite-math-only");
    private static final Set<String> TESTS = Set.of("isnan", "isinf", "isfinite", "isordered", "isunordered");

    private FastMathTestRule() {}

    static void check(LintContext context) {
        String option = context.analysis().settings().options().stream()
                .filter(OPTIONS::contains)
                .findFirst()
                .orElse(null);
        FunctionIndex index = option == null ? null : context.index();
        if (option == null || index == null) {
            return;
        }
        for (IrUse<IrExpr.BuiltinCall> call : index.all(IrExpr.BuiltinCall.class)) {
            if (TESTS.contains(call.node().function().name())) {
                report(context, call.node().source(), option);
            }
        }
        for (IrUse<IrExpr.Compare> use : index.all(IrExpr.Compare.class)) {
            IrExpr.Compare test = use.node();
            Scalar type = test.left().type().lane();
            if ((test.operator() == Operator.EQUAL || test.operator() == Operator.NOT_EQUAL)
                    && type != null
                    && type.isFloating()
                    && (comparesWithItself(context, test)
                            || isInfinite(index, test.left())
                            || isInfinite(index, test.right()))) {
                report(context, test.source(), option);
            }
        }
    }

    private static boolean comparesWithItself(LintContext context, IrExpr.Compare test) {
        return test.source() instanceof Expr.Binary written
                && written.operator().isComparison()
                && !(test.left() instanceof IrExpr.Call || test.left() instanceof IrExpr.Sequence)
                && spelling(context, written.left()).equals(spelling(context, written.right()));
    }

    private static List<String> spelling(LintContext context, Expr operand) {
        return context.function.tokens().subList(operand.first(), operand.last() + 1).stream()
                .map(Token::text)
                .toList();
    }

    private static boolean isInfinite(FunctionIndex index, IrExpr value) {
        return index.values().constant(value).stream().anyMatch(lane -> lane.isInfinite());
    }

    private static void report(LintContext context, Node test, String option) {
        context.report(LintFinding.of(
                        DiagnosticCode.FAST_MATH_TEST,
                        context.rangeOf(test),
                        "`" + option + "` promises that no value is NaN or infinite, so the compiler may drop "
                                + context.quote(test)
                                + "\ntest the operands before the operation, or build without that option")
                .oncePerFile());
    }
}
