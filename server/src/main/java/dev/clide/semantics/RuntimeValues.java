package dev.clide.semantics;

import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Initializer;
import dev.clide.syntax.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the part of a checked expression that no compiler can know before the kernel runs. Compilers fold more than
 * the standard asks, so whatever is in doubt passes as a constant.
 */
final class RuntimeValues {
    private final Checked facts;
    private final Folder folder;

    RuntimeValues(Checker checker) {
        facts = checker.out;
        folder = checker.folder;
    }

    @Nullable
    Expr find(Initializer value) {
        if (value instanceof Initializer.Braces braces) {
            for (Initializer.Item item : braces.items()) {
                Expr found = find(item.value());
                if (found != null) {
                    return found;
                }
            }
            return null;
        }
        Expr expression = (Expr) value;
        if (expression instanceof Expr.NumberLiteral || Types.isUnknown(facts.typeOf(expression))) {
            return null;
        }
        return facts.typeOf(expression).plain() instanceof Type.Array ? inAddress(expression) : inValue(expression);
    }

    private @Nullable Expr inValue(Expr expression) {
        if (expression instanceof Expr.Name name) {
            return variable(name) instanceof Symbol symbol && !symbol.foldable ? name : null;
        } else if (expression instanceof Expr.Paren paren) {
            return find(paren.inner());
        } else if (expression instanceof Expr.Unary unary) {
            if (unary.operator().isStep()) {
                return unary;
            }
            return unary.operator() == Operator.ADDRESS ? inAddress(unary.operand()) : find(unary.operand());
        } else if (expression instanceof Expr.Binary binary) {
            boolean lazy = binary.operator() == Operator.AND || binary.operator() == Operator.OR;
            return lazy && folder.fold(binary) != null ? null : either(find(binary.left()), binary.right());
        } else if (expression instanceof Expr.Conditional choice) {
            Constant condition = folder.fold(choice.condition());
            if (condition == null) {
                return find(choice.condition());
            }
            Expr taken = condition.isZero() ? choice.otherwise() : choice.then();
            return taken == null ? null : find(taken);
        } else if (expression instanceof Expr.Cast cast) {
            return find(cast.operand());
        } else if (expression instanceof Expr.Member member) {
            return find(member.base());
        } else if (expression instanceof Expr.Index index) {
            return either(inValue(index.base()), index.index());
        } else if (expression instanceof Expr.VectorLiteral literal) {
            return inAny(literal.parts());
        } else if (expression instanceof Expr.CompoundLiteral literal) {
            return find(literal.value());
        } else if (expression instanceof Expr.Call call) {
            boolean folded = call.callee() instanceof Expr.Name name
                    && (name.name().startsWith("__builtin_") || name.name().startsWith("as_"));
            return folded ? inAny(call.arguments()) : call;
        }
        return expression instanceof Expr.Assign ? expression : null;
    }

    private @Nullable Expr inAddress(Expr place) {
        Expr expression = place.bare();
        if (expression instanceof Expr.Name name) {
            return variable(name) instanceof Symbol symbol && !symbol.permanent ? name : null;
        } else if (expression instanceof Expr.Index index) {
            return either(find(index.base()), index.index());
        } else if (expression instanceof Expr.Member member) {
            return member.arrow() ? find(member.base()) : inAddress(member.base());
        }
        return expression instanceof Expr.Unary unary ? find(unary.operand()) : null;
    }

    private @Nullable Object variable(Expr.Name name) {
        return facts.meaningAt(name.at()) instanceof Symbol symbol
                        && (symbol.kind() == Symbol.Kind.VARIABLE || symbol.kind() == Symbol.Kind.PARAMETER)
                ? symbol
                : null;
    }

    private @Nullable Expr either(@Nullable Expr found, Expr next) {
        return found != null ? found : find(next);
    }

    private @Nullable Expr inAny(List<Expr> parts) {
        Expr found = null;
        for (Expr part : parts) {
            found = either(found, part);
        }
        return found;
    }
}
