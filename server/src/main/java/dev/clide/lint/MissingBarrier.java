package dev.clide.lint;

import dev.clide.lint.flow.Position;
import dev.clide.lint.flow.Site;
import dev.clide.lint.flow.Step;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.replay.Conflict;
import dev.clide.lint.replay.Conflicts;
import dev.clide.lint.replay.Launch;
import dev.clide.lint.replay.Replay;
import dev.clide.semantics.type.AddressSpace;
import dev.clide.source.Fix;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Local memory that one work-item changes and another uses, with no barrier between that fences it. */
final class MissingBarrier {
    private static final String FENCE = "CLK_LOCAL_MEM_FENCE";
    private static final String BARRIER = "barrier(" + FENCE + ");";

    private final Subject subject;
    private final Trace trace;
    private final Launch launch;

    /** The statements and the barriers that have been blamed. */
    private final Set<Site> blamed = new HashSet<>();

    private MissingBarrier(Subject subject, Trace trace) {
        this.subject = subject;
        this.trace = trace;
        this.launch = Launch.ofGroup(subject.groupSize(trace), Long.MAX_VALUE, Launch.LARGE);
    }

    static void check(Subject subject) {
        Trace trace = subject.trace;
        if (trace != null && trace.isKernel() && Conflicts.arePossible(trace, AddressSpace.LOCAL)) {
            MissingBarrier rule = new MissingBarrier(subject, trace);
            Replay.run(trace, rule.launch, new Conflicts(trace, AddressSpace.LOCAL, rule::report));
        }
    }

    private boolean report(Conflict conflict, Replay replay) {
        if (!conflict.isHarmful()) {
            return false;
        }
        Step.Sync unfenced = conflict.barrier();
        if (blamed.add(
                unfenced != null
                        ? unfenced.site()
                        : conflict.later().access().position().statement())) {
            subject.report(unfenced != null ? wrongFence(conflict, unfenced) : unordered(conflict, replay));
        }
        return true;
    }

    private Fault fault(Conflict conflict, String advice) {
        return Races.fault(Rule.MISSING_BARRIER, trace, launch, conflict, advice);
    }

    private Fault wrongFence(Conflict conflict, Step.Sync barrier) {
        Site flags = barrier.flagsSite();
        return fault(conflict, "the barrier between them does not fence local memory: add `" + FENCE + "`")
                .noting(barrier.site(), "this barrier lacks `" + FENCE + "`")
                .fixedBy(locator -> flags == null ? null : addFence(locator.typed(flags)));
    }

    private static @Nullable Fix addFence(@Nullable Span flags) {
        if (flags == null) {
            return null;
        }
        String old = flags.text().matches("[\\w\\s|]*") ? flags.text() : "(" + flags.text() + ")";
        return Fix.replace("Add `" + FENCE + "`", flags, old.equals("0") ? FENCE : FENCE + " | " + old);
    }

    private Fault unordered(Conflict conflict, Replay replay) {
        Site gap = gap(conflict, replay);
        if (conflict.isUpdate() && gap == null) {
            return fault(conflict, "use an atomic function, or let one work-item make the update")
                    .fixedBy(AtomicFix.of(subject, conflict.later().access()));
        }
        if (gap == null && conflict.isAtOneSite()) {
            return fault(conflict, "give each work-item an element of its own, or let one of them write it");
        }
        return fault(conflict, "put `" + BARRIER + "` between them, where the whole group reaches it")
                .fixedBy(locator -> gap == null ? null : insertBarrier(locator.typed(gap)));
    }

    /** The kernel's statement that the whole group begins between the two accesses, if there is one. */
    private @Nullable Site gap(Conflict conflict, Replay replay) {
        Position before = conflict.earlier().access().position();
        for (Position at = conflict.later().access().position().inCaller(); at != null; at = at.outer()) {
            if (at.isUniform()) {
                boolean between = !holds(at, before)
                        || replay.beganPassAfter(at.region(), conflict.earlier().time());
                return between ? at.statement() : null;
            }
        }
        return null;
    }

    private static boolean holds(Position outer, Position inner) {
        return outer.statement().contains(inner.inCaller().statement());
    }

    /** A pragma above the statement stays with it. */
    private static @Nullable Fix insertBarrier(@Nullable Span statement) {
        if (statement == null) {
            return null;
        }
        SourceFile file = statement.file();
        int line = statement.line();
        String indent = file.text().substring(file.lineStart(line), statement.start());
        while (indent.isBlank() && line > 0 && file.lineText(line - 1).strip().matches("#\\s*pragma\\b.*")) {
            line--;
        }
        String title = "Insert `" + BARRIER + "`";
        if (!indent.isBlank()) {
            return Fix.replace(title, file.span(statement.start(), statement.start()), BARRIER + " ");
        }
        String newline = file.text().startsWith("\r\n", file.lineEnd(line)) ? "\r\n" : "\n";
        return Fix.replace(title, file.span(file.lineStart(line), file.lineStart(line)), indent + BARRIER + newline);
    }
}
