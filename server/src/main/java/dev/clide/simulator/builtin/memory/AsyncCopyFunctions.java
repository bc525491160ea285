package dev.clide.simulator.builtin.memory;

import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.builtin.group.GroupFunctions;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Address;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.WorkGroup;
import java.util.Objects;

/** Asynchronous copies, and the wait for their events. */
public final class AsyncCopyFunctions {
    private AsyncCopyFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        if (call.function().operation() == BuiltinOperation.WAIT) {
            await(call);
            return BuiltinInvocation.NO_RESULT;
        }
        Register event = call.emitter().temporary();
        call.emitter().emit(new AsyncCopy(call, event));
        return new Register[] {event};
    }

    /** A null event is passed over, as after a loop of copies that never went round. */
    private static void await(BuiltinInvocation call) {
        WorkGroup group = call.group();
        Mask mask = group.mask;
        Register count = call.scalar(0);
        Register list = call.scalar(1);
        Type event = ((Type.Pointer) call.argumentTypes().get(1)).pointee();
        int bytes = (int) Objects.requireNonNull(Layout.inMemory(event)).size();
        AccessSite site = new AccessSite(call.span(), AccessSite.Kind.READ, bytes, 1, false);
        Register addresses = call.emitter().temporary();
        Register events = call.emitter().temporary();
        call.emitter().emit(() -> {
            group.checkConverged(call.span(), "wait", false);
            GroupFunctions.checkUniform(call, count, "wait", group.size());
            addresses.inherit(mask, list);
            for (long index = 0; index < count.bits[mask.first]; index++) {
                for (int lane = mask.first; lane < mask.end; lane++) {
                    addresses.bits[lane] = Address.advance(list.bits[lane], index, bytes);
                }
                int valid = 0;
                for (Access access = group.access(site, addresses); access.next(); ) {
                    for (int k = 0; k < access.count; k++, valid++) {
                        events.bits[access.lanes[k]] = access.allocation().get(access.positions[k], bytes);
                        events.setTaint(access.lanes[k], access.allocation().taint(access.positions[k], bytes));
                    }
                }
                if (valid < mask.count) {
                    return;
                }
                GroupFunctions.checkUniform(call, events, "wait", group.size());
                group.observer.copyAwaited(events.bits[mask.first]);
            }
        });
    }
}
