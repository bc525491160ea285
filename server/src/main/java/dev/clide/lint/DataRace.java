package dev.clide.lint;

import dev.clide.lint.flow.Memory;
import dev.clide.lint.flow.Site;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.replay.Conflict;
import dev.clide.lint.replay.Conflicts;
import dev.clide.lint.replay.Launch;
import dev.clide.lint.replay.Replay;
import dev.clide.lint.replay.Touch;
import dev.clide.semantics.type.AddressSpace;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An element of global memory that one work-item changes while another uses it, without an atomic function. */
final class DataRace {
    /** Only near neighbours are followed. Work-items that are further apart may not both be launched. */
    private static final long REACH = 2;

    private final Subject subject;
    private final Trace trace;
    private final Launch launch;
    private final BitSet blamedBuffers = new BitSet();
    private @Nullable Set<Meeting> meetAnyway;

    /** Who meets whom in a conflict, wherever in memory that is. */
    private record Meeting(Site earlier, int earlierLane, Site later, int laterLane) {
        Meeting(Conflict conflict) {
            this(
                    conflict.earlier().access().site(),
                    conflict.earlier().lane(),
                    conflict.later().access().site(),
                    conflict.later().lane());
        }
    }

    private DataRace(Subject subject, Trace trace) {
        this.subject = subject;
        this.trace = trace;
        Launch sample = Launch.ofGroup(
                trace.mayBeTask() ? new long[] {2, 1, 1} : subject.groupSize(trace), REACH, Launch.LARGE);
        for (int dimension = 0; dimension < 3; dimension++) {
            sample = trace.spansGroups(dimension) ? sample.withNextGroup(dimension) : sample;
        }
        this.launch = sample;
    }

    static void check(Subject subject) {
        Trace trace = subject.trace;
        if (trace != null && trace.isKernel() && Conflicts.arePossible(trace, AddressSpace.GLOBAL)) {
            DataRace rule = new DataRace(subject, trace);
            Replay.run(trace, rule.launch, new Conflicts(trace, AddressSpace.GLOBAL, rule::report));
        }
    }

    private boolean report(Conflict conflict, Replay replay) {
        boolean inOneGroup =
                launch.isInOneGroup(conflict.earlier().lane(), conflict.later().lane());
        Memory buffer = trace.memoryAt(conflict.later().address());
        // Many kernels are meant for one group, so across groups only an update counts.
        if (buffer == null
                || !conflict.isHarmful()
                || (!inOneGroup && !conflict.isUpdate())
                || raisesFlag(conflict.earlier())
                || raisesFlag(conflict.later())
                || isCoincidence(conflict)) {
            return false;
        }
        if (!blamedBuffers.get(buffer.id())) {
            blamedBuffers.set(buffer.id());
            Fault fault = Races.fault(Rule.DATA_RACE, trace, launch, conflict, advice(conflict));
            fault = conflict.isUpdate()
                    ? fault.fixedBy(AtomicFix.of(subject, conflict.later().access()))
                    : fault;
            subject.report(trace.mayBeTask() ? fault.ifLaunchedWider() : fault);
        }
        return true;
    }

    /** Made-up strides can add up to one another. A real overlap is there with other arguments too. */
    private boolean isCoincidence(Conflict conflict) {
        if (!conflict.earlier().access().address().dependsOn(Term.ARGUMENT)
                && !conflict.later().access().address().dependsOn(Term.ARGUMENT)) {
            return false;
        }
        if (meetAnyway == null) {
            Set<Meeting> met = new HashSet<>();
            Conflicts conflicts = new Conflicts(trace, AddressSpace.GLOBAL, (other, replay) -> {
                met.add(new Meeting(other));
                return false;
            });
            Replay.run(trace, launch.withArguments(Launch.UNRELATED), conflicts);
            meetAnyway = met;
        }
        return !meetAnyway.contains(new Meeting(conflict));
    }

    /** As in {@code if (matches) *found = 1}, which the others poll on purpose. */
    private static boolean raisesFlag(Touch touch) {
        Term stored = touch.access().stored();
        return touch.perhaps() && stored != null && stored.isUniform() && !stored.dependsOn(Term.DATA);
    }

    private static String advice(Conflict conflict) {
        if (conflict.isUpdate()) {
            return "use an atomic function, or give each work-item an element of its own and combine them afterwards";
        }
        if (conflict.earlier().writes() && conflict.later().writes()) {
            return "give each work-item an element of its own, or let one of them write it";
        }
        return "write to another buffer than the one that is read, or do the two steps in two launches";
    }
}
