package dev.clide.simulator.builtin.group;

import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;

/** The functions that make and read a {@code uint4} with one bit for each work-item of a sub-group. */
final class BallotFunctions {
    private static final int BITS = 128;

    /** {@code own} is the lane's index in its sub-group, which has {@code size} work-items. */
    private interface Query {
        long ask(int lane, int own, int size);
    }

    private BallotFunctions() {}

    static Register[] compile(BuiltinInvocation call) {
        return call.each(word -> switch (call.name()) {
            case "sub_group_ballot" -> ballot(call, word);
            case "sub_group_elect" -> elect(call);
            default -> byLane(call, call.arguments().isEmpty() ? mask(call, word) : query(call));
        });
    }

    private static Register ballot(BuiltinInvocation call, int word) {
        Register predicate = call.scalar(0);
        Register result = call.emitter().temporary();
        int[] lanes = call.group().mask.lanes;
        GroupFunctions.emit(call, (from, to, base) -> {
            long bits = 0;
            char taint = Taint.CLEAN;
            for (int k = from; k < to; k++) {
                int own = lanes[k] - base;
                if (own / 32 == word) {
                    bits |= predicate.bits[lanes[k]] != 0 ? 1L << (own % 32) : 0;
                    taint = Taint.worse(taint, Taint.partial(predicate.taint(lanes[k])));
                }
            }
            for (int k = from; k < to; k++) {
                result.bits[lanes[k]] = bits;
                result.setTaint(lanes[k], taint);
            }
        });
        return result;
    }

    private static Register elect(BuiltinInvocation call) {
        Register result = call.emitter().temporary();
        int[] lanes = call.group().mask.lanes;
        GroupFunctions.emit(call, (from, to, base) -> {
            for (int k = from; k < to; k++) {
                result.bits[lanes[k]] = k == from ? 1 : 0;
            }
            result.clean();
        });
        return result;
    }

    /** A bit that is unset may not be among those that count, so the result is taken for clean. */
    private static Register byLane(BuiltinInvocation call, Query query) {
        WorkGroup group = call.group();
        Register result = call.emitter().temporary();
        int[] lanes = group.mask.lanes;
        GroupFunctions.emit(call, (from, to, base) -> {
            int size = Math.min(group.range().subGroupSize(), group.size() - base);
            for (int k = from; k < to; k++) {
                result.bits[lanes[k]] = query.ask(lanes[k], lanes[k] - base, size);
            }
            result.clean();
        });
        return result;
    }

    private static Query mask(BuiltinInvocation call, int word) {
        return switch (call.name()) {
            case "get_sub_group_eq_mask" -> (lane, own, size) -> below(own + 1, word) & ~below(own, word);
            case "get_sub_group_ge_mask" -> (lane, own, size) -> below(size, word) & ~below(own, word);
            case "get_sub_group_gt_mask" -> (lane, own, size) -> below(size, word) & ~below(own + 1, word);
            case "get_sub_group_le_mask" -> (lane, own, size) -> below(own + 1, word);
            case "get_sub_group_lt_mask" -> (lane, own, size) -> below(own, word);
            default -> throw call.refusal();
        };
    }

    /** One word of the mask of the work-items before {@code end}. */
    private static long below(int end, int word) {
        return (1L << Math.max(0, Math.min(32, end - 32 * word))) - 1;
    }

    private static Query query(BuiltinInvocation call) {
        Register[] mask = call.arguments().get(0);
        return switch (call.name()) {
            case "sub_group_inverse_ballot" -> (lane, own, size) -> bit(mask, lane, own);
            case "sub_group_ballot_bit_extract" -> (lane, own, size) -> bit(mask, lane, call.scalar(1).bits[lane]);
            case "sub_group_ballot_bit_count" -> (lane, own, size) -> count(mask, lane, size);
            case "sub_group_ballot_inclusive_scan" -> (lane, own, size) -> count(mask, lane, own + 1);
            case "sub_group_ballot_exclusive_scan" -> (lane, own, size) -> count(mask, lane, own);
            case "sub_group_ballot_find_lsb" -> (lane, own, size) -> find(mask, lane, 0, size, 1);
            case "sub_group_ballot_find_msb" -> (lane, own, size) -> find(mask, lane, size - 1, -1, -1);
            default -> throw call.refusal();
        };
    }

    private static long bit(Register[] mask, int lane, long index) {
        return index < BITS ? mask[(int) index / 32].bits[lane] >> (index % 32) & 1 : 0;
    }

    private static long count(Register[] mask, int lane, int end) {
        long count = 0;
        for (int word = 0; word < mask.length; word++) {
            count += Long.bitCount(mask[word].bits[lane] & below(end, word));
        }
        return count;
    }

    private static long find(Register[] mask, int lane, int start, int end, int step) {
        int index = start;
        while (index != end && bit(mask, lane, index) == 0) {
            index += step;
        }
        return Integer.toUnsignedLong(index);
    }
}
