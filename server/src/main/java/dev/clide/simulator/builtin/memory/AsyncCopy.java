package dev.clide.simulator.builtin.memory;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.builtin.group.GroupFunctions;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Address;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.Instruction;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.NotSimulated;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code async_work_group_copy} or its kin. The copy is made at once, and the observer hears when it starts
 * and when it is waited for, which is all that tells it from a late one. Every form is a box of planes and lines.
 */
final class AsyncCopy implements Instruction {
    private static final int LARGEST_UNIT = 128;

    /** No local memory is this large, and the budget cannot end a copy half way. */
    private static final int MOST_UNITS = 1 << 26;

    /** One end of a copy. Its distances are in bytes. */
    private record Region(long start, long linePitch, long planePitch) {
        long address(long plane, long line, long within) {
            return Address.advance(start, plane * planePitch + line * linePitch + within, 1);
        }
    }

    private final BuiltinInvocation call;
    private final WorkGroup group;
    private final Register event;
    private final Register to;
    private final Register from;
    private final Mask chunk;
    private final long[] positions;
    private final @Nullable AccessSite[] reads = new AccessSite[LARGEST_UNIT + 1];
    private final @Nullable AccessSite[] writes = new AccessSite[LARGEST_UNIT + 1];

    AsyncCopy(BuiltinInvocation call, Register event) {
        this.call = call;
        this.event = event;
        group = call.group();
        to = call.emitter().temporary();
        from = call.emitter().temporary();
        chunk = new Mask(group.capacity());
        positions = new long[group.capacity()];
    }

    @Override
    public void execute() {
        group.checkConverged(call.span(), "copy", false);
        for (Register[] argument : call.arguments()) {
            GroupFunctions.checkUniform(call, argument[0], "copy", group.size());
        }
        long given = argument(call.arguments().size() - 1);
        long started = given != 0 ? given : ++group.ticks;
        group.observer.copyStarted(call.span(), started);
        if (call.name().endsWith("D")) {
            copyBox();
        } else {
            copyElements();
        }
        Arrays.fill(event.bits, started);
        event.clean();
    }

    private long argument(int index) {
        return call.scalar(index).bits[group.mask.first];
    }

    private void copyElements() {
        Type.Pointer target = (Type.Pointer) call.argumentTypes().get(0);
        int size =
                (int) Objects.requireNonNull(Layout.inMemory(target.pointee())).size();
        long stride = call.name().contains("strided") ? argument(3) * size : size;
        boolean gathers = target.space() == AddressSpace.LOCAL;
        Region destination = new Region(argument(0), gathers ? size : stride, 0);
        copy(destination, new Region(argument(1), gathers ? stride : size, 0), size, size, argument(2), 1);
    }

    private void copyBox() {
        boolean isFlat = call.name().endsWith("2D");
        long size = argument(4);
        Region destination = new Region(
                Address.advance(argument(0), argument(1) * size, 1),
                argument(isFlat ? 8 : 10) * size,
                isFlat ? 0 : argument(11) * size);
        Region source = new Region(
                Address.advance(argument(2), argument(3) * size, 1),
                argument(isFlat ? 7 : 8) * size,
                isFlat ? 0 : argument(9) * size);
        int unit = (int) Long.lowestOneBit(size | LARGEST_UNIT);
        copy(destination, source, unit, argument(5) * size, argument(6), isFlat ? 1 : argument(7));
    }

    /** Deals the units out to the lanes, a group's worth at a time. It stops after the first lot that is out of bounds. */
    private void copy(Region destination, Region source, int unit, long lineBytes, long lines, long planes) {
        int count = 0;
        int total = 0;
        for (long plane = 0; plane != planes && lines != 0 && lineBytes != 0; plane++) {
            for (long line = 0; line != lines; line++) {
                for (long within = 0; within != lineBytes; within += unit) {
                    to.bits[count] = destination.address(plane, line, within);
                    from.bits[count++] = source.address(plane, line, within);
                    if (count == group.capacity() && !move(unit, count)) {
                        return;
                    }
                    count %= group.capacity();
                    if (++total > MOST_UNITS) {
                        throw new NotSimulated(call.span(), "it copies more than " + MOST_UNITS + " elements at once");
                    }
                }
            }
        }
        move(unit, count);
    }

    /** Returns whether every access was valid. */
    private boolean move(int unit, int count) {
        for (int lane = 0; lane < count; lane++) {
            chunk.lanes[lane] = lane;
        }
        chunk.truncate(count);
        to.clean();
        from.clean();
        Allocation source = null;
        int valid = 0;
        for (Access access = group.accessByCopy(site(reads, AccessSite.Kind.READ, unit), from, chunk);
                access.next(); ) {
            source = access.allocation();
            for (int k = 0; k < access.count; k++) {
                positions[access.lanes[k]] = access.positions[k];
                chunk.lanes[valid++] = access.lanes[k];
            }
        }
        if (source == null) {
            return false;
        }
        chunk.truncate(valid);
        int moved = 0;
        for (Access access = group.accessByCopy(site(writes, AccessSite.Kind.WRITE, unit), to, chunk);
                access.next(); ) {
            for (int k = 0; k < access.count; k++, moved++) {
                long position = positions[access.lanes[k]];
                access.changed[k] = access.allocation().copy(access.positions[k], source, position, unit);
                char taint = source.taint(position, unit);
                if (Taint.isWhollyUnset(taint)) {
                    group.observer.faulted(0, new Fault.TaintedUse(call.span(), Fault.Use.OUTPUT, taint));
                }
            }
        }
        return moved == count;
    }

    private AccessSite site(@Nullable AccessSite[] byUnit, AccessSite.Kind kind, int unit) {
        AccessSite site = byUnit[unit];
        if (site == null) {
            site = new AccessSite(call.span(), kind, unit, 1, false);
            byUnit[unit] = site;
        }
        return site;
    }
}
