package dev.clide.language.ir;

import dev.clide.language.ir.IrExpr.Reason;
import dev.clide.language.ir.IrVariable.Storage;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Declaration;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Initializer;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Stmt;
import dev.clide.language.syntax.ast.Word;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The IR of one translation unit. Each function and variable is lowered when first asked for, and kept with its declaration
 * for as long as that reads the same. Thread-safe. Deeply nested code needs a large stack.
 */
public final class IrProgram {
    /** The declaration of a program-scope variable that says what it holds. */
    private record Definition(
            Symbol symbol, Word name, @Nullable Initializer initializer) {}

    private final Analysis analysis;

    public IrProgram(Analysis analysis) {
        this.analysis = analysis;
    }

    public Analysis analysis() {
        return analysis;
    }

    public @Nullable IrFunction function(IrExpr.Callee callee) {
        return callee instanceof IrExpr.Callee.Block block
                ? block.function()
                : function(((IrExpr.Callee.Named) callee).symbol());
    }

    /**
     * Null if it has no body. If its text has an error, all its body is one {@link IrExpr.Unsupported}. So it is where its
     * signature has no IR, and it then has no parameters either.
     */
    public @Nullable IrFunction function(Symbol symbol) {
        if (symbol.type().canonical() instanceof Type.Block) {
            return block(symbol);
        }
        TopLevelDeclaration declaration = analysis.definitionOf(symbol);
        Symbol owner = declaration == null ? null : declaration.function();
        Stmt.Block body = declaration == null ? null : declaration.body();
        if (declaration == null || owner == null || body == null) {
            return null;
        }
        return declaration.memo(
                IrFunction.class,
                () -> attempt(owner, body, () -> withSignature(owner, body).finish(body)));
    }

    /** Lowers the expression with which a function's body ends. The declarations before it only give it its variables. */
    public IrQuery query(TopLevelDeclaration definition) {
        Stmt.Block body = Objects.requireNonNull(definition.body());
        return IrQuery.lower(withSignature(Objects.requireNonNull(definition.function()), body), body);
    }

    private @Nullable IrFunction block(Symbol symbol) {
        Definition definition = definitionOf(symbol);
        if (definition == null || !(definition.initializer() instanceof Expr value)) {
            return null;
        }
        Symbol owner = definition.symbol();
        TopLevelDeclaration declaration = analysis.declarationOf(owner);
        Symbol earlier = value.withoutParens() instanceof Expr.Name name ? declaration.symbolAt(name.at()) : null;
        if (earlier != null) {
            return earlier.name().equals(owner.name()) ? null : block(earlier);
        }
        return declaration.memo(
                List.of(IrFunction.class, owner),
                () -> attempt(owner, value, () -> {
                    if (new FunctionLowering(analysis, owner, value)
                                    .blocks
                                    .closure(value, new ArrayList<>())
                                    .callee()
                            instanceof IrExpr.Callee.Block block) {
                        return block.function();
                    }
                    throw new NotLowerable(Reason.BLOCK_VALUE, value);
                }));
    }

    private FunctionLowering withSignature(Symbol owner, Node code) {
        Type.Function type = Objects.requireNonNull(TypeRules.callable(owner.type()));
        FunctionLowering lowering = new FunctionLowering(analysis, owner, code);
        lowering.returns(type.result(), nameOf(owner));
        for (int i = 0; i < type.parameters().size(); i++) {
            Symbol parameter =
                    i < owner.parameters().size() ? owner.parameters().get(i) : null;
            lowering.parameter(
                    parameter,
                    parameter == null ? type.parameters().get(i) : parameter.type(),
                    nameOf(parameter == null ? owner : parameter));
        }
        return lowering;
    }

    private IrFunction attempt(Symbol owner, Node code, Supplier<IrFunction> lower) {
        try {
            requireNoErrors(owner);
            return lower.get();
        } catch (NotLowerable unsupported) {
            try {
                return withSignature(owner, code).finish(code, out -> out.add(unsupported.asStatement()));
            } catch (NotLowerable inSignature) {
                return standIn(owner, inSignature, code);
            }
        }
    }

    private void requireNoErrors(Symbol owner) {
        if (analysis.declarationOf(owner).hasCertainErrors()) {
            throw new NotLowerable(Reason.ERROR, nameOf(owner));
        }
    }

    private static Word nameOf(Symbol symbol) {
        return new Word(symbol.token(), symbol.name());
    }

    /**
     * A variable at program scope, the same for each of its declarations; null if all are {@code extern}. One that has no
     * IR has no bytes, and an initialiser that says why.
     */
    public @Nullable IrVariable variable(Symbol symbol) {
        Definition definition = definitionOf(symbol);
        return definition == null
                ? null
                : analysis.declarationOf(definition.symbol())
                        .memo(List.of(IrVariable.class, definition.symbol()), () -> lower(definition));
    }

    private IrVariable lower(Definition definition) {
        Symbol symbol = definition.symbol();
        Word name = definition.name();
        try {
            requireNoErrors(symbol);
            FunctionLowering lowering = new FunctionLowering(
                    analysis, symbol, definition.initializer() == null ? name : definition.initializer());
            IrVariable variable = lowering.variable(symbol, name);
            lowering.variables.define(variable, definition.initializer(), new ArrayList<>());
            return variable;
        } catch (NotLowerable unsupported) {
            IrVariable variable = new IrVariable(-1, Storage.STATIC, symbol.type(), new Layout(0, 1), symbol, name);
            variable.setInitializer(standIn(symbol, unsupported, name));
            return variable;
        }
    }

    private static IrFunction standIn(Symbol owner, NotLowerable unsupported, Node code) {
        return new IrFunction(
                owner,
                Scalar.VOID,
                List.of(),
                List.of(),
                new IrStmt.Block(List.of(), List.of(unsupported.asStatement()), code),
                false);
    }

    /** The declaration with an initialiser, else the last that is not {@code extern}. */
    private @Nullable Definition definitionOf(Symbol variable) {
        Definition tentative = null;
        for (Symbol symbol : analysis.globals(variable.name())) {
            for (Stmt head : symbol.kind() == Symbol.Kind.VARIABLE
                    ? analysis.declarationOf(symbol).head()
                    : List.<Stmt>of()) {
                if (!(head instanceof Declaration declaration)) {
                    continue;
                }
                for (Declaration.Item item : declaration.items()) {
                    Word name = item.declarator().name();
                    if (name == null || name.at() != symbol.token()) {
                        continue;
                    }
                    if (item.initializer() != null) {
                        return new Definition(symbol, name, item.initializer());
                    } else if (tentative == null && !declaration.specifiers().has("extern")) {
                        tentative = new Definition(symbol, name, null);
                    }
                }
            }
        }
        return tentative;
    }

    /** Its tokens are those that the function's nodes index, and they know the macros that they came through. */
    public TopLevelDeclaration declarationOf(IrFunction function) {
        return analysis.declarationOf(function.owner());
    }

    /** Where the user sees the source of one of a function's nodes. */
    public Span span(IrFunction function, Node source) {
        return declarationOf(function).span(source);
    }
}
