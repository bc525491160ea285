package dev.clide.language.ir;

import dev.clide.language.ir.IrExpr.Reason;
import dev.clide.language.ir.IrVariable.Storage;
import dev.clide.language.semantics.symbol.InitializerTargets;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Declaration;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Initializer;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Word;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the declarations of variables, compound literals, and the initialisers of both. */
final class VariableLowering {
    private final FunctionLowering function;

    VariableLowering(FunctionLowering function) {
        this.function = function;
    }

    /** Adds the variables to {@code scope}. */
    void declare(Declaration declaration, List<IrVariable> scope, List<IrStmt> out) {
        for (Declaration.Item item : declaration.items()) {
            Word name = item.declarator().name();
            Symbol symbol = name == null ? null : function.declaration.symbolAt(name.at());
            if (name == null
                    || symbol == null
                    || symbol.kind() != Symbol.Kind.VARIABLE
                    || declaration.specifiers().has("extern")) {
                continue;
            }
            if (symbol.type().canonical() instanceof Type.Block && item.initializer() instanceof Expr value) {
                function.blocks.declare(symbol, value, out);
                continue;
            }
            IrVariable variable = function.variable(symbol, name);
            scope.add(variable);
            define(variable, item.initializer(), out);
        }
    }

    void define(IrVariable variable, @Nullable Initializer initializer, List<IrStmt> out) {
        if (variable.storage() == Storage.STATIC) {
            if (initializer != null) {
                FunctionLowering once = new FunctionLowering(function);
                variable.setInitializer(
                        once.finish(initializer, body -> once.variables.initialize(variable, initializer, body)));
            }
        } else if (variable.storage() != Storage.LOCAL) {
            out.add(new IrStmt.Declare(variable, variable.source()));
            if (initializer != null) {
                initialize(variable, initializer, out);
            }
        }
    }

    Lvalue.Memory compoundLiteral(Expr.CompoundLiteral literal, Type type) {
        IrVariable variable = function.inMemory(null, type, literal);
        List<IrStmt> out = new ArrayList<>();
        define(variable, literal.value(), out);
        Lvalue.Memory memory = function.lvalues.memory(variable, literal);
        return new Lvalue.Memory(type, IrValues.after(out, memory.address(), literal), memory.alignment());
    }

    private void initialize(IrVariable variable, Initializer initializer, List<IrStmt> out) {
        Node source = variable.source();
        if (!TypeRules.isAggregate(variable.type())) {
            function.lvalues.write(
                    function.lvalues.of(variable, source),
                    initialValueOrGap(variable.type(), initializer),
                    source,
                    out);
            return;
        }
        Lvalue.Memory whole = function.lvalues.memory(variable, source);
        boolean leavesGaps =
                !(initializer instanceof Expr value) || value.withoutParens() instanceof Expr.StringLiteral;
        if (leavesGaps && variable.storage() != Storage.STATIC) {
            out.add(new IrStmt.Zero(whole.address(), variable.bytes(), source));
        }
        List<InitializerTargets.Entry> entries = initializer instanceof Initializer.Braces braces
                ? entries(braces)
                : List.of(new InitializerTargets.Entry(initializer, variable.type(), 0));
        long furthest = -1;
        for (InitializerTargets.Entry entry : entries) {
            Lvalue.Memory part = function.lvalues.part(whole, entry.type(), entry.offset(), entry.value());
            fill(part, entry.value(), entry.offset() <= furthest, out);
            furthest = Math.max(furthest, entry.offset());
        }
    }

    private void fill(Lvalue.Memory part, Initializer initializer, boolean mayOverride, List<IrStmt> out) {
        if (!TypeRules.isAggregate(part.type())) {
            function.lvalues.write(part, initialValueOrGap(part.type(), initializer), initializer, out);
            return;
        }
        long bytes = IrTypes.layout(part.type(), initializer).size();
        if (!(initializer instanceof Expr value)) {
            out.add(new IrStmt.Zero(part.address(), bytes, initializer));
        } else if (value.withoutParens() instanceof Expr.StringLiteral) {
            if (mayOverride) {
                out.add(new IrStmt.Zero(part.address(), bytes, initializer));
            }
            Lvalue.Memory string = function.lvalues.inMemory(value, true);
            out.add(new IrStmt.Copy(
                    part.address(),
                    string.address(),
                    Math.min(bytes, IrTypes.layout(string.type(), value).size()),
                    1,
                    value));
        } else {
            function.aggregates.assign(part, value, value, out);
        }
    }

    private IrExpr initialValueOrGap(Type type, Initializer initializer) {
        return function.partial.attempt(type, initializer, () -> initialValue(IrTypes.of(type), initializer));
    }

    /** Of a scalar or a vector, which may stand in braces. It is yet to be converted. */
    IrExpr initialValue(Type type, Initializer initializer) {
        if (!(initializer instanceof Initializer.Braces braces)) {
            return function.expressions.value((Expr) initializer);
        }
        List<Initializer> parts =
                braces.items().stream().map(Initializer.Item::value).toList();
        if (parts.isEmpty()) {
            return IrValues.zero(IrTypes.stored(type, braces), braces);
        }
        return type instanceof Type.Vector vector
                ? function.expressions.compose(vector, parts, braces)
                : initialValue(type, parts.get(0));
    }

    private List<InitializerTargets.Entry> entries(Initializer.Braces braces) {
        List<InitializerTargets.Entry> entries = function.declaration.targetsOf(braces);
        if (entries == null) {
            throw new NotLowerable(Reason.ERROR, braces);
        }
        return entries;
    }
}
