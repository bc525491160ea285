package dev.clide.language.ir;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.AstWalker;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import java.util.ArrayList;
import java.util.List;

/** Lowers assignments and increments, and the expressions whose value is dropped. */
final class AssignmentLowering {
    private final FunctionLowering function;

    AssignmentLowering(FunctionLowering function) {
        this.function = function;
    }

    void effect(Expr written, List<IrStmt> out) {
        Expr expression = function.chosen(written);
        if (expression instanceof Expr.Assign assign) {
            assign(assign, false, out);
            return;
        }
        Type type = function.typeOf(expression);
        if (expression instanceof Expr.Unary step && step.operator().isIncrementOrDecrement()) {
            step(step, false, out);
        } else if (expression instanceof Expr.Binary comma && comma.operator() == Operator.COMMA) {
            effect(comma.left(), out);
            effect(comma.right(), out);
        } else if (expression instanceof Expr.Cast cast && type.canonical() == Scalar.VOID) {
            effect(cast.operand(), out);
        } else if (expression instanceof Expr.StatementExpression statements) {
            out.add(function.statements.withValue(statements.block(), this::effect));
        } else if (expression instanceof Expr.Conditional choice && type.canonical() == Scalar.VOID) {
            List<IrStmt> then = new ArrayList<>();
            List<IrStmt> otherwise = new ArrayList<>();
            if (choice.then() != null) {
                effect(choice.then(), then);
            }
            effect(choice.otherwise(), otherwise);
            out.add(new IrStmt.If(function.expressions.truth(choice.condition()), then, otherwise, choice));
        } else if (!(expression instanceof Expr.Name)) {
            // A name alone, as in `(void) x`, is no use of its value.
            out.add(new IrStmt.Evaluate(dropped(expression, type), expression));
        }
    }

    /** A struct or an array gives its address. */
    IrExpr dropped(Expr expression, Type type) {
        if (TypeRules.isAggregate(type) || (type.canonical() == Scalar.VOID && !(expression instanceof Expr.Call))) {
            return function.lvalues.inMemory(expression, false).address();
        }
        IrExpr value = expression instanceof Expr.Call call
                ? function.calls.call(call, null)
                : function.expressions.value(expression);
        return IrTypes.isWide(value.type()) ? WideIntegers.low(value) : value;
    }

    /** For an assignment or an increment. */
    IrExpr value(Expr expression) {
        List<IrStmt> out = new ArrayList<>();
        IrExpr value = expression instanceof Expr.Assign assign
                ? assign(assign, true, out)
                : step((Expr.Unary) expression, true, out);
        return IrValues.after(out, value, expression);
    }

    private IrExpr assign(Expr.Assign assign, boolean used, List<IrStmt> out) {
        Lvalue target = function.lvalues.of(assign.target());
        // C leaves the order open. Compilers evaluate the right side first, and some code relies on it.
        boolean rightFirst = !(target instanceof Lvalue.Register) && AstWalker.anyMatch(assign.value(), this::mayWrite);
        if (target instanceof Lvalue.Memory memory && TypeRules.isAggregate(target.type())) {
            Lvalue.Memory from = function.lvalues.inMemory(assign.value(), true);
            function.lvalues.copy(memory, rightFirst ? function.lvalues.pinned(from, out) : from, assign, out);
            return IrValues.nothing(assign);
        }
        IrExpr value;
        try {
            value = function.expressions.value(assign.value());
            if (IrTypes.isWide(value.type()) && assign.operator() == null) {
                // Only narrowing it shows whether it has IR.
                value = IrValues.convert(value, target.type());
            }
        } catch (NotLowerable unsupported) {
            return function.partial.assign(unsupported, target, assign, out);
        }
        value = rightFirst && !IrTypes.isWide(value.type()) ? function.saved(value, out) : value;
        if (assign.operator() != null) {
            target = function.lvalues.pinned(target, out);
            value = function.expressions.apply(
                    assign.operator(), function.lvalues.read(target, assign.target()), value, assign);
        }
        value = IrValues.convert(value, target.type());
        value = used ? function.saved(value, out) : value;
        function.lvalues.write(target, value, assign, out);
        return value;
    }

    private boolean mayWrite(Node node) {
        return node instanceof Expr.Assign
                || (node instanceof Expr.Unary unary && unary.operator().isIncrementOrDecrement())
                || (node instanceof Expr.Call call && function.calls.mayWrite(call));
    }

    private IrExpr step(Expr.Unary step, boolean used, List<IrStmt> out) {
        Operator operator = step.operator();
        boolean down = operator == Operator.PRE_DECREMENT || operator == Operator.POST_DECREMENT;
        boolean givesOld = operator == Operator.POST_INCREMENT || operator == Operator.POST_DECREMENT;
        Lvalue target = function.lvalues.pinned(function.lvalues.of(step.operand()), out);
        IrExpr old = function.lvalues.read(target, step.operand());
        old = used && givesOld ? function.saved(old, out) : old;
        IrExpr one = IrValues.integer(1, step);
        IrExpr next;
        if (old.type() instanceof Type.Pointer) {
            next = function.expressions.moved(old, one, down, step);
        } else {
            Type type = old.type() instanceof Scalar scalar ? scalar.promoted() : old.type();
            next = IrValues.convert(
                    new IrExpr.Binary(
                            type,
                            down ? Operator.SUBTRACT : Operator.ADD,
                            IrValues.convert(old, type),
                            IrValues.convert(one, type),
                            step),
                    old.type());
        }
        next = used && !givesOld ? function.saved(next, out) : next;
        function.lvalues.write(target, next, step, out);
        return givesOld ? old : next;
    }
}
