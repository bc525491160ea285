package dev.clide.ide.navigation;

import dev.clide.ide.navigation.Mention.Role;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Node;
import dev.clide.syntax.Nodes;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/** Tells whether a token declares, writes or reads its symbol. */
@SuppressWarnings("ReferenceEquality") // Declarations are compared by identity.
final class Roles {
    private Roles() {}

    static Role of(Symbol symbol, int token, TopLevel declaration, Analysis analysis) {
        if (symbol.token() != token || analysis.declarationOf(symbol) != declaration) {
            return declaration.memo(Roles.class, () -> written(declaration)).get(token) ? Role.WRITE : Role.READ;
        }
        boolean defines =
                switch (symbol.kind()) {
                    case FUNCTION, TAG -> symbol.isDefinition();
                    case VARIABLE ->
                        declaration.tokens().subList(0, symbol.isFileScope() ? token : 0).stream()
                                .noneMatch(word -> word.is("extern"));
                    default -> true;
                };
        return defines ? Role.DEFINITION : Role.DECLARATION;
    }

    private static BitSet written(TopLevel declaration) {
        BitSet tokens = new BitSet();
        Deque<Node> pending = new ArrayDeque<>();
        if (declaration.body() != null) {
            pending.push(declaration.body());
        }
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (node instanceof Expr.Assign assign) {
                mark(assign.target(), declaration, tokens);
            } else if (node instanceof Expr.Unary unary && unary.operator().isStep()) {
                mark(unary.operand(), declaration, tokens);
            }
            Nodes.forEachChild(node, pending::push);
        }
        return tokens;
    }

    /** A write to a part is a write to the whole, unless a pointer lies between. */
    private static void mark(Expr target, TopLevel declaration, BitSet tokens) {
        Expr bare = target.bare();
        if (bare instanceof Expr.Name name) {
            tokens.set(name.first());
        } else if (bare instanceof Expr.Member member) {
            tokens.set(member.name().at());
            if (!member.arrow()) {
                mark(member.base(), declaration, tokens);
            }
        } else if (bare instanceof Expr.Index index
                && !(declaration.typeOf(index.base()).plain() instanceof Type.Pointer)) {
            mark(index.base(), declaration, tokens);
        }
    }
}
