package dev.clide.simulator.builtin.arithmetic;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.builtin.call.LaneLoop;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.operation.Components;
import dev.clide.simulator.operation.Emitter;
import dev.clide.simulator.operation.IntegerArithmetic;

/** The integer functions of the language, and the extended bit operations. */
public final class IntegerFunctions {
    private IntegerFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        String name = call.name();
        if (name.equals("mul24") || name.equals("mad24")) {
            return call.each(index -> multiply24(call, index));
        }
        if (name.startsWith("dot_") || name.startsWith("arm_dot")) {
            return IntegerDotProducts.compile(call);
        }
        // None of these wraps by mistake, and what they are given is often a hash that wrapped on purpose.
        return call.keepOnlyUnset(name.startsWith("amd_") ? AmdMediaFunctions.compile(call) : onComponents(call));
    }

    /** Operands of more than 24 bits are the implementation's choice, and here all their bits count. */
    private static Register multiply24(BuiltinInvocation call, int index) {
        Register product = wrapping(call, Operator.MULTIPLY, call.component(0, index), call.component(1, index));
        return call.arguments().size() == 2 ? product : wrapping(call, Operator.ADD, product, call.component(2, index));
    }

    private static Register wrapping(BuiltinInvocation call, Operator operator, Register a, Register b) {
        return IntegerArithmetic.emit(call.emitter(), operator, call.resultType(), false, a, b, call.span());
    }

    private static Register[] onComponents(BuiltinInvocation call) {
        Scalar type = call.componentType(0);
        Scalar result = call.resultType();
        int width = 8 * type.bytes();
        long all = Components.allBits(type);
        boolean isUlong = type == Scalar.ULONG;
        return switch (call.name()) {
            case "abs" -> call.map(x -> isUlong ? x : Math.abs(x));
            case "abs_diff" -> call.map((x, y) -> (isUlong ? Long.compareUnsigned(x, y) < 0 : x < y) ? y - x : x - y);
            case "add_sat" -> call.map((x, y) -> Saturation.add(type, x, y));
            case "sub_sat" -> call.map((x, y) -> Saturation.subtract(type, x, y));
            case "mad_sat" -> call.map((a, b, c) -> Saturation.multiplyAdd(type, a, b, c));
            case "hadd" -> call.map((x, y) -> (x & y) + (isUlong ? (x ^ y) >>> 1 : (x ^ y) >> 1));
            case "rhadd" -> call.map((x, y) -> (x | y) - (isUlong ? (x ^ y) >>> 1 : (x ^ y) >> 1));
            case "mul_hi" -> call.map((x, y) -> multiplyHigh(type, x, y));
            case "mad_hi" -> call.map((a, b, c) -> type.wrap(multiplyHigh(type, a, b) + c));
            case "rotate" -> call.loop(rotate(type));
            case "clz" -> call.map(x -> Long.numberOfLeadingZeros(x & all) - (64L - width));
            case "ctz" -> call.map(x -> Math.min(Long.numberOfTrailingZeros(x), width));
            case "popcount" -> call.map(x -> Long.bitCount(x & all));
            case "upsample" -> call.map((high, low) -> high << width | low);
            case "bit_reverse" -> call.map(x -> type.wrap(Long.reverse(x) >>> (64 - width)));
            case "bitfield_extract_signed", "bitfield_extract_unsigned" ->
                call.map((base, offset, count) -> result.wrap(extract(base, offset, count, !result.isUnsigned())));
            case "bitfield_insert" -> insert(call, type);
            default -> throw call.refusal();
        };
    }

    static long multiplyHigh(Scalar type, long x, long y) {
        if (type.bytes() < 8) {
            return type.wrap((x * y) >> (8 * type.bytes()));
        }
        return Math.multiplyHigh(x, y) + (type.isUnsigned() ? (x >> 63 & y) + (y >> 63 & x) : 0);
    }

    static long extract(long base, long offset, long count, boolean signed) {
        long top = base >> offset << (64 - count);
        return count == 0 ? 0 : signed ? top >> (64 - count) : top >>> (64 - count);
    }

    private static Register[] insert(BuiltinInvocation call, Scalar type) {
        Emitter emitter = call.emitter();
        Register offset = call.scalar(2);
        Register field =
                emitter.map((start, count) -> type.wrap(extract(-1, 0, count, false) << start), offset, call.scalar(3));
        return call.each(index -> RelationalFunctions.bitselect(
                call,
                call.component(0, index),
                emitter.map((bits, start) -> type.wrap(bits << start), call.component(1, index), offset),
                field));
    }

    private static LaneLoop rotate(Scalar type) {
        int counts = 8 * type.bytes() - 1;
        long all = Components.allBits(type);
        long sign = type.isUnsigned() ? 0 : Components.signBit(type);
        return (a, b, c, out, first, end) -> {
            for (int lane = first; lane < end; lane++) {
                long bits = a[lane] & all;
                long rotated = bits << (b[lane] & counts) | bits >>> (-b[lane] & counts);
                out[lane] = ((rotated & all) ^ sign) - sign;
            }
        };
    }
}
