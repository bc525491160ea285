package dev.clide.lint;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.lint.flow.StatementPosition;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.flow.TraceStep;
import dev.clide.lint.replay.AccessConflict;
import dev.clide.lint.replay.ConflictDetector;
import dev.clide.lint.replay.ConflictSearch;
import dev.clide.lint.replay.SampleLaunch;
import dev.clide.lint.replay.TraceReplay;
import dev.clide.source.DiagnosticCode;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Local memory that one work-item changes and another uses, with no barrier between that fences it. */
final class MissingBarrierRule {
    private static final String BARRIER = BarrierFix.BARRIER;

    private final LintContext context;
    private final Trace trace;

    /** The statements and the barriers that have been blamed. */
    private final Set<TokenRange> reported = new HashSet<>();

    private MissingBarrierRule(LintContext context, Trace trace) {
        this.context = context;
        this.trace = trace;
    }

    static void check(LintContext context) {
        Trace trace = context.trace;
        if (trace != null && trace.isKernel() && ConflictDetector.arePossible(trace, AddressSpace.LOCAL)) {
            SampleLaunch launch = SampleLaunch.ofGroup(context.groupSize(trace), Long.MAX_VALUE, SampleLaunch.LARGE);
            MissingBarrierRule rule = new MissingBarrierRule(context, trace);
            ConflictSearch.among(trace, launch, AddressSpace.LOCAL, rule::report);
            if (trace.accesses().stream().anyMatch(MissingBarrierRule::isByChosenWorkItem)) {
                ConflictSearch.among(
                        trace,
                        launch.withArguments(SampleLaunch.RAGGED),
                        AddressSpace.LOCAL,
                        (conflict, replay) -> standsWithSmallArguments(conflict) && rule.report(conflict, replay));
            }
        }
    }

    /** As under {@code if (me == n - 1)}, which no work-item passes while the arguments are large. */
    private static boolean isByChosenWorkItem(TraceStep.Access access) {
        return access.space() == AddressSpace.LOCAL
                && access.guard().conjuncts().stream()
                        .anyMatch(condition -> condition.op() == Term.Op.EQUAL
                                && condition.dependsOn(Term.ITEM)
                                && condition.dependsOn(Term.ARGUMENT)
                                && !condition.dependsOn(Term.DATA)
                                && condition.operand(0).isUniform()
                                        != condition.operand(1).isUniform()
                                && !condition
                                        .operand(condition.operand(0).isUniform() ? 1 : 0)
                                        .dependsOn(Term.ARGUMENT));
    }

    /** Small arguments make rows overlap, so they may choose the work-items but not the element. */
    private static boolean standsWithSmallArguments(AccessConflict conflict) {
        TraceStep.Access earlier = conflict.earlier().access();
        TraceStep.Access later = conflict.later().access();
        return isByChosenWorkItem(earlier) != isByChosenWorkItem(later)
                && !earlier.address().dependsOn(Term.ARGUMENT | Term.DATA)
                && !later.address().dependsOn(Term.ARGUMENT | Term.DATA);
    }

    private boolean report(AccessConflict conflict, TraceReplay replay) {
        TraceStep.Sync unfenced = conflict.barrier();
        if (reported.add(
                unfenced != null
                        ? unfenced.site()
                        : conflict.later().access().position().statement())) {
            context.report(
                    unfenced != null
                            ? MissingFence.finding(
                                    DiagnosticCode.MISSING_BARRIER, trace, replay.launch(), conflict, unfenced)
                            : noBarrier(conflict, replay));
        }
        return true;
    }

    private LintFinding finding(AccessConflict conflict, TraceReplay replay, String advice) {
        return RaceMessages.finding(DiagnosticCode.MISSING_BARRIER, trace, replay.launch(), conflict, advice);
    }

    private LintFinding noBarrier(AccessConflict conflict, TraceReplay replay) {
        TokenRange gap = insertionPoint(conflict, replay);
        if (conflict.isUpdate() && gap == null) {
            return finding(conflict, replay, "use an atomic function, or let one work-item make the update")
                    .withFix(AtomicFix.of(context, conflict.later().access()));
        }
        if (gap == null && conflict.isAtOneSite()) {
            return finding(conflict, replay, "give each work-item an element of its own, or let one of them write it");
        }
        return finding(conflict, replay, "put `" + BARRIER + "` between them, where the whole group reaches it")
                .withFix(locator -> gap == null ? null : BarrierFix.before(gap, locator));
    }

    /** The kernel's statement that the whole group begins between the two accesses, if there is one. */
    private @Nullable TokenRange insertionPoint(AccessConflict conflict, TraceReplay replay) {
        StatementPosition before = conflict.earlier().access().position();
        for (StatementPosition at = conflict.later().access().position().inCaller(); at != null; at = at.outer()) {
            // Where the earlier access precedes a loop without braces, so can the barrier.
            StatementPosition loop = at.outer();
            boolean fitsOutside = loop != null && loop.statement().endsWith(at.statement()) && !contains(loop, before);
            if (at.isUniform() && !fitsOutside) {
                boolean between = !contains(at, before)
                        || replay.beganIterationAfter(
                                at.region(), conflict.earlier().time());
                return between ? at.statement() : null;
            }
        }
        return null;
    }

    private static boolean contains(StatementPosition outer, StatementPosition inner) {
        return outer.statement().contains(inner.inCaller().statement());
    }
}
