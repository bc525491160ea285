package dev.clide.run.planning;

import dev.clide.run.data.ElementLayout;
import dev.clide.run.expr.Num;
import dev.clide.run.expr.RunExpression;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.VaryingLane;
import dev.clide.run.plan.VaryingLaunch;
import dev.clide.run.plan.VaryingNumber;
import dev.clide.run.planning.KernelSignature.Parameter;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.SpecReader;
import dev.clide.toml.TomlException;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds what in one step changes with the repetition, once its first repetition has been read without a mistake. */
final class VariationPlanner {
    private final ExpressionScope scope;
    private final PlanningLog log;

    /** The counters, and the arguments that are made from them. */
    private final Set<String> changing;

    private final List<VaryingLaunch.ByValue> values = new ArrayList<>();

    /** {@code scope} is that of the first repetition. */
    VariationPlanner(Counters counters, ExpressionScope scope, PlanningLog log) {
        this.scope = scope;
        this.log = log;
        changing = new HashSet<>(counters.names());
    }

    List<String> changingNamesIn(String text) {
        return RunExpression.names(text).stream().filter(changing::contains).toList();
    }

    private boolean varies(@Nullable Value value) {
        return Value.items(value).stream()
                .anyMatch(item -> item instanceof Value.Text text
                        && !changingNamesIn(text.value()).isEmpty());
    }

    @Nullable
    VaryingNumber ifVarying(@Nullable Value value) {
        return value != null && varies(value) ? number(value, scope) : null;
    }

    private VaryingNumber number(Value value, ExpressionScope names) {
        String text = value instanceof Value.Text given
                ? given.value()
                : names.number(value).toString();
        Map<String, Num> constants = new HashMap<>(names.constants());
        constants.keySet().retainAll(RunExpression.names(text));
        constants.keySet().removeAll(changing);
        return new VaryingNumber(text, constants, log.registerSpan(value));
    }

    /** Reads what is made only once, with the names that do not change. {@code what} is as in "a buffer". */
    <T> T once(String what, Function<ExpressionScope, T> reader) {
        Map<String, Num> fixed = new HashMap<>(scope.constants());
        fixed.keySet().removeAll(changing);
        try {
            return reader.apply(new ExpressionScope(fixed));
        } catch (TomlException wrong) {
            List<String> named = changingNamesIn(wrong.span().text());
            throw named.isEmpty()
                    ? wrong
                    : new TomlException(
                            wrong.span(),
                            "`" + named.get(0) + "` changes with each repetition, and " + what + " is made only once"
                                    + "\nto change a buffer each time, use a `fill` step, or a `write` step with a formula");
        }
    }

    /** The lanes that change in one element. {@code parameter} is null if no expression can name them. */
    List<VaryingLane> lanes(ElementLayout element, Value value, @Nullable String parameter) {
        List<VaryingLane> lanes = new ArrayList<>();
        List<ElementLayout.Lane> all = element.lanes();
        for (ValueEncoder.WrittenNumber written : ValueEncoder.numbersOf(element, value, scope)) {
            // An enumerator hides a name of the same spelling.
            Set<String> hidden = new HashSet<>(written.enumerators().constants().keySet());
            hidden.retainAll(changing);
            changing.removeAll(hidden);
            if (varies(written.value())) {
                List<String> names = all.stream()
                        .filter(lane ->
                                parameter != null && lane.offset() == written.offset() && lane.type() == written.type())
                        .flatMap(lane -> ArgumentReader.namesOf(parameter + lane.path()).stream())
                        .toList();
                lanes.add(new VaryingLane(
                        written.type(),
                        written.offset(),
                        number(written.value(), scope.overriddenBy(written.enumerators())),
                        names));
            }
            changing.addAll(hidden);
        }
        return lanes;
    }

    /** Goes through the arguments that are passed by value. A var hides one of its name. */
    void readValues(KernelSignature kernel, Map<String, Value> given, ExpressionScope vars) {
        for (int index = 0; index < kernel.parameters().size(); index++) {
            Parameter parameter = kernel.parameters().get(index);
            Value value = given.get(parameter.name());
            if (changing.isEmpty() || parameter.kind() != KernelSignature.Kind.VALUE || value == null) {
                continue;
            }
            ElementLayout element = ElementLayout.of(parameter.type());
            List<VaryingLane> lanes = List.of();
            if (SpecReader.valueFile(value, ValueEncoder.fields(element)) == null) {
                lanes = lanes(element, value, parameter.name());
            } else {
                var unused = once("a file's value", fixed -> ArgumentReader.value(parameter, value, fixed, log));
            }
            element.lanes().forEach(lane -> changing.remove(parameter.name() + lane.path()));
            lanes.forEach(lane -> changing.addAll(lane.names()));
            changing.removeAll(vars.constants().keySet());
            if (!lanes.isEmpty()) {
                values.add(new VaryingLaunch.ByValue(index, lanes));
            }
        }
    }

    /** After {@link #readValues}. Null if the launch is the same each time. */
    @Nullable
    VaryingLaunch launch(
            LaunchSpec.Sizes sizes,
            KernelSignature kernel,
            Map<String, Value> given,
            KernelLaunch first,
            boolean nonUniform) {
        List<VaryingLaunch.LocalLength> locals = new ArrayList<>();
        for (int index = 0; index < kernel.parameters().size(); index++) {
            Parameter parameter = kernel.parameters().get(index);
            Value value = given.get(parameter.name());
            VaryingNumber length = parameter.kind() == KernelSignature.Kind.LOCAL && value != null
                    ? ifVarying(SpecReader.local(value.asTable()).length())
                    : null;
            if (value != null && length != null) {
                locals.add(new VaryingLaunch.LocalLength(
                        index,
                        length,
                        ArgumentReader.localElement(parameter, value).size()));
            }
        }
        Value local = sizes.local();
        if (local != null && varies(local) && !kernel.requiredSize().isEmpty()) {
            throw local.invalid("`" + kernel.name() + "` requires a local size of " + LaunchSizes.format(first.local())
                    + ", which cannot change with the repetition\nleave the local size out");
        }
        VaryingLaunch.Groups groups = varies(sizes.global()) || varies(local)
                ? new VaryingLaunch.Groups(
                        numbers(sizes.global()),
                        numbers(local != null ? local : Value.numbers(Value.NOWHERE, first.local())),
                        sizes.roundsUp(),
                        nonUniform)
                : null;
        List<VaryingNumber> offset = varies(sizes.offset()) ? numbers(sizes.offset()) : List.of();
        return values.isEmpty() && locals.isEmpty() && groups == null && offset.isEmpty()
                ? null
                : new VaryingLaunch(values, locals, groups, offset);
    }

    private List<VaryingNumber> numbers(@Nullable Value list) {
        return Value.items(list).stream().map(item -> number(item, scope)).toList();
    }
}
