package dev.clide.language.ir;

import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.AstWalker;
import dev.clide.language.syntax.ast.Declaration;
import dev.clide.language.syntax.ast.Declarator;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Stmt;
import dev.clide.language.syntax.ast.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Keeps what can be said of code that has no IR: the operands that it takes, for analyses that can do with that. */
final class PartialLowering {
    private final FunctionLowering function;

    PartialLowering(FunctionLowering function) {
        this.function = function;
    }

    /** The value of {@code code} as a type. Where it has none, the assignment, test or return that takes it is still kept. */
    IrExpr attempt(Type type, Node code, Supplier<IrExpr> lowering) {
        try {
            return lowering.get();
        } catch (NotLowerable unsupported) {
            return of(unsupported, IrTypes.stored(type, code), code);
        }
    }

    IrExpr of(NotLowerable unsupported, Type type, Node code) {
        List<IrExpr> operands = new ArrayList<>();
        return unsupported.asValue(type, addOperands(code, operands) ? List.copyOf(operands) : null);
    }

    /** An assignment whose right side has no IR. Returns its value. */
    IrExpr assign(NotLowerable unsupported, Lvalue target, Expr.Assign assign, List<IrStmt> out) {
        IrExpr value = function.saved(of(unsupported, IrTypes.stored(target.type(), assign), assign.value()), out);
        Lvalue pinned = function.lvalues.pinned(target, out);
        if (assign.operator() != null) {
            out.add(new IrStmt.Evaluate(function.lvalues.read(pinned, assign.target()), assign));
        }
        function.lvalues.write(pinned, value, assign, out);
        return value;
    }

    void assembly(Stmt.Assembly assembly, List<IrStmt> out) {
        NotLowerable unsupported = new NotLowerable(IrExpr.Reason.ASSEMBLY, assembly);
        List<IrExpr> inputs = new ArrayList<>();
        boolean known = assembly.inputs().stream().allMatch(input -> addWhole(input, inputs));
        out.add(new IrStmt.Evaluate(unsupported.asValue(Scalar.VOID, known ? inputs : null), assembly));
        for (Expr output : assembly.outputs()) {
            Lvalue target = function.lvalues.of(output);
            if (TypeRules.isAggregate(target.type())) {
                throw unsupported;
            }
            function.lvalues.write(
                    target, unsupported.asValue(IrTypes.stored(target.type(), output), List.of()), output, out);
        }
    }

    /** False if the code may do more than use its operands. */
    private boolean addOperands(Node code, List<IrExpr> operands) {
        if (code instanceof Expr.BlockLiteral
                || code instanceof Expr.Broken
                || code instanceof Expr.StatementExpression
                || (code instanceof Stmt && !(code instanceof Stmt.ExpressionStatement || code instanceof Declaration))
                || callsOrSets(code)) {
            return false;
        }
        List<Node> parts = new ArrayList<>();
        if (!(code instanceof Expr.SizeQuery)) {
            AstWalker.forEachChild(code, parts::add);
        }
        return parts.stream().allMatch(part -> addWhole(part, operands) || addOperands(part, operands));
    }

    /** Whether it names code of the user's, or sets a number or a variable that has IR. */
    private boolean callsOrSets(Node code) {
        if (code instanceof Expr.Assign assign) {
            return !TypeRules.isAggregate(function.declaration.typeOf(assign.target()))
                    && addWhole(assign.target(), new ArrayList<>());
        }
        Node name = code instanceof Declarator declarator ? declarator.name() : code;
        Symbol symbol = name instanceof Word word
                ? function.declaration.symbolAt(word.at())
                : name instanceof Expr.Name use ? function.declaration.symbolAt(use.at()) : null;
        return symbol != null
                && (symbol.kind() == Symbol.Kind.FUNCTION
                        || symbol.type().canonical() instanceof Type.Block
                        || function.variableOf(symbol) != null);
    }

    private boolean addWhole(Node part, List<IrExpr> operands) {
        try {
            if (!(part instanceof Expr operand) || function.typeOf(operand).canonical() instanceof Type.Function) {
                return false;
            }
            IrExpr value = TypeRules.isAggregate(function.typeOf(operand))
                    ? function.lvalues.inMemory(operand, true).address()
                    : function.expressions.value(operand);
            return operands.add(IrTypes.isWide(value.type()) ? WideIntegers.low(value) : value);
        } catch (NotLowerable unsupported) {
            return false;
        }
    }
}
