package dev.clide.lint;

import dev.clide.lint.flow.Region;
import dev.clide.lint.flow.Site;
import dev.clide.lint.flow.Step;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Term.Op;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.replay.Launch;
import dev.clide.lint.replay.Replay;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A barrier or work-group function that some work-items of a group reach while others do not. */
final class DivergentBarrier implements Replay.Observer {
    /** A size that ends inside the first group, as a size that is no multiple of the group's ends inside the last. */
    private static final long RAGGED = 3;

    private final Subject subject;
    private final Trace trace;
    private final Launch launch;

    /** The barriers and the branches that have been blamed. One branch round three barriers is one mistake. */
    private final Set<Site> blamed;

    private final Set<Site> passed = new HashSet<>();

    private DivergentBarrier(Subject subject, Trace trace, Launch launch, Set<Site> blamed) {
        this.subject = subject;
        this.trace = trace;
        this.launch = launch;
        this.blamed = blamed;
    }

    static void check(Subject subject) {
        Trace trace = subject.trace;
        if (trace == null) {
            return;
        }
        List<Step.Sync> doubtful = trace.syncs().stream()
                .filter(sync -> sync.collective() && !sync.isUniform())
                .toList();
        if (doubtful.isEmpty()) {
            return;
        }
        long[] size = subject.groupSize(trace);
        Set<Site> blamed = new HashSet<>();
        for (long arguments : new long[] {Launch.LARGE, RAGGED}) {
            Launch launch = Launch.ofGroup(size, Long.MAX_VALUE, arguments);
            Replay.run(trace, launch, new DivergentBarrier(subject, trace, launch, blamed));
        }
        if (doubtful.stream()
                .anyMatch(sync -> !sync.guard().find(Op.GROUP_COUNT).isEmpty())) {
            Launch last = Launch.ofGroup(size, Long.MAX_VALUE, Launch.LARGE).inLastGroup();
            Replay.run(trace, last, new DivergentBarrier(subject, trace, last, blamed));
        }
    }

    @Override
    public int interest() {
        return 0;
    }

    @Override
    public void sync(Step.Sync sync, Replay replay) {
        Step.Branch split = replay.split();
        boolean again = !passed.add(sync.site());
        long byData = replay.perhaps() & ~replay.unsure();
        boolean parted = replay.absent() != 0;
        if (!sync.collective() || sync.isUniform() || split == null || (!parted && byData == 0)) {
            return;
        }
        boolean newBranch = blamed.add(split.site());
        if (blamed.add(sync.site()) && newBranch) {
            String what = sync.flags() != null ? "this barrier" : "`" + sync.name() + "`";
            String witness = parted
                    ? parting(what, replay, again, split)
                    : "data that differ between work-items decide which of them reach " + what;
            subject.report(Fault.of(Rule.DIVERGENT_BARRIER, sync.site(), witness + "\n" + advice(sync))
                    .noting(split.site(), "the work-items part here")
                    .reachedFrom(sync.position()));
        }
    }

    private String parting(String what, Replay replay, boolean again, Step.Branch split) {
        String here = launch.describe(Long.numberOfTrailingZeros(replay.active()));
        String away = launch.describe(Long.numberOfTrailingZeros(replay.absent()));
        String witness = again
                ? here + " reaches " + what + " more often than " + away
                : here + " reaches " + what + " but " + away + " does not";
        return witness + circumstances(split.condition());
    }

    private String circumstances(Term condition) {
        if (launch.arguments() == Launch.LARGE) {
            return launch.items().get(0).group().get(0) == 0 ? "" : ", in the last group";
        }
        List<String> names = condition.find(Op.ARGUMENT).stream()
                .map(argument -> "`" + trace.parameters().get((int) argument.value()) + "`")
                .toList();
        return names.isEmpty() || condition.dependsOn(Term.DATA)
                ? ", for some inputs"
                : ", when " + String.join(" and ", names) + (names.size() == 1 ? " is " : " are ") + RAGGED;
    }

    private static String advice(Step.Sync sync) {
        for (Region region = sync.region(); region != null; region = region.outer()) {
            if (region.repeats() && !region.isLeftTogether()) {
                return "make the whole group go round the loop equally often, and guard the work inside it";
            }
        }
        return "let the whole group reach it, and guard only the work before and after it";
    }
}
