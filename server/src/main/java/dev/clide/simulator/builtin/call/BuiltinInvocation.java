package dev.clide.simulator.builtin.call;

import dev.clide.language.semantics.builtin.BuiltinFunction;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.NotSimulated;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.operation.Components;
import dev.clide.simulator.operation.Emitter;
import dev.clide.source.Span;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;

/** A call of a built-in that is being compiled, with the registers that its arguments are in. */
public record BuiltinInvocation(
        BuiltinFunction function,
        Type type,
        List<Type> argumentTypes,
        List<Register[]> arguments,
        Span span,
        Emitter emitter) {
    public static final Register[] NO_RESULT = {};

    public String name() {
        return function.name();
    }

    public WorkGroup group() {
        return emitter.group();
    }

    /** One component of an argument. A scalar stands for every component, as in {@code min(v, 0.0f)}. */
    public Register component(int argument, int index) {
        Register[] value = arguments.get(argument);
        return value[value.length == 1 ? 0 : index];
    }

    public Register scalar(int argument) {
        return arguments.get(argument)[0];
    }

    public Scalar componentType(int argument) {
        return Components.type(argumentTypes.get(argument));
    }

    /** Makes the result, one component at a time. */
    public Register[] each(IntFunction<Register> component) {
        return Components.each(type, component);
    }

    /** The type of the result's components. */
    public Scalar resultType() {
        return Components.type(type);
    }

    /** Applies a function of the registers' bits to each component. */
    public Register[] map(LongUnaryOperator function) {
        return each(index -> emitter.map(function, component(0, index)));
    }

    public Register[] map(LongBinaryOperator function) {
        return each(index -> emitter.map(function, component(0, index), component(1, index)));
    }

    public Register[] map(Emitter.LongTernaryOperator function) {
        return each(index -> emitter.map(function, component(0, index), component(1, index), component(2, index)));
    }

    /** Runs a loop on each component of up to three arguments. */
    public Register[] loop(LaneLoop loop) {
        return each(index -> {
            Register[] operands = new Register[arguments.size()];
            Arrays.setAll(operands, argument -> component(argument, index));
            return loop.emit(emitter, operands);
        });
    }

    /** Forgets the overflows in temporaries that are no longer the index that overflowed. */
    public Register[] keepOnlyUnset(Register... result) {
        Mask mask = group().mask;
        emitter.emit(() -> {
            for (Register component : result) {
                component.keepOnlyUnset(mask);
            }
        });
        return result;
    }

    /** For a built-in that is left out on purpose. */
    public NotSimulated refusal(String reason) {
        return new NotSimulated(span, "it calls `" + name() + "`, and " + reason);
    }

    public NotSimulated refusal() {
        return new NotSimulated(span, "it calls `" + name() + "`, which the simulator does not have");
    }
}
