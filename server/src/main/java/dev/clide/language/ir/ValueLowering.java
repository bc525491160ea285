package dev.clide.language.ir;

import dev.clide.language.ir.IrExpr.Reason;
import dev.clide.language.preprocess.token.NumberSpelling;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.constant.ConstantFolder;
import dev.clide.language.semantics.symbol.Constant;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Swizzle;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Initializer;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the expressions whose value is used, and is no struct. */
final class ValueLowering {
    private final FunctionLowering function;
    private final TopLevelDeclaration declaration;
    private @Nullable ConstantFolder folder;

    ValueLowering(FunctionLowering function) {
        this.function = function;
        declaration = function.declaration;
    }

    IrExpr truth(Expr expression) {
        return IrValues.truth(value(expression));
    }

    IrExpr as(Type type, Expr expression) {
        return IrValues.convert(value(expression), type);
    }

    Type typeOfValue(Expr expression) {
        Type type = function.typeOf(expression);
        return type.canonical() instanceof Type.Array array ? function.pointerTo(array.element()) : IrTypes.of(type);
    }

    IrExpr value(Expr written) {
        Expr expression = function.chosen(written);
        Type type = typeOfValue(expression);
        folder = folder == null ? declaration.folderAround(expression) : folder;
        Constant constant = folder.fold(expression);
        if (constant != null) {
            return constant instanceof Constant.Int integer
                    ? new IrExpr.Literal(type, integer.value(), expression)
                    : IrValues.real((Scalar) type, ((Constant.Real) constant).value(), expression);
        } else if (type instanceof Type.Block) {
            throw new NotLowerable(Reason.BLOCK_VALUE, expression);
        } else if (type == Scalar.VOID) {
            List<IrStmt> out = new ArrayList<>();
            function.assignments.effect(expression, out);
            return IrValues.after(out, IrValues.nothing(expression), expression);
        } else if (function.typeOf(expression).canonical() instanceof Type.Array) {
            return IrValues.convert(function.lvalues.inMemory(expression, false).address(), type);
        } else if (TypeRules.isObject(function.typeOf(expression))) {
            return function.lvalues.read(function.lvalues.of(expression), expression);
        }
        return computed(expression, type);
    }

    private IrExpr computed(Expr expression, Type type) {
        if (expression instanceof Expr.Binary binary) {
            return binary(binary, type);
        } else if (expression instanceof Expr.Call call) {
            return function.calls.call(call, null);
        } else if (expression instanceof Expr.Assign
                || (expression instanceof Expr.Unary step && step.operator().isIncrementOrDecrement())) {
            return function.assignments.value(expression);
        } else if (expression instanceof Expr.Unary unary) {
            return unary(unary, type);
        } else if (expression instanceof Expr.Cast cast) {
            return as(type, cast.operand());
        } else if (expression instanceof Expr.Conditional choice) {
            return conditional(choice, type);
        } else if (expression instanceof Expr.VectorLiteral literal) {
            return literal.parts().size() == 1
                    ? IrValues.convert(part((Type.Vector) type, literal.parts().get(0)), type)
                    : compose((Type.Vector) type, literal.parts(), literal);
        } else if (expression instanceof Expr.Member member
                && function.typeOf(member.base()).canonical() instanceof Type.Vector vector) {
            return new IrExpr.Shuffle(
                    type,
                    value(member.base()),
                    List.copyOf(Swizzle.of(member.name().text(), vector.width()).lanes()),
                    member);
        } else if (expression instanceof Expr.Member || expression instanceof Expr.Index) {
            return function.lvalues.read(function.lvalues.of(expression), expression);
        } else if (expression instanceof Expr.StatementExpression statements) {
            IrVariable result = function.temporary(type, statements);
            IrStmt block = function.statements.withValue(
                    statements.block(),
                    (value, last) -> function.lvalues.write(new Lvalue.Register(result), value(value), value, last));
            return new IrExpr.Sequence(List.of(block), new IrExpr.Read(result, statements), statements);
        } else if (expression instanceof Expr.NumberLiteral number) {
            if (NumberSpelling.of(number.text()) instanceof NumberSpelling.Real half) {
                return IrValues.convert(IrValues.real(Scalar.DOUBLE, half.value(), number), type);
            }
            throw new NotLowerable(Reason.WIDE_INTEGER, number);
        } else if (expression instanceof Expr.Name && type instanceof Type.Opaque) {
            return IrValues.zero(type, expression);
        }
        throw new NotLowerable(expression instanceof Expr.SizeQuery ? Reason.UNKNOWN_LAYOUT : Reason.ERROR, expression);
    }

    IrExpr compose(Type.Vector type, List<? extends Initializer> written, Node source) {
        List<IrExpr> parts = new ArrayList<>(written.size());
        for (Initializer part : written) {
            parts.add(part(type, part));
        }
        return new IrExpr.Compose(type, parts, source);
    }

    /** A scalar becomes a component first, so {@code (int4)(true)} holds ones, where {@code (int4) true} holds -1. */
    private IrExpr part(Type.Vector whole, Initializer part) {
        IrExpr value = function.variables.initialValue(whole.element(), part);
        return value.type() instanceof Type.Vector ? value : IrValues.convert(value, whole.element());
    }

    private IrExpr unary(Expr.Unary unary, Type type) {
        return switch (unary.operator()) {
            case ADDRESS ->
                IrValues.convert(
                        function.lvalues.inMemory(unary.operand(), false).address(), type);
            case PLUS -> as(type, unary.operand());
            case NOT -> {
                IrExpr operand = value(unary.operand());
                yield operand.type() instanceof Type.Vector
                        ? IrValues.compare(Operator.EQUAL, operand, IrValues.zero(operand.type(), unary), unary)
                        : IrValues.convert(
                                new IrExpr.Unary(Scalar.BOOL, Operator.NOT, IrValues.truth(operand), unary), type);
            }
            default -> new IrExpr.Unary(type, unary.operator(), as(type, unary.operand()), unary);
        };
    }

    private IrExpr binary(Expr.Binary binary, Type type) {
        Operator operator = binary.operator();
        if (operator == Operator.COMMA) {
            List<IrStmt> out = new ArrayList<>();
            function.assignments.effect(binary.left(), out);
            return IrValues.after(out, value(binary.right()), binary);
        } else if ((operator == Operator.AND || operator == Operator.OR) && !(type instanceof Type.Vector)) {
            IrExpr left = truth(binary.left());
            IrExpr right = truth(binary.right());
            IrExpr settled = IrValues.bool(operator == Operator.OR, binary);
            return IrValues.convert(
                    operator == Operator.AND
                            ? new IrExpr.Conditional(Scalar.BOOL, left, right, settled, binary)
                            : new IrExpr.Conditional(Scalar.BOOL, left, settled, right, binary),
                    type);
        }
        return IrValues.convert(apply(operator, value(binary.left()), value(binary.right()), binary), type);
    }

    /** The operator of a binary expression or a compound assignment. */
    IrExpr apply(Operator operator, IrExpr first, IrExpr second, Expr source) {
        Type common = declaration.operandTypeOf(source);
        if (common == null) {
            return onPointers(operator, first, second, source);
        }
        IrExpr left = operand(first, common);
        IrExpr right = operand(second, common);
        if (operator == Operator.AND || operator == Operator.OR) {
            Operator bitwise = operator == Operator.AND ? Operator.BIT_AND : Operator.BIT_OR;
            return new IrExpr.Binary(
                    IrTypes.truthOf(left.type()), bitwise, IrValues.truth(left), IrValues.truth(right), source);
        }
        return operator.isComparison()
                ? IrValues.compare(operator, left, right, source)
                : new IrExpr.Binary(left.type(), operator, left, right, source);
    }

    /** A {@code bool} is promoted before it meets a vector, so here its true is 1. */
    private static IrExpr operand(IrExpr value, Type common) {
        return IrValues.convert(value.type() == Scalar.BOOL ? IrValues.convert(value, Scalar.INT) : value, common);
    }

    private IrExpr onPointers(Operator operator, IrExpr left, IrExpr right, Expr source) {
        if (operator.isComparison()) {
            boolean rightDecides = left.type() instanceof Scalar
                    || left instanceof IrExpr.Literal
                    || (right.type() instanceof Type.Pointer pointer
                            && pointer.space() == AddressSpace.GENERIC
                            && !(right instanceof IrExpr.Literal));
            Type common = rightDecides && !(right.type() instanceof Scalar) ? right.type() : left.type();
            return IrValues.compare(operator, IrValues.convert(left, common), IrValues.convert(right, common), source);
        } else if (left.type() instanceof Type.Pointer pointer && right.type() instanceof Type.Pointer) {
            Scalar type = Scalar.integer(pointer.bytes(), true);
            IrExpr bytes = new IrExpr.Binary(
                    type, Operator.SUBTRACT, IrValues.convert(left, type), IrValues.convert(right, type), source);
            IrExpr size = new IrExpr.Literal(
                    type, IrTypes.layout(pointer.pointee(), source).size(), source);
            return new IrExpr.Binary(type, Operator.DIVIDE, bytes, size, source);
        }
        return left.type() instanceof Type.Pointer
                ? moved(left, right, operator == Operator.SUBTRACT, source)
                : moved(right, left, false, source);
    }

    IrExpr moved(IrExpr pointer, IrExpr elements, boolean backwards, Node source) {
        Type.Pointer type = (Type.Pointer) pointer.type();
        long size = IrTypes.layout(type.pointee(), source).size();
        return new IrExpr.Offset(type, pointer, IrValues.index(elements), backwards ? -size : size, -1, source);
    }

    private IrExpr conditional(Expr.Conditional choice, Type type) {
        List<IrStmt> out = new ArrayList<>(0);
        IrExpr condition =
                choice.then() == null ? function.saved(value(choice.condition()), out) : value(choice.condition());
        IrExpr then = operand(choice.then() == null ? condition : value(choice.then()), type);
        IrExpr otherwise = operand(value(choice.otherwise()), type);
        return IrValues.after(
                out,
                condition.type() instanceof Type.Vector
                        ? new IrExpr.Select((Type.Vector) type, condition, then, otherwise, choice)
                        : new IrExpr.Conditional(type, IrValues.truth(condition), then, otherwise, choice),
                choice);
    }
}
