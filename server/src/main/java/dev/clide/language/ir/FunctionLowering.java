package dev.clide.language.ir;

import dev.clide.language.ir.IrExpr.Reason;
import dev.clide.language.ir.IrVariable.Storage;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Qualifiers;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.AstWalker;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Stmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lowers one function, block literal or static initialiser: holds its variables, and ties together the parts that lower its
 * code. They take types, constants, overloads and initialisers' targets from the checker, and work none of them out again.
 */
final class FunctionLowering {
    private static final Layout NO_MEMORY = new Layout(0, 1);

    final TopLevelDeclaration declaration;
    final Symbol owner;
    final Builtins builtins;
    final ValueLowering expressions;
    final LvalueLowering lvalues;
    final CallLowering calls;
    final AggregateLowering aggregates = new AggregateLowering(this);
    final AssignmentLowering assignments = new AssignmentLowering(this);
    final VariableLowering variables = new VariableLowering(this);
    final BlockLowering blocks = new BlockLowering(this);
    final ControlLowering statements = new ControlLowering(this);
    final PartialLowering partial = new PartialLowering(this);

    private final int addressBytes;
    private final Set<Symbol> addressed;

    /** Shared by all the code in one top-level declaration. */
    private final Map<Symbol, IrVariable> statics;

    private final Map<Symbol, IrVariable> named = new HashMap<>();
    private final List<IrVariable> all = new ArrayList<>();
    private final List<IrVariable> parameters = new ArrayList<>();
    private final Set<IrVariable> assignedOnce = new HashSet<>();

    /** Moves parameters into memory. */
    private final List<IrStmt> prologue = new ArrayList<>();

    private Type result = Scalar.VOID;
    private Lvalue.@Nullable Memory returnedStruct;

    /** {@code code} is all that will be lowered of the declaration. */
    FunctionLowering(Analysis analysis, Symbol owner, Node code) {
        this(
                analysis.declarationOf(owner),
                owner,
                analysis.builtins(),
                analysis.target().addressBits() / 8,
                AddressedVariables.in(analysis.declarationOf(owner), code),
                new HashMap<>());
    }

    /** For code that stands inside another's. */
    FunctionLowering(FunctionLowering outer) {
        this(outer.declaration, outer.owner, outer.builtins, outer.addressBytes, outer.addressed, outer.statics);
    }

    private FunctionLowering(
            TopLevelDeclaration declaration,
            Symbol owner,
            Builtins builtins,
            int addressBytes,
            Set<Symbol> addressed,
            Map<Symbol, IrVariable> statics) {
        this.declaration = declaration;
        this.owner = owner;
        this.builtins = builtins;
        this.addressBytes = addressBytes;
        this.addressed = addressed;
        this.statics = statics;
        expressions = new ValueLowering(this);
        lvalues = new LvalueLowering(this);
        calls = new CallLowering(this);
    }

    /** Comes before the parameters. */
    void returns(Type type, Node source) {
        if (TypeRules.isAggregate(type)) {
            IrVariable address = register(null, pointerTo(type), source);
            parameters.add(address);
            returnedStruct = lvalues.pointee(new IrExpr.Read(address, source), type.canonical());
        } else {
            result = IrTypes.stored(type, source);
        }
    }

    /** Returns the variable that holds it in the body. */
    IrVariable parameter(@Nullable Symbol symbol, Type type, Node source) {
        boolean aggregate = TypeRules.isAggregate(type);
        boolean stays = !aggregate && !addressed.contains(symbol);
        IrVariable passed = register(stays ? symbol : null, aggregate ? pointerTo(type.canonical()) : type, source);
        parameters.add(passed);
        if (stays) {
            return passed;
        }
        IrVariable variable = inMemory(symbol, type.with(Qualifiers.in(AddressSpace.PRIVATE)), source);
        IrExpr argument = new IrExpr.Read(passed, source);
        if (aggregate) {
            lvalues.copy(
                    lvalues.memory(variable, source), lvalues.pointee(argument, type.canonical()), source, prologue);
        } else {
            lvalues.write(lvalues.memory(variable, source), argument, source, prologue);
        }
        return variable;
    }

    void returning(Stmt.Return exit, List<IrStmt> out) {
        Expr value = exit.value();
        if (value != null && returnedStruct != null) {
            aggregates.assign(returnedStruct, value, exit, out);
        } else if (value != null && result == Scalar.VOID) {
            assignments.effect(value, out);
        }
        out.add(new IrStmt.Return(
                value == null || result == Scalar.VOID
                        ? null
                        : partial.attempt(result, value, () -> expressions.as(result, value)),
                exit));
    }

    IrFunction finish(Stmt.Block body) {
        return finish(body, out -> body.items().forEach(item -> statements.lower(item, out)));
    }

    IrFunction finish(Node source, Consumer<List<IrStmt>> contents) {
        List<IrVariable> visible = new ArrayList<>(
                all.stream().filter(variable -> variable.symbol() != null).toList());
        IrStmt.Block block = statements.scoped(source, out -> {
            out.addAll(prologue);
            contents.accept(out);
        });
        visible.addAll(block.variables());
        boolean[] hasGoto = {false};
        if (statements.mayHaveGoto) {
            IrNodes.walk(block, statement -> hasGoto[0] |= statement instanceof IrStmt.Goto, value -> {});
        }
        return new IrFunction(
                owner,
                result,
                List.copyOf(parameters),
                List.copyOf(all),
                new IrStmt.Block(List.copyOf(visible), block.statements(), source),
                hasGoto[0]);
    }

    @Nullable
    IrVariable variableOf(Symbol symbol) {
        IrVariable variable = named.get(symbol);
        return variable != null ? variable : statics.get(symbol);
    }

    IrVariable variable(Symbol symbol, Node source) {
        Type type = symbol.type();
        boolean inMemory = TypeRules.isAggregate(type)
                || addressed.contains(symbol)
                || type.qualifiers().space() != AddressSpace.PRIVATE;
        return inMemory ? inMemory(symbol, type, source) : register(symbol, type, source);
    }

    /** The type's address space decides where. */
    IrVariable inMemory(@Nullable Symbol symbol, Type type, Node source) {
        AddressSpace space = type.qualifiers().space();
        // A compound literal outside any function lives as long as the program, whatever its type says.
        boolean outlives = source instanceof Expr.CompoundLiteral
                && owner.kind() == Symbol.Kind.VARIABLE
                && !(owner.type().canonical() instanceof Type.Block);
        Storage storage = space == AddressSpace.PRIVATE && !outlives
                ? Storage.PRIVATE
                : space == AddressSpace.LOCAL ? Storage.LOCAL : Storage.STATIC;
        IrTypes.stored(type, source);
        Layout layout = IrTypes.layout(type, source);
        boolean aligned = symbol != null && symbol.alignment() != 0;
        return add(
                storage,
                type,
                symbol != null && aligned ? new Layout(layout.size(), symbol.alignment()) : layout,
                symbol,
                source);
    }

    private IrVariable register(@Nullable Symbol symbol, Type type, Node source) {
        return add(Storage.REGISTER, IrTypes.stored(type, source), NO_MEMORY, symbol, source);
    }

    private IrVariable add(Storage storage, Type type, Layout layout, @Nullable Symbol symbol, Node source) {
        boolean isStatic = storage == Storage.STATIC;
        IrVariable variable = new IrVariable(isStatic ? -1 : all.size(), storage, type, layout, symbol, source);
        if (!isStatic) {
            all.add(variable);
        }
        if (symbol != null) {
            (isStatic ? statics : named).put(symbol, variable);
        }
        return variable;
    }

    /** A register, unless it is for a struct or an array. */
    IrVariable temporary(Type type, Node source) {
        return TypeRules.isAggregate(type) ? privateTemporary(type, source) : register(null, type, source);
    }

    Lvalue.Memory temporaryInMemory(Type type, Node source) {
        return lvalues.memory(privateTemporary(type, source), source);
    }

    private IrVariable privateTemporary(Type type, Node source) {
        return inMemory(null, type.canonical().with(Qualifiers.in(AddressSpace.PRIVATE)), source);
    }

    /** Evaluates a value now, and returns what gives it again without effects. */
    IrExpr saved(IrExpr value, List<IrStmt> out) {
        if (value instanceof IrExpr.Literal
                || value instanceof IrExpr.Address
                || value instanceof IrExpr.GlobalAddress
                || (value instanceof IrExpr.Read read && assignedOnce.contains(read.variable()))) {
            return value;
        }
        IrVariable temporary = register(null, value.type(), value.source());
        assignedOnce.add(temporary);
        out.add(new IrStmt.Assign(temporary, List.of(), value, value.source()));
        return new IrExpr.Read(temporary, value.source());
    }

    Type.Pointer pointerTo(Type object) {
        return IrTypes.pointerTo(object, addressBytes);
    }

    /** Never the unknown type. */
    Type typeOf(Expr expression) {
        Type type = declaration.typeOf(expression);
        if (type.canonical() == Type.Unknown.UNKNOWN) {
            throw new NotLowerable(
                    AstWalker.anyMatch(expression, this::callsIntrinsic) ? Reason.INTRINSIC : Reason.ERROR, expression);
        }
        return type;
    }

    private boolean callsIntrinsic(Node node) {
        return node instanceof Expr.Call call
                && call.callee().withoutParens() instanceof Expr.Name name
                && declaration.symbolAt(name.at()) == null
                && Builtins.isVendorName(name.name());
    }

    Expr chosen(Expr expression) {
        return chosen(declaration, expression);
    }

    /** Without parentheses, and with the arm that a {@code _Generic} chose in its place. */
    static Expr chosen(TopLevelDeclaration declaration, Expr expression) {
        Expr arm = expression.withoutParens() instanceof Expr.Generic generic ? declaration.choiceOf(generic) : null;
        return arm == null ? expression.withoutParens() : chosen(declaration, arm);
    }
}
