package dev.clide.simulator;

import dev.clide.language.ir.IrProgram;
import dev.clide.language.ir.IrQuery;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.NotSimulated;
import dev.clide.simulator.machine.Observer;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.operation.Components;
import dev.clide.source.Span;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An expression that reads the variables of a function in which a work-group is held. It runs in a work-group of its own,
 * so the launch and its observer notice nothing, and it may write only memory that it made.
 */
public final class CompiledQuery {

    private static final int MOST_MILLIONS_OF_STEPS = 200;

    private final IrQuery query;
    private final Activation activation;
    private final Map<IrVariable, IrVariable> originals;
    private final WorkGroup held;
    private final WorkGroup group;
    private final CompiledProgram program;
    private final CompiledFunction function;
    private final Span span;
    private final Map<Integer, Fault> faults = new HashMap<>();
    private int millionsOfSteps;

    /**
     * Throws {@link NotSimulated}.
     *
     * @param originals for each of the query's inputs, the function's variable
     */
    public CompiledQuery(IrProgram ir, IrQuery query, Activation activation, Map<IrVariable, IrVariable> originals) {
        this.query = query;
        this.activation = activation;
        this.originals = originals;
        held = activation.compiled().group;
        span = ir.span(query.function(), query.value().source());
        group = new WorkGroup(held.range(), held.memory.overlay(), new Taint(), new Guard(), new StringBuilder());
        Budget budget = Budget.unlimited();
        budget.onProgress(() -> {
            if (++millionsOfSteps > MOST_MILLIONS_OF_STEPS) {
                throw new NotSimulated(null, "it takes more than " + MOST_MILLIONS_OF_STEPS + " million steps");
            }
        });
        program = new CompiledProgram(ir, activation.compiled().statics, group, budget);
        originals.forEach((input, original) -> {
            if (isInMemory(input) && isInMemory(original)) {
                program.alias(input, activation.allocation(original));
            }
        });
        function = program.function(query.function());
    }

    private final class Guard implements Observer {
        @Override
        public void aboutToWrite(Access access) {
            Allocation target = access.allocation();
            if (!program.owns(target)
                    || originals.keySet().stream()
                            .anyMatch(input -> isInMemory(input) && program.allocation(input, span) == target)) {
                throw new NotSimulated(null, "it would change `" + target.name() + "`");
            }
        }

        @Override
        public void faulted(int lane, Fault fault) {
            faults.putIfAbsent(lane, fault);
        }
    }

    private static boolean isInMemory(IrVariable variable) {
        return variable.storage() != IrVariable.Storage.REGISTER;
    }

    /** Evaluates it for some work-items, in rising order. The next call reuses the result. Throws {@link NotSimulated}. */
    public Register[] run(int[] lanes) {
        group.enter(held.range(), held.index());
        System.arraycopy(lanes, 0, group.mask.lanes, 0, lanes.length);
        group.mask.truncate(lanes.length);
        faults.clear();
        millionsOfSteps = 0;
        for (IrVariable input : query.inputs()) {
            pass(input, Objects.requireNonNull(originals.get(input)), lanes);
        }
        function.run(span);
        return function.result;
    }

    /** A variable is in memory where its address is taken, which the function and the query do independently. */
    private void pass(IrVariable input, IrVariable original, int[] lanes) {
        if (isInMemory(input) && isInMemory(original)) {
            return;
        }
        Scalar type = Components.type(input.type());
        int bytes = type.bytes();
        for (int component = 0; component < Components.count(input.type()); component++) {
            long offset = (long) component * bytes;
            if (isInMemory(input)) {
                Allocation to = program.allocation(input, span);
                Register from = activation.registers(original)[component];
                for (int lane : lanes) {
                    to.put(to.position(lane, offset), bytes, from.bits[lane]);
                    to.setTaint(to.position(lane, offset), bytes, from.taint(lane));
                }
                continue;
            }
            Register to = function.parameters.get(query.function().parameters().indexOf(input))[component];
            if (isInMemory(original)) {
                Allocation from = activation.allocation(original);
                for (int lane : lanes) {
                    to.bits[lane] = Components.fromBytes(type, from.get(from.position(lane, offset), bytes));
                    to.setTaint(lane, from.taint(from.position(lane, offset), bytes));
                }
            } else {
                to.assign(group.mask, activation.registers(original)[component]);
            }
        }
    }

    /** The one in which it ran, whose memory also holds what the query made. */
    public WorkGroup group() {
        return group;
    }

    /** The first undefined behaviour that a work-item met in the last run. */
    public @Nullable Fault fault(int lane) {
        return faults.get(lane);
    }

    /** Whether this memory is the query's own, and so no part of the launch. */
    public boolean owns(Allocation memory) {
        return program.owns(memory);
    }
}
