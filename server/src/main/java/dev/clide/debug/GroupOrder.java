package dev.clide.debug;

import dev.clide.debug.value.CalledCode;
import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.simulate.GroupScheduler;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Tells whether what a work-item does may rightly depend on the work-groups that ran before its own. */
final class GroupOrder {
    private GroupOrder() {}

    /** It does where the kernel reads global memory by an atomic function or as {@code volatile}. Any other way is a race. */
    static boolean matters(GroupScheduler.ReadyLaunch launch) {
        Set<IrExpr> dropped = Collections.newSetFromMap(new IdentityHashMap<>());
        boolean[] found = {false};
        CalledCode.walk(
                launch.program(),
                launch.kernel(),
                statement -> {
                    if (statement instanceof IrStmt.Evaluate evaluate) {
                        dropped.add(evaluate.value());
                    }
                },
                value -> found[0] |= readsOtherGroups(value, dropped.contains(value)));
        return found[0];
    }

    private static boolean readsOtherGroups(IrExpr value, boolean isDropped) {
        if (value instanceof IrExpr.Load load) {
            return load.address().type() instanceof Type.Pointer pointer
                    && isShared(pointer)
                    && pointer.pointee().qualifiers().isVolatile();
        }
        return value instanceof IrExpr.BuiltinCall call
                && call.function().operation() == BuiltinOperation.ATOMIC
                && (!isDropped || call.function().name().contains("compare_exchange"))
                && !call.arguments().isEmpty()
                && call.arguments().get(0).type() instanceof Type.Pointer pointer
                && isShared(pointer);
    }

    private static boolean isShared(Type.Pointer pointer) {
        return pointer.space() != AddressSpace.LOCAL && pointer.space() != AddressSpace.PRIVATE;
    }
}
