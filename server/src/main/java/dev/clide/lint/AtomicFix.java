package dev.clide.lint;

import dev.clide.lint.flow.Site;
import dev.clide.lint.flow.Step;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import dev.clide.source.Fix;
import dev.clide.source.Span;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Node;
import dev.clide.syntax.Nodes;
import dev.clide.syntax.Operator;
import dev.clide.syntax.Stmt;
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

    static Function<Locator, @Nullable Fix> of(Subject subject, Step.Access write) {
        Site site = write.site();
        TopLevel function = subject.functionOf(site);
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
                || subject.target.version() < FIRST_VERSION
                || !siteOf(site, target).equals(site)
                || !isAtomicTarget(function, target)
                || (amount != null && !isInteger(function.typeOf(amount)))) {
            return locator -> null;
        }
        Site whole = siteOf(site, update);
        Site operand = amount == null ? null : siteOf(site, amount);
        return locator -> fix(
                name,
                locator.typed(whole),
                locator.typed(site),
                operand == null ? null : locator.typed(operand),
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

    private static Site siteOf(Site neighbour, Node node) {
        return new Site(neighbour.body(), node.first(), node.last());
    }

    /** The lane of a vector has no address, and these functions take no generic pointer. */
    private static boolean isAtomicTarget(TopLevel function, Expr target) {
        Type type = function.typeOf(target);
        Expr whole = target.bare() instanceof Expr.Member member
                ? member.base()
                : target.bare() instanceof Expr.Index index ? index.base() : target;
        return (type.plain() == Scalar.INT || type.plain() == Scalar.UINT)
                && type.qualifiers().space() != AddressSpace.GENERIC
                && !(function.typeOf(whole).plain() instanceof Type.Vector);
    }

    private static boolean isInteger(Type type) {
        return type.plain() instanceof Scalar scalar && scalar.isInteger();
    }

    /** The expression of the statement that holds a site. Its value is not used, so it may change. */
    private static @Nullable Expr statementAround(Node node, Site site) {
        if (node instanceof Stmt.Evaluate statement) {
            return statement.expression();
        }
        List<Node> children = new ArrayList<>();
        Nodes.forEachChild(node, children::add);
        for (Node child : children) {
            if (child instanceof Stmt && siteOf(site, child).contains(site)) {
                return statementAround(child, site);
            }
        }
        return null;
    }
}
