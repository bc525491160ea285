package dev.clide.simulator.builtin.arithmetic;

import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import java.util.Arrays;

/** {@code shuffle} and {@code shuffle2}. Each component keeps the taint of the one that it is taken from. */
public final class ShuffleFunctions {
    private ShuffleFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        int last = call.arguments().size() - 1;
        int width = call.arguments().get(0).length;
        Register[] sources = new Register[last * width];
        Arrays.setAll(sources, index -> call.component(index / width, index % width));
        return call.each(index -> pick(call, sources, call.component(last, index)));
    }

    private static Register pick(BuiltinInvocation call, Register[] sources, Register choice) {
        Register result = call.emitter().temporary();
        Mask mask = call.group().mask;
        call.emitter().emit(() -> {
            result.clean();
            for (int k = 0; k < mask.count; k++) {
                int lane = mask.lanes[k];
                Register source = sources[(int) choice.bits[lane] & (sources.length - 1)];
                result.bits[lane] = source.bits[lane];
                result.setTaint(lane, Taint.worse(source.taint(lane), Taint.masked(choice.taint(lane))));
            }
        });
        return result;
    }
}
