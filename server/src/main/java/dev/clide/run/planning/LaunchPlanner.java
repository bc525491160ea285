package dev.clide.run.planning;

import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.VaryingLaunch;
import dev.clide.run.planning.KernelSignature.Parameter;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.SpecReader;
import dev.clide.toml.TomlException;
import dev.clide.toml.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plans one launch of a kernel: its sizes and every argument. */
record LaunchPlanner(PlanningContext context, ExpressionScope vars, MemoryPlanner memories, PlanningLog log) {
    /**
     * A planned launch, with what its outputs and a reference kernel need to know of it.
     *
     * @param given the arguments as written, by parameter
     * @param values the lanes of the arguments that are passed by value, and the counters, as in the last repetition
     * @param memories by parameter
     */
    record BoundLaunch(
            KernelLaunch launch,
            @Nullable VaryingLaunch varying,
            LaunchSpec spec,
            KernelSignature kernel,
            Map<String, Value> given,
            ExpressionScope values,
            Map<String, Integer> memories) {}

    KernelSignature kernel(LaunchSpec launch) {
        return KernelLookup.find(launch, launch.sourceOr(context.spec().source()), context.kernels());
    }

    /** A reference kernel takes from the launch that it checks whatever it is not given itself. */
    BoundLaunch bind(LaunchSpec spec, @Nullable BoundLaunch checked) {
        return bind(spec, checked, Counters.NONE);
    }

    BoundLaunch bind(LaunchSpec spec, @Nullable BoundLaunch checked, Counters counters) {
        KernelSignature kernel = kernel(spec);
        Map<String, Value> given = ArgumentReader.byName(spec, kernel);
        Map<String, Integer> used = new LinkedHashMap<>();
        ExpressionScope values = counters.atFirst();
        for (Parameter parameter : kernel.parameters()) {
            String name = parameter.name();
            if (checked != null && !given.containsKey(name) && checked.given().containsKey(name)) {
                given.put(name, checked.given().get(name));
                if (checked.memories().containsKey(name)) {
                    used.put(name, checked.memories().get(name));
                }
            }
        }
        Map<String, KernelLaunch.Value> bound = ArgumentReader.values(kernel, given, values, vars, log);
        ExpressionScope scope = values.overriddenBy(vars);
        VariationPlanner variation = new VariationPlanner(counters, scope, log);
        if (log.problems.isEmpty()) {
            variation.readValues(kernel, given, vars);
        }
        for (Parameter parameter : kernel.parameters()) {
            Value value = given.get(parameter.name());
            if (parameter.kind() == KernelSignature.Kind.UNSUPPORTED || value == null) {
                log.problems.add(missingArgumentError(spec, kernel, parameter));
            } else if (parameter.kind() != KernelSignature.Kind.VALUE) {
                log.collectErrors(() -> bound.put(
                        parameter.name(),
                        parameter.kind() == KernelSignature.Kind.LOCAL
                                ? ArgumentReader.local(parameter, value, scope)
                                : variation.once("a buffer", fixed -> read(parameter, value, fixed, used, checked))));
            }
        }
        List<LaunchSizes> sizes = new ArrayList<>();
        log.collectErrors(() -> sizes.add(LaunchSizes.read(spec, kernel, scope, context.allowsNonUniformGroups())));
        log.throwIfErrors();
        KernelLaunch launch = launch(spec, kernel, sizes.get(0), given, bound);
        VaryingLaunch varying = variation.launch(spec.sizes(), kernel, given, launch, context.allowsNonUniformGroups());
        return new BoundLaunch(launch, varying, spec, kernel, given, lastValues(values, kernel, given, counters), used);
    }

    private ExpressionScope lastValues(
            ExpressionScope first, KernelSignature kernel, Map<String, Value> given, Counters counters) {
        if (counters.names().isEmpty()) {
            return first;
        }
        ExpressionScope last = counters.atLast();
        // A mistake in a later repetition is told where its number is known.
        ArgumentReader.values(kernel, given, last, vars, new PlanningLog());
        return first.overriddenBy(last);
    }

    private KernelLaunch launch(
            LaunchSpec spec,
            KernelSignature kernel,
            LaunchSizes sizes,
            Map<String, Value> given,
            Map<String, KernelLaunch.Value> bound) {
        List<KernelLaunch.Argument> arguments = new ArrayList<>();
        for (Parameter parameter : kernel.parameters()) {
            arguments.add(new KernelLaunch.Argument(
                    ArgumentReader.parameterInfo(parameter),
                    Objects.requireNonNull(bound.get(parameter.name())),
                    log.registerSpan(given.getOrDefault(parameter.name(), spec.place()))));
        }
        Path source = spec.sourceOr(context.spec().source());
        if (!log.sources.contains(source)) {
            log.sources.add(source);
        }
        Value place = spec.sizes().local() != null
                ? spec.sizes().local()
                : spec.sizes().global();
        return new KernelLaunch(
                log.sources.indexOf(source),
                kernel.name(),
                sizes.global(),
                sizes.local(),
                sizes.offset(),
                arguments,
                log.registerSpan(place == null ? spec.place() : place));
    }

    private TomlException missingArgumentError(LaunchSpec spec, KernelSignature kernel, Parameter parameter) {
        if (parameter.kind() == KernelSignature.Kind.UNSUPPORTED) {
            return new TomlException(
                    context.spec().file() == null
                            ? parameter.span()
                            : spec.place().span(),
                    "`" + kernel.name() + "` takes `" + parameter + "`, and a run cannot make pipes, queues or events");
        }
        String example = parameter.example();
        return context.spec().file() == null
                ? new TomlException(
                        parameter.span(),
                        "`" + parameter + "` needs an argument\ngive one, as in --arg '" + parameter.name() + "="
                                + example + "'")
                : spec.arguments()
                        .invalid("`" + parameter + "` of `" + kernel.name()
                                + "` needs an argument\ngive one under `args`, as in " + parameter.name() + " = "
                                + example);
    }

    private KernelLaunch.Value read(
            Parameter parameter,
            Value value,
            ExpressionScope scope,
            Map<String, Integer> used,
            @Nullable BoundLaunch checked) {
        if (parameter.kind() == KernelSignature.Kind.SAMPLER) {
            return ArgumentReader.sampler(value);
        }
        if (parameter.kind() == KernelSignature.Kind.BUFFER && value.is("null")) {
            return new KernelLaunch.NullPointer();
        }
        Integer inherited = used.get(parameter.name());
        int memory = inherited != null ? inherited : memory(parameter, value, scope, checked);
        memories.checkUse(memory, parameter, value);
        used.put(parameter.name(), memory);
        if (parameter.mayBeWritten() && memories.get(memory).access() != AccessQualifier.READ_ONLY) {
            memories.markWritten(memory);
        }
        return new KernelLaunch.InMemory(memory, MemoryPlanner.part(memories.get(memory), value, scope));
    }

    private int memory(Parameter parameter, Value value, ExpressionScope scope, @Nullable BoundLaunch checked) {
        Value name = SpecReader.bufferName(value);
        if (name == null) {
            return memories.declare(parameter.name(), value, List.of(parameter), scope, false);
        }
        var unused = SpecReader.shared(value);
        if (value instanceof Value.Text && memories.named().isEmpty() && checked == null) {
            String wanted =
                    name.asText().contains(".") ? "{ file = " + name.span().text() + " }" : parameter.example();
            throw value.typeMismatch("a list, \"null\" or a table for `" + parameter + "`, such as " + wanted);
        }
        Integer ofChecked = checked == null ? null : checked.memories().get(name.asText());
        return ofChecked != null ? ofChecked : memories.find(name);
    }
}
