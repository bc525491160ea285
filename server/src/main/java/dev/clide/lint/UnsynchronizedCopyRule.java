package dev.clide.lint;

import dev.clide.language.preprocess.token.Token;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.lint.flow.ControlRegion;
import dev.clide.lint.flow.MemoryObject;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.flow.TraceStep.Sync;
import dev.clide.lint.replay.CopyConflictDetector;
import dev.clide.lint.replay.CopyConflictDetector.CopyConflict;
import dev.clide.lint.replay.SampleLaunch;
import dev.clide.lint.replay.TraceReplay;
import dev.clide.lint.replay.WorkItemAccess;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Fix;
import dev.clide.source.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An asynchronous copy that is never waited for, or whose memory is in use while it may be running. */
final class UnsynchronizedCopyRule {
    /** In a group of a guessed size, further work-items could stray into the other half of a double buffer. */
    private static final long REACH = 2;

    private final LintContext context;
    private final Trace trace;
    private final Set<TokenRange> reported = new HashSet<>();

    private UnsynchronizedCopyRule(LintContext context, Trace trace) {
        this.context = context;
        this.trace = trace;
    }

    static void check(LintContext context) {
        Trace trace = context.trace;
        if (trace == null || trace.syncs().stream().noneMatch(sync -> sync.role() == Sync.Role.COPY)) {
            return;
        }
        UnsynchronizedCopyRule rule = new UnsynchronizedCopyRule(context, trace);
        for (int at = 0; at < trace.syncs().size(); at++) {
            rule.checkAwaited(at);
        }
        if (trace.isKernel()) {
            long reach = trace.requiredSize() == null ? REACH : Long.MAX_VALUE;
            SampleLaunch launch = SampleLaunch.ofGroup(context.groupSize(trace), reach, SampleLaunch.LARGE);
            TraceReplay.run(trace, launch, new CopyConflictDetector(trace, conflict -> rule.report(conflict, launch)));
        }
    }

    private void checkAwaited(int at) {
        Sync copy = trace.syncs().get(at);
        if (copy.transfer() == null) {
            return;
        }
        boolean isLost = copy.transfer().startsEvent() && trace.dropsEventOf(copy);
        if ((isLost || (trace.isKernel() && !mayWaitAfter(at))) && reported.add(copy.site())) {
            String message = (isLost
                            ? "this copy's event is dropped, so nothing can wait for it"
                            : "the kernel ends without waiting for this copy")
                    + "\npass its event to `wait_group_events`";
            context.report(LintFinding.of(DiagnosticCode.UNSYNCHRONIZED_COPY, copy.site(), message)
                    .withFix(locator -> isLost ? waitAtOnce(locator, copy) : null)
                    .reachedFrom(copy.position()));
        }
    }

    private boolean mayWaitAfter(int at) {
        List<Sync> syncs = trace.syncs();
        ControlRegion loop = syncs.get(at).region().outermostLoop();
        for (int other = 0; other < syncs.size(); other++) {
            Sync sync = syncs.get(other);
            if ((sync.role() == Sync.Role.WAIT || sync.role() == Sync.Role.OPAQUE)
                    && (other > at || (loop != null && sync.region().outermostLoop() == loop))) {
                return true;
            }
        }
        return false;
    }

    /** For a call that is a statement of its own in a block, where a declaration may stand. */
    private static @Nullable Fix waitAtOnce(TokenRangeLocator locator, Sync copy) {
        TokenRange statement = copy.position().statement();
        List<Token> tokens = locator.tokens(statement);
        Span span = locator.editableSpan(statement);
        if (span == null
                || !statement.equals(new TokenRange(
                        copy.site().body(), copy.site().first(), copy.site().last() + 1))
                || tokens.get(statement.first()).expansion() != null
                || locator.isLoopBody(statement)
                || tokens.get(statement.first() - 1).text().equals(":")) {
            return null;
        }
        Set<String> taken = tokens.stream().map(Token::text).collect(Collectors.toSet());
        // Each copy has a name of its own, so that several fixes can be applied together.
        long earlier = tokens.subList(0, statement.first()).stream()
                .filter(token -> token.text().startsWith("async_work_group_"))
                .count();
        String name = earlier == 0 ? "copied" : "copied" + (earlier + 1);
        while (taken.contains(name)) {
            name += "_";
        }
        String text = span.file().text();
        String indent = text.substring(span.file().lineStart(span.line()), span.start());
        String gap = indent.isBlank() ? span.file().newline() + indent : " ";
        return Fix.replace(
                "Wait for the copy",
                span,
                "event_t " + name + " = " + span.text() + gap + "wait_group_events(1, &" + name + ");");
    }

    private void report(CopyConflict conflict, SampleLaunch launch) {
        Sync copy = conflict.copy();
        if (!reported.add(copy.site())) {
            return;
        }
        WorkItemAccess use = conflict.use();
        TokenRange site = use.access().site();
        MemoryObject memory = Objects.requireNonNull(trace.memoryAt(conflict.address()));
        String element = "`" + memory.describeElement(conflict.address()) + "`";
        String who = launch.describe(use.lane()) + " " + RaceMessages.verb(use) + "s ";
        String does = conflict.copyWrites() ? "writes " : "reads ";
        if (conflict.isPending()) {
            context.report(LintFinding.of(
                            DiagnosticCode.UNSYNCHRONIZED_COPY,
                            site,
                            locator -> who + element + ", which the copy " + locator.describeLine(copy.site(), site)
                                    + " " + does
                                    + "until it is waited for\ncall `wait_group_events` first: a barrier does not wait for a copy")
                    .withNote(copy.site(), "the copy starts here")
                    .reachedFrom(use.access().position()));
            return;
        }
        boolean local = memory.space() == AddressSpace.LOCAL;
        TokenRange statement = copy.position().statement();
        boolean canInsert = local
                && copy.position().isUniform()
                && (statement.first() == copy.site().first()
                        || statement.last() == copy.site().last() + 1)
                && !statement.contains(site);
        context.report(LintFinding.of(
                        DiagnosticCode.UNSYNCHRONIZED_COPY,
                        copy.site(),
                        locator -> "this copy " + does + element + ", which " + who
                                + locator.describeLine(site, copy.site())
                                + "\na copy does not wait for the work-items: put `barrier(CLK_"
                                + (local ? "LOCAL" : "GLOBAL")
                                + "_MEM_FENCE);` before it")
                .withNote(site, who + "it here")
                .withFix(locator -> canInsert ? BarrierFix.before(statement, locator) : null)
                .reachedFrom(copy.position()));
    }
}
