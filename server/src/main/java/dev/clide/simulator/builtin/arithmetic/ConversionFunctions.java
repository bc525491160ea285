package dev.clide.simulator.builtin.arithmetic;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.builtin.call.LaneLoop;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.operation.Casts;
import dev.clide.simulator.operation.Emitter;

/** The {@code convert_} functions. Without saturation, a number outside the type gives what a cast gives. */
public final class ConversionFunctions {
    private ConversionFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        Emitter emitter = call.emitter();
        Scalar from = call.componentType(0);
        Scalar to = call.resultType();
        Rounding rounding = Rounding.of(call.name(), to);
        if (to.isFloating()) {
            return call.each(index -> rounding.toFloating(emitter, from, to, call.component(0, index)));
        }
        Register[] whole = from.isFloating() && rounding != Rounding.TOWARD_ZERO
                ? call.loop(rounding.toWhole(from))
                : call.arguments().get(0);
        if (!call.name().contains("_sat")) {
            return call.each(index -> Casts.convert(emitter, from, to, whole[index]));
        }
        LaneLoop loop = saturate(from, to);
        return call.keepOnlyUnset(call.each(index -> loop.emit(emitter, whole[index])));
    }

    private static LaneLoop saturate(Scalar from, Scalar to) {
        if (from == Scalar.ULONG || (from.isFloating() && to == Scalar.ULONG)) {
            return (a, b, c, out, first, end) -> {
                for (int lane = first; lane < end; lane++) {
                    out[lane] = from == Scalar.ULONG
                            ? Saturation.clampUnsigned(to, a[lane])
                            : Saturation.toUnsignedLong(FloatBits.value(from, a[lane]));
                }
            };
        }
        boolean isFloating = from.isFloating();
        long least = Saturation.least(to);
        long greatest = Saturation.clamp(to, Long.MAX_VALUE);
        return (a, b, c, out, first, end) -> {
            for (int lane = first; lane < end; lane++) {
                long value = isFloating ? (long) FloatBits.value(from, a[lane]) : a[lane];
                out[lane] = Math.max(least, Math.min(value, greatest));
            }
        };
    }
}
