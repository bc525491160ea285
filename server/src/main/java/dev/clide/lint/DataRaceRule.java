package dev.clide.lint;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.lint.flow.MemoryObject;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.flow.TraceStep;
import dev.clide.lint.replay.AccessConflict;
import dev.clide.lint.replay.ConflictDetector;
import dev.clide.lint.replay.ConflictSearch;
import dev.clide.lint.replay.SampleLaunch;
import dev.clide.lint.replay.TraceReplay;
import dev.clide.lint.replay.WorkItemAccess;
import dev.clide.source.DiagnosticCode;
import java.util.BitSet;

/** An element of global memory that one work-item changes while another uses it, without an atomic function. */
final class DataRaceRule {
    /** Work-items that are further apart than this may not both be launched. */
    private static final long REACH = 2;

    private final LintContext context;
    private final Trace trace;
    private final BitSet reportedBuffers = new BitSet();

    private DataRaceRule(LintContext context, Trace trace) {
        this.context = context;
        this.trace = trace;
    }

    static void check(LintContext context) {
        Trace trace = context.trace;
        if (trace != null && trace.isKernel() && ConflictDetector.arePossible(trace, AddressSpace.GLOBAL)) {
            DataRaceRule rule = new DataRaceRule(context, trace);
            rule.amongNeighbours();
            rule.acrossTheGroup();
            for (int dimension = 0; dimension < 3; dimension++) {
                rule.betweenGroups(dimension);
            }
        }
    }

    private void amongNeighbours() {
        long[] size = trace.mayBeSingleWorkItem() ? new long[] {2, 1, 1} : context.groupSize(trace);
        SampleLaunch launch = SampleLaunch.ofGroup(size, REACH, SampleLaunch.LARGE);
        for (int dimension = 0; dimension < 3; dimension++) {
            launch = trace.spansGroups(dimension) ? launch.withNextGroup(dimension) : launch;
        }
        ConflictSearch.among(
                trace,
                launch,
                AddressSpace.GLOBAL,
                (conflict, replay) ->
                        (isInOneGroup(conflict, replay) || (conflict.isUpdate() && !mayFollowTicket(conflict.later())))
                                && report(conflict, replay));
    }

    /** Far work-items count where the kernel shows that they meet: as mirror images, by its size, or as sub-groups. */
    private void acrossTheGroup() {
        if (!trace.spansSubGroups() && trace.syncs().stream().noneMatch(sync -> sync.lacksFence(AddressSpace.GLOBAL))) {
            return;
        }
        SampleLaunch launch = SampleLaunch.ofGroup(context.groupSize(trace), Long.MAX_VALUE, SampleLaunch.LARGE);
        ConflictSearch.among(trace, launch, AddressSpace.GLOBAL, (conflict, replay) -> {
            WorkItemAccess earlier = conflict.earlier();
            WorkItemAccess later = conflict.later();
            boolean meet = conflict.barrier() != null
                    ? trace.requiredSize() != null || (later.stride() != 0 && earlier.stride() == -later.stride())
                    : trace.spansSubGroups() && conflict.isUpdate() && later.stride() == 0;
            return meet && report(conflict, replay);
        });
    }

    /** Many kernels are meant for a single group, so this asks for a sign that there are more. */
    private void betweenGroups(int dimension) {
        boolean asksGroupId = trace.asksGroupId(dimension) && (dimension == 0 || indexesByGroup(dimension));
        boolean hasBarrier = trace.syncs().stream().anyMatch(TraceStep.Sync::collective);
        if (!asksGroupId && !(trace.spansGroups(dimension) && hasBarrier)) {
            return;
        }
        ConflictSearch.betweenGroups(
                trace,
                context.groupSize(trace),
                dimension,
                (conflict, replay) -> isCertain(conflict.earlier())
                        && isCertain(conflict.later())
                        && !mayStoreTheSame(conflict)
                        && (asksGroupId || reliesOnBarrier(conflict, replay.launch()))
                        && report(conflict, replay));
    }

    private boolean indexesByGroup(int dimension) {
        return trace.accesses().stream()
                .flatMap(access -> access.address().find(Term.Op.GROUP_ID).stream())
                .anyMatch(id -> id.value() == dimension);
    }

    /** Elements of an input are taken to differ, but each group may have filled its scratch memory alike. */
    private boolean mayStoreTheSame(AccessConflict conflict) {
        Term stored = conflict.later().access().stored();
        return stored != null
                && conflict.earlier().writes()
                && stored.find(Term.Op.LOAD).stream()
                        .map(load -> load.operand(0).target())
                        .anyMatch(source ->
                                source != null && source.space() == AddressSpace.GLOBAL && trace.mayChange(source));
    }

    /** What data decide, or what is volatile, may be how the groups signal to each other. */
    private boolean isCertain(WorkItemAccess use) {
        MemoryObject buffer = trace.memoryAt(use.address());
        boolean mayBeFlag = buffer == null
                || (use.reads() && buffer.elementType().qualifiers().isVolatile());
        return !use.access().address().dependsOn(Term.DATA)
                && !use.access().guard().dependsOn(Term.DATA)
                && !mayBeFlag;
    }

    /** A group may share a ticket or its own offset in local memory, which a replay takes to hold the same in every group. */
    private boolean mayFollowTicket(WorkItemAccess use) {
        TraceStep.Access access = use.access();
        boolean sharedIndex = access.address().dependsOn(Term.DATA) && !use.addressFromData();
        if (sharedIndex && trace.accesses().stream().anyMatch(DataRaceRule::sharesValueOfGroup)) {
            return true;
        }
        return (sharedIndex || (access.guard().dependsOn(Term.DATA) && !use.dataDependent()))
                && trace.accesses().stream()
                        .anyMatch(other ->
                                other.kind() == TraceStep.Access.Kind.ATOMIC && other.space() != AddressSpace.LOCAL);
    }

    private static boolean sharesValueOfGroup(TraceStep.Access access) {
        Term stored = access.stored();
        return access.space() == AddressSpace.LOCAL && stored != null && stored.dependsOn(Term.GROUP);
    }

    /** Whether a kernel that goes by global ids treats a barrier as if it held the whole launch. */
    private boolean reliesOnBarrier(AccessConflict conflict, SampleLaunch launch) {
        TraceStep.Access earlier = conflict.earlier().access();
        TraceStep.Access later = conflict.later().access();
        if (conflict.earlier().isAtomic() || conflict.later().isAtomic()) {
            TraceStep.Access plain = conflict.earlier().isAtomic() ? later : earlier;
            return trace.ignoresGroups() || plain.guard().dependsOn(Term.GROUP);
        }
        if (trace.ignoresGroups()) {
            return !conflict.isAtOneSite();
        }
        boolean atEdge =
                launch.distance(conflict.earlier().lane(), conflict.later().lane()) > 1;
        return atEdge
                && earlier.address().dependsOn(Term.GROUP)
                && later.address().dependsOn(Term.GROUP);
    }

    private static boolean isInOneGroup(AccessConflict conflict, TraceReplay replay) {
        return replay.launch()
                .isInOneGroup(conflict.earlier().lane(), conflict.later().lane());
    }

    private boolean report(AccessConflict conflict, TraceReplay replay) {
        MemoryObject buffer = trace.memoryAt(conflict.later().address());
        if (buffer == null || setsFlag(conflict.earlier()) || setsFlag(conflict.later())) {
            return false;
        }
        if (!reportedBuffers.get(buffer.id())) {
            reportedBuffers.set(buffer.id());
            LintFinding fault = finding(conflict, replay);
            context.report(trace.mayBeSingleWorkItem() ? fault.onlyIfParallelLaunch() : fault);
        }
        return true;
    }

    private LintFinding finding(AccessConflict conflict, TraceReplay replay) {
        TraceStep.Sync unfenced = conflict.barrier();
        if (unfenced != null) {
            return MissingFence.finding(DiagnosticCode.DATA_RACE, trace, replay.launch(), conflict, unfenced);
        }
        String advice = conflict.isUpdate() || isInOneGroup(conflict, replay)
                ? advice(conflict)
                : "no barrier orders two groups: " + advice(conflict);
        LintFinding fault = RaceMessages.finding(DiagnosticCode.DATA_RACE, trace, replay.launch(), conflict, advice);
        return conflict.isUpdate()
                ? fault.withFix(AtomicFix.of(context, conflict.later().access()))
                : fault;
    }

    /** As in {@code if (matches) *found = 1}, which the others poll on purpose. */
    private static boolean setsFlag(WorkItemAccess use) {
        Term stored = use.access().stored();
        return use.dataDependent() && stored != null && stored.isUniform() && !stored.dependsOn(Term.DATA);
    }

    private static String advice(AccessConflict conflict) {
        if (conflict.isUpdate()) {
            return "use an atomic function, or give each work-item an element of its own and combine them afterwards";
        }
        if (conflict.earlier().isAtomic() || conflict.later().isAtomic()) {
            return conflict.earlier().writes() || conflict.later().writes()
                    ? "set it before the launch, and change it only with atomic functions"
                    : "use the value that the atomic function returns, or read the total after the launch";
        }
        if (conflict.earlier().writes() && conflict.later().writes()) {
            return "give each work-item an element of its own, or let one of them write it";
        }
        return "write to another buffer than the one that is read, or do the two steps in two launches";
    }
}
