package dev.clide.simulator.builtin.group;

import dev.clide.language.semantics.builtin.BuiltinEffect;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.WorkGroup;

/** Barriers and fences. Work-items are in step already, so these only tell the observer. */
public final class SynchronizationFunctions {
    private SynchronizationFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        WorkGroup group = call.group();
        Register flags = call.scalar(0);
        if (call.function().operation() == BuiltinOperation.FENCE) {
            if (call.function().effects().contains(BuiltinEffect.WHOLE_GROUP)) {
                call.emitter().emit(() -> group.checkConverged(call.span(), "fence", false));
            }
            call.emitter().emit(() -> group.observer.fence((int) flags.bits[group.mask.first]));
        } else {
            boolean ofSubGroup = call.name().equals("sub_group_barrier");
            call.emitter().emit(() -> {
                group.checkConverged(call.span(), "barrier", ofSubGroup);
                group.observer.barrier((int) flags.bits[group.mask.first], ofSubGroup);
                group.printed.flush();
            });
        }
        return BuiltinInvocation.NO_RESULT;
    }
}
