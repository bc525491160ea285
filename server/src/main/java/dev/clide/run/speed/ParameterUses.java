package dev.clide.run.speed;

import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.Access;
import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Node;
import dev.clide.syntax.Nodes;
import dev.clide.syntax.Operator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Whether a kernel reads or writes through each parameter. A pointer that it hands on does all that its type allows. */
final class ParameterUses {
    private final TopLevel kernel;
    private final Map<String, Access> uses = new HashMap<>();

    private ParameterUses(TopLevel kernel) {
        this.kernel = kernel;
    }

    /** By name, without those that the body never names. */
    static Map<String, Access> of(TopLevel kernel) {
        ParameterUses walk = new ParameterUses(kernel);
        Node body = kernel.body();
        if (body != null) {
            walk.value(body);
        }
        return walk.uses;
    }

    static Access both(Access first, Access second) {
        return first == second ? first : Access.READ_WRITE;
    }

    private void value(Node node) {
        if (node instanceof Expr.Assign assign) {
            place(assign.target(), assign.operator() == null ? Access.WRITE_ONLY : Access.READ_WRITE);
            value(assign.value());
        } else if (node instanceof Expr.Unary unary
                && (unary.operator().isStep() || unary.operator() == Operator.ADDRESS)) {
            place(unary.operand(), Access.READ_WRITE);
        } else if (node instanceof Expr.Call call && call.callee() instanceof Expr.Name name) {
            arguments(name.name(), call.arguments());
        } else if (node instanceof Expr.Name name) {
            through(name, Access.READ_WRITE);
        } else if (node instanceof Expr expression && isPlace(expression)) {
            place(expression, Access.READ_ONLY);
        } else if (!(node instanceof Expr.Measure)) {
            Nodes.forEachChild(node, this::value);
        }
    }

    private void arguments(String function, List<Expr> arguments) {
        for (int at = 0; at < arguments.size(); at++) {
            if (at == arguments.size() - 1 && (function.startsWith("vload") || function.startsWith("vstore"))) {
                through(arguments.get(at), function.startsWith("vload") ? Access.READ_ONLY : Access.WRITE_ONLY);
            } else {
                value(arguments.get(at));
            }
        }
    }

    private static boolean isPlace(Expr expression) {
        return expression instanceof Expr.Index
                || expression instanceof Expr.Member
                || (expression instanceof Expr.Unary unary && unary.operator() == Operator.DEREFERENCE);
    }

    private void place(Expr place, Access use) {
        Expr bare = place.bare();
        if (bare instanceof Expr.Index index) {
            through(index.base(), use);
            value(index.index());
        } else if (bare instanceof Expr.Member member) {
            through(member.base(), use);
        } else if (bare instanceof Expr.Unary unary && unary.operator() == Operator.DEREFERENCE) {
            through(unary.operand(), use);
        } else if (!(bare instanceof Expr.Name)) {
            value(bare);
        }
    }

    /** Visits an expression whose memory is used in this way, if it is a pointer or part of an element. */
    private void through(Expr pointer, Access use) {
        Expr bare = pointer.bare();
        if (bare instanceof Expr.Name name) {
            note(name, use);
        } else if (bare instanceof Expr.Cast cast) {
            through(cast.operand(), use);
        } else if (bare instanceof Expr.Binary sum
                && (sum.operator() == Operator.ADD || sum.operator() == Operator.SUBTRACT)) {
            through(sum.left(), use);
            value(sum.right());
        } else if (isPlace(bare)) {
            place(bare, use);
        } else {
            value(bare);
        }
    }

    private void note(Expr.Name name, Access use) {
        Symbol symbol = kernel.symbolAt(name.first());
        if (symbol == null || symbol.kind() != Symbol.Kind.PARAMETER) {
            return;
        }
        Type type = symbol.type().plain();
        if (type instanceof Type.Image image) {
            uses.put(symbol.name(), image.access());
        } else if (type instanceof Type.Pointer pointer) {
            boolean fixed = pointer.pointee().qualifiers().isConst() || pointer.space() == AddressSpace.CONSTANT;
            uses.merge(symbol.name(), fixed ? Access.READ_ONLY : use, ParameterUses::both);
        }
    }
}
