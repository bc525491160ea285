package dev.clide.simulator.operation;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.simulator.machine.Instruction;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.source.Span;

/** A binary operator on integers. Each has a loop of its own, since a call for each lane would cost more than the sum. */
public final class IntegerArithmetic implements Instruction {
    private final WorkGroup group;
    private final Mask mask;
    private final Operator operator;
    private final Scalar type;
    private final Register left;
    private final Register right;
    private final Register[] operands;
    private final Register result;
    private final Span span;
    private final boolean mayOverflow;

    /** {@code ((x & all) ^ sign) - sign} wraps {@code x} to the type, signed or not. */
    private final long all;

    private final long sign;
    private char overflow;
    private char quotient;

    private IntegerArithmetic(
            Emitter emitter, Operator operator, Scalar type, boolean isScalar, Register[] operands, Span span) {
        group = emitter.group();
        mask = group.mask;
        this.operator = operator;
        this.type = type;
        this.operands = operands;
        this.span = span;
        left = operands[0];
        right = operands[1];
        result = emitter.temporary();
        mayOverflow = isScalar && !type.isUnsigned();
        all = Components.allBits(type);
        sign = type.isUnsigned() ? 0 : Components.signBit(type);
    }

    /** A vector's components wrap, so only a scalar's signed overflow taints the result. */
    public static Register emit(
            Emitter emitter, Operator operator, Scalar type, boolean isScalar, Register a, Register b, Span span) {
        var instruction = new IntegerArithmetic(emitter, operator, type, isScalar, new Register[] {a, b}, span);
        emitter.emit(instruction);
        return instruction.result;
    }

    @Override
    public void execute() {
        long[] a = left.bits;
        long[] b = right.bits;
        long[] out = result.bits;
        long lost = 0;
        boolean byZero = false;
        switch (operator) {
            case ADD -> lost = add(a, b, out);
            case SUBTRACT -> lost = subtract(a, b, out);
            case MULTIPLY -> lost = multiply(a, b, out);
            case DIVIDE, REMAINDER -> byZero = divide(a, b, out);
            case BIT_AND -> and(a, b, out);
            case BIT_OR -> or(a, b, out);
            case BIT_XOR -> xor(a, b, out);
            case SHIFT_LEFT -> shiftLeft(a, b, out);
            case SHIFT_RIGHT -> shiftRight(a, b, out);
            default -> throw new IllegalStateException(operator.name());
        }
        result.inherit(mask, operands);
        if (result.isTainted()) {
            dropIrrelevantTaints();
        }
        if (mayOverflow && lost != 0) {
            taintOverflows();
        }
        if (byZero) {
            taintQuotients();
        }
    }

    /** These three return 0 only if no lane overflowed. */
    private long add(long[] a, long[] b, long[] out) {
        long lost = 0;
        for (int lane = mask.first, end = mask.end; lane < end; lane++) {
            long wrapped = ((a[lane] + b[lane] & all) ^ sign) - sign;
            lost |= (a[lane] ^ wrapped) & (b[lane] ^ wrapped);
            out[lane] = wrapped;
        }
        return lost >> 63;
    }

    private long subtract(long[] a, long[] b, long[] out) {
        long lost = 0;
        for (int lane = mask.first, end = mask.end; lane < end; lane++) {
            long wrapped = ((a[lane] - b[lane] & all) ^ sign) - sign;
            lost |= (a[lane] ^ b[lane]) & (a[lane] ^ wrapped);
            out[lane] = wrapped;
        }
        return lost >> 63;
    }

    private long multiply(long[] a, long[] b, long[] out) {
        long lost = 0;
        for (int lane = mask.first, end = mask.end; lane < end; lane++) {
            long product = a[lane] * b[lane];
            long wrapped = ((product & all) ^ sign) - sign;
            lost |= (product ^ wrapped) | (a[lane] ^ (int) a[lane]) | (b[lane] ^ (int) b[lane]);
            out[lane] = wrapped;
        }
        return lost;
    }

    /** Returns whether any divisor was zero. */
    private boolean divide(long[] a, long[] b, long[] out) {
        boolean divides = operator == Operator.DIVIDE;
        boolean byZero = false;
        for (int k = 0; k < mask.count; k++) {
            int lane = mask.lanes[k];
            long x = a[lane];
            long y = b[lane];
            if (y == 0) {
                out[lane] = 0;
                byZero = true;
            } else if ((x | y) >>> 31 == 0) {
                out[lane] = divides ? (int) x / (int) y : (int) x % (int) y;
            } else if (type == Scalar.ULONG) {
                out[lane] = divides ? Long.divideUnsigned(x, y) : Long.remainderUnsigned(x, y);
            } else {
                out[lane] = type.wrap(divides ? x / y : x % y);
            }
        }
        return byZero;
    }

    private void and(long[] a, long[] b, long[] out) {
        for (int lane = mask.first, end = mask.end; lane < end; lane++) {
            out[lane] = a[lane] & b[lane];
        }
    }

    private void or(long[] a, long[] b, long[] out) {
        for (int lane = mask.first, end = mask.end; lane < end; lane++) {
            out[lane] = a[lane] | b[lane];
        }
    }

    private void xor(long[] a, long[] b, long[] out) {
        for (int lane = mask.first, end = mask.end; lane < end; lane++) {
            out[lane] = a[lane] ^ b[lane];
        }
    }

    private void shiftLeft(long[] a, long[] b, long[] out) {
        int counts = 8 * type.bytes() - 1;
        for (int lane = mask.first, end = mask.end; lane < end; lane++) {
            out[lane] = ((a[lane] << (b[lane] & counts) & all) ^ sign) - sign;
        }
    }

    private void shiftRight(long[] a, long[] b, long[] out) {
        int counts = 8 * type.bytes() - 1;
        if (type.isUnsigned()) {
            for (int lane = mask.first, end = mask.end; lane < end; lane++) {
                out[lane] = a[lane] >>> (b[lane] & counts);
            }
        } else {
            for (int lane = mask.first, end = mask.end; lane < end; lane++) {
                out[lane] = a[lane] >> (b[lane] & counts);
            }
        }
    }

    /** Takes the taint from results that need not depend on an operand's bad bits, as in {@code hash & 255}. */
    private void dropIrrelevantTaints() {
        for (int k = 0; k < mask.count; k++) {
            int lane = mask.lanes[k];
            char taint = result.taint(lane);
            boolean leftIsClean = left.taint(lane) == Taint.CLEAN;
            if (taint == Taint.CLEAN || !(leftIsClean || right.taint(lane) == Taint.CLEAN)) {
                continue;
            }
            long clean = leftIsClean ? left.bits[lane] : right.bits[lane];
            result.setTaint(
                    lane,
                    switch (operator) {
                        case MULTIPLY -> clean == 0 ? Taint.CLEAN : taint;
                        case ADD, BIT_XOR -> Taint.added(taint);
                        case BIT_AND -> masked(taint, clean & all);
                        case BIT_OR -> (clean & all) == all ? Taint.CLEAN : Taint.partial(taint);
                        case SHIFT_LEFT -> leftIsClean || !Taint.isUnset(taint) ? taint : Taint.masked(taint);
                        case SHIFT_RIGHT, REMAINDER -> leftIsClean ? taint : Taint.masked(taint);
                        default -> taint;
                    });
        }
    }

    private char masked(char taint, long kept) {
        if (kept == 0) {
            return Taint.CLEAN;
        }
        return kept != all && Long.bitCount(kept) >= 4 * type.bytes() ? Taint.fieldCleared(taint) : Taint.masked(taint);
    }

    /** A divisor that was never set keeps its own taint, since it is zero only here. */
    private void taintQuotients() {
        for (int k = 0; k < mask.count; k++) {
            int lane = mask.lanes[k];
            if (right.bits[lane] == 0 && !Taint.isUnset(right.taint(lane))) {
                if (quotient == Taint.CLEAN) {
                    quotient = group.taints.quotient(span);
                }
                result.addTaint(lane, quotient);
            }
        }
    }

    private void taintOverflows() {
        for (int k = 0; k < mask.count; k++) {
            int lane = mask.lanes[k];
            if (overflows(left.bits[lane], right.bits[lane], result.bits[lane])) {
                if (overflow == Taint.CLEAN) {
                    overflow = group.taints.overflow(new Taint.Origin(span, type.keyword()));
                }
                result.addTaint(lane, overflow);
            }
        }
    }

    private boolean overflows(long a, long b, long wrapped) {
        return switch (operator) {
            case ADD -> ((a ^ wrapped) & (b ^ wrapped)) < 0;
            case SUBTRACT -> ((a ^ b) & (a ^ wrapped)) < 0;
            default -> a * b != wrapped || Math.multiplyHigh(a, b) != wrapped >> 63;
        };
    }
}
