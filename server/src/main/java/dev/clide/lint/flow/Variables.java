package dev.clide.lint.flow;

import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Node;
import dev.clide.syntax.Nodes;
import dev.clide.syntax.Operator;
import dev.clide.syntax.Stmt;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a function assigns its variables, takes their addresses and jumps, found before it is traced. */
final class Variables implements Consumer<Node> {
    final TopLevel function;
    final Symbol symbol;
    final Stmt.Block block;
    private final NavigableMap<Integer, Symbol> assignments = new TreeMap<>();
    private final BitSet breaks = new BitSet();
    private final BitSet continues = new BitSet();
    private final Set<Symbol> addressed = Collections.newSetFromMap(new IdentityHashMap<>());
    private int switchDepth;
    private int depth;
    private int returns;
    private boolean structured = true;

    private Variables(TopLevel function, Symbol symbol, Stmt.Block block) {
        this.function = function;
        this.symbol = symbol;
        this.block = block;
    }

    /** Null unless control only nests: no {@code goto}, no {@code case} inside another statement, no block literal. */
    static @Nullable Variables of(TopLevel function) {
        Symbol symbol = function.function();
        Stmt.Block block = function.body();
        if (symbol == null || block == null) {
            return null;
        }
        Variables variables = new Variables(function, symbol, block);
        variables.accept(block);
        return variables.structured ? variables : null;
    }

    List<Symbol> parameters() {
        return symbol.parameters();
    }

    boolean isAddressed(Symbol variable) {
        return addressed.contains(variable);
    }

    int returns() {
        return returns;
    }

    Collection<Symbol> assignedIn(int first, int last) {
        return assignments.subMap(first, true, last, true).values();
    }

    boolean hasBreak(Node statement) {
        return anyIn(breaks, statement);
    }

    boolean hasContinue(Node statement) {
        return anyIn(continues, statement);
    }

    private static boolean anyIn(BitSet tokens, Node statement) {
        int next = tokens.nextSetBit(statement.first());
        return next >= 0 && next <= statement.last();
    }

    @Override
    public void accept(Node node) {
        if (node instanceof Expr.Assign assign) {
            assigned(assign.target());
        } else if (node instanceof Expr.Unary unary) {
            Symbol variable = unary.operator() == Operator.ADDRESS ? root(unary.operand()) : null;
            if (variable != null) {
                addressed.add(variable);
            } else if (unary.operator().isStep()) {
                assigned(unary.operand());
            }
        } else if (node instanceof Stmt.Assembly assembly) {
            assembly.outputs().forEach(this::assigned);
        } else if (node instanceof Stmt.Return) {
            returns++;
        } else if (node instanceof Stmt.Break) {
            breaks.set(node.first());
        } else if (node instanceof Stmt.Continue) {
            continues.set(node.first());
        } else if (node instanceof Stmt.Goto
                || node instanceof Expr.BlockLiteral
                || node instanceof Stmt.Broken
                || node instanceof Expr.Broken) {
            structured = false;
        } else if (node instanceof Stmt.Case) {
            structured &= depth == switchDepth + 2;
            Nodes.forEachChild(node, this);
            return;
        }
        int outerSwitch = switchDepth;
        switchDepth = node instanceof Stmt.Switch ? depth : switchDepth;
        depth++;
        Nodes.forEachChild(node, this);
        depth--;
        switchDepth = outerSwitch;
    }

    private void assigned(Expr target) {
        Symbol variable = root(target);
        if (variable != null) {
            assignments.put(target.first(), variable);
        }
    }

    /** The variable of which an expression is the whole, a field or a lane. */
    private @Nullable Symbol root(Expr expression) {
        Expr part = expression.bare();
        if (part instanceof Expr.Member member && !member.arrow()) {
            return root(member.base());
        }
        if (part instanceof Expr.Index index && Types.isVector(function.typeOf(index.base()))) {
            return root(index.base());
        }
        return part instanceof Expr.Name name ? function.symbolAt(name.first()) : null;
    }
}
