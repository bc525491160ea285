package dev.clide.run.plan;

import com.google.gson.annotations.JsonAdapter;
import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.language.semantics.type.Qualifiers;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel with its sizes and arguments.
 *
 * @param local empty where the driver chooses
 * @param offset empty for none
 * @param place that of the local size, or else of the launch. No other launch has it, so it also tells which
 *     one a repetition was made from
 */
public record KernelLaunch(
        int program,
        String kernel,
        List<Long> global,
        List<Long> local,
        List<Long> offset,
        List<Argument> arguments,
        int place) {
    public static List<KernelLaunch> ofProgram(int program, List<KernelLaunch> launches) {
        return launches.stream().filter(launch -> launch.program == program).toList();
    }

    /** The names of the parameters that are given this memory, or a part of it. */
    public List<String> parametersIn(int memory) {
        return arguments.stream()
                .filter(argument -> argument.isIn(memory))
                .map(argument -> argument.parameter().name())
                .toList();
    }

    public record Argument(ParameterInfo parameter, Value value, int place) {
        /** Whether it is this memory, or a part of it. */
        public boolean isIn(int memory) {
            return value instanceof InMemory named && named.memory() == memory;
        }
    }

    /**
     * A parameter as the front end read it, for the driver to confirm.
     *
     * @param type without typedefs, qualifiers or the pointer; empty unless it is built in
     * @param pointee the qualifiers of what a pointer points to; null for any other parameter
     * @param size of the value, or of what a pointer points to; null where every compiler agrees or the type has none
     */
    public record ParameterInfo(
            String name,
            String type,
            @Nullable Qualifiers pointee,
            boolean isRestrict,
            @Nullable AccessQualifier access,
            @Nullable Size size) {}

    /** A type as the source names it, and its size as the front end laid it out. */
    public record Size(String type, long bytes) {}

    @JsonAdapter(SealedTypeAdapter.class)
    public sealed interface Value {}

    public record Bytes(String base64) implements Value {}

    /** @param part null for all of it */
    public record InMemory(int memory, @Nullable Part part) implements Value {
        public InMemory(int memory) {
            this(memory, null);
        }

        public long start() {
            return part == null ? 0 : part.start();
        }
    }

    /** In bytes. */
    public record Part(long start, long bytes) {}

    public record NullPointer() implements Value {}

    public record LocalMemory(long bytes) implements Value {
        /** A length that no device has is cut to one that cannot overflow. */
        public static LocalMemory of(long length, long elementBytes) {
            return new LocalMemory(Math.min(length, 1L << 36) * elementBytes);
        }
    }

    /** The modes are OpenCL's numbers. */
    public record Sampler(boolean normalized, int addressing, int filter) implements Value {
        /** The first of each kind of mode. The others follow in the order of a run file's names, and of the kernel's flags. */
        public static final int CL_ADDRESS_NONE = 0x1130;

        public static final int CL_FILTER_NEAREST = 0x1140;
    }
}
