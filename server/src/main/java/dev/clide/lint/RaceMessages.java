package dev.clide.lint;

import dev.clide.lint.flow.MemoryObject;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.replay.AccessConflict;
import dev.clide.lint.replay.SampleLaunch;
import dev.clide.lint.replay.WorkItemAccess;
import dev.clide.source.DiagnosticCode;

/** Words a conflict, in local or in global memory. */
final class RaceMessages {
    /** Beyond this many bytes, an offset shows a made-up argument more than it shows the fault. */
    private static final long PLAUSIBLE_OFFSET = 4096;

    private RaceMessages() {}

    /** Stands at the later access, and points at the earlier. */
    static LintFinding finding(
            DiagnosticCode rule, Trace trace, SampleLaunch launch, AccessConflict conflict, String advice) {
        WorkItemAccess later = conflict.later();
        WorkItemAccess earlier = conflict.earlier();
        TokenRange site = later.access().site();
        TokenRange other = earlier.access().site();
        String here = launch.describe(later.lane());
        String there = launch.describe(earlier.lane());
        MemoryObject memory = trace.memoryAt(later.address());
        boolean exact = memory != null && isExact(memory, conflict);
        String name = memory == null
                ? "memory"
                : "`" + (exact ? memory.describeElement(Math.max(later.address(), earlier.address())) : memory.name())
                        + "`";
        String both = later.lane() < earlier.lane() ? here + " and " + there : there + " and " + here;
        String may =
                later.addressFromData() || earlier.addressFromData() || later.dataDependent() || earlier.dataDependent()
                        ? " may"
                        : "";
        String when = describeLaunch(trace, launch, conflict);
        LintFinding fault;
        if (conflict.isUpdate() || conflict.isAtOneSite()) {
            String element = exact ? name : "the same element of " + name;
            String witness = conflict.isUpdate()
                    ? both + may + " both update " + element + when + ", so one update can be lost"
                    : both + may + " both write " + element + ", with different values" + when;
            fault = LintFinding.of(rule, site, witness + "\n" + advice);
        } else {
            String start = here + (may.isEmpty() ? " " + verb(later) + "s " : " may " + verb(later) + " ")
                    + (exact ? name : "an element of " + name) + ", which " + there + " " + verb(earlier) + "s ";
            fault = LintFinding.of(
                    rule, site, locator -> start + locator.describeLine(other, site) + when + "\n" + advice);
        }
        return (conflict.isAtOneSite() ? fault : fault.withNote(other, there + " " + verb(earlier) + "s it here"))
                .reachedFrom(later.access().position());
    }

    private static boolean isExact(MemoryObject memory, AccessConflict conflict) {
        boolean byData =
                conflict.later().addressFromData() && conflict.earlier().addressFromData();
        return !byData && (memory.bytes() >= 0 || conflict.later().address() - memory.base() < PLAUSIBLE_OFFSET);
    }

    /** What else the witness rests on. */
    private static String describeLaunch(Trace trace, SampleLaunch launch, AccessConflict conflict) {
        int earlier = conflict.earlier().lane();
        int later = conflict.later().lane();
        if (launch.areSwitchesOff()) {
            return AccessMessages.when(trace, trace.switches().stream(), 0);
        } else if (launch.arguments() == SampleLaunch.RAGGED) {
            return AccessMessages.whenRagged(
                    trace,
                    conflict.earlier().access().guard(),
                    conflict.later().access().guard());
        } else if (!launch.isInOneGroup(earlier, later)) {
            return conflict.isUpdate() || conflict.isAtOneSite() ? "" : ", in groups of " + launch.describeSize();
        }
        return trace.spansSubGroups() && !launch.isInOneSubGroup(earlier, later)
                ? ", in sub-groups of " + launch.subGroupSize()
                : "";
    }

    static String verb(WorkItemAccess use) {
        return use.reads() ? "read" : use.writes() ? "write" : "update";
    }
}
