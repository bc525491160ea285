package dev.clide.run.planning;

import dev.clide.run.data.BufferShape;
import dev.clide.run.expr.Num;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.planning.KernelSignature.Parameter;
import dev.clide.run.spec.BufferTables;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.RunSpec;
import dev.clide.run.spec.SpecReader;
import dev.clide.toml.TomlException;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a single launch says for itself, as the ground for assuming the rest.
 *
 * @param sizes each list is empty if it was left out
 * @param numbers the arguments passed by value, by name: {@code n}, {@code at.x}, {@code body.mass}
 * @param shapes those of buffers, images and local memory, by parameter
 * @param missing the parameters with no argument, or with a table that gives no length or size
 * @param filled those of them whose table has a say in their contents
 * @param vars the names that mean something other than an argument in an expression
 * @param readErrors why some values could not be read. They are wrong, or they name an argument that is missing
 */
public record PartialLaunch(
        KernelSignature kernel,
        LaunchSizes sizes,
        Map<String, Num> numbers,
        Map<String, BufferShape> shapes,
        Set<String> missing,
        Set<String> filled,
        Set<String> vars,
        List<TomlException> readErrors) {
    /** Throws {@link TomlException} for an unknown kernel. */
    public static PartialLaunch of(PlanningContext context) {
        RunSpec run = context.spec();
        KernelSignature kernel = KernelLookup.find(run.launch(), run.source(), context.kernels());
        Map<String, Value> given = ArgumentReader.byName(run.launch(), kernel);
        ExpressionScope vars = ExpressionScope.of(context.build(), run.vars());
        ExpressionScope values = new ExpressionScope(new HashMap<>());
        PlanningLog log = new PlanningLog();
        ArgumentReader.values(kernel, given, values, vars, log);
        ExpressionScope scope = values.overriddenBy(vars);
        Set<String> missing = new LinkedHashSet<>();
        Set<String> filled = new HashSet<>();
        List<Parameter> sized = new ArrayList<>();
        for (Parameter parameter : kernel.parameters()) {
            Value value = given.get(parameter.name());
            boolean hasSize =
                    parameter.kind() != KernelSignature.Kind.VALUE && parameter.kind() != KernelSignature.Kind.SAMPLER;
            if (value == null || (hasSize && BufferTables.lacksSize(value))) {
                missing.add(parameter.name());
                if (value != null && BufferTables.limitsContents(value)) {
                    filled.add(parameter.name());
                }
            } else if (hasSize) {
                sized.add(parameter);
            }
        }
        LaunchSpec.Sizes asked = run.launch().sizes();
        Map<String, BufferShape> shapes = new HashMap<>();
        boolean complete = missing.isEmpty() && (asked.global() != null || asked.task() != null);
        for (Parameter parameter : complete ? List.<Parameter>of() : sized) {
            Value value = Objects.requireNonNull(given.get(parameter.name()));
            log.collectErrors(() -> shapes.put(parameter.name(), shape(parameter, value, run, scope)));
        }
        LaunchSizes sizes = new LaunchSizes(
                asked.isTask() ? List.of(1L) : counts(asked.global(), 1, "a global size", scope, log),
                asked.isTask() ? List.of(1L) : counts(asked.local(), 1, "a local size", scope, log),
                counts(asked.offset(), 0, "an offset", scope, log));
        return new PartialLaunch(
                kernel,
                sizes,
                values.constants(),
                shapes,
                missing,
                filled,
                vars.constants().keySet(),
                log.problems);
    }

    private static List<Long> counts(
            @Nullable Value given, long least, String what, ExpressionScope scope, PlanningLog log) {
        List<Long> numbers = new ArrayList<>();
        if (given != null) {
            log.collectErrors(() -> numbers.addAll(scope.counts(given, least, what)));
        }
        return numbers;
    }

    public boolean isComplete() {
        return missing.isEmpty() && !sizes.global().isEmpty();
    }

    /** Whether an argument that is passed by value is missing under this name. */
    public boolean lacksValue(String name) {
        return missing.contains(name)
                && kernel.parameters().stream()
                        .anyMatch(parameter ->
                                parameter.name().equals(name) && parameter.kind() == KernelSignature.Kind.VALUE);
    }

    private static BufferShape shape(Parameter parameter, Value value, RunSpec run, ExpressionScope scope) {
        if (parameter.kind() == KernelSignature.Kind.LOCAL) {
            return BufferShape.flat(ArgumentReader.localLength(parameter, value, scope));
        }
        if (parameter.kind() == KernelSignature.Kind.BUFFER && value.is("null")) {
            return BufferShape.flat(0);
        }
        Value name = SpecReader.bufferName(value);
        Value declared = name == null ? value : run.details().buffers().require(name.asText());
        MemoryPlanner memories = new MemoryPlanner(new PlanningLog());
        PlanMemory memory =
                memories.get(memories.declare(parameter.name(), declared, List.of(parameter), scope, false));
        KernelLaunch.Part part = MemoryPlanner.part(memory, value, scope);
        return part == null
                ? memory.shape()
                : BufferShape.flat(part.bytes() / memory.element().size());
    }
}
