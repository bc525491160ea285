package dev.clide.lint;

import dev.clide.lint.flow.ControlRegion;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Term.Op;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.flow.TraceStep;
import dev.clide.lint.flow.TraceStep.Sync.Role;
import dev.clide.lint.replay.SampleLaunch;
import dev.clide.lint.replay.TraceReplay;
import dev.clide.source.DiagnosticCode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A barrier, or a work-group or sub-group function, that some work-items of a group reach while others do not. */
final class DivergentBarrierRule implements TraceReplay.Observer {
    private static final int SMALLEST_SUB_GROUP = 4;

    private final LintContext context;
    private final Trace trace;
    private final SampleLaunch launch;

    /** The barriers and the branches that have been blamed. One branch round three barriers is one mistake. */
    private final Set<TokenRange> reported;

    private final Set<TokenRange> passed = new HashSet<>();

    private DivergentBarrierRule(LintContext context, Trace trace, SampleLaunch launch, Set<TokenRange> reported) {
        this.context = context;
        this.trace = trace;
        this.launch = launch;
        this.reported = reported;
    }

    static void check(LintContext context) {
        Trace trace = context.trace;
        if (trace == null) {
            return;
        }
        List<TraceStep.Sync> doubtful = trace.syncs().stream()
                .filter(sync -> (sync.collective() || sync.role() == Role.SUB_GROUP) && !sync.isUniform())
                .toList();
        if (doubtful.isEmpty()) {
            return;
        }
        long[] size = context.groupSize(trace);
        Set<TokenRange> reported = new HashSet<>();
        for (long arguments : new long[] {SampleLaunch.LARGE, SampleLaunch.RAGGED}) {
            SampleLaunch launch = SampleLaunch.ofGroup(size, Long.MAX_VALUE, arguments);
            TraceReplay.run(trace, launch, new DivergentBarrierRule(context, trace, launch, reported));
        }
        if (doubtful.stream()
                .anyMatch(sync -> !sync.guard().find(Op.GROUP_COUNT).isEmpty())) {
            SampleLaunch last = SampleLaunch.ofGroup(size, Long.MAX_VALUE, SampleLaunch.LARGE)
                    .inLastGroup();
            TraceReplay.run(trace, last, new DivergentBarrierRule(context, trace, last, reported));
        }
    }

    @Override
    public int observedSpaces() {
        return 0;
    }

    @Override
    public void onSync(TraceStep.Sync sync, TraceReplay replay) {
        TraceStep.Branch split = replay.divergentBranch();
        boolean again = !passed.add(sync.site());
        long byData = replay.dataDependent() & ~replay.undetermined();
        long peers = sync.collective() ? -1 : sync.role() == Role.SUB_GROUP ? firstSubGroup() : 0;
        long present = replay.active() & peers;
        long absent = replay.absent() & peers;
        boolean parted = present != 0 && absent != 0;
        // Data may well be the same throughout a sub-group.
        if (sync.isUniform() || split == null || (!parted && (byData == 0 || !sync.collective()))) {
            return;
        }
        boolean newBranch = reported.add(split.site());
        if (reported.add(sync.site()) && newBranch) {
            String what = sync.flags() != null ? "this barrier" : "`" + sync.name() + "`";
            String witness = parted
                    ? describeDivergence(what, present, absent, again, split)
                    : "data that differ between work-items decide which of them reach " + what;
            context.report(LintFinding.of(DiagnosticCode.DIVERGENT_BARRIER, sync.site(), witness + "\n" + advice(sync))
                    .withNote(split.site(), "the work-items part here")
                    .reachedFrom(sync.position()));
        }
    }

    /** The work-items that share a sub-group on any device. */
    private long firstSubGroup() {
        return trace.hasFlatGroups()
                ? (1L << Math.min(SMALLEST_SUB_GROUP, launch.items().size())) - 1
                : 0;
    }

    private String describeDivergence(String what, long present, long absent, boolean again, TraceStep.Branch split) {
        String here = launch.describe(Long.numberOfTrailingZeros(present));
        String away = launch.describe(Long.numberOfTrailingZeros(absent));
        String witness = again
                ? here + " reaches " + what + " more often than " + away
                : here + " reaches " + what + " but " + away + " does not";
        return witness + describeCondition(split.condition());
    }

    private String describeCondition(Term condition) {
        if (launch.arguments() == SampleLaunch.LARGE) {
            return launch.items().get(0).group().get(0) == 0 ? "" : ", in the last group";
        }
        String when = AccessMessages.whenRagged(trace, condition);
        return when.isEmpty() || condition.dependsOn(Term.DATA) ? ", for some inputs" : when;
    }

    private static String advice(TraceStep.Sync sync) {
        String group = sync.collective() ? "group" : "sub-group";
        for (ControlRegion region = sync.region(); region != null; region = region.outer()) {
            if (region.isLoop() && !region.hasUniformExit()) {
                return "make the whole " + group + " go round the loop equally often, and guard the work inside it";
            }
        }
        return "let the whole " + group + " reach it, and guard only the work before and after it";
    }
}
