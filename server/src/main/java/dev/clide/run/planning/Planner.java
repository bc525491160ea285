package dev.clide.run.planning;

import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.PlanStep;
import dev.clide.run.plan.Readback;
import dev.clide.run.planning.KernelSignature.Parameter;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.OutputSpec;
import dev.clide.run.spec.RunSpec;
import dev.clide.run.spec.SpecReader;
import dev.clide.run.spec.SpecTables;
import dev.clide.run.spec.StepSpec;
import dev.clide.toml.Table;
import dev.clide.toml.TomlException;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a run into a plan, or says what is wrong with it. */
public final class Planner {
    private final PlanningContext context;
    private final RunSpec run;
    private final PlanningLog log;
    private final ExpressionScope vars;
    private final MemoryPlanner memories;
    private final LaunchPlanner launches;
    private final OutputPlanner outputs;
    private final List<Readback> readbacks = new ArrayList<>();

    /** The vars, and once a single launch is bound, its arguments. */
    private ExpressionScope names;

    private Planner(PlanningContext context, PlanningLog log) {
        this.context = context;
        this.log = log;
        run = context.spec();
        vars = ExpressionScope.of(context.build(), context.spec().vars());
        names = vars;
        memories = new MemoryPlanner(log);
        launches = new LaunchPlanner(context, vars, memories, log);
        outputs = new OutputPlanner(context, vars, memories, launches, log);
    }

    /** Throws {@link InvalidRun}. */
    public static PlannedRun plan(PlanningContext context) {
        PlanningLog log = new PlanningLog();
        try {
            return new Planner(context, log).plan();
        } catch (TomlException wrong) {
            log.problems.add(wrong);
            throw new InvalidRun(log.problems);
        }
    }

    private PlannedRun plan() {
        RunSpec.Details details = run.details();
        if (details.note() != null) {
            log.note(details.note().value());
        }
        declareBuffers();
        List<KernelLaunch> planned = new ArrayList<>();
        List<PlanStep> steps =
                details.step() != null ? planPipeline(details.step(), planned) : planSingleLaunch(planned);
        log.throwIfErrors();
        planned.addAll(log.references);
        Value units = details.computeUnits();
        PlannedRun result = new PlannedRun(
                log.sources,
                memories.all(),
                steps,
                readbacks,
                planned,
                details.outOfOrder() && DeviceLimits.runsOutOfOrder(context.device(), log),
                units == null ? 0 : (int) Math.min(vars.count(units, 1, "`compute_units`"), Integer.MAX_VALUE),
                log.places,
                log.inputFiles,
                log.outputFiles,
                log.expectations,
                log.sites,
                log.defaultSeeds,
                new PlannedRun.StatedWork(amount(details.bytes(), "bytes"), amount(details.operations(), "operations")),
                log.notes);
        if (context.device() != null) {
            DeviceLimits.check(result, run, context.device());
        }
        return result;
    }

    private @Nullable Double amount(@Nullable Value value, String what) {
        if (value == null) {
            return null;
        }
        double amount = names.number(value).toDouble();
        if (!(amount > 0) || Double.isInfinite(amount)) {
            throw value.invalid("`" + what + "` must be a number above 0");
        }
        return amount;
    }

    private void declareBuffers() {
        Map<String, List<Parameter>> users = new HashMap<>();
        for (LaunchSpec launch : run.launches()) {
            KernelSignature kernel = launches.kernel(launch);
            Map<String, Value> given = ArgumentReader.byName(launch, kernel);
            for (Parameter parameter : kernel.parameters()) {
                Value value = given.get(parameter.name());
                Value name = parameter.takesMemory() && value != null ? SpecReader.bufferName(value) : null;
                if (name != null) {
                    users.computeIfAbsent(name.asText(), key -> new ArrayList<>())
                            .add(parameter);
                }
            }
        }
        run.details()
                .buffers()
                .entries()
                .forEach((name, entry) -> log.collectErrors(
                        () -> memories.declareNamed(name, entry.value(), users.getOrDefault(name, List.of()), vars)));
        log.throwIfErrors();
    }

    /** Its outputs go by the parameters' names, but a buffer that is passed in parts by its own. */
    private List<PlanStep> planSingleLaunch(List<KernelLaunch> planned) {
        LaunchPlanner.BoundLaunch bound = launches.bind(run.launch(), null);
        planned.add(bound.launch());
        names = bound.values().overriddenBy(vars);
        Set<Integer> covered = new HashSet<>();
        Set<Integer> inParts = new HashSet<>();
        for (Parameter parameter : bound.kernel().parameters()) {
            Integer memory = bound.memories().get(parameter.name());
            if (memory != null
                    && SpecReader.part(Objects.requireNonNull(bound.given().get(parameter.name()))) != null) {
                inParts.add(memory);
            } else if (memory != null) {
                OutputSpec shared = sharedOutput(bound, parameter.name());
                OutputSpec own = shared == null ? memories.output(memory) : shared;
                if (own.isRequested()
                        || (parameter.mayBeWritten() && memories.get(memory).access() != AccessQualifier.READ_ONLY)) {
                    boolean byName = shared != null && !own.isRequested() && covered.add(memory);
                    addOutput(parameter.name(), memory, byName ? memories.output(memory) : own, bound);
                }
            }
        }
        memories.named().forEach((name, memory) -> {
            boolean isOutput =
                    memories.output(memory).isRequested() || (inParts.contains(memory) && memories.isWritten(memory));
            if (!covered.contains(memory) && isOutput) {
                addOutput(name, memory, memories.output(memory), bound);
            }
        });
        return List.of(new PlanStep(bound.kernel().name(), List.of(), new PlanStep.Kernel(bound.launch())));
    }

    /** Its outputs go by the buffers' names, and by STEP.PARAMETER for those written in place. */
    private List<PlanStep> planPipeline(List<StepSpec> specs, List<KernelLaunch> planned) {
        for (Table.Entry given :
                SpecTables.write(run.launch()).asTable().entries().values()) {
            if (!given.value().equals(run.launch().source())) {
                throw given.value().invalid("this run has steps, so `" + given.key() + "` belongs in one of them");
            }
        }
        List<PlanStep> plan = new StepPlanner(vars, memories, launches, outputs, log).plan(specs);
        memories.named().forEach((name, memory) -> {
            if (memories.isWritten(memory) || memories.output(memory).isRequested()) {
                addOutput(name, memory, memories.output(memory), null);
            }
        });
        log.kernelSteps.forEach((step, bound) -> {
            planned.add(bound.launch());
            bound.memories().forEach((parameter, memory) -> {
                OutputSpec shared = sharedOutput(bound, parameter);
                if (shared != null && shared.isRequested()) {
                    throw shared.place()
                            .invalid("a shared buffer's `expect` and `save` go under [run.buffers], or in a read step");
                }
                if (shared == null
                        && (memories.isWritten(memory)
                                || memories.output(memory).isRequested())) {
                    addOutput(step + "." + parameter, memory, memories.output(memory), bound);
                }
            });
        });
        return plan;
    }

    /** Null for a buffer that is written in place. */
    private static @Nullable OutputSpec sharedOutput(LaunchPlanner.BoundLaunch bound, String parameter) {
        Value argument = Objects.requireNonNull(bound.given().get(parameter));
        return SpecReader.bufferName(argument) == null
                ? null
                : SpecReader.shared(argument).output();
    }

    private void addOutput(String name, int memory, OutputSpec spec, LaunchPlanner.@Nullable BoundLaunch launch) {
        String unique = readbacks.stream().anyMatch(other -> other.name().equals(name)) ? "buffers." + name : name;
        log.collectErrors(() -> readbacks.add(outputs.plan(unique, memory, spec, launch)));
    }
}
