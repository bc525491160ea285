package dev.clide.lint.undefined;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.ir.IrTypes;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.LintContext;
import dev.clide.lint.TokenRangeLocator;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.lint.index.Polynomial;
import dev.clide.lint.index.Polynomial.Factor;
import dev.clide.source.Fix;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An access through a cast pointer that needs more alignment than its address is known to have.
 *
 * @param type what is read or written
 * @param variable the variable or the kernel's parameter that it lies in
 * @param baseAlignment what is known of that
 * @param remainder the terms of its offset in bytes that are not multiples of {@code alignment}
 */
record CastAccess(
        Node source,
        Type type,
        int alignment,
        IrVariable variable,
        String name,
        int baseAlignment,
        Polynomial remainder) {
    /** A buffer is aligned for the largest type, {@code long16}. */
    private static final int BUFFER_ALIGNMENT = 128;

    static List<CastAccess> in(LintContext context) {
        FunctionIndex index = context.index();
        if (index == null || !castsPointers(context)) {
            return List.of();
        }
        List<CastAccess> found = new ArrayList<>();
        for (IrUse<IrExpr.Load> use : index.all(IrExpr.Load.class)) {
            IrExpr.Load load = use.node();
            add(found, index, use, load.source(), load.address(), load.type(), load.alignment());
        }
        for (IrUse<IrStmt.Store> use : index.all(IrStmt.Store.class)) {
            IrStmt.Store store = use.node();
            add(
                    found,
                    index,
                    use,
                    targetOf(store),
                    store.address(),
                    store.value().type(),
                    store.alignment());
        }
        for (IrUse<IrExpr.BuiltinCall> use : index.all(IrExpr.BuiltinCall.class)) {
            BuiltinOperation operation = use.node().function().operation();
            if (operation == BuiltinOperation.VECTOR_LOAD
                    || operation == BuiltinOperation.VECTOR_STORE
                    || operation == BuiltinOperation.ATOMIC) {
                for (IrExpr argument : use.node().arguments()) {
                    if (argument.type() instanceof Type.Pointer pointer
                            && IrTypes.of(pointer.pointee()) instanceof Scalar element) {
                        add(found, index, use, use.node().source(), argument, element, element.bytes());
                    }
                }
            }
        }
        return found;
    }

    static boolean castsPointers(LintContext context) {
        return context.written(Expr.Cast.class).stream()
                .anyMatch(cast -> context.function.typeOf(cast).canonical() instanceof Type.Pointer);
    }

    /** The left side of the assignment that a store came from. */
    static Node targetOf(IrStmt.Store store) {
        return store.source() instanceof Expr.Assign assign ? assign.target().withoutParens() : store.source();
    }

    private static void add(
            List<CastAccess> found,
            FunctionIndex index,
            IrUse<?> use,
            Node source,
            IrExpr pointer,
            Type type,
            int alignment) {
        if (alignment == 1) {
            return;
        }
        Polynomial address = index.values().of(pointer);
        Factor base = address.base();
        IrVariable variable = base == null ? null : base.variable();
        // A helper's caller may pass any address.
        if (base == null
                || variable == null
                || (index.isParameter(variable) && !index.code().owner().isKernel())) {
            return;
        }
        int known = index.isParameter(variable) ? BUFFER_ALIGNMENT : variable.alignment();
        Polynomial remainder = address.modulo(alignment);
        if ((known < alignment || !remainder.terms().isEmpty())
                && !index.isGuardedBy(use, CastAccess::mayTestAlignment)) {
            found.add(new CastAccess(source, type, alignment, variable, base.name(), known, remainder));
        }
    }

    /** Whether a part of a condition may let only some residues, one work-item or one pass through. */
    private static boolean mayTestAlignment(IrExpr part) {
        if (part instanceof IrExpr.Compare comparison) {
            return comparison.operator() == Operator.EQUAL
                    || comparison.operator() == Operator.NOT_EQUAL
                    || (comparison.right() instanceof IrExpr.Literal bound && bound.bits() == 1);
        }
        return part instanceof IrExpr.Call
                || (part instanceof IrExpr.Binary binary
                        && (binary.operator() == Operator.REMAINDER || binary.operator() == Operator.BIT_AND));
    }

    /** Turns a read such as {@code *(global float4 *)p}, where {@code p} points to the components, into {@code vload4(0, p)}. */
    Function<TokenRangeLocator, @Nullable Fix> asVectorLoad(LintContext context) {
        if (type instanceof Type.Vector vector
                && source instanceof Expr.Unary read
                && read.operator() == Operator.DEREFERENCE
                && read.operand().withoutParens() instanceof Expr.Cast cast
                && !context.function.typeOf(read).qualifiers().isVolatile()
                && elementOf(context.function.typeOf(cast.operand())) == vector.element()
                && isPlainRead(context, read)) {
            TokenRange whole = context.rangeOf(read);
            List<TokenRange> pointer = List.of(context.rangeOf(cast.operand().withoutParens()));
            String call = "vload" + vector.width();
            return locator -> locator.rewrite("Read with `" + call + "`", whole, call + "(0, %s)", pointer);
        }
        return locator -> null;
    }

    private static @Nullable Type elementOf(Type type) {
        return type.canonical() instanceof Type.Pointer pointer
                ? pointer.pointee().canonical()
                : type.canonical() instanceof Type.Array array ? array.element().canonical() : null;
    }

    /** Whether an access is no part of what an assignment or an increment changes. */
    static boolean isPlainRead(LintContext context, Node source) {
        return context.all(IrStmt.Store.class).stream()
                .map(store -> store.node().source())
                .map(update -> update instanceof Expr.Assign assign
                        ? assign.target()
                        : update instanceof Expr.Unary step && step.operator().isIncrementOrDecrement()
                                ? step.operand()
                                : update)
                .noneMatch(target -> target.first() <= source.first() && source.last() <= target.last());
    }

    String advice() {
        return type instanceof Type.Vector vector
                ? "use `vload%d` or `vstore%d`, which need only the alignment of one component"
                        .formatted(vector.width(), vector.width())
                : "align the data, or move it in smaller pieces";
    }
}
