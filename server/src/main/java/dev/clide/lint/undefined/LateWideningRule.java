package dev.clide.lint.undefined;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.source.DiagnosticCode;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A product or a shift that is computed in 32 bits and then kept in 64, so that the wider type does not help. */
final class LateWideningRule {
    /** A product with a smaller constant overflows only where the other operand nearly does. */
    private static final int SMALLEST_FACTOR = 1024;

    private LateWideningRule() {}

    static void check(LintContext context) {
        FunctionIndex index = context.index();
        if (index == null) {
            return;
        }
        for (IrUse<IrExpr.Convert> use : index.all(IrExpr.Convert.class)) {
            IrExpr narrow = use.node().operand();
            if (use.node().type() instanceof Scalar wide
                    && wide.isInteger()
                    && wide.bytes() == Long.BYTES
                    && (narrow.type() == Scalar.INT || narrow.type() == Scalar.UINT)
                    && isKept(use)
                    && productIn(index, narrow) instanceof IrExpr.Binary product
                    && product.source() instanceof Expr.Binary written) {
                report(context, written, product.type() == Scalar.INT);
            }
        }
    }

    /** Whether the wide value is stored, passed on or added to a total, and is no mere operand beside a {@code size_t}. */
    private static boolean isKept(IrUse<?> use) {
        IrUse<?> user = use.user();
        Object node = user == null ? null : user.node();
        return node instanceof IrStmt
                || node instanceof IrExpr.Call
                || node instanceof IrExpr.Offset
                || (node instanceof IrExpr.Binary sum && sum.source() instanceof Expr.Assign);
    }

    private static @Nullable IrExpr productIn(FunctionIndex index, IrExpr value) {
        if (!(value instanceof IrExpr.Binary binary)) {
            return null;
        } else if (binary.operator() == Operator.ADD || binary.operator() == Operator.SUBTRACT) {
            IrExpr left = productIn(index, binary.left());
            return left != null ? left : productIn(index, binary.right());
        } else if (binary.operator() == Operator.SHIFT_LEFT) {
            // A shift by the whole width is `integer-overflow`.
            boolean far = binary.right() instanceof IrExpr.Literal count
                    ? count.bits() < Integer.SIZE
                            && 1L << count.bits() >= SMALLEST_FACTOR
                            && mayBeLarge(index, binary.left())
                    : binary.left() instanceof IrExpr.Literal && mayBeLarge(index, binary.right());
            return far ? binary : null;
        } else if (binary.operator() != Operator.MULTIPLY) {
            return null;
        }
        return mayBeLarge(index, binary.left()) && mayBeLarge(index, binary.right())
                ? binary
                : productIn(index, binary.left());
    }

    private static boolean mayBeLarge(FunctionIndex index, IrExpr operand) {
        IrExpr value = index.definitionOf(operand);
        if (value instanceof IrExpr.Literal literal) {
            return literal.bits() >= SMALLEST_FACTOR;
        } else if (value instanceof IrExpr.Convert converted) {
            return converted.operand().type() instanceof Scalar type
                    && type.bytes() >= Integer.BYTES
                    && !(converted.operand() instanceof IrExpr.BuiltinCall call
                            && call.function().name().startsWith("get_local"));
        }
        return !(value instanceof IrExpr.Binary binary)
                || !Set.of(Operator.BIT_AND, Operator.REMAINDER, Operator.SHIFT_RIGHT)
                        .contains(binary.operator());
    }

    private static void report(LintContext context, Expr.Binary product, boolean signed) {
        TokenRange site = context.rangeOf(product);
        LintFinding finding = LintFinding.of(
                DiagnosticCode.LATE_WIDENING,
                site,
                context.quote(product) + (product.operator() == Operator.MULTIPLY ? " is multiplied" : " is shifted")
                        + " in 32 bits and widened afterwards, so it overflows past "
                        + (signed ? "2,147,483,647" : "4,294,967,295") + "\ncast the left operand to `"
                        + (signed ? "long" : "ulong") + "` first");
        // An unsigned product may be meant to wrap.
        context.report((signed
                        ? finding.withFix(locator -> locator.insertBefore("Compute in 64 bits", site, "(long)"))
                        : finding)
                .oncePerFile());
    }
}
