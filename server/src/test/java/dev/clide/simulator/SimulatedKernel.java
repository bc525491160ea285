package dev.clide.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.ir.IrFunction;
import dev.clide.language.ir.IrProgram;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TestAnalyses;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Type;
import dev.clide.project.LanguageVersion;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.NdRange;
import dev.clide.simulator.sanitizer.Sanitizer;
import dev.clide.source.Diagnostic;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Runs the kernel {@code k} of a text. Each buffer starts as zeros, unless the test fills it. */
public final class SimulatedKernel {
    public static final int SUB_GROUP_SIZE = 8;

    private final Sanitizer sanitizer = new Sanitizer();
    public final Simulator simulator = new Simulator(sanitizer, new Budget(200_000_000, Duration.ofMinutes(10)));
    private final IrProgram program;
    private final IrFunction kernel;
    private final Map<String, ByteBuffer> buffers = new HashMap<>();
    private final List<KernelArgument> arguments = new ArrayList<>();

    /** Each global or local pointer gets {@code length} elements, and each number is {@code length}. */
    public SimulatedKernel(String text, LanguageVersion version, int length) {
        Analysis analysis = TestAnalyses.of(text, version);
        assertThat(analysis.allDiagnostics()).noneMatch(Diagnostic::isError);
        program = new IrProgram(analysis);
        kernel = program.function(analysis.global("k"));
        kernel.parameters().forEach(each -> arguments.add(argument(each.symbol().name(), each.type(), length)));
    }

    private KernelArgument argument(String name, Type type, int length) {
        if (!(type instanceof Type.Pointer pointer)) {
            return new KernelArgument.ByValue(bytes(128).putInt(0, length));
        }
        int size = length * (int) Layout.of(pointer.pointee()).size();
        if (pointer.space() == AddressSpace.LOCAL) {
            return new KernelArgument.LocalMemory(size);
        }
        buffers.put(name, bytes(size));
        Type array = new Type.Array(pointer.pointee(), length);
        Allocation buffer = Allocation.over(name, pointer.space(), array, List.of(buffers.get(name)));
        return new KernelArgument.Word(simulator.memory().add(buffer).address());
    }

    private static ByteBuffer bytes(int size) {
        return ByteBuffer.allocateDirect(size).order(ByteOrder.LITTLE_ENDIAN);
    }

    public SimulatedKernel with(int parameter, KernelArgument argument) {
        arguments.set(parameter, argument);
        return this;
    }

    public ByteBuffer buffer(String name) {
        return buffers.get(name);
    }

    public SimulatedKernel run(long global, long local) {
        return run(List.of(global), List.of(local));
    }

    public SimulatedKernel run(List<Long> global, List<Long> local) {
        NdRange range = new NdRange(global, local, Collections.nCopies(global.size(), 0L), SUB_GROUP_SIZE);
        simulator.launch(
                program,
                kernel,
                range,
                arguments,
                LongStream.range(0, range.groupCount()).iterator());
        return this;
    }

    public List<Integer> ints(String name) {
        ByteBuffer bytes = buffers.get(name);
        return IntStream.range(0, bytes.capacity() / 4)
                .mapToObj(index -> bytes.getInt(4 * index))
                .toList();
    }

    public List<Diagnostic> diagnostics() {
        return sanitizer.diagnostics();
    }

    /** Each as its marked text, its code and its message. */
    public List<String> findings() {
        return diagnostics().stream()
                .map(found -> found.span().text() + " " + found.code() + ": " + found.message())
                .toList();
    }
}
