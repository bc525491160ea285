package dev.clide.lint.surprise;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrNodes;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.semantics.builtin.BuiltinEffect;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.TokenRangeLocator;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.lint.index.Polynomial;
import dev.clide.lint.index.Polynomial.Factor;
import dev.clide.lint.index.Polynomial.Kind;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Fix;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code select}, or {@code ?:} on a vector condition, used as a guard. Both evaluate both sides. */
final class EagerSelectRule {
    private EagerSelectRule() {}

    static void check(LintContext context) {
        FunctionIndex index = context.index();
        if (index == null) {
            return;
        }
        for (IrUse<IrExpr.Select> use : index.all(IrExpr.Select.class)) {
            IrExpr.Select choice = use.node();
            for (IrExpr arm : List.of(choice.then(), choice.otherwise())) {
                checkEffects(context, arm, "`?:` on a vector condition");
            }
        }
        for (IrUse<IrExpr.BuiltinCall> use : index.callsOf(BuiltinOperation.RELATIONAL)) {
            List<IrExpr> arguments = use.node().arguments();
            for (int arm = 0; arm < 2 && use.node().function().name().equals("select"); arm++) {
                checkEffects(context, arguments.get(arm), "`select`");
                checkReads(context, index, use, arguments.get(arm), arguments.get(1 - arm));
            }
        }
    }

    private static void checkEffects(LintContext context, IrExpr arm, String chooser) {
        List<Node> effects = new ArrayList<>();
        IrNodes.walk(
                arm,
                statement -> {
                    boolean writes = statement instanceof IrStmt.Store || statement instanceof IrStmt.Assign;
                    if (writes
                            && statement.source() instanceof Expr.Unary step
                            && step.operator().isIncrementOrDecrement()) {
                        effects.add(step);
                    }
                },
                value -> {
                    if (value instanceof IrExpr.BuiltinCall call
                            && call.function().operation() == BuiltinOperation.ATOMIC
                            && call.function().effects().contains(BuiltinEffect.WRITES)) {
                        effects.add(call.source());
                    }
                });
        if (!effects.isEmpty()) {
            context.report(finding(
                    context,
                    effects.get(0),
                    chooser + " evaluates both sides, so " + context.quote(effects.get(0))
                            + " happens whatever the condition\nguard it with `if`"));
        }
    }

    private static void checkReads(
            LintContext context, FunctionIndex index, IrUse<IrExpr.BuiltinCall> use, IrExpr arm, IrExpr other) {
        IrExpr condition = use.node().arguments().get(2);
        List<IrExpr.Compare> tests = new ArrayList<>();
        collectTests(index, condition, tests, 8);
        List<IrExpr.Load> loads = new ArrayList<>();
        IrNodes.walk(arm, statement -> {}, value -> {
            if (value instanceof IrExpr.Load load) {
                loads.add(load);
            }
        });
        for (IrExpr.Load load : loads) {
            Polynomial address = index.values().of(load.address());
            // A test against an argument is a bound only in the idiom for padding, and if nothing else keeps the
            // element in range.
            boolean pads = !index.values().constant(other).isEmpty()
                    && (address.constantTerm() != 0
                            || !index.isGuardedBy(
                                    use,
                                    part -> part instanceof IrExpr.Compare outer
                                            && isBoundsCheck(index, outer, address, true)));
            if (tests.stream().anyMatch(test -> isBoundsCheck(index, test, address, pads))) {
                context.report(finding(
                                context,
                                load.source(),
                                "`select` evaluates both sides, so " + context.quote(load.source())
                                        + " is read even where " + context.quote(condition.source())
                                        + " rules it out\nchoose with `?:` on a scalar condition")
                        .withFix(asConditional(context, use.node())));
                return;
            }
        }
    }

    /** The scalar comparisons that a condition joins. */
    private static void collectTests(FunctionIndex index, IrExpr written, List<IrExpr.Compare> tests, int depth) {
        IrExpr value = index.definitionOf(written);
        if (value instanceof IrExpr.Compare test && test.type() == Scalar.BOOL) {
            tests.add(test);
        } else if (depth > 0 && !(value instanceof IrExpr.Load)) {
            IrNodes.operands(value).forEach(operand -> collectTests(index, operand, tests, depth - 1));
        }
    }

    /** Whether it compares what an address is computed from with a size, or with the zero that the address steps back from. */
    private static boolean isBoundsCheck(FunctionIndex index, IrExpr.Compare test, Polynomial address, boolean bySize) {
        Polynomial position = index.values().of(test.left());
        Polynomial bound = index.values().of(test.right());
        List<Factor> moving = Stream.of(Kind.ID, Kind.PASS)
                .flatMap(kind -> position.factors(kind).stream())
                .toList();
        if (moving.isEmpty()
                || !moving.stream()
                        .allMatch(factor -> address.factors(factor.kind()).contains(factor))
                || bound.has(Kind.ID)
                || bound.has(Kind.PASS)
                || bound.has(Kind.UNKNOWN)) {
            return false;
        } else if (!bound.isConstant()) {
            return bySize && test.operator() != Operator.EQUAL && test.operator() != Operator.NOT_EQUAL;
        }
        return (bound.constantTerm() == 0 || bound.constantTerm() == 1)
                && address.terms().values().stream().anyMatch(coefficient -> coefficient < 0);
    }

    /** On scalars of the result's type the two mean the same, but for what is evaluated. */
    private static Function<TokenRangeLocator, @Nullable Fix> asConditional(
            LintContext context, IrExpr.BuiltinCall select) {
        if (!(select.type() instanceof Scalar type)
                || type.bytes() < Integer.BYTES
                || !(select.source() instanceof Expr.Call call)
                || call.arguments().stream()
                        .anyMatch(part -> part instanceof Expr.Assign || part instanceof Expr.Conditional)) {
            return locator -> null;
        }
        TokenRange whole = context.rangeOf(call);
        List<TokenRange> arguments =
                call.arguments().stream().map(context::rangeOf).toList();
        return locator -> locator.rewrite("Choose with `?:`", whole, "(%3$s ? %2$s : %1$s)", arguments);
    }

    private static LintFinding finding(LintContext context, Node source, String message) {
        return LintFinding.of(DiagnosticCode.EAGER_SELECT, context.rangeOf(source), message);
    }
}
