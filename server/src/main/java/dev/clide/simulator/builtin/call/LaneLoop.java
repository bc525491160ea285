package dev.clide.simulator.builtin.call;

import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.operation.Emitter;

/**
 * A built-in that kernels call often has a loop of its own, since a call for each lane would cost more than the work. It
 * computes the inactive lanes between the active ones too, so it must be cheap and safe for any bits.
 */
public interface LaneLoop {
    void run(long[] a, long[] b, long[] c, long[] out, int first, int end);

    /** Takes one to three operands. The result has the worst of their taints. */
    default Register emit(Emitter emitter, Register... operands) {
        Register result = emitter.temporary();
        Mask mask = emitter.group().mask;
        long[] a = operands[0].bits;
        long[] b = operands[Math.min(1, operands.length - 1)].bits;
        long[] c = operands[operands.length - 1].bits;
        emitter.emit(() -> {
            run(a, b, c, result.bits, mask.first, mask.end);
            result.inherit(mask, operands);
        });
        return result;
    }
}
