package dev.clide.simulator.machine;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The valid accesses that one instruction makes to one allocation. It is reused, so an observer must not keep it.
 *
 * <pre>
 * for (Access access = memory.access(site, addresses); access.next(); ) { ...read or write access.positions... }
 * </pre>
 */
public final class Access {
    /** Against one for an addition. Each word costs one more. */
    private static final int STEPS_FOR_ACCESS = 5;

    private static final int STEPS_FOR_FAULT = 100;

    /** The first {@link #count} entries of the three arrays belong together. */
    public final int[] lanes;

    public final long[] positions;

    /** Whether a plain write changed the memory. Whoever writes sets it. */
    public final boolean[] changed;

    public int count;

    private final WorkGroup group;
    private @Nullable AccessSite site;
    private @Nullable Register addresses;
    private @Nullable Allocation allocation;
    private Mask mask;
    private int done;
    private boolean byCopy;

    Access(WorkGroup group, int capacity) {
        this.group = group;
        mask = group.mask;
        lanes = new int[capacity];
        positions = new long[capacity];
        changed = new boolean[capacity];
    }

    Access begin(AccessSite where, Register pointers, Mask active, boolean copying) {
        site = where;
        addresses = pointers;
        mask = active;
        byCopy = copying;
        done = 0;
        count = 0;
        return this;
    }

    public AccessSite site() {
        return Objects.requireNonNull(site);
    }

    public Allocation allocation() {
        return Objects.requireNonNull(allocation);
    }

    /** Whether an asynchronous copy makes the accesses, for the whole group. The lanes then mean nothing. */
    public boolean isByCopy() {
        return byCopy;
    }

    /**
     * Announces the accesses that were just made, and moves to the next lanes that share an allocation. A lane whose
     * access is invalid is reported and left out.
     */
    public boolean next() {
        if (count > 0) {
            group.observer.accessed(this);
        }
        count = 0;
        while (count == 0 && done < mask.count) {
            gather(site(), Objects.requireNonNull(addresses));
        }
        if (count > 0 && site().kind().writes()) {
            group.observer.aboutToWrite(this);
        }
        return count > 0;
    }

    private void gather(AccessSite where, Register pointers) {
        long[] bits = pointers.bits;
        int[] active = mask.lanes;
        int number = Address.allocation(bits[active[done]]);
        Allocation target = group.memory.find(number);
        if (target == null || !isPermitted(target, where.kind())) {
            reject(where, pointers, active[done++], target);
            return;
        }
        allocation = target;
        long base = Address.of(number, 0);
        Extent subBuffer = number == target.number ? null : target.subBuffers.get(number);
        long first = subBuffer == null ? 0 : subBuffer.start();
        long last = first + (subBuffer == null ? target.size() : subBuffer.size()) - where.bytes();
        int misalignment = where.alignment() - 1;
        boolean tainted = pointers.isTainted();
        int k = done;
        int valid = 0;
        long stride = target.position(1, 0);
        for (int end = mask.count; k < end; k++) {
            int lane = active[k];
            long offset = bits[lane] - base;
            if (offset < first
                    || offset > last
                    || (offset & misalignment) != 0
                    || (tainted && pointers.taint(lane) != 0)) {
                if (Address.allocation(bits[lane]) != number) {
                    break;
                }
                reject(where, pointers, lane, target);
                if (offset < first || offset > last) {
                    continue;
                }
            }
            lanes[valid] = lane;
            positions[valid++] = lane * stride + offset;
        }
        group.extraSteps += (long) (k - done) * (STEPS_FOR_ACCESS + where.bytes() / 4);
        done = k;
        count = valid;
    }

    private static boolean isPermitted(Allocation target, AccessSite.Kind kind) {
        return switch (target.permission()) {
            case READ_ONLY -> !kind.writes();
            case WRITE_ONLY -> kind == AccessSite.Kind.WRITE;
            default -> true;
        };
    }

    private void reject(AccessSite where, Register pointers, int lane, @Nullable Allocation target) {
        group.extraSteps += STEPS_FOR_FAULT;
        long address = pointers.bits[lane];
        Extent extent = target == null ? null : target.extentAt(address);
        long offset = Address.offset(address) - (extent == null ? 0 : extent.start());
        Fault fault;
        if (pointers.taint(lane) != Taint.CLEAN) {
            fault = new Fault.TaintedUse(where.span(), Fault.Use.ADDRESS, pointers.taint(lane));
        } else if (target == null || extent == null) {
            fault = new Fault.InvalidPointer(where, Address.allocation(address) == 0);
        } else if (offset < 0 || offset + where.bytes() > extent.size()) {
            fault = new Fault.OutOfBounds(where, extent, offset);
        } else if (!isPermitted(target, where.kind())) {
            fault = new Fault.Forbidden(where, target);
        } else {
            fault = new Fault.Misaligned(where, target, Address.offset(address));
        }
        group.observer.faulted(byCopy ? 0 : lane, fault);
    }
}
