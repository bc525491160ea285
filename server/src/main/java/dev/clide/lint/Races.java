package dev.clide.lint;

import dev.clide.lint.flow.Memory;
import dev.clide.lint.flow.Site;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.replay.Conflict;
import dev.clide.lint.replay.Launch;
import dev.clide.lint.replay.Touch;

/** Words a conflict, in local or in global memory. */
final class Races {
    /** Beyond this many bytes, an offset shows a made-up argument more than it shows the fault. */
    private static final long PLAUSIBLE_OFFSET = 4096;

    private Races() {}

    /** Stands at the later access, and points at the earlier. */
    static Fault fault(Rule rule, Trace trace, Launch launch, Conflict conflict, String advice) {
        Touch later = conflict.later();
        Touch earlier = conflict.earlier();
        Site site = later.access().site();
        Site other = earlier.access().site();
        String here = launch.describe(later.lane());
        String there = launch.describe(earlier.lane());
        Memory memory = trace.memoryAt(later.address());
        boolean exact = memory != null && isExact(memory, conflict);
        String name = memory == null
                ? "memory"
                : "`" + (exact ? memory.element(Math.max(later.address(), earlier.address())) : memory.name()) + "`";
        String both = later.lane() < earlier.lane() ? here + " and " + there : there + " and " + here;
        String may = later.byData() || earlier.byData() || later.perhaps() || earlier.perhaps() ? " may" : "";
        Fault fault;
        if (conflict.isUpdate() || conflict.isAtOneSite()) {
            String element = exact ? name : "the same element of " + name;
            String witness = conflict.isUpdate()
                    ? both + may + " both update " + element + ", so one update can be lost"
                    : both + may + " both write " + element + ", with different values";
            fault = Fault.of(rule, site, witness + "\n" + advice);
        } else {
            String start = here + (may.isEmpty() ? " " + verb(later) + "s " : " may " + verb(later) + " ")
                    + (exact ? name : "an element of " + name) + ", which " + there + " " + verb(earlier) + "s ";
            fault = Fault.of(rule, site, locator -> start + locator.line(other, site) + "\n" + advice);
        }
        return (conflict.isAtOneSite() ? fault : fault.noting(other, there + " " + verb(earlier) + "s it here"))
                .reachedFrom(later.access().position());
    }

    private static boolean isExact(Memory memory, Conflict conflict) {
        boolean byData = conflict.later().byData() && conflict.earlier().byData();
        return !byData && (memory.bytes() >= 0 || conflict.later().address() - memory.base() < PLAUSIBLE_OFFSET);
    }

    private static String verb(Touch touch) {
        return touch.reads() ? "read" : touch.writes() ? "write" : "update";
    }
}
