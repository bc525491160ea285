package dev.clide.run.planning;

import dev.clide.language.semantics.type.EnumType;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.data.LaneCodec;
import dev.clide.run.expr.Num;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.planning.KernelSignature.Parameter;
import dev.clide.run.spec.ArgumentSpec;
import dev.clide.run.spec.ContentsSpec;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.SpecReader;
import dev.clide.run.spec.SpecTables;
import dev.clide.toml.Table;
import dev.clide.toml.TomlException;
import dev.clide.toml.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Matches arguments to parameters, and reads those that are not buffers or images. */
public final class ArgumentReader {
    private static final int MAX_NAMED_LANES = 256;

    private ArgumentReader() {}

    /** The launch's arguments by the parameters' names. Throws for a key that names no parameter. */
    public static Map<String, Value> byName(LaunchSpec launch, KernelSignature kernel) {
        List<String> names = kernel.parameters().stream().map(Parameter::name).toList();
        Map<String, Value> values = new LinkedHashMap<>();
        for (Table.Entry entry : launch.arguments().entries().values()) {
            String key = entry.key();
            int index = key.matches("\\d{1,4}") ? Integer.parseInt(key) : names.indexOf(key);
            if (index < 0 || index >= names.size()) {
                throw new TomlException(
                        entry.keySpan(),
                        "`" + kernel.name() + "` has no parameter `" + key + "`"
                                + ExpressionScope.unknownNameAdvice(key, names));
            }
            Value earlier = values.put(names.get(index), entry.value());
            if (earlier != null
                    && earlier.span().file().isSameFile(entry.keySpan().file())) {
                throw new TomlException(
                        entry.keySpan(), "`" + names.get(index) + "` is given twice, by name and by index");
            }
        }
        return values;
    }

    /** The arguments with one of them replaced, whether it was given by name or by index. */
    public static Table replaced(Table arguments, KernelSignature kernel, String name, Value value) {
        String index =
                "" + kernel.parameters().stream().map(Parameter::name).toList().indexOf(name);
        return arguments.without(index).with(name, value);
    }

    /** Reads the numbers, vectors and structs, and adds their lanes to {@code names}. Mistakes go to the log. */
    static Map<String, KernelLaunch.Value> values(
            KernelSignature kernel,
            Map<String, Value> given,
            ExpressionScope names,
            ExpressionScope vars,
            PlanningLog log) {
        Map<String, KernelLaunch.Value> bound = new HashMap<>();
        for (Parameter parameter : kernel.parameters()) {
            Value value = given.get(parameter.name());
            if (parameter.kind() == KernelSignature.Kind.VALUE && value != null) {
                log.collectErrors(() -> {
                    BufferData data = value(parameter, value, names.overriddenBy(vars), log);
                    addNames(parameter.name(), data, names.constants());
                    bound.put(parameter.name(), new KernelLaunch.Bytes(data.toBase64(1)));
                });
            }
        }
        return bound;
    }

    static BufferData value(Parameter parameter, Value value, ExpressionScope scope, PlanningLog log) {
        ElementLayout element = ExpressionScope.evaluateAt(value, () -> ElementLayout.of(parameter.type()));
        ContentsSpec.File file = SpecReader.valueFile(value, ValueEncoder.fields(element));
        if (file == null) {
            return ValueEncoder.encodeElement(element, value, scope);
        }
        InputFile input = InputFile.of(file, parameter.name(), scope);
        Value name = input.name();
        BufferShape shape = input.measure(element, "", BufferShape.flat(1), log);
        if (shape.length() != 1) {
            throw name.invalid(name.asText() + " has " + shape.length() + " elements of " + element.name()
                    + ", and the parameter takes one");
        }
        return ExpressionScope.evaluateAt(name, () -> {
            BufferData data = BufferData.wrap(element, new byte[element.size()]);
            input.file().readFrom(input.file().path(), data, shape);
            return data;
        });
    }

    /** Gives expressions a value's lanes, as {@code n}, {@code at.x}, {@code at.s0} or {@code body.mass}. */
    private static void addNames(String parameter, BufferData value, Map<String, Num> names) {
        List<ElementLayout.Lane> lanes = value.element().lanes();
        for (int i = 0; i < Math.min(lanes.size(), MAX_NAMED_LANES); i++) {
            String name = parameter + lanes.get(i).path();
            Num number = LaneCodec.number(lanes.get(i).type(), value.bits(i));
            names.put(name, number);
            namesOf(name).forEach(alias -> names.putIfAbsent(alias, number));
        }
    }

    /** A lane's name, and for one such as {@code at.s0} also {@code at.x}. */
    static List<String> namesOf(String lane) {
        return lane.matches(".*\\.s[0-3]")
                ? List.of(
                        lane,
                        lane.substring(0, lane.length() - 2) + "xyzw".charAt(lane.charAt(lane.length() - 1) - '0'))
                : List.of(lane);
    }

    static long localLength(Parameter parameter, Value value, ExpressionScope scope) {
        if (!(value instanceof Table table)) {
            throw value.typeMismatch("`{ length = ... }` for the local memory `" + parameter.name() + "`");
        }
        return scope.count(SpecReader.local(table).length(), 1, "a length");
    }

    static KernelLaunch.Value local(Parameter parameter, Value value, ExpressionScope scope) {
        return KernelLaunch.LocalMemory.of(
                localLength(parameter, value, scope),
                localElement(parameter, value).size());
    }

    static ElementLayout localElement(Parameter parameter, Value value) {
        Value type = SpecReader.local(value.asTable()).type();
        return type == null ? MemoryPlanner.pointee(parameter, value) : MemoryPlanner.builtIn(type);
    }

    static KernelLaunch.Value sampler(Value value) {
        ArgumentSpec.Sampler spec = SpecTables.read(ArgumentSpec.Sampler.class, value, "a sampler");
        List<String> modes = ArgumentSpec.ADDRESS_MODES;
        int address = spec.address() == null ? 1 : ExpressionScope.choice(spec.address(), modes, "an addressing mode");
        int filter =
                spec.filter() == null ? 0 : ExpressionScope.choice(spec.filter(), ArgumentSpec.FILTERS, "a filter");
        if (spec.address() != null && modes.get(address).endsWith("repeat") && !spec.normalized()) {
            throw spec.address().invalid("a sampler that repeats needs `normalized = true`");
        }
        return new KernelLaunch.Sampler(
                spec.normalized(),
                KernelLaunch.Sampler.CL_ADDRESS_NONE + address,
                KernelLaunch.Sampler.CL_FILTER_NEAREST + filter);
    }

    static KernelLaunch.ParameterInfo parameterInfo(Parameter parameter) {
        Type target = parameter.target().canonical();
        if (target instanceof Type.Image image) {
            return new KernelLaunch.ParameterInfo(parameter.name(), image.name(), null, false, image.access(), null);
        }
        boolean builtIn = (target.lane() != null && !(target instanceof EnumType)) || target instanceof Type.Opaque;
        return new KernelLaunch.ParameterInfo(
                parameter.name(),
                builtIn ? target.display() : "",
                parameter.type().canonical() instanceof Type.Pointer
                        ? parameter.target().qualifiers()
                        : null,
                parameter.type().qualifiers().isRestrict(),
                null,
                size(parameter.target()));
    }

    private static KernelLaunch.@Nullable Size size(Type type) {
        Type named = type instanceof Type.Qualified qualified ? qualified.base() : type;
        Layout layout = Layout.of(named);
        return layout == null || named.display().matches("(u?(char|short|int|long)|half|float|double)\\d*")
                ? null
                : new KernelLaunch.Size(named.display(), layout.size());
    }
}
