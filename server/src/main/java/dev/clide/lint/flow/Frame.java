package dev.clide.lint.flow;

import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Node;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** One call of a function while it is traced: its variables' current terms, and where its jumps lead. */
final class Frame {
    /** The slot of the value that the function returns. */
    static final int RESULT = 0;

    final TopLevel function;
    final Body body;
    final Variables variables;
    final @Nullable Frame caller;
    final int depth;

    /** A variable has a slot if terms can stand for it, and is otherwise in memory. */
    final IdentityHashMap<Symbol, Integer> slots = new IdentityHashMap<>();

    final IdentityHashMap<Symbol, Term> bases = new IdentityHashMap<>();
    final IdentityHashMap<Symbol, Site> declarations = new IdentityHashMap<>();
    final Values values = new Values();

    @Nullable
    Region returnTarget;

    @Nullable
    Region breakTarget;

    @Nullable
    Region continueTarget;

    Frame(Variables variables, @Nullable Frame caller) {
        this.function = variables.function;
        this.body = Body.of(function);
        this.variables = variables;
        this.caller = caller;
        this.depth = caller == null ? 0 : caller.depth + 1;
    }

    Site site(Node node) {
        return new Site(body, node.first(), node.last());
    }

    Type typeOf(Expr expression) {
        return function.typeOf(expression);
    }

    boolean isCalling(Body other) {
        return body == other || (caller != null && caller.isCalling(other));
    }
}
