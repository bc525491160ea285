package dev.clide.lint.flow;

import dev.clide.language.semantics.constant.IntegerOperations;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.flow.Term.Op;

/** The operations of terms, on values that are already in their type's range. */
public final class TermArithmetic {
    private TermArithmetic() {}

    public static boolean isDefined(Op op, long right) {
        return right != 0 || (op != Op.DIVIDE && op != Op.REMAINDER);
    }

    public static long apply(Op op, Scalar type, long left, long right) {
        return switch (op) {
            case MIN -> type.wrap(IntegerOperations.compare(type, left, right) < 0 ? left : right);
            case MAX -> type.wrap(IntegerOperations.compare(type, left, right) < 0 ? right : left);
            case LESS -> IntegerOperations.compare(type, left, right) < 0 ? 1 : 0;
            case EQUAL -> left == right ? 1 : 0;
            default -> IntegerOperations.apply(operatorOf(op), type, left, right);
        };
    }

    private static Operator operatorOf(Op op) {
        return switch (op) {
            case ADD -> Operator.ADD;
            case SUBTRACT -> Operator.SUBTRACT;
            case MULTIPLY -> Operator.MULTIPLY;
            case DIVIDE -> Operator.DIVIDE;
            case REMAINDER -> Operator.REMAINDER;
            case SHIFT_LEFT -> Operator.SHIFT_LEFT;
            case SHIFT_RIGHT -> Operator.SHIFT_RIGHT;
            case AND -> Operator.BIT_AND;
            case OR -> Operator.BIT_OR;
            case XOR -> Operator.BIT_XOR;
            default -> throw new IllegalArgumentException(op.name());
        };
    }
}
