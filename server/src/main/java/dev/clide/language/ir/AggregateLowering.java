package dev.clide.language.ir;

import dev.clide.language.ir.IrExpr.Reason;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import java.util.ArrayList;
import java.util.List;

/** Lowers the expressions that give a struct, which has to be somewhere in memory. */
final class AggregateLowering {
    private final FunctionLowering function;

    AggregateLowering(FunctionLowering function) {
        this.function = function;
    }

    /** Puts the value of an expression that is no object in a temporary. It may be a vector that is about to be indexed. */
    Lvalue.Memory value(Expr expression, Type type) {
        Lvalue.Memory temporary = function.temporaryInMemory(type, expression);
        List<IrStmt> out = new ArrayList<>();
        if (TypeRules.isAggregate(type)) {
            compute(expression, temporary, out);
        } else {
            function.lvalues.write(temporary, function.expressions.value(expression), expression, out);
        }
        return new Lvalue.Memory(
                temporary.type(), IrValues.after(out, temporary.address(), expression), temporary.alignment());
    }

    /** Writes an expression of any type to an object of that type, or of one that it converts to. */
    void assign(Lvalue to, Expr value, Node source, List<IrStmt> out) {
        if (to instanceof Lvalue.Memory memory && TypeRules.isAggregate(to.type())) {
            function.lvalues.copy(memory, function.lvalues.inMemory(value, true), source, out);
        } else {
            function.lvalues.write(to, function.expressions.value(value), source, out);
        }
    }

    private void compute(Expr expression, Lvalue.Memory result, List<IrStmt> out) {
        if (expression instanceof Expr.Call call) {
            out.add(new IrStmt.Evaluate(function.calls.call(call, result.address()), call));
        } else if (expression instanceof Expr.Assign assign) {
            assign(result, assign.value(), assign, out);
            function.lvalues.copy(function.lvalues.inMemory(assign.target(), true), result, assign, out);
        } else if (expression instanceof Expr.Binary comma) {
            function.assignments.effect(comma.left(), out);
            assign(result, comma.right(), comma, out);
        } else if (expression instanceof Expr.Conditional choice && choice.then() != null) {
            List<IrStmt> then = new ArrayList<>();
            List<IrStmt> otherwise = new ArrayList<>();
            assign(result, choice.then(), choice, then);
            assign(result, choice.otherwise(), choice, otherwise);
            out.add(new IrStmt.If(function.expressions.truth(choice.condition()), then, otherwise, choice));
        } else if (expression instanceof Expr.Cast cast) {
            // A union can be made from any of its members, all of which are at its start.
            Type given = function.typeOf(cast.operand());
            Type member = given.canonical() instanceof Type.Array
                    ? function.expressions.typeOfValue(cast.operand())
                    : given.unqualified();
            assign(function.lvalues.part(result, member, 0, cast), cast.operand(), cast, out);
        } else if (expression instanceof Expr.StatementExpression statements) {
            out.add(function.statements.withValue(
                    statements.block(), (value, last) -> assign(result, value, value, last)));
        } else {
            throw new NotLowerable(Reason.ERROR, expression);
        }
    }
}
