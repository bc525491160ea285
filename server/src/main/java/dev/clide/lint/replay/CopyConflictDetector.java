package dev.clide.lint.replay;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.lint.flow.MemoryObject;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.flow.TraceStep;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Watches a replay for accesses that conflict with an asynchronous copy. Any work-item or none may carry a copy out, so
 * it is ordered with no work-item's own accesses. Events are not told apart: any wait is taken to end every copy.
 */
public final class CopyConflictDetector implements TraceReplay.Observer {
    /**
     * @param address the first byte that both use
     * @param copyWrites whether that is in the copy's destination
     * @param isPending whether the access follows the copy's start, and does not precede it
     */
    public record CopyConflict(
            TraceStep.Sync copy, WorkItemAccess use, long address, boolean copyWrites, boolean isPending) {}

    /** The bytes that a copy is sure to read or to write. */
    private record Extent(TraceStep.Sync copy, long first, long end, boolean written) {}

    private static final int MOST_ACCESSES = 1024;

    private final Trace trace;
    private final Consumer<CopyConflict> listener;
    private final List<WorkItemAccess> unordered = new ArrayList<>();
    private final List<Extent> pending = new ArrayList<>();

    public CopyConflictDetector(Trace trace, Consumer<CopyConflict> listener) {
        this.trace = trace;
        this.listener = listener;
    }

    @Override
    public int observedSpaces() {
        return TraceStep.LOCAL | TraceStep.GLOBAL;
    }

    @Override
    public void onAccess(TraceStep.Access access, LaneValues address, long lanes, long perhaps, TraceReplay replay) {
        for (long rest = lanes & address.certain(); rest != 0; rest &= rest - 1) {
            int lane = Long.numberOfTrailingZeros(rest);
            boolean maybe = (perhaps >> lane & 1) != 0;
            WorkItemAccess use = new WorkItemAccess(access, lane, address.get(lane), false, maybe, 0, 0, replay.time());
            pending.forEach(extent -> compare(extent, use, true));
            if (unordered.size() < MOST_ACCESSES) {
                unordered.add(use);
            }
        }
    }

    @Override
    public void onSync(TraceStep.Sync sync, TraceReplay replay) {
        TraceStep.Transfer transfer = sync.transfer();
        if (transfer != null) {
            start(sync, transfer, transfer.from(), false, replay);
            start(sync, transfer, transfer.to(), true, replay);
        } else if (sync.role() == TraceStep.Sync.Role.WAIT || sync.role() == TraceStep.Sync.Role.OPAQUE) {
            onSkippedIterations();
        } else {
            unordered.removeIf(
                    use -> use.access().space() != AddressSpace.LOCAL || !sync.lacksFence(AddressSpace.LOCAL));
        }
    }

    private void start(
            TraceStep.Sync copy, TraceStep.Transfer transfer, Term pointer, boolean written, TraceReplay replay) {
        LaneValues address = replay.evaluate(pointer);
        LaneValues count = replay.evaluate(transfer.count());
        MemoryObject memory = trace.memoryAt(address.get(0));
        long sure = address.certain() & count.certain() & replay.active() & ~replay.undetermined();
        if ((sure & 1) == 0 || memory == null || count.get(0) <= 0) {
            return;
        }
        // Of a made-up count, and of elements that lie apart, only the first is sure.
        boolean firstOnly = transfer.count().dependsOn(Term.ARGUMENT | Term.DATA | Term.SIZE)
                || (transfer.isStrided() && memory.space() != AddressSpace.LOCAL);
        long bytes = (firstOnly ? 1 : count.get(0)) * transfer.elementBytes();
        Extent extent = new Extent(copy, address.get(0), address.get(0) + bytes, written);
        unordered.forEach(use -> compare(extent, use, false));
        pending.add(extent);
    }

    private void compare(Extent extent, WorkItemAccess use, boolean isPending) {
        if ((extent.written() || !use.reads())
                && use.address() < extent.end()
                && extent.first() < use.address() + use.access().bytes()) {
            long address = Math.max(use.address(), extent.first());
            listener.accept(new CopyConflict(extent.copy(), use, address, extent.written(), isPending));
        }
    }

    @Override
    public void onSkippedIterations() {
        unordered.clear();
        pending.clear();
    }
}
