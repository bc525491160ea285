package dev.clide.lint.flow;

import dev.clide.lint.flow.Term.Op;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Steps that work-items can leave early: a loop, a loop's body, a switch or a function. Each variable assigned in it has
 * a register, which is set on entry, at each exit and at the end of each pass.
 */
public final class ControlRegion implements TraceStep {
    public record Stride(Term amount, boolean down) {}

    private final @Nullable ControlRegion outer;
    private final boolean isLoop;
    final List<Term> registers = new ArrayList<>();
    final List<String> names = new ArrayList<>();
    final List<Term> initial = new ArrayList<>();
    final List<TraceStep> body = new ArrayList<>();

    /** Every exit that leaves this region, whatever its target. */
    final List<TraceStep.Exit> exits = new ArrayList<>();

    List<Term> next = List.of();

    /** Where the registers' variables are kept while the function is traced. */
    int[] slots = {};

    /** What holds on entry, and what holds after a loop's test. */
    final Term entryGuard;

    Term bodyGuard;

    @Nullable
    Term test;

    boolean open = true;
    int contents;

    ControlRegion(@Nullable ControlRegion outer, boolean isLoop, Term entryGuard) {
        this.outer = outer;
        this.isLoop = isLoop;
        this.entryGuard = entryGuard;
        this.bodyGuard = entryGuard;
    }

    public @Nullable ControlRegion outer() {
        return outer;
    }

    public boolean isLoop() {
        return isLoop;
    }

    /** Of those round this region, and itself. */
    public @Nullable ControlRegion outermostLoop() {
        ControlRegion loop = null;
        for (ControlRegion region = this; region != null; region = region.outer) {
            loop = region.isLoop ? region : loop;
        }
        return loop;
    }

    public List<Term> registers() {
        return registers;
    }

    /** Of the registers' variables. */
    public List<String> names() {
        return names;
    }

    /** Whether a loop tests its condition after each pass, and not before. */
    public boolean testsLast() {
        return bodyGuard == entryGuard;
    }

    public List<Term> initial() {
        return initial;
    }

    /** The registers' values at the end of a pass; empty if no pass gets there. */
    public List<Term> next() {
        return next;
    }

    public List<TraceStep> body() {
        return body;
    }

    /** A loop's condition, if that is the only way out of it. */
    public @Nullable Term soleExitCondition() {
        return exits.size() == 1 ? test : null;
    }

    @Override
    public int contents() {
        return contents;
    }

    /** What each pass adds to a register, if it only ever adds or subtracts; else null. */
    public @Nullable Stride stride(int position) {
        Term step = next.isEmpty() ? null : next.get(position);
        while (step != null && step.op() == Op.CONVERT) {
            step = step.operand(0);
        }
        if (step == null || (step.op() != Op.ADD && step.op() != Op.SUBTRACT)) {
            return null;
        }
        Term counter = step.operand(0).op() == Op.CONVERT ? step.operand(0).operand(0) : step.operand(0);
        boolean steady = counter == registers.get(position) && !step.operand(1).dependsOn(Term.LOOP);
        return steady ? new Stride(step.operand(1), step.op() == Op.SUBTRACT) : null;
    }

    /** Whether a counter is halved or doubled on each pass, so that there are few of them. */
    public boolean isGeometric() {
        for (int i = 0; i < next.size(); i++) {
            Term step = next.get(i).op() == Op.CONVERT ? next.get(i).operand(0) : next.get(i);
            boolean scales = step.op() == Op.MULTIPLY
                    || step.op() == Op.DIVIDE
                    || step.op() == Op.SHIFT_LEFT
                    || step.op() == Op.SHIFT_RIGHT
                    || (step.op() == Op.ADD && step.operand(0) == step.operand(1));
            if (scales && test != null && test.find(Op.REGISTER).contains(registers.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the work-items that enter the loops round this point all make the same passes. */
    boolean isUniform() {
        for (ControlRegion region = this; region != null; region = region.outer) {
            if (region.isLoop && !region.hasUniformExit()) {
                return false;
            }
        }
        return true;
    }

    public boolean hasUniformExit() {
        for (TraceStep.Exit exit : exits) {
            if (!exit.guard().isUniform()) {
                return false;
            }
        }
        return true;
    }
}
