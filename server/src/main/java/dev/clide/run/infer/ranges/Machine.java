package dev.clide.run.infer.ranges;

import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Node;
import dev.clide.syntax.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows the work-items of one box through a kernel. It holds what its parts share, and makes the calls. */
final class Machine {
    private static final long MOST_STEPS = 2_000_000;
    private static final int DEEPEST_CALL = 64;

    /** Ends the simulation at something that cannot be followed. */
    private static final class GivenUp extends RuntimeException {
        private static final long serialVersionUID = 1;

        GivenUp() {
            super(null, null, false, false);
        }
    }

    final Simulation simulation;
    final Watcher watcher;
    final Footprint footprint;
    final Expressions expressions = new Expressions(this);
    final Conditions conditions = new Conditions(this);
    final Statements statements = new Statements(this);
    final Places places = new Places(this);
    final Accesses accesses = new Accesses(this);
    final BuiltinCalls builtins = new BuiltinCalls(this);

    State state;
    Frame frame;

    /** How many of the loops round this point are being followed for all their remaining passes at once. */
    int widenedLoops;

    private int freeSlot = State.FIRST_VARIABLE;
    private int depth;

    Machine(Simulation simulation, TopLevel kernel, Box box) {
        this.simulation = simulation;
        watcher = simulation.watcher;
        footprint = new Footprint(simulation.inputs.size());
        state = box.start(simulation.launch);
        frame = new Frame(kernel);
    }

    Footprint run() {
        List<Symbol> parameters = Objects.requireNonNull(frame.code.function()).parameters();
        List<Range[]> arguments = new ArrayList<>();
        for (Symbol parameter : parameters) {
            arguments.add(simulation.argument(arguments.size(), parameter));
        }
        try {
            call(frame.code, arguments, Objects.requireNonNull(frame.code.body()));
        } catch (GivenUp obscure) {
            // Its fault is in the footprint.
        }
        return footprint;
    }

    /** The result is empty for a function that returns nothing. */
    Range[] call(TopLevel function, List<Range[]> arguments, Node site) {
        if (++depth > DEEPEST_CALL) {
            throw giveUp(site);
        }
        Frame caller = frame;
        Frame callee = new Frame(function);
        int firstSlot = freeSlot;
        frame = callee;
        List<Symbol> parameters = Objects.requireNonNull(function.function()).parameters();
        for (int index = 0; index < Math.min(parameters.size(), arguments.size()); index++) {
            declare(parameters.get(index), arguments.get(index));
        }
        Stmt.Block body = Objects.requireNonNull(function.body());
        statements.run(body);
        if (!callee.jumps.isEmpty()) {
            throw giveUp(body);
        }
        state.join(callee.returned);
        state.forgetFrom(firstSlot);
        freeSlot = firstSlot;
        frame = caller;
        depth--;
        return callee.result == null ? new Range[0] : callee.result;
    }

    void declare(Symbol variable, Range[] value) {
        Memory memory = frame.variables.get(variable);
        if (memory == null) {
            memory = simulation.newMemory(variable.name(), variable.type());
            memory.slot = freeSlot++;
            frame.variables.put(variable, memory);
        }
        state.set(
                memory.slot,
                value.length == memory.cells.count() ? value : Range.repeated(Range.ANY, memory.cells.count()));
    }

    /** Runs something as a part of another top-level declaration. */
    <T> T within(TopLevel code, Supplier<T> work) {
        Frame outer = frame;
        frame = new Frame(code);
        T result = work.get();
        frame = outer;
        return result;
    }

    Type typeOf(Expr expression) {
        return frame.code.typeOf(expression);
    }

    Cells cells(Type type) {
        return simulation.cells(type);
    }

    /** The type of its lanes. A pointer, or anything else that is no number, counts as a {@code long}. */
    static Scalar laneOf(Type type) {
        Scalar lane = type.plain() instanceof Type.Atomic atomic ? atomic.value() : type.lane();
        return lane == null ? Scalar.LONG : lane;
    }

    /** What a pointer or an array leads to; null for another type. */
    static @Nullable Type pointee(Type type) {
        if (type.plain() instanceof Type.Pointer pointer) {
            return pointer.pointee().plain() == Scalar.VOID ? Scalar.UCHAR : pointer.pointee();
        }
        return type.plain() instanceof Type.Array array ? array.element() : null;
    }

    void step(Node place) {
        if (++footprint.steps > MOST_STEPS) {
            throw giveUp(place);
        }
    }

    boolean isImpatient() {
        return footprint.steps > simulation.patience;
    }

    void fault(Fault.Kind kind, Node place, String memory, Range index, long length) {
        if (state.isReachable()) {
            footprint.add(place, new Fault(kind, frame.code.span(place), memory, index, length));
        }
    }

    RuntimeException giveUp(Node place) {
        footprint.add(place, new Fault(Fault.Kind.OBSCURE, frame.code.span(place), "", Range.ANY, Memory.NONE));
        return new GivenUp();
    }
}
