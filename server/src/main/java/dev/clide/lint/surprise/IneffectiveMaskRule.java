package dev.clide.lint.surprise;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrNodes;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.source.DiagnosticCode;
import java.util.List;

/** A truth value of 0 or 1 where the top bit decides, or where every bit does. */
final class IneffectiveMaskRule {
    private IneffectiveMaskRule() {}

    static void check(LintContext context) {
        FunctionIndex index = context.index();
        if (index == null) {
            return;
        }
        for (IrUse<IrExpr.Select> choice : index.all(IrExpr.Select.class)) {
            checkTopBit(context, index, choice.node().mask(), "`?:` on vectors");
        }
        for (IrUse<IrExpr.BuiltinCall> use : index.callsOf(BuiltinOperation.RELATIONAL)) {
            String name = use.node().function().name();
            IrExpr mask = use.node().arguments().get(use.node().arguments().size() - 1);
            if (name.equals("any")
                    || name.equals("all")
                    || (name.equals("select") && mask.type() instanceof Type.Vector)) {
                checkTopBit(context, index, mask, "`" + name + "`");
            } else if (name.equals("bitselect") && isScalarTruth(index, mask)) {
                report(context, mask, "is 0 or 1, so `bitselect` chooses only the lowest bit\nuse `select` or `?:`");
            }
        }
    }

    private static void checkTopBit(LintContext context, FunctionIndex index, IrExpr mask, String user) {
        if (isZeroOrOne(index, mask, 6)) {
            report(
                    context,
                    mask,
                    "is 0 or 1, but " + user + " tests the top bit, so it is never true\n"
                            + (mask.type() instanceof Type.Vector
                                    ? "compare it with `!= 0`, which gives -1"
                                    : "test a scalar without " + user));
        }
    }

    private static boolean isZeroOrOne(FunctionIndex index, IrExpr written, int depth) {
        IrExpr value = index.definitionOf(written);
        if (depth == 0) {
            return false;
        } else if (value instanceof IrExpr.Binary masked && masked.operator() == Operator.BIT_AND) {
            List<Double> bits = index.values().constant(masked.right());
            return !bits.isEmpty() && bits.stream().allMatch(lane -> lane == 1);
        } else if (value instanceof IrExpr.Splat || value instanceof IrExpr.Compose) {
            List<Double> lanes = index.values().constant(value);
            return lanes.isEmpty()
                    ? IrNodes.operands(value).stream().allMatch(part -> isZeroOrOne(index, part, depth - 1))
                    : lanes.contains(1.0) && lanes.stream().allMatch(lane -> lane == 0 || lane == 1);
        }
        return isScalarTruth(index, value);
    }

    private static boolean isScalarTruth(FunctionIndex index, IrExpr written) {
        IrExpr value = index.definitionOf(written);
        for (int hops = 0; hops < 4 && value instanceof IrExpr.Convert converted; hops++) {
            value = index.definitionOf(converted.operand());
        }
        return (value.type() == Scalar.BOOL && !(value instanceof IrExpr.Literal))
                || (value.type() instanceof Scalar
                        && value instanceof IrExpr.BuiltinCall call
                        && call.function().operation() == BuiltinOperation.RELATIONAL
                        && call.function().name().startsWith("is"));
    }

    private static void report(LintContext context, IrExpr mask, String what) {
        TokenRange site = context.rangeOf(mask.source());
        LintFinding finding =
                LintFinding.of(DiagnosticCode.INEFFECTIVE_MASK, site, context.quote(mask.source()) + " " + what);
        // A vector of narrower components cannot be compared with an `int`.
        boolean fixable = mask.source() instanceof Expr written
                && context.function.typeOf(written).canonical() instanceof Type.Vector vector
                && vector.element().bytes() >= Integer.BYTES;
        context.report(
                fixable
                        ? finding.withFix(
                                locator -> locator.rewrite("Compare with 0", site, "(%s) != 0", List.of(site)))
                        : finding);
    }
}
