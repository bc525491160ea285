package dev.clide.lint;

import dev.clide.lint.flow.Memory;
import dev.clide.lint.flow.Step;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.replay.Corners.Corner;
import dev.clide.semantics.type.Type;

/** An access outside an array or a variable whose size is known. */
final class OutOfBounds {
    private OutOfBounds() {}

    static void check(Subject subject) {
        Trace trace = subject.trace;
        if (trace == null) {
            return;
        }
        for (Step.Access access : trace.accesses()) {
            Memory memory = access.address().target();
            if (memory == null || !mayOverrun(access, memory)) {
                continue;
            }
            for (Corner corner : subject.corners(trace).of(access)) {
                Long address = corner.address();
                if (corner.reached() && address != null && !memory.holds(address, access.bytes())) {
                    subject.report(fault(access, memory, corner, address));
                    break;
                }
            }
        }
    }

    private static boolean mayOverrun(Step.Access access, Memory memory) {
        boolean bounded = memory.bytes() > 0 || memory.blank();
        if (!bounded
                || access.kind() == Step.Access.Kind.ESCAPE
                || access.address().dependsOn(Term.DATA | Term.ARGUMENT | Term.UNKNOWN)) {
            return false;
        }
        Long fixed = access.address().fixedAddress();
        return fixed == null || !memory.holds(fixed, access.bytes());
    }

    private static Fault fault(Step.Access access, Memory memory, Corner corner, long address) {
        long outside = address < memory.base() ? address : Math.max(address, memory.base() + memory.bytes());
        String where = address < memory.base() ? "before the start of" : "past the end of";
        String element = memory.element(outside);
        String declared = memory.bytes() < 0 ? memory.name() : memory.type().display(memory.name());
        String message = memory.type().plain() instanceof Type.Array
                ? Witness.of(access, corner, element) + ", " + where + " `" + declared + "`"
                : Witness.of(access, corner, element) + " at byte " + (outside - memory.base()) + ", but it has only "
                        + memory.bytes();
        return Fault.of(Rule.OUT_OF_BOUNDS, access.site(), message)
                .noting(memory.declaration(), "`" + memory.name() + "` is declared here")
                .reachedFrom(access.position());
    }
}
