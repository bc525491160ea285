package dev.clide.lint;

import dev.clide.language.semantics.type.Type;
import dev.clide.lint.flow.MemoryObject;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.flow.TraceStep;
import dev.clide.lint.replay.CornerCaseFinder.CornerCase;
import dev.clide.source.DiagnosticCode;

/** An access outside an array or a variable whose size is known. */
final class OutOfBoundsRule {
    private OutOfBoundsRule() {}

    static void check(LintContext context) {
        Trace trace = context.trace;
        if (trace == null) {
            return;
        }
        for (TraceStep.Access access : trace.accesses()) {
            MemoryObject memory = access.address().target();
            if (memory == null || !mayOverrun(access, memory)) {
                continue;
            }
            for (CornerCase corner : context.cornerCases(trace).of(access)) {
                Long address = corner.address();
                if (corner.reached() && address != null && !memory.contains(address, access.bytes())) {
                    context.report(finding(access, memory, corner, address));
                    break;
                }
            }
        }
    }

    private static boolean mayOverrun(TraceStep.Access access, MemoryObject memory) {
        boolean bounded = memory.bytes() > 0 || memory.uninitialized();
        if (!bounded
                || access.kind() == TraceStep.Access.Kind.ESCAPE
                || access.address().dependsOn(Term.DATA | Term.ARGUMENT | Term.UNKNOWN)) {
            return false;
        }
        Long fixed = access.address().fixedAddress();
        return fixed == null || !memory.contains(fixed, access.bytes());
    }

    private static LintFinding finding(TraceStep.Access access, MemoryObject memory, CornerCase corner, long address) {
        long outside = address < memory.base() ? address : Math.max(address, memory.base() + memory.bytes());
        String where = address < memory.base() ? "before the start of" : "past the end of";
        String element = memory.describeElement(outside);
        String declared = memory.bytes() < 0 ? memory.name() : memory.type().display(memory.name());
        String message = memory.type().canonical() instanceof Type.Array
                ? AccessMessages.describe(access, corner, element) + ", " + where + " `" + declared + "`"
                : AccessMessages.describe(access, corner, element) + " at byte " + (outside - memory.base())
                        + ", but it has only " + memory.bytes();
        return LintFinding.of(DiagnosticCode.OUT_OF_BOUNDS, access.site(), message)
                .withNote(memory.declaration(), "`" + memory.name() + "` is declared here")
                .reachedFrom(access.position());
    }
}
