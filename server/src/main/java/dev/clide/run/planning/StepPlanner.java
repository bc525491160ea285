package dev.clide.run.planning;

import dev.clide.device.driver.Device;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.plan.MemoryContents;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.plan.PlanStep;
import dev.clide.run.plan.Readback;
import dev.clide.run.plan.Repetition;
import dev.clide.run.plan.VaryingNumber;
import dev.clide.run.spec.ContentsSpec;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.RunFile;
import dev.clide.run.spec.StepSpec;
import dev.clide.toml.TomlException;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Plans the steps of a pipeline. */
record StepPlanner(
        ExpressionScope vars, MemoryPlanner memories, LaunchPlanner launches, OutputPlanner outputs, PlanningLog log) {
    /** So many are tried before anything runs. A worker refuses any other when it comes to it. */
    private static final int CHECKED_REPETITIONS = 1024;

    List<PlanStep> plan(List<StepSpec> steps) {
        try {
            List<PlanStep> plan = plan(steps, Counters.NONE);
            var unused = Repetition.NONE.sum(plan, CHECKED_REPETITIONS, this::checkSizes);
            return plan;
        } catch (VaryingNumber.Unusable unusable) {
            throw new TomlException(log.places.get(unusable.place), unusable.getMessage());
        }
    }

    private double checkSizes(PlanStep.Action action) {
        Device device = launches.context().device();
        if (device != null && action instanceof PlanStep.Kernel kernel) {
            DeviceLimits.checkSizes(
                    kernel.launch(), log.places.get(kernel.launch().place()), device);
        }
        return 0;
    }

    private List<PlanStep> plan(List<StepSpec> steps, Counters counters) {
        return steps.stream().map(step -> plan(step, counters)).toList();
    }

    private PlanStep plan(StepSpec step, Counters outer) {
        List<String> waits = new ArrayList<>();
        for (Value name : Value.items(step.waitFor())) {
            if (!log.stepNames.contains(name.asText())) {
                throw name.invalid("no earlier step is named `" + name.asText() + "`"
                        + ExpressionScope.unknownNameAdvice(name.asText(), log.stepNames));
            }
            waits.add(name.asText());
        }
        ExpressionScope scope = outer.atFirst().overriddenBy(vars);
        long times = step.repeat() == null ? 1 : scope.count(step.repeat(), 1, "`repeat`");
        VaryingNumber varying = new VariationPlanner(outer, scope, log).ifVarying(step.repeat());
        var last =
                (PlanStep.Repeat) outer.last().resolve(new PlanStep.Repeat(times, List.of(), List.of(), true, varying));
        Counters counters = step.repeat() == null
                ? outer
                : outer.enter(step.name() == null ? null : step.name().value(), last.times(), vars);
        if (step.action() instanceof StepSpec.Group group) {
            List<PlanStep> body = plan(group.step(), counters);
            return new PlanStep(
                    name(step, "repeat"),
                    waits,
                    new PlanStep.Repeat(times, body, swaps(step.swap()), step.repeat() != null, varying));
        }
        PlanStep once = once(step, counters);
        boolean repeats = step.repeat() != null || step.swap() != null;
        return new PlanStep(
                once.name(),
                waits,
                repeats
                        ? new PlanStep.Repeat(times, List.of(once), swaps(step.swap()), step.repeat() != null, varying)
                        : once.action());
    }

    private PlanStep once(StepSpec step, Counters counters) {
        ExpressionScope scope = counters.atFirst().overriddenBy(vars);
        VariationPlanner variation = new VariationPlanner(counters, scope, log);
        StepSpec.Action action = step.action();
        if (action instanceof LaunchSpec launch) {
            String name = name(step, launches.kernel(launch).name());
            LaunchPlanner.BoundLaunch bound = launches.bind(launch, null, counters);
            log.kernelSteps.put(name, bound);
            return new PlanStep(name, List.of(), new PlanStep.Kernel(bound.launch(), bound.varying()));
        } else if (action instanceof StepSpec.Read read) {
            String name = name(step, "read " + read.read().value());
            Readback output =
                    outputs.under(counters.atLast()).plan(name, memories.find(read.read()), read.output(), null);
            return new PlanStep(name, List.of(), new PlanStep.Read(output));
        } else if (action instanceof StepSpec.Copy copy) {
            return named(step, "copy " + copy.copy().value(), copy(memories.find(copy.copy()), copy.to()));
        } else if (action instanceof StepSpec.Fill fill) {
            int index = written(fill.fill());
            ElementLayout layout = memories.get(index).element();
            var element = PlannedContents.element(fill.value(), layout, scope);
            return named(
                    step,
                    "fill " + fill.fill().value(),
                    new PlanStep.Fill(index, element, variation.lanes(layout, fill.value(), null)));
        } else if (action instanceof StepSpec.Write write) {
            int index = written(write.write());
            PlanMemory memory = memories.get(index);
            Function<ExpressionScope, MemoryContents> reader =
                    names -> PlannedContents.of(write.contents(), PlannedContents.Target.of(memory), names, log)
                            .requireShape(memory.shape(), memory.name());
            List<String> named =
                    write.contents() instanceof ContentsSpec.Fill fill && fill.fill() instanceof Value.Text formula
                            ? variation.changingNamesIn(formula.value())
                            : List.of();
            MemoryContents contents = named.isEmpty() ? variation.once("this data", reader) : reader.apply(scope);
            return named(step, "write " + write.write().value(), new PlanStep.Write(index, contents, named));
        }
        return action instanceof StepSpec.Marker
                ? named(step, "marker", new PlanStep.Marker())
                : named(step, "barrier", new PlanStep.Barrier());
    }

    private PlanStep named(StepSpec step, String base, PlanStep.Action action) {
        return new PlanStep(name(step, base), List.of(), action);
    }

    private String name(StepSpec step, String base) {
        Value.Text given = step.name();
        boolean output = step.action() instanceof StepSpec.Read;
        if (given != null
                && (log.stepNames.contains(given.value())
                        || (output && memories.named().containsKey(given.value())))) {
            throw given.invalid("the name `" + given.value() + "` is taken");
        }
        return RunFile.takeName(given == null ? base : given.value(), log.stepNames);
    }

    private int written(Value buffer) {
        int index = memories.find(buffer);
        memories.markWritten(index);
        return index;
    }

    private PlanStep.Action copy(int from, Value target) {
        int to = written(target);
        PlanMemory a = memories.get(from);
        PlanMemory b = memories.get(to);
        if (from == to) {
            throw target.invalid("a buffer cannot be copied onto itself");
        }
        if (a.bytes() != b.bytes()) {
            throw target.invalid(
                    "`" + a.name() + "` has " + a.bytes() + " bytes, and `" + b.name() + "` has " + b.bytes());
        }
        if (a.image() != null && b.image() != null && !areSwappable(a, b)) {
            throw target.invalid("a copy between images needs two of one size and format");
        }
        return new PlanStep.Copy(from, to);
    }

    private List<PlanStep.Swap> swaps(@Nullable Value swap) {
        if (swap == null) {
            return List.of();
        }
        List<PlanStep.Swap> swaps = new ArrayList<>();
        boolean several = swap.asList().stream().allMatch(Value.Array.class::isInstance);
        for (Value pair : several ? swap.asList() : List.of(swap)) {
            List<Integer> two =
                    pair.asList().stream().map(this::written).distinct().toList();
            if (two.size() != 2) {
                throw pair.invalid("a swap names two buffers, as in [\"old\", \"new\"]");
            }
            PlanMemory a = memories.get(two.get(0));
            PlanMemory b = memories.get(two.get(1));
            if (!areSwappable(a, b) || a.access() != b.access()) {
                throw pair.invalid("`" + a.name() + "` and `" + b.name()
                        + "` must have the same type, size and access to change places");
            }
            swaps.add(new PlanStep.Swap(two.get(0), two.get(1)));
        }
        return swaps;
    }

    private static boolean areSwappable(PlanMemory a, PlanMemory b) {
        return a.bytes() == b.bytes()
                && a.element().lanes().equals(b.element().lanes())
                && (a.image() == null
                        ? b.image() == null
                        : a.image().equals(b.image()) && a.shape().equals(b.shape()));
    }
}
