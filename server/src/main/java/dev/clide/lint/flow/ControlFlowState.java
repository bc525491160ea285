package dev.clide.lint.flow;

import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Node;
import dev.clide.lint.flow.TraceStep.Sync.Role;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The point that tracing has reached, and the ways in which control parts and meets again. */
final class ControlFlowState {
    final Trace trace;
    final TermFactory terms;
    CallFrame frame;

    /** What holds for the work-items that get here. It is zero where none can. */
    Term guard;

    ControlRegion region;
    StatementPosition position;
    private List<TraceStep> steps;

    ControlFlowState(Trace trace, CallFrame frame) {
        this.trace = trace;
        this.terms = trace.terms;
        this.frame = frame;
        this.guard = terms.one;
        this.region = trace.root;
        this.steps = region.body;
        this.position = new StatementPosition(new TokenRange(frame.body, 0, 0), terms.unknown, region, null);
    }

    boolean isReachable() {
        return !guard.is(0);
    }

    void recordAccess(
            TokenRange site,
            TraceStep.Access.Kind kind,
            Term address,
            long bytes,
            AddressSpace space,
            @Nullable Term stored) {
        if (isReachable() && bytes <= Integer.MAX_VALUE) {
            MemoryObject target = address.target();
            AddressSpace known = target == null ? space : target.space();
            TraceStep.Access access = new TraceStep.Access(
                    site, kind, address, (int) Math.max(1, bytes), known, stored, guard, position, region);
            trace.accesses.add(access);
            if (access.contents() != 0 && kind != TraceStep.Access.Kind.ESCAPE) {
                steps.add(access);
            }
        }
    }

    /** Notes that a value, if it is a pointer, has gone where it is not followed. */
    void recordEscape(TokenRange site, Term value, Type type) {
        if (type instanceof Type.Pointer pointer) {
            recordAccess(site, TraceStep.Access.Kind.ESCAPE, value, 1, pointer.space(), null);
        }
    }

    void recordSync(TokenRange site, String name, Role role) {
        record(new TraceStep.Sync(site, name, role, null, null, null, guard, position, region));
    }

    void recordBarrier(TokenRange site, String name, Term flags, TokenRange flagsSite) {
        record(new TraceStep.Sync(site, name, Role.GROUP, flags, flagsSite, null, guard, position, region));
    }

    void recordCopy(TokenRange site, String name, TraceStep.Transfer transfer) {
        record(new TraceStep.Sync(site, name, Role.COPY, null, null, transfer, guard, position, region));
    }

    private void record(TraceStep.Sync sync) {
        if (isReachable()) {
            trace.syncs.add(sync);
            steps.add(sync);
        }
    }

    Term read(IrVariable register, TokenRange site) {
        Term value = frame.values.has(register.index()) ? frame.values.get(register.index()) : terms.unknown;
        Symbol symbol = register.symbol();
        if (symbol != null && isReachable()) {
            recordIfUninitialized(value, site, symbol.name(), register.source());
        }
        return value == terms.undefined ? terms.unknown : value;
    }

    /** A register is uninitialized on its loop's first pass if it starts so, and the read is sure to be made on that pass. */
    private void recordIfUninitialized(Term value, TokenRange site, String name, Node declaration) {
        Term first = value;
        Term reached = guard;
        boolean inLoop = false;
        ControlRegion owner = first.region();
        while (owner != null
                && owner.open
                && reached == owner.bodyGuard
                && (first == value || entersOnFirstIteration(first, value))) {
            first = owner.initial.get(owner.registers.indexOf(first));
            reached = owner.entryGuard;
            inLoop |= owner.isLoop();
            owner = first.region();
        }
        if (first == terms.undefined) {
            trace.uninitializedReads.add(new Trace.UninitializedRead(site, name, frame.site(declaration), inLoop));
        }
    }

    /** Whether an inner loop's test does not hang on an outer loop's counters, which could put its first pass off. */
    private static boolean entersOnFirstIteration(Term outerRegister, Term innerRegister) {
        for (ControlRegion inner = innerRegister.region();
                inner != null && inner != outerRegister.region();
                inner = inner.outer()) {
            for (Term counter : inner.test == null ? List.<Term>of() : inner.test.find(Term.Op.REGISTER)) {
                if (counter.region() != inner
                        || inner.initial.get(inner.registers.indexOf(counter)).dependsOn(Term.LOOP)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Traces two alternatives, and makes each variable select between its values in them. */
    void branch(TokenRange site, Term condition, Runnable then, Runnable otherwise) {
        if (condition.isConstant()) {
            (condition.is(0) ? otherwise : then).run();
            return;
        }
        List<TraceStep> outerSteps = steps;
        Term outerGuard = guard;
        int before = frame.values.mark();

        List<TraceStep> thenSteps = new ArrayList<>();
        boolean thenJumps = traceSide(thenSteps, terms.and(outerGuard, condition), then);
        Term thenGuard = guard;
        Map<Integer, Term> thenValues = frame.values.undo(before);

        List<TraceStep> otherSteps = new ArrayList<>();
        boolean otherJumps = traceSide(otherSteps, terms.and(outerGuard, terms.not(condition)), otherwise);

        if (!thenGuard.is(0)) {
            merge(condition, thenValues, frame.values.undo(before));
        }
        if (!thenJumps && !otherJumps) {
            guard = outerGuard;
        } else if (!thenGuard.is(0)) {
            guard = isReachable() ? terms.or(thenGuard, guard) : thenGuard;
        }
        steps = outerSteps;
        int contents = TraceStep.contents(thenSteps) | TraceStep.contents(otherSteps);
        if (contents != 0) {
            steps.add(new TraceStep.Branch(site, condition, thenSteps, otherSteps, contents));
        }
    }

    /** Returns whether some work-items jump out of it. */
    private boolean traceSide(List<TraceStep> into, Term sideGuard, Runnable side) {
        steps = into;
        guard = sideGuard;
        side.run();
        return guard != sideGuard;
    }

    private void merge(Term condition, Map<Integer, Term> thenValues, Map<Integer, Term> otherValues) {
        SortedSet<Integer> assigned = new TreeSet<>(thenValues.keySet());
        assigned.addAll(otherValues.keySet());
        for (int slot : assigned) {
            Term then = thenValues.getOrDefault(slot, frame.values.get(slot));
            Term other = otherValues.getOrDefault(slot, frame.values.get(slot));
            frame.values.set(slot, isReachable() ? terms.select(condition, then, other) : then);
        }
    }

    /** Traces steps that can be left early, in which some variables, and perhaps the result, are assigned. */
    void region(boolean isLoop, Collection<IrVariable> assigned, boolean hasResult, Runnable body) {
        ControlRegion inner = new ControlRegion(region, isLoop, guard);
        SortedMap<Integer, String> names = new TreeMap<>();
        if (hasResult) {
            names.put(frame.result, "");
        }
        for (IrVariable variable : assigned) {
            Symbol symbol = variable.symbol();
            if (symbol != null && frame.values.has(variable.index())) {
                names.put(variable.index(), symbol.name());
            }
        }
        inner.slots = new int[names.size()];
        names.forEach((slot, name) -> {
            inner.slots[inner.registers.size()] = slot;
            inner.initial.add(frame.values.get(slot));
            inner.registers.add(terms.register(inner));
            inner.names.add(name);
        });
        trace.regions.add(inner);
        List<TraceStep> outerSteps = steps;
        ControlRegion outer = region;
        steps = inner.body;
        region = inner;
        readRegisters(inner);
        body.run();
        inner.next = isReachable() ? frame.values.of(inner.slots) : List.of();
        inner.open = false;
        readRegisters(inner);
        steps = outerSteps;
        region = outer;
        leave(inner);
    }

    private void readRegisters(ControlRegion inner) {
        for (int i = 0; i < inner.slots.length; i++) {
            frame.values.set(inner.slots[i], inner.registers.get(i));
        }
    }

    private void leave(ControlRegion inner) {
        boolean arrives = !inner.isLoop() && isReachable();
        List<Term> gone = new ArrayList<>();
        for (TraceStep.Exit exit : inner.exits) {
            arrives |= exit.target() == inner;
            if (exit.target() != inner) {
                gone.add(exit.guard());
            }
        }
        guard = arrives ? inner.entryGuard : terms.zero;
        inner.contents =
                (TraceStep.contents(inner.body) & ~TraceStep.EXIT) | (inner.slots.length > 0 ? TraceStep.REGISTERS : 0);
        if (!gone.isEmpty()) {
            guard = terms.and(guard, terms.opaque(0, gone.toArray(new Term[0])));
            inner.contents |= TraceStep.EXIT;
        }
        steps.add(inner);
    }

    void exit(@Nullable ControlRegion target) {
        if (target != null && isReachable()) {
            TraceStep.Exit exit = new TraceStep.Exit(target, frame.values.of(target.slots), guard);
            steps.add(exit);
            for (ControlRegion left = region; left != null && left != target.outer(); left = left.outer()) {
                left.exits.add(exit);
            }
        }
        guard = terms.zero;
    }
}
