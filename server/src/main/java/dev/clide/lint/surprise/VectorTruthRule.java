package dev.clide.lint.surprise;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.source.DiagnosticCode;
import java.util.List;
import java.util.Set;

/** The result of comparing vectors, used as if a true component were 1. It is -1. */
final class VectorTruthRule {
    private static final Set<String> SELECTIONS = Set.of("select", "bitselect");

    private final LintContext context;
    private final FunctionIndex index;

    private VectorTruthRule(LintContext context, FunctionIndex index) {
        this.context = context;
        this.index = index;
    }

    static void check(LintContext context) {
        FunctionIndex index = context.index();
        if (index != null) {
            VectorTruthRule rule = new VectorTruthRule(context, index);
            index.all(IrExpr.Compare.class).forEach(use -> rule.checkComparison(use.node()));
            index.all(IrExpr.Binary.class).forEach(rule::checkArithmetic);
            index.all(IrExpr.BuiltinCall.class).forEach(rule::checkCall);
        }
    }

    private void checkComparison(IrExpr.Compare comparison) {
        if (!isMask(comparison.left())) {
            return;
        }
        List<Double> other = index.values().constant(comparison.right());
        Double expected =
                switch (comparison.operator()) {
                    case EQUAL, NOT_EQUAL, GREATER_EQUAL -> 1.0;
                    case GREATER -> 0.0;
                    default -> null;
                };
        if (!other.isEmpty() && other.stream().allMatch(lane -> lane.equals(expected))) {
            report(comparison.left(), "so this comparison gives the same for true and false", "compare with `!= 0`");
        }
    }

    private void checkArithmetic(IrUse<IrExpr.Binary> use) {
        IrExpr.Binary binary = use.node();
        Operator operator = binary.operator();
        if (operator != Operator.ADD && operator != Operator.MULTIPLY) {
            return;
        }
        if (binary.type() instanceof Scalar && isSumOfMasks(binary) && isResult(use)) {
            report(binary.right(), "so this sum is negative", "negate the sum, or add `(...) & 1`");
        }
        boolean left = isMask(binary.left());
        if (left == isMask(binary.right())) {
            return;
        }
        IrExpr mask = left ? binary.left() : binary.right();
        IrExpr other = left ? binary.right() : binary.left();
        if (operator == Operator.ADD && other instanceof IrExpr.Read total && isCount(use, total.variable())) {
            report(
                    mask,
                    "so " + context.quote(total.source()) + " counts downwards",
                    "subtract it, or add `(...) & 1`");
        } else if (operator == Operator.MULTIPLY) {
            checkProduct(use, mask, other);
        }
    }

    private void checkCall(IrUse<IrExpr.BuiltinCall> use) {
        List<IrExpr> arguments = use.node().arguments();
        String name = use.node().function().name();
        if (name.equals("mix") && isMask(arguments.get(2))) {
            report(arguments.get(2), "so `mix` does not give its second value", "choose with `select` or `?:`");
        } else if (name.equals("dot") && isMask(arguments.get(0)) != isMask(arguments.get(1))) {
            int mask = isMask(arguments.get(0)) ? 0 : 1;
            checkProduct(use, arguments.get(mask), arguments.get(1 - mask));
        }
    }

    private void checkProduct(IrUse<?> product, IrExpr mask, IrExpr other) {
        if (isResult(product) && !isNegative(other)) {
            report(mask, "so this product has the opposite sign", "choose with `select` or `?:`");
        }
    }

    private boolean isSumOfMasks(IrExpr value) {
        return value instanceof IrExpr.Binary sum
                && sum.operator() == Operator.ADD
                && isMask(sum.right())
                && (isMask(sum.left()) || isSumOfMasks(sum.left()));
    }

    /** Whether a sum steps a register that starts at zero, and whose sign nothing turns. Others may mean to subtract one. */
    private boolean isCount(IrUse<?> sum, IrVariable total) {
        List<IrStmt.Assign> assignments = index.assignmentsOf(total);
        IrUse<?> user = sum.user();
        return user != null
                && user.node() instanceof IrStmt.Assign step
                && step.variable() == total
                && !index.isParameter(total)
                && isZero(assignments.get(0).value())
                && assignments.stream()
                        .skip(1)
                        .allMatch(assign -> assign.value() instanceof IrExpr.Binary next
                                && next.operator() == Operator.ADD
                                && (isMask(next.left()) || isMask(next.right())))
                && index.readsOf(total).stream().noneMatch(VectorTruthRule::mayTurnSign);
    }

    /** Whether a value is stored or returned with its sign, at once or through a register. */
    private boolean isResult(IrUse<?> value) {
        IrUse<?> user = value.user();
        if (user != null && user.node() instanceof IrExpr.Convert) {
            return isResult(user);
        } else if (user != null && user.node() instanceof IrStmt.Assign assign) {
            return index.readsOf(assign.variable()).stream()
                    .filter(read -> ((IrExpr) read.node()).source().first()
                            > assign.source().last())
                    .noneMatch(VectorTruthRule::mayTurnSign);
        }
        return user != null && (user.node() instanceof IrStmt.Store || user.node() instanceof IrStmt.Return);
    }

    private static boolean mayTurnSign(IrUse<?> use) {
        for (IrUse<?> user = use.user(); user != null; user = user.user()) {
            if (user.node() instanceof IrExpr.Unary
                    || user.node() instanceof IrExpr.Compare
                    || (user.node() instanceof IrExpr.BuiltinCall call
                            && call.function().name().contains("abs"))
                    || (user.node() instanceof IrExpr.Binary binary && binary.operator() != Operator.ADD)) {
                return true;
            }
        }
        return false;
    }

    private boolean isZero(IrExpr value) {
        List<Double> lanes = index.values().constant(value);
        return !lanes.isEmpty() && lanes.stream().allMatch(lane -> lane == 0);
    }

    private boolean isNegative(IrExpr value) {
        IrExpr defined = index.definitionOf(value);
        return defined instanceof IrExpr.Unary
                || (defined instanceof IrExpr.Splat splat && splat.operand() instanceof IrExpr.Unary)
                || (defined instanceof IrExpr.Binary difference && difference.operator() == Operator.SUBTRACT)
                || index.values().constant(defined).stream().anyMatch(lane -> lane < 0);
    }

    private boolean isMask(IrExpr value) {
        return isMask(value, 6);
    }

    private boolean isMask(IrExpr written, int depth) {
        IrExpr value = index.definitionOf(written);
        Scalar lane = value.type().lane();
        if (lane == null || lane.isUnsigned() || lane == Scalar.BOOL || depth == 0) {
            return false;
        } else if (value instanceof IrExpr.Shuffle part) {
            return isMask(part.vector(), depth - 1);
        } else if (value instanceof IrExpr.Convert converted) {
            return isMask(converted.operand(), depth - 1);
        } else if (!(value.type() instanceof Type.Vector)) {
            return false;
        } else if (value instanceof IrExpr.BuiltinCall call) {
            return call.function().operation() == BuiltinOperation.CONVERT
                    ? !call.function().name().contains("_sat")
                            && isMask(call.arguments().get(0), depth - 1)
                    : call.function().operation() == BuiltinOperation.RELATIONAL
                            && !SELECTIONS.contains(call.function().name());
        } else if (value instanceof IrExpr.Binary both) {
            return (both.operator() == Operator.BIT_AND || both.operator() == Operator.BIT_OR)
                    && isMask(both.left(), depth - 1)
                    && isMask(both.right(), depth - 1);
        }
        return value instanceof IrExpr.Compare;
    }

    private void report(IrExpr mask, String effect, String advice) {
        context.report(LintFinding.of(
                DiagnosticCode.VECTOR_TRUTH,
                context.rangeOf(mask.source()),
                "a true component of " + context.quote(mask.source()) + " is -1, " + effect + "\n" + advice));
    }
}
