package dev.clide.simulator.builtin.arithmetic;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.operation.Casts;
import dev.clide.simulator.operation.Emitter;

/** Khronos's and Arm's dot products of small integers. The sum is exact until it is wrapped or saturated. */
final class IntegerDotProducts {
    private static final String PACKED = "4x8packed_";

    private IntegerDotProducts() {}

    static Register[] compile(BuiltinInvocation call) {
        Emitter emitter = call.emitter();
        Register[] a = factors(call, 0);
        Register[] b = factors(call, 1);
        Register sum = call.arguments().size() == 3 ? call.scalar(2) : emitter.constant(0);
        for (int index = 0; index < a.length; index++) {
            sum = emitter.map((x, y, partial) -> x * y + partial, a[index], b[index], sum);
        }
        Scalar type = call.resultType();
        boolean saturates = call.name().contains("_sat");
        return call.keepOnlyUnset(emitter.map(x -> saturates ? Saturation.clamp(type, x) : type.wrap(x), sum));
    }

    /** In a packed form's name, a letter for each argument says whether its bytes are signed. */
    private static Register[] factors(BuiltinInvocation call, int argument) {
        Register[] value = call.arguments().get(argument);
        int at = call.name().indexOf(PACKED);
        if (at < 0) {
            return value;
        }
        Scalar part = Scalar.integer(1, call.name().charAt(at + PACKED.length() + argument) == 's');
        return Casts.reinterpret(call.emitter(), Scalar.UINT, new Type.Vector(part, 4), value);
    }
}
