package dev.clide.lint.replay;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.lint.flow.MemoryObject;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.flow.TraceStep;
import dev.clide.lint.flow.TraceStep.Sync.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Watches a replay for accesses to local or global memory that conflict. */
public final class ConflictDetector implements TraceReplay.Observer {
    private static final int GRANULE_BITS = 3;
    private static final int MOST_GRANULES = 16;
    private static final int MOST_ACCESSES = 48;
    private static final int DEEPEST_CHOICE = 6;

    /** The accesses to a few bytes since the last barrier. */
    private record Granule(List<WorkItemAccess> reads, List<WorkItemAccess> changes) {}

    private final Trace trace;
    private final AddressSpace space;
    private final BiPredicate<AccessConflict, TraceReplay> listener;
    private final BitSet changed = new BitSet();
    private final Map<Long, Granule> granules = new HashMap<>();
    private TraceStep.@Nullable Sync unfenced;
    private int unfencedAt;
    private int subGroupsMetAt;
    private boolean betweenGroups;

    /**
     * @param listener says whether it takes a conflict. The replay then goes on as if a barrier had been put there, so
     *     that one mistake is one conflict.
     */
    public ConflictDetector(Trace trace, AddressSpace space, BiPredicate<AccessConflict, TraceReplay> listener) {
        this.trace = trace;
        this.space = space;
        this.listener = listener;
        for (TraceStep.Access access : trace.accesses()) {
            if (changes(access, space)) {
                MemoryObject target = access.address().target();
                changed.set(
                        target == null ? 0 : target.id(),
                        target == null ? trace.memories().size() : target.id() + 1);
            }
        }
    }

    /** Looks only at accesses of different groups, which no barrier orders. */
    ConflictDetector betweenGroups() {
        betweenGroups = true;
        return this;
    }

    /** Whether memory is changed and has a plain access, without which there is no conflict worth a replay. */
    public static boolean arePossible(Trace trace, AddressSpace space) {
        boolean changes = false;
        boolean reads = false;
        for (TraceStep.Access access : trace.accesses()) {
            if (access.kind() == TraceStep.Access.Kind.WRITE && changes(access, space)) {
                return true;
            }
            changes |= changes(access, space);
            reads |= access.kind() == TraceStep.Access.Kind.READ && access.space() == space;
        }
        return changes && reads;
    }

    private static boolean changes(TraceStep.Access access, AddressSpace space) {
        return (access.kind() == TraceStep.Access.Kind.WRITE || access.kind() == TraceStep.Access.Kind.ATOMIC)
                && (access.space() == space || access.space() == AddressSpace.GENERIC);
    }

    @Override
    public int observedSpaces() {
        return space == AddressSpace.LOCAL ? TraceStep.LOCAL : TraceStep.GLOBAL;
    }

    @Override
    public void onAccess(TraceStep.Access access, LaneValues address, long lanes, long perhaps, TraceReplay replay) {
        if (trace.isPoll(access)) {
            replay.stop();
            return;
        }
        MemoryObject target = access.address().target();
        if (target != null && !isWatched(target)) {
            return;
        }
        boolean isChoice = target == null && isChoice(access.address(), DEEPEST_CHOICE);
        Term stored = access.stored();
        long[] prints = stored == null || stored.dependsOn(Term.UNKNOWN) ? null : replay.fingerprints(stored);
        long slope = address.values.length > 1 ? address.get(1) - address.get(0) : 0;
        for (long rest = lanes; rest != 0; rest &= rest - 1) {
            int lane = Long.numberOfTrailingZeros(rest);
            boolean isExample = (address.example() >> lane & 1) != 0;
            boolean byData = isExample && !isChoice;
            boolean maybe = (perhaps >> lane & 1) != 0 || (isExample && isChoice);
            MemoryObject memory = trace.memoryAt(address.get(lane));
            long print = prints == null ? 0 : prints[lane];
            WorkItemAccess use =
                    new WorkItemAccess(access, lane, address.get(lane), byData, maybe, slope, print, replay.time());
            if (memory != null
                    && isWatched(memory)
                    && memory.contains(use.address(), access.bytes())
                    && !add(use, replay)) {
                onSkippedIterations();
                return;
            }
        }
    }

    private boolean isWatched(MemoryObject memory) {
        return memory.space() == space && changed.get(memory.id());
    }

    /** Whether data only choose between a few pointers, and have no part in the index. */
    private static boolean isChoice(Term address, int depth) {
        return !address.dependsOn(Term.DATA)
                || (depth > 0
                        && switch (address.op()) {
                            case ADD ->
                                !address.operand(1).dependsOn(Term.DATA) && isChoice(address.operand(0), depth - 1);
                            case SELECT ->
                                isChoice(address.operand(1), depth - 1) && isChoice(address.operand(2), depth - 1);
                            default -> false;
                        });
    }

    /** False if it conflicts. */
    private boolean add(WorkItemAccess use, TraceReplay replay) {
        long first = use.address() >> GRANULE_BITS;
        long last = Math.min((use.address() + use.access().bytes() - 1) >> GRANULE_BITS, first + MOST_GRANULES);
        for (long key = first; key <= last; key++) {
            Granule granule =
                    granules.computeIfAbsent(key, unused -> new Granule(new ArrayList<>(), new ArrayList<>()));
            if (use.reads() && repeatsOwnWrite(use, granule.changes())) {
                continue;
            }
            if ((!use.reads() && conflictsWithAny(use, granule.reads(), replay))
                    || conflictsWithAny(use, granule.changes(), replay)) {
                return false;
            }
            List<WorkItemAccess> kept = use.reads() ? granule.reads() : granule.changes();
            if (kept.size() < MOST_ACCESSES) {
                kept.add(use);
            }
        }
        return true;
    }

    /** Whether the reader has stored there what all the others have, so that their order does not matter. */
    private static boolean repeatsOwnWrite(WorkItemAccess read, List<WorkItemAccess> changes) {
        WorkItemAccess own = null;
        for (WorkItemAccess change : changes) {
            own = change.lane() == read.lane() && change.writes() && change.overlaps(read) ? change : own;
        }
        if (own == null) {
            // Where more stored there than are kept, the reader's own store may be among those that were dropped.
            return changes.size() == MOST_ACCESSES
                    && changes.stream()
                                    .filter(change -> change.writes() && change.overlaps(read))
                                    .count()
                            > 1;
        }
        boolean shared = false;
        for (WorkItemAccess change : changes) {
            if (change.lane() != read.lane() && change.overlaps(read)) {
                if (change.time() != own.time()) {
                    return false;
                }
                shared = true;
            }
        }
        return shared;
    }

    private boolean conflictsWithAny(WorkItemAccess use, List<WorkItemAccess> others, TraceReplay replay) {
        for (WorkItemAccess other : others) {
            if (other.lane() != use.lane()
                    && other.overlaps(use)
                    && !(other.isAtomic() && use.isAtomic())
                    && !isExempt(other, use, replay.launch())) {
                AccessConflict conflict = new AccessConflict(other, use, other.time() < unfencedAt ? unfenced : null);
                replay.countWork();
                if (listener.test(conflict, replay)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isExempt(WorkItemAccess earlier, WorkItemAccess later, SampleLaunch launch) {
        return betweenGroups
                ? launch.isInOneGroup(earlier.lane(), later.lane())
                : earlier.time() < subGroupsMetAt && launch.isInOneSubGroup(earlier.lane(), later.lane());
    }

    @Override
    public void onSync(TraceStep.Sync sync, TraceReplay replay) {
        if (sync.mayBeLock()) {
            replay.stop();
        } else if (sync.role() == Role.OPAQUE) {
            // An exchange does not order itself.
            forget(use -> !use.isExchange() || !use.access().site().equals(sync.site()));
        } else if (!betweenGroups && sync.role() != Role.COPY) {
            meet(sync, replay.time());
        }
    }

    private void meet(TraceStep.Sync sync, int time) {
        if (!sync.collective() && trace.spansSubGroups()) {
            subGroupsMetAt = time;
        } else if (sync.lacksFence(space) && (space == AddressSpace.LOCAL || !trace.hasFence())) {
            unfenced = sync;
            unfencedAt = time;
            if (space == AddressSpace.GLOBAL) {
                // Kernels that work in place rely on a load being over by the time that its value is shared.
                forget(WorkItemAccess::reads);
            }
        } else {
            granules.clear();
        }
    }

    private void forget(Predicate<WorkItemAccess> ordered) {
        granules.values().removeIf(granule -> {
            granule.reads().removeIf(ordered);
            granule.changes().removeIf(ordered);
            return granule.reads().isEmpty() && granule.changes().isEmpty();
        });
    }

    @Override
    public void onSkippedIterations() {
        granules.clear();
    }
}
