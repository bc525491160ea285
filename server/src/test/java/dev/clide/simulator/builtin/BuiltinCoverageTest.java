package dev.clide.simulator.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.semantics.TestAnalyses;
import dev.clide.language.semantics.builtin.BuiltinFunction;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Instruction;
import dev.clide.simulator.machine.Memory;
import dev.clide.simulator.machine.NdRange;
import dev.clide.simulator.machine.NotSimulated;
import dev.clide.simulator.machine.Observer;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.operation.Components;
import dev.clide.simulator.operation.Emitter;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compiles every overload of every built-in, for a device that has every extension. */
class BuiltinCoverageTest {
    private static final Span SPAN = new SourceFile(Path.of("/project/k.cl"), "call").span(0, 4);

    /** Overloads that are left out, with what a user is told. */
    private record Omission(Predicate<BuiltinInvocation> covers, String reason) {}

    private static final List<Omission> OMISSIONS = List.of(
            new Omission(call -> call.function().operation() == BuiltinOperation.PIPE, "a run cannot pass pipes"),
            new Omission(
                    call -> call.function().operation() == BuiltinOperation.ENQUEUE,
                    "the simulator does not launch kernels from the device"),
            new Omission(call -> takesImage(call, "msaa"), "a run cannot pass multisampled images"),
            new Omission(
                    call -> call.function().operation() == BuiltinOperation.SUB_GROUP_BLOCK && takesImage(call, ""),
                    "the simulator moves blocks only to and from buffers"));

    private static boolean takesImage(BuiltinInvocation call, String kind) {
        return call.argumentTypes().stream()
                .anyMatch(
                        type -> type instanceof Type.Image image && image.name().contains(kind));
    }

    private record DiscardingEmitter(WorkGroup group) implements Emitter {
        @Override
        public Register temporary() {
            return new Register(1);
        }

        @Override
        public Register constant(long bits) {
            return new Register(1);
        }

        @Override
        public void emit(Instruction instruction) {}
    }

    @Test
    void eachBuiltinHasAnImplementationOrAListedReason() {
        NdRange range = new NdRange(List.of(1L), List.of(1L), List.of(0L), 1);
        Emitter emitter = new DiscardingEmitter(
                new WorkGroup(range, new Memory(), new Taint(), new Observer() {}, new StringBuilder()));
        Set<String> unseen = new TreeSet<>(Builtins.allFunctionNames());
        Set<String> unexplained = new TreeSet<>();
        for (Target target : targets()) {
            Builtins builtins = Builtins.of(target);
            for (String name : TestAnalyses.functionNames(builtins)) {
                BuiltinFunction function = builtins.function(name);
                unseen.remove(name);
                for (BuiltinInvocation call : calls(function, emitter)) {
                    String expected = OMISSIONS.stream()
                            .filter(omission -> omission.covers().test(call))
                            .map(Omission::reason)
                            .findFirst()
                            .orElse(null);
                    try {
                        assertThat(BuiltinLibrary.compile(call)).as(name).hasSize(Components.count(call.type()));
                        assertThat(expected).as(name).isNull();
                    } catch (NotSimulated refused) {
                        if (!refused.getMessage().equals("it calls `" + name + "`, and " + expected)) {
                            unexplained.add(refused.getMessage());
                        }
                    }
                }
            }
        }
        assertThat(unexplained).isEmpty();
        assertThat(unseen).isEmpty();
    }

    /** Between them they have pointers to each named address space and generic ones, and both sizes of address. */
    private static List<Target> targets() {
        List<Target> targets = new ArrayList<>();
        for (int version : List.of(120, 200, 310)) {
            Map<String, String> macros = new HashMap<>(Target.generic(version).macros());
            Builtins.probedMacros().stream()
                    .filter(name -> name.startsWith("cl_"))
                    .forEach(name -> macros.put(name, "1"));
            targets.add(new Target(version, version == 120 ? 32 : 64, macros, null));
        }
        return targets;
    }

    private static List<BuiltinInvocation> calls(BuiltinFunction function, Emitter emitter) {
        if (function.hasCustomTyping()) {
            Type pointer = new Type.Pointer(Scalar.INT, 8);
            return List.of(call(function, pointer, List.of(pointer), emitter));
        }
        assertThat(function.overloads()).as(function.name()).isNotEmpty();
        // An `as_` function is an expression of the IR, and no call.
        return function.overloads().stream()
                .filter(overload -> !function.reinterprets())
                .map(overload -> call(function, overload.result(), overload.parameters(), emitter))
                .toList();
    }

    private static BuiltinInvocation call(BuiltinFunction function, Type result, List<Type> types, Emitter emitter) {
        List<Register[]> arguments = types.stream()
                .map(type -> Stream.generate(emitter::temporary)
                        .limit(Components.count(type))
                        .toArray(Register[]::new))
                .toList();
        return new BuiltinInvocation(
                function,
                result.canonical(),
                types.stream().map(Type::canonical).toList(),
                arguments,
                SPAN,
                emitter);
    }
}
