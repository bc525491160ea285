package dev.clide.run.infer.interpreter;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrFunction;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Node;
import dev.clide.run.infer.interval.CellLayout;
import dev.clide.run.infer.interval.Interval;
import dev.clide.run.infer.interval.IntervalMemory;
import dev.clide.run.infer.interval.IntervalState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the work-items of one box through a kernel. It holds what its parts share, and makes the calls. */
final class IntervalInterpreter {
    private static final long MOST_STEPS = 2_000_000;
    private static final int DEEPEST_CALL = 64;

    /** Ends the analysis at something that cannot be followed. */
    private static final class Aborted extends RuntimeException {
        private static final long serialVersionUID = 1;

        Aborted() {
            super(null, null, false, false);
        }
    }

    final IntervalAnalysis analysis;
    final UsageListener listener;
    final AccessFootprint footprint;
    final ExpressionInterpreter expressions = new ExpressionInterpreter(this);
    final ConditionInterpreter conditions = new ConditionInterpreter(this);
    final StatementInterpreter statements = new StatementInterpreter(this);
    final AccessInterpreter accesses = new AccessInterpreter(this);
    final BuiltinInterpreter builtins = new BuiltinInterpreter(this);

    IntervalState state;
    InterpreterFrame frame;

    /** How many of the loops round this point are being followed for all their remaining passes at once. */
    int widenedLoops;

    private int depth;

    IntervalInterpreter(IntervalAnalysis analysis, WorkItemBox box) {
        this.analysis = analysis;
        listener = analysis.listener;
        footprint = new AccessFootprint(analysis.inputs.size());
        state = box.initialState(analysis.launch);
        frame = new InterpreterFrame(analysis.program.declarationOf(analysis.kernel), IntervalState.FIRST_VARIABLE, 0);
    }

    AccessFootprint run() {
        IrFunction kernel = analysis.kernel;
        if (kernel.variables().stream().anyMatch(variable -> variable.storage() == IrVariable.Storage.LOCAL)) {
            listener.groupSizeQueried(0);
        }
        try {
            call(kernel, analysis.arguments, kernel.body().source());
        } catch (Aborted notFollowed) {
            // Its fault is in the footprint.
        }
        return footprint;
    }

    /** The result is empty for a function that returns nothing. */
    Interval[] call(IrFunction function, List<Interval[]> arguments, Node site) {
        if (++depth > DEEPEST_CALL) {
            throw abort(site);
        }
        InterpreterFrame caller = frame;
        InterpreterFrame callee = new InterpreterFrame(
                analysis.program.declarationOf(function),
                caller.endSlot,
                function.variables().size());
        frame = callee;
        for (int index = 0; index < Math.min(function.parameters().size(), arguments.size()); index++) {
            state.set(callee.slot(function.parameters().get(index)), arguments.get(index));
        }
        statements.run(function.body());
        if (!callee.jumps.isEmpty()) {
            throw abort(function.body().source());
        }
        state.join(callee.returned);
        state.clearFrom(callee.firstSlot);
        frame = caller;
        depth--;
        return callee.result;
    }

    IntervalMemory memoryOf(IrVariable variable) {
        boolean own = variable.storage() == IrVariable.Storage.PRIVATE;
        IntervalAnalysis.Place place =
                new IntervalAnalysis.Place(variable, own ? frame.slot(variable) : IntervalMemory.NONE);
        IntervalMemory memory = analysis.memories.get(place);
        if (memory == null) {
            memory = analysis.newMemory(variable.name(), variable.type());
            analysis.memories.put(place, memory);
            memory.slot = place.slot();
            memory.local = variable.storage() == IrVariable.Storage.LOCAL;
            if (variable.storage() == IrVariable.Storage.STATIC) {
                initialize(memory, variable.initializer());
            }
        }
        return memory;
    }

    /** The memory is private while its initialiser runs, so that each store replaces the zero that was there. */
    private void initialize(IntervalMemory memory, @Nullable IrFunction initializer) {
        memory.contents = Interval.repeated(Interval.ANY, memory.cells.count());
        if (initializer != null) {
            IntervalState outer = state;
            state = IntervalState.start();
            memory.slot = 0;
            try {
                call(initializer, List.of(), initializer.body().source());
                memory.contents = state.get(0).length == 0 ? null : state.get(0);
            } finally {
                memory.slot = IntervalMemory.NONE;
                state = outer;
            }
        }
    }

    /** Goes on in another state, and returns the one that it was in. */
    IntervalState swap(IntervalState other) {
        IntervalState current = state;
        state = other;
        return current;
    }

    CellLayout cells(Type type) {
        return analysis.cells(type);
    }

    /** The type of its lanes. A pointer, or anything else that is no number, counts as a {@code long}. */
    static Scalar laneOf(Type type) {
        Scalar lane = type.canonical() instanceof Type.Atomic atomic ? atomic.value() : type.lane();
        return lane == null ? Scalar.LONG : lane;
    }

    /** What a value of a pointer type points to. */
    static Type pointee(IrExpr address) {
        return address.type() instanceof Type.Pointer pointer
                        && pointer.pointee().canonical() != Scalar.VOID
                ? pointer.pointee()
                : Scalar.UCHAR;
    }

    void countSteps(long steps, Node place) {
        footprint.steps += steps;
        if (footprint.steps > MOST_STEPS) {
            throw abort(place);
        }
    }

    boolean isPastStepBudget() {
        return footprint.steps > analysis.stepBudget;
    }

    void reportFault(PossibleFault.Kind kind, Node place, String memory, Interval index, long length) {
        if (state.isReachable()) {
            footprint.add(place, new PossibleFault(kind, frame.code.span(place), memory, index, length));
        }
    }

    RuntimeException abort(Node place) {
        footprint.add(
                place,
                new PossibleFault(
                        PossibleFault.Kind.NOT_FOLLOWED,
                        frame.code.span(place),
                        "",
                        Interval.ANY,
                        IntervalMemory.NONE));
        return new Aborted();
    }
}
