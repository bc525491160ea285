package dev.clide.lint;

import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.AstWalker;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.language.syntax.ast.Stmt;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.flow.TraceStep;
import dev.clide.source.Fix;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns a statement such as {@code count[i] += n;} into the call of an atomic function that does the same. */
final class AtomicFix {
    private static final Map<Operator, String> FUNCTIONS = Map.of(
            Operator.ADD, "atomic_add",
            Operator.SUBTRACT, "atomic_sub",
            Operator.BIT_AND, "atomic_and",
            Operator.BIT_OR, "atomic_or",
            Operator.BIT_XOR, "atomic_xor",
            Operator.PRE_INCREMENT, "atomic_inc",
            Operator.POST_INCREMENT, "atomic_inc",
            Operator.PRE_DECREMENT, "atomic_dec",
            Operator.POST_DECREMENT, "atomic_dec");

    private static final int FIRST_VERSION = 110;

    private AtomicFix() {}

    static Function<TokenRangeLocator, @Nullable Fix> of(LintContext context, TraceStep.Access write) {
        TokenRange site = write.site();
        TopLevelDeclaration function = context.functionOf(site);
        Stmt.Block body = function.body();
        Expr update = body == null ? null : statementAround(body, site);
        Expr target = update instanceof Expr.Assign assign
                ? assign.target()
                : update instanceof Expr.Unary unary ? unary.operand() : null;
        Operator operator = update instanceof Expr.Assign assign
                ? assign.operator()
                : update instanceof Expr.Unary unary ? unary.operator() : null;
        Expr amount = update instanceof Expr.Assign assign ? assign.value() : null;
        String name = operator == null ? null : FUNCTIONS.get(operator);
        if (update == null
                || target == null
                || name == null
                || context.target.version() < FIRST_VERSION
                || !siteOf(site, target).equals(site)
                || !isAtomicTarget(function, target)
                || (amount != null && !isInteger(function.typeOf(amount)))) {
            return locator -> null;
        }
        TokenRange whole = siteOf(site, update);
        TokenRange operand = amount == null ? null : siteOf(site, amount);
        return locator -> fix(
                name,
                locator.editableSpan(whole),
                locator.editableSpan(site),
                operand == null ? null : locator.editableSpan(operand),
                operand != null);
    }

    private static @Nullable Fix fix(
            String name, @Nullable Span whole, @Nullable Span target, @Nullable Span amount, boolean needsAmount) {
        if (whole == null || target == null || (needsAmount && amount == null)) {
            return null;
        }
        String pointer = target.text().startsWith("*") ? target.text().substring(1) : "&" + target.text();
        return Fix.replace(
                "Use `" + name + "`", whole, name + "(" + pointer + (amount == null ? "" : ", " + amount.text()) + ")");
    }

    private static TokenRange siteOf(TokenRange neighbour, Node node) {
        return new TokenRange(neighbour.body(), node.first(), node.last());
    }

    /** The lane of a vector has no address, and these functions take no generic pointer. */
    private static boolean isAtomicTarget(TopLevelDeclaration function, Expr target) {
        Type type = function.typeOf(target);
        Expr whole = target.withoutParens() instanceof Expr.Member member
                ? member.base()
                : target.withoutParens() instanceof Expr.Index index ? index.base() : target;
        return (type.canonical() == Scalar.INT || type.canonical() == Scalar.UINT)
                && type.qualifiers().space() != AddressSpace.GENERIC
                && !(function.typeOf(whole).canonical() instanceof Type.Vector);
    }

    private static boolean isInteger(Type type) {
        return type.canonical() instanceof Scalar scalar && scalar.isInteger();
    }

    /** The expression of the statement that holds a site. Its value is not used, so it may change. */
    private static @Nullable Expr statementAround(Node node, TokenRange site) {
        if (node instanceof Stmt.ExpressionStatement statement) {
            return statement.expression();
        }
        List<Node> children = new ArrayList<>();
        AstWalker.forEachChild(node, children::add);
        for (Node child : children) {
            if (child instanceof Stmt && siteOf(site, child).contains(site)) {
                return statementAround(child, site);
            }
        }
        return null;
    }
}
