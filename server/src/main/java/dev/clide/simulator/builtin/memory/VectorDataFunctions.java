package dev.clide.simulator.builtin.memory;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.simulator.builtin.arithmetic.Rounding;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.operation.Casts;
import dev.clide.simulator.operation.Components;
import dev.clide.simulator.operation.MemoryOperations;
import java.util.Arrays;

/** {@code vload} and {@code vstore}, with their forms for {@code half}. */
public final class VectorDataFunctions {
    private VectorDataFunctions() {}

    public static Register[] load(BuiltinInvocation call) {
        Scalar type = call.resultType();
        Scalar stored = stored(call, type);
        int width = Components.count(call.type());
        AccessSite site = site(call, AccessSite.Kind.READ, stored, width);
        Register[] value = MemoryOperations.load(call.emitter(), site, stored, address(call, site, 0));
        return call.each(index -> Casts.convert(call.emitter(), stored, type, value[index]));
    }

    public static Register[] store(BuiltinInvocation call) {
        Scalar type = call.componentType(0);
        Scalar stored = stored(call, type);
        Register[] value = call.arguments().get(0).clone();
        if (stored != type) {
            Rounding rounding = Rounding.of(call.name(), stored);
            Arrays.setAll(value, index -> rounding.toFloating(call.emitter(), type, stored, value[index]));
        }
        AccessSite site = site(call, AccessSite.Kind.WRITE, stored, value.length);
        MemoryOperations.store(call.emitter(), site, stored, address(call, site, 1), value);
        return BuiltinInvocation.NO_RESULT;
    }

    private static Scalar stored(BuiltinInvocation call, Scalar inRegisters) {
        return call.name().contains("_half") ? Scalar.HALF : inRegisters;
    }

    /** Only {@code vloada_half} and {@code vstorea_half} need more than one component's alignment. */
    private static AccessSite site(BuiltinInvocation call, AccessSite.Kind kind, Scalar stored, int width) {
        int aligned = !call.name().contains("a_half") ? 1 : width == 3 ? 4 : width;
        return new AccessSite(call.span(), kind, width * stored.bytes(), aligned * stored.bytes(), false);
    }

    /** The pointer follows the offset, which wraps to a negative one as the device's addresses do. */
    private static Register address(BuiltinInvocation call, AccessSite site, int offsetArgument) {
        Scalar size = call.componentType(offsetArgument);
        Register offset =
                Casts.convert(call.emitter(), size, Scalar.integer(size.bytes(), true), call.scalar(offsetArgument));
        int stride = Math.max(site.bytes(), site.alignment());
        return MemoryOperations.offset(call.emitter(), call.scalar(offsetArgument + 1), offset, stride);
    }
}
