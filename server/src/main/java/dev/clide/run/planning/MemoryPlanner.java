package dev.clide.run.planning;

import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.planning.KernelSignature.Parameter;
import dev.clide.run.spec.ArgumentSpec;
import dev.clide.run.spec.OutputSpec;
import dev.clide.run.spec.SpecReader;
import dev.clide.toml.Table;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A run's buffers and images: those that it names, and those written in place as arguments. */
final class MemoryPlanner {
    private final PlanningLog log;
    private final List<PlanMemory> memories = new ArrayList<>();
    private final List<ArgumentSpec.Memory> specs = new ArrayList<>();
    private final Set<Integer> written = new HashSet<>();
    private final Map<String, Integer> named = new LinkedHashMap<>();

    MemoryPlanner(PlanningLog log) {
        this.log = log;
    }

    PlanMemory get(int index) {
        return memories.get(index);
    }

    /** What its declaration says about it as an output. */
    OutputSpec output(int index) {
        return specs.get(index).output();
    }

    Map<String, Integer> named() {
        return named;
    }

    void markWritten(int index) {
        written.add(index);
    }

    boolean isWritten(int index) {
        return written.contains(index);
    }

    List<PlanMemory> all() {
        List<PlanMemory> all = new ArrayList<>();
        for (PlanMemory m : memories) {
            all.add(new PlanMemory(
                    m.name(),
                    m.element(),
                    m.shape(),
                    m.image(),
                    m.access(),
                    m.svm(),
                    isWritten(all.size()),
                    m.contents(),
                    m.place()));
        }
        return all;
    }

    int find(Value name) {
        Integer index = named.get(name.asText());
        if (index == null) {
            throw name.invalid("the run has no buffer `" + name.asText() + "`"
                    + (named.isEmpty()
                            ? "\ndeclare it under [run.buffers]"
                            : ExpressionScope.unknownNameAdvice(name.asText(), named.keySet())));
        }
        return index;
    }

    void declareNamed(String name, Value value, List<Parameter> users, ExpressionScope scope) {
        named.put(name, declare(name, value, users, scope, true));
    }

    /** The first of the parameters that use it gives it its type. */
    int declare(String name, Value value, List<Parameter> users, ExpressionScope scope, boolean isNamed) {
        if (!(value instanceof Table || value instanceof Value.Array)) {
            throw value.typeMismatch("a list or a table for `" + name + "`, such as "
                    + (users.isEmpty() ? "{ length = 1024 }" : users.get(0).example()));
        }
        ArgumentSpec.Memory spec =
                SpecReader.memory(value, users.isEmpty() ? null : users.get(0).kind() == KernelSignature.Kind.IMAGE);
        memories.add(
                spec instanceof ArgumentSpec.Image image
                        ? image(name, image, users, scope, isNamed)
                        : buffer(name, (ArgumentSpec.Buffer) spec, users, scope));
        specs.add(spec);
        return memories.size() - 1;
    }

    private PlanMemory buffer(String name, ArgumentSpec.Buffer spec, List<Parameter> users, ExpressionScope scope) {
        ElementLayout element = element(name, spec, users);
        BufferShape shape = spec.size() == null ? null : new BufferShape(scope.counts(spec.size(), 1, "a size"), "");
        if (spec.length() != null) {
            long length = scope.count(spec.length(), 1, "a length");
            if (shape != null && shape.length() != length) {
                throw spec.length().invalid("the length is " + length + ", but the size makes " + shape.length());
            }
            shape = shape != null ? shape : BufferShape.flat(length);
        }
        PlannedContents filling =
                PlannedContents.of(spec.contents(), new PlannedContents.Target(name, element, "", shape), scope, log);
        BufferShape held = filling.shape();
        if (shape == null || (spec.size() == null && held != null && held.length() == shape.length())) {
            shape = held;
        }
        if (shape == null) {
            throw spec.place().invalid("`" + name + "` needs a `length`, in elements of " + element.name());
        }
        return memory(name, spec, element, shape, null, access(spec.access(), AccessQualifier.READ_WRITE), filling);
    }

    private PlanMemory memory(
            String name,
            ArgumentSpec.Memory spec,
            ElementLayout element,
            BufferShape shape,
            @Nullable ImageFormat format,
            AccessQualifier access,
            PlannedContents filling) {
        if (shape.length() > Long.MAX_VALUE / 4 / element.size()) {
            throw spec.place().invalid("`" + name + "` is larger than any memory");
        }
        return new PlanMemory(
                name,
                element,
                shape,
                format,
                access,
                spec instanceof ArgumentSpec.Buffer buffer && buffer.svm(),
                false,
                filling.requireShape(shape, name),
                log.registerSpan(spec.place()));
    }

    private static ElementLayout element(String name, ArgumentSpec.Memory spec, List<Parameter> users) {
        Value type = spec.type();
        if (type != null) {
            return builtIn(type);
        }
        if (users.isEmpty()) {
            throw spec.place()
                    .invalid("no kernel takes `" + name
                            + "`, so its type is not known\ngive it one, as in `type = \"float\"`");
        }
        return pointee(users.get(0), spec.place());
    }

    static ElementLayout builtIn(Value type) {
        ElementLayout element = ElementLayout.named(type.asText());
        if (element == null) {
            throw type.invalid(
                    "`" + type.asText() + "` is not a built-in scalar or vector type, such as float or int4");
        }
        return element;
    }

    /** Null where an argument is all of the memory. */
    static KernelLaunch.@Nullable Part part(PlanMemory memory, Value argument, ExpressionScope scope) {
        ArgumentSpec.Part part = SpecReader.part(argument);
        if (part == null) {
            return null;
        }
        if (memory.image() != null) {
            throw argument.invalid("`" + memory.name() + "` is an image, and only a buffer has parts");
        }
        long all = memory.shape().length();
        long offset = part.offset() == null ? 0 : scope.count(part.offset(), 0, "an offset");
        long length = part.length() == null ? Math.max(1, all - offset) : scope.count(part.length(), 1, "a length");
        if (length > all - offset) {
            throw argument.invalid("this part starts at element " + offset + " and has " + length + ", but `"
                    + memory.name() + "` has only " + all);
        }
        int size = memory.element().size();
        return length == all ? null : new KernelLaunch.Part(offset * size, length * size);
    }

    /** A pointer to void points to bytes. */
    static ElementLayout pointee(Parameter parameter, Value place) {
        return ExpressionScope.evaluateAt(
                place,
                () -> ElementLayout.of(
                        parameter.target().canonical() == Scalar.VOID ? Scalar.UCHAR : parameter.target()));
    }

    private static AccessQualifier access(@Nullable Value given, AccessQualifier otherwise) {
        if (given == null) {
            return otherwise;
        }
        Set<AccessQualifier> ways = new HashSet<>();
        for (Value way : given.asList()) {
            boolean both = way.asText().matches("both|read-write");
            ways.add(
                    both
                            ? AccessQualifier.READ_WRITE
                            : List.of(AccessQualifier.READ_ONLY, AccessQualifier.WRITE_ONLY, AccessQualifier.READ_WRITE)
                                    .get(ExpressionScope.choice(way, ArgumentSpec.ACCESSES, "an access")));
        }
        return ways.size() == 1 ? ways.iterator().next() : AccessQualifier.READ_WRITE;
    }

    private PlanMemory image(
            String name, ArgumentSpec.Image spec, List<Parameter> users, ExpressionScope scope, boolean isNamed) {
        List<Long> size = spec.size() != null ? scope.counts(spec.size(), 1, "a size") : List.of();
        ImageFormat format = ImageFormatResolver.of(name, spec, users, size, scope);
        String order = format.order().toString();
        BufferShape declared = size.isEmpty() ? null : new BufferShape(size, order);
        PlannedContents filling = PlannedContents.of(
                spec.contents(),
                new PlannedContents.Target(name, ElementLayout.pixel(format), order, declared),
                scope,
                log);
        List<String> axes = format.kind().axes();
        if (size.isEmpty() && filling.shape() != null) {
            size = axes.size() == 1
                    ? List.of(filling.shape().length())
                    : filling.shape().size();
        }
        if (size.size() != axes.size()) {
            throw Objects.requireNonNullElse(spec.size(), spec.place())
                    .invalid("`" + name + "` needs `size = [" + String.join(", ", axes) + "]`");
        }
        // A swap may hand a named image to a parameter of the other kind.
        AccessQualifier access = access(
                spec.access(),
                !isNamed && users.get(0).type().canonical() instanceof Type.Image image
                        ? image.access()
                        : AccessQualifier.READ_WRITE);
        return memory(name, spec, ElementLayout.pixel(format), new BufferShape(size, order), format, access, filling);
    }

    /** Throws unless a parameter can take the memory. */
    void checkUse(int index, Parameter parameter, Value place) {
        PlanMemory memory = get(index);
        ImageFormat format = memory.image();
        Value type = specs.get(index).type();
        boolean fits;
        if (parameter.type().canonical() instanceof Type.Image image) {
            fits = format != null && format.kind() == ImageFormatResolver.kindOf(image, place);
            fits &= memory.access() == AccessQualifier.READ_WRITE || memory.access() == image.access();
        } else {
            boolean anyType = type != null || parameter.target().canonical() == Scalar.VOID;
            fits = format == null && (anyType || sameLanes(memory.element(), pointee(parameter, place)));
            fits &= memory.access() != AccessQualifier.WRITE_ONLY || parameter.mayBeWritten();
        }
        if (!fits) {
            String access = memory.access() == AccessQualifier.READ_WRITE
                    ? ""
                    : memory.access().keyword() + " ";
            throw place.invalid("`" + memory.name() + "` is a " + access
                    + (format == null
                            ? "buffer of " + memory.element().name()
                            : format.kind().name().toLowerCase(Locale.ROOT) + "_t")
                    + ", which `" + parameter + "` cannot take");
        }
        if (format != null) {
            ImageFormatResolver.checkUse(memory.name(), format.channel(), parameter, type != null ? type : place);
        }
    }

    private static boolean sameLanes(ElementLayout a, ElementLayout b) {
        return a.isNumeric()
                ? a.scalar() == b.scalar()
                : a.size() == b.size() && a.lanes().equals(b.lanes());
    }
}
