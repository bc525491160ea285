package dev.clide.language.ir;

import dev.clide.language.ir.IrExpr.Reason;
import dev.clide.language.ir.IrVariable.Storage;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.AstWalker;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Turns block literals into functions. OpenCL C lets a block variable hold only one literal, so each call's target is known
 * here, and what the block captured becomes more arguments.
 */
final class BlockLowering {
    /** {@code captured} are the caller's copies of what the block uses, made when its literal was evaluated. */
    record Closure(IrExpr.Callee callee, List<IrVariable> captured) {}

    private final FunctionLowering function;
    private final Map<Symbol, Closure> closures = new HashMap<>();

    BlockLowering(FunctionLowering function) {
        this.function = function;
    }

    void declare(Symbol variable, Expr value, List<IrStmt> out) {
        closures.put(variable, closure(value, out));
    }

    Closure closure(Expr written, List<IrStmt> out) {
        Expr expression = function.chosen(written);
        if (expression instanceof Expr.BlockLiteral literal) {
            return literal(literal, out);
        }
        Symbol symbol = expression instanceof Expr.Name ? function.declaration.symbolAt(expression.at()) : null;
        Closure closure = symbol != null && symbol.isFileScope()
                ? new Closure(new IrExpr.Callee.Named(symbol), List.of())
                : closures.get(symbol);
        if (closure == null) {
            throw new NotLowerable(Reason.BLOCK_VALUE, expression);
        }
        return closure;
    }

    private Closure literal(Expr.BlockLiteral literal, List<IrStmt> out) {
        Type.Function type = ((Type.Block) function.typeOf(literal).canonical()).function();
        FunctionLowering inner = new FunctionLowering(function);
        inner.returns(type.result(), literal);
        for (int i = 0; i < type.parameters().size(); i++) {
            Word name = literal.parameters().get(i).declarator().name();
            inner.parameter(
                    name == null ? null : function.declaration.symbolAt(name.at()),
                    type.parameters().get(i),
                    literal.parameters().get(i));
        }
        List<IrVariable> captured = new ArrayList<>();
        Set<Symbol> used = new LinkedHashSet<>();
        collect(literal.body(), used);
        for (Symbol symbol : used) {
            IrVariable variable = function.variableOf(symbol);
            Closure block = closures.get(symbol);
            if (block != null) {
                captured.addAll(block.captured());
                inner.blocks.closures.put(
                        symbol,
                        new Closure(
                                block.callee(),
                                block.captured().stream()
                                        .map(copy -> inner.parameter(null, copy.type(), literal))
                                        .toList()));
            } else if (variable != null && variable.storage() == Storage.LOCAL) {
                throw new NotLowerable(Reason.BLOCK_VALUE, literal);
            } else if (variable != null && variable.storage() != Storage.STATIC) {
                captured.add(copy(variable, literal, out));
                inner.parameter(symbol, symbol.type(), literal);
            }
        }
        return new Closure(new IrExpr.Callee.Block(inner.finish(literal.body())), captured);
    }

    private void collect(Node node, Set<Symbol> used) {
        AstWalker.forEach(node, Expr.Name.class, name -> {
            Symbol symbol = function.declaration.symbolAt(name.at());
            if (symbol != null) {
                used.add(symbol);
            }
        });
    }

    private IrVariable copy(IrVariable variable, Node source, List<IrStmt> out) {
        LvalueLowering lvalues = function.lvalues;
        IrVariable copy = function.temporary(variable.type(), source);
        if (TypeRules.isAggregate(variable.type())) {
            lvalues.copy(lvalues.memory(copy, source), lvalues.memory(variable, source), source, out);
        } else {
            lvalues.write(lvalues.of(copy, source), lvalues.read(lvalues.of(variable, source), source), source, out);
        }
        return copy;
    }
}
