package dev.clide.lint.undefined;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrNodes;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.semantics.symbol.Constant;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.lint.index.Polynomial;
import dev.clide.lint.index.Polynomial.Factor;
import dev.clide.lint.index.Polynomial.Kind;
import dev.clide.source.DiagnosticCode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Arithmetic in {@code int} that overflows on constants or in a small launch, a shift by its type's width, and a counter that wraps. */
final class IntegerOverflowRule {
    /** A launch that any host may make. */
    private static final long WORK_ITEMS = 65_536;

    private IntegerOverflowRule() {}

    static void check(LintContext context) {
        FunctionIndex index = context.index();
        if (index == null) {
            return;
        }
        for (IrUse<IrExpr.Literal> folded : index.all(IrExpr.Literal.class)) {
            if (folded.node().source() instanceof Expr expression) {
                checkFolded(context, expression);
            }
        }
        for (IrUse<IrExpr.Binary> use : index.all(IrExpr.Binary.class)) {
            IrExpr.Binary binary = use.node();
            if (isShift(binary.operator())
                    && binary.right() instanceof IrExpr.Literal count
                    && binary.source() instanceof Expr shift) {
                checkShift(context, shift, binary.type(), count.bits());
            } else if (binary.type() == Scalar.INT
                    && index.definitionOf(binary.left()) instanceof IrExpr.Literal left
                    && index.definitionOf(binary.right()) instanceof IrExpr.Literal right) {
                checkConstants(context, binary.source(), binary.operator(), left.bits(), right.bits());
            } else if (binary.operator() == Operator.MULTIPLY && binary.type() == Scalar.INT) {
                checkProduct(context, index, use);
            }
        }
        index.all(IrStmt.Loop.class).forEach(loop -> checkCounter(context, index, loop.node()));
    }

    /** The IR has only the wrapped value of a constant, so its operands come from the checker. */
    private static void checkFolded(LintContext context, Expr written) {
        Expr expression = written.withoutParens();
        if (expression instanceof Expr.Cast cast) {
            checkFolded(context, cast.operand());
        }
        if (!(expression instanceof Expr.Binary binary)
                || binary.operator() == Operator.AND
                || binary.operator() == Operator.OR) {
            return;
        }
        checkFolded(context, binary.left());
        checkFolded(context, binary.right());
        Type type = context.function.typeOf(binary).canonical();
        if (isShift(binary.operator()) && context.function.constantOf(binary.right()) instanceof Constant.Int count) {
            checkShift(context, binary, type, count.value());
        } else if (type == Scalar.INT
                && context.function.constantOf(binary.left()) instanceof Constant.Int left
                && context.function.constantOf(binary.right()) instanceof Constant.Int right) {
            checkConstants(context, binary, binary.operator(), left.value(), right.value());
        }
    }

    private static void checkConstants(LintContext context, Node source, Operator operator, long left, long right) {
        long exact =
                switch (operator) {
                    case ADD -> left + right;
                    case SUBTRACT -> left - right;
                    case MULTIPLY -> left * right;
                    default -> 0;
                };
        if (exact != (int) exact) {
            report(context, source, overflow(context, source, exact, ""));
        }
    }

    /** A loop that only its condition ends, with a counter too narrow to reach the bound. */
    private static void checkCounter(LintContext context, FunctionIndex index, IrStmt.Loop loop) {
        if (loop.condition() instanceof IrExpr.Sequence condition
                && condition.value() instanceof IrExpr.Compare test
                && (test.operator() == Operator.LESS || test.operator() == Operator.LESS_EQUAL)
                && test.left() instanceof IrExpr.Convert widened
                && widened.operand() instanceof IrExpr.Read counter
                && counter.type() instanceof Scalar type
                && type.isInteger()
                && type.bytes() < Integer.BYTES
                && index.values().constant(test.right()).size() == 1) {
            long largest = (1L << (type.bytes() * 8 - (type.isUnsigned() ? 0 : 1))) - 1;
            // A signed counter that has wrapped is large to an unsigned comparison, and so ends the loop.
            boolean endsByWrapping = !type.isUnsigned() && widened.type() instanceof Scalar wide && wide.isUnsigned();
            if (index.values().constant(test.right()).get(0) > largest - (test.operator() == Operator.LESS ? 0 : 1)
                    && !endsByWrapping
                    && !mayLeave(loop)) {
                report(
                        context,
                        test.source(),
                        String.format(
                                Locale.ROOT,
                                "%s is always true: %s is of type `%s`, which wraps after %,d\ncount in `int`",
                                context.quote(test.source()),
                                context.quote(counter.source()),
                                type.keyword(),
                                largest));
            }
        }
    }

    private static boolean mayLeave(IrStmt.Loop loop) {
        boolean[] leaves = {false};
        IrNodes.walk(
                loop,
                statement -> leaves[0] |= statement instanceof IrStmt.Break
                        || statement instanceof IrStmt.Return
                        || statement instanceof IrStmt.Goto,
                value -> {});
        return leaves[0];
    }

    /** A macro for rotations may shift by the whole width and mean no shift. */
    private static void checkShift(LintContext context, Expr shift, Type type, long count) {
        if (type instanceof Scalar scalar && count >= scalar.bytes() * 8L && !context.isFromMacro(shift.at())) {
            int bits = scalar.bytes() * 8;
            report(
                    context,
                    shift,
                    "%s shifts %d bits by %d, which OpenCL C takes as a shift by %d\n%s"
                            .formatted(
                                    context.quote(shift),
                                    bits,
                                    count,
                                    count % bits,
                                    bits < Long.SIZE
                                            ? "cast the left operand to `ulong` first"
                                            : "shift by less than 64"));
        }
    }

    private static void checkProduct(LintContext context, FunctionIndex index, IrUse<IrExpr.Binary> use) {
        Polynomial product = index.values().of(use.node());
        List<Factor> ids = product.factors(Kind.ID);
        if (ids.size() != 1 || !ids.get(0).name().startsWith("get_global_id")) {
            return;
        }
        Factor id = ids.get(0);
        long stride = product.coefficientOf(id);
        long start = product.constantTerm();
        if (stride <= 0 || start != (int) start || product.terms().size() != (start == 0 ? 1 : 2)) {
            return;
        }
        long first = (Integer.MAX_VALUE - start) / stride + 1;
        // Of nested products, only the one that first overflows so early.
        boolean inherited = Stream.of(use.node().left(), use.node().right())
                .anyMatch(operand -> index.values().of(operand).coefficientOf(id) > Integer.MAX_VALUE / WORK_ITEMS);
        if (first < WORK_ITEMS && !inherited && !index.boundsByConstant(use, id)) {
            Node source = use.node().source();
            String when = String.format(Locale.ROOT, " when `%s` is %,d", id.name(), first);
            report(context, source, overflow(context, source, start + first * stride, when));
        }
    }

    private static String overflow(LintContext context, Node source, long exact, String when) {
        return String.format(
                Locale.ROOT,
                "%s is %,d%s, which overflows `int`\ncompute in `long`, or in `uint` if it is meant to wrap",
                context.quote(source),
                exact,
                when);
    }

    private static boolean isShift(Operator operator) {
        return operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT;
    }

    private static void report(LintContext context, Node source, String message) {
        context.report(LintFinding.of(DiagnosticCode.INTEGER_OVERFLOW, context.rangeOf(source), message));
    }
}
