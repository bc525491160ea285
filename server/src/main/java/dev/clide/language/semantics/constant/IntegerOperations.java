package dev.clide.language.semantics.constant;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Operator;

/** OpenCL C's operators on integers of at most 64 bits, for values that are already in their type's range. */
public final class IntegerOperations {
    private IntegerOperations() {}

    /** An arithmetic, bitwise or shift operator. The result wraps, and a divisor must not be zero. */
    public static long apply(Operator operator, Scalar type, long a, long b) {
        boolean unsigned = type.isUnsigned();
        // OpenCL takes a shift's count modulo the width.
        long count = b & (8L * type.bytes() - 1);
        return type.wrap(
                switch (operator) {
                    case ADD -> a + b;
                    case SUBTRACT -> a - b;
                    case MULTIPLY -> a * b;
                    case DIVIDE -> unsigned ? Long.divideUnsigned(a, b) : a / b;
                    case REMAINDER -> unsigned ? Long.remainderUnsigned(a, b) : a % b;
                    case SHIFT_LEFT -> a << count;
                    case SHIFT_RIGHT -> unsigned ? a >>> count : a >> count;
                    case BIT_AND -> a & b;
                    case BIT_OR -> a | b;
                    case BIT_XOR -> a ^ b;
                    default -> throw new IllegalArgumentException(operator.spelling());
                });
    }

    public static int compare(Scalar type, long a, long b) {
        return type.isUnsigned() ? Long.compareUnsigned(a, b) : Long.compare(a, b);
    }
}
