package dev.clide.run.planning;

import dev.clide.run.data.BufferData;
import dev.clide.run.data.Tolerance;
import dev.clide.run.expr.Num;
import dev.clide.run.expr.RunExpression;
import dev.clide.run.format.DataFile;
import dev.clide.run.plan.MemoryContents;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.plan.Readback;
import dev.clide.run.spec.ContentsSpec;
import dev.clide.run.spec.ExpectationSpec;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.OutputSpec;
import dev.clide.run.spec.SpecReader;
import dev.clide.toml.TomlException;
import dev.clide.toml.Value;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Plans what happens to each output: its expectation, its tolerance and the files that it goes to. */
record OutputPlanner(
        PlanningContext context,
        ExpressionScope vars,
        MemoryPlanner memories,
        LaunchPlanner launches,
        PlanningLog log) {

    /** With more names, which give way to the vars. */
    OutputPlanner under(ExpressionScope names) {
        return new OutputPlanner(context, names.overriddenBy(vars), memories, launches, log);
    }

    /** A formula can name the launch's arguments. */
    Readback plan(String name, int index, OutputSpec spec, LaunchPlanner.@Nullable BoundLaunch launch) {
        PlanMemory memory = memories.get(index);
        ExpressionScope scope = launch == null ? vars : vars.overriddenBy(launch.values());
        ExpectationSpec expect = spec.expect();
        MemoryContents expected = expect == null ? null : expected(expect, memory, scope, launch);
        if (expect != null) {
            log.expectations.put(name, expect.place().span());
        }
        Value.Text unchecked = spec.unchecked();
        if (unchecked != null) {
            if (expect != null) {
                throw unchecked.invalid("`" + name + "` has both `expect` and `unchecked`\nkeep one");
            }
            log.note("`" + name + "` is not checked: " + unchecked.value());
        }
        List<String> targets = new ArrayList<>();
        Value.Text save = spec.save();
        if (save != null) {
            if (log.outputFiles.put(writable(save, memory), save.span()) != null) {
                throw save.invalid("another output is saved to " + save.value() + " too");
            }
            targets.add(save.asPath().toString());
        }
        if (context.recording() && unchecked == null && (expect == null || isRecordable(expect, memory))) {
            Path file = recordingFile(name, memory, expect);
            log.sites.add(new PlannedRun.RecordingSite(name, index, spec, file));
            if (file != null && !targets.contains(file.toString())) {
                if (log.outputFiles.put(file, (expect == null ? spec.place() : expect.place()).span()) != null) {
                    throw spec.place().invalid("another output is saved to " + file.getFileName() + " too");
                }
                targets.add(file.toString());
            }
        }
        return new Readback(name, index, expected, tolerance(spec.tolerance(), scope), targets);
    }

    /** A list, or a file that would read back as it is written. Any other expectation is only checked. */
    private static boolean isRecordable(ExpectationSpec expect, PlanMemory memory) {
        if (!(expect instanceof ContentsSpec.File named) || !named.options().isEmpty()) {
            return expect instanceof ContentsSpec.Listed;
        }
        try {
            var unused = recordedIn(named.file(), memory);
            return true;
        } catch (TomlException unwritable) {
            if (Files.isRegularFile(named.file().asPath())) {
                return false;
            }
            throw unwritable;
        }
    }

    private static Path recordedIn(Value file, PlanMemory memory) {
        if (!new DataFile(file.asPath()).isExactFor(memory.element())) {
            throw file.invalid(
                    "a picture would round the floating values of `" + memory.name() + "`\nrecord them in a .npy file");
        }
        return writable(file, memory);
    }

    private static Path writable(Value name, PlanMemory memory) {
        return ExpressionScope.evaluateAt(name, () -> {
            new DataFile(name.asPath()).checkWritable(memory.element(), memory.shape());
            return name.asPath();
        });
    }

    /** Null for an output that is short enough to record as a list, which spells every NaN alike. */
    private @Nullable Path recordingFile(String output, PlanMemory memory, @Nullable ExpectationSpec expect) {
        if (expect instanceof ContentsSpec.File named) {
            return recordedIn(named.file(), memory);
        }
        long lanes = memory.shape().length() * memory.element().lanes().size();
        return lanes <= PlannedRun.RecordingSite.maxListLanes(expect)
                        && !memory.element().hidesIntegers()
                ? null
                : PlannedRun.RecordingSite.newFile(context.spec(), output, log.sites);
    }

    /** Null for a list or a file that is being recorded, and that is missing or no longer fits. */
    private @Nullable MemoryContents expected(
            ExpectationSpec expect,
            PlanMemory memory,
            ExpressionScope scope,
            LaunchPlanner.@Nullable BoundLaunch launch) {
        if (expect instanceof LaunchSpec kernel) {
            return reference(kernel, memory, launch);
        } else if (expect instanceof ExpectationSpec.Formula formula) {
            return formula(formula.formula(), scope, launch);
        }
        if (!(expect instanceof ContentsSpec data)) {
            return PlannedContents.element(expect.place(), memory.element(), scope);
        }
        try {
            PlannedContents contents = PlannedContents.of(data, PlannedContents.Target.of(memory), scope, log);
            if (log.unseeded.size() > 1) {
                log.note(
                        String.join(", ", log.unseeded) + " have no `seed`, so they differ from each other; "
                                + "if the expected values were made from equal inputs, give each `seed = 0`, or record them again");
            }
            return contents.requireShape(memory.shape(), memory.name());
        } catch (TomlException stale) {
            if (context.recording() && isRecordable(expect, memory)) {
                return null;
            }
            throw stale;
        }
    }

    private MemoryContents formula(Value text, ExpressionScope scope, LaunchPlanner.@Nullable BoundLaunch launch) {
        Map<String, Integer> inputs = new HashMap<>(memories.named());
        inputs.putAll(launch == null ? Map.of() : launch.memories());
        Map<String, BufferData> empty = new HashMap<>();
        inputs.forEach((name, index) ->
                empty.put(name, BufferData.wrap(memories.get(index).element(), new byte[0])));
        ExpressionScope.evaluateAt(text, () -> RunExpression.formula(text.asText(), scope.constants(), empty));
        return new MemoryContents.Formula(text.asText(), scope.constants(), inputs, log.registerSpan(text));
    }

    private MemoryContents reference(LaunchSpec given, PlanMemory memory, LaunchPlanner.@Nullable BoundLaunch checked) {
        LaunchPlanner.BoundLaunch reference = launches.bind(checked == null ? given : inherit(given, checked), checked);
        refuseOutputs(given, reference);
        boolean writesIt = reference.kernel().parameters().stream().anyMatch(parameter -> {
            Integer used = reference.memories().get(parameter.name());
            return parameter.mayBeWritten()
                    && used != null
                    && memories.get(used).equals(memory);
        });
        if (!writesIt) {
            throw given.place()
                    .invalid("the reference kernel `" + reference.kernel().name() + "` does not write `" + memory.name()
                            + "`\npass it in `args`, as in `out = \"" + memory.name() + "\"`");
        }
        log.references.add(reference.launch());
        return new MemoryContents.Reference(reference.launch());
    }

    /** Nothing is read back for a reference kernel's own arguments, so what is asked of them would be passed over. */
    private void refuseOutputs(LaunchSpec given, LaunchPlanner.BoundLaunch reference) {
        ArgumentReader.byName(given, reference.kernel()).forEach((parameter, argument) -> {
            Integer memory = reference.memories().get(parameter);
            if (memory == null) {
                return;
            }
            OutputSpec asked = SpecReader.bufferName(argument) == null
                    ? memories.output(memory)
                    : SpecReader.shared(argument).output();
            if (asked.expect() != null || asked.save() != null) {
                throw argument.invalid(
                        "a reference kernel's arguments are no outputs, so they take no `expect` or `save`\nto check `"
                                + reference.kernel().name() + "`, give it a run of its own");
            }
        });
    }

    /** A reference kernel has the source and the sizes of the launch that it checks, unless it has its own. */
    private LaunchSpec inherit(LaunchSpec given, LaunchPlanner.BoundLaunch checked) {
        LaunchSpec.Sizes own = given.sizes();
        Value.Text source =
                given.source() != null ? given.source() : checked.spec().source();
        LaunchSpec launch = new LaunchSpec(given.place(), given.kernel(), source, own, given.args());
        if (own.global() != null || own.task() != null) {
            return launch;
        }
        LaunchSpec.Sizes from = checked.spec().sizes();
        // The checked launch may have its local size from an attribute, and not from a key.
        List<Long> local = checked.launch().local();
        boolean ownGroups =
                own.local() != null || !launches.kernel(launch).requiredSize().isEmpty();
        return launch.with(new LaunchSpec.Sizes(
                from.global(),
                ownGroups || local.isEmpty() || from.isTask()
                        ? own.local()
                        : Value.numbers(given.place().span(), local),
                own.offset() != null ? own.offset() : from.offset(),
                own.roundUp() != null ? own.roundUp() : from.roundUp(),
                from.task()));
    }

    private static Tolerance tolerance(OutputSpec.@Nullable Bounds given, ExpressionScope scope) {
        if (given == null) {
            return Tolerance.EXACT;
        }
        return new Tolerance(
                bound(given.abs(), "abs", scope),
                bound(given.rel(), "rel", scope),
                given.ulp() == null ? 0 : scope.count(given.ulp(), 0, "`ulp`"),
                given.exactIntegers());
    }

    private static double bound(@Nullable Value given, String what, ExpressionScope scope) {
        Num bound = given == null ? Num.of(0) : scope.number(given);
        if (given != null && (!bound.isFinite() || bound.toDouble() < 0)) {
            throw given.invalid("`" + what + "` must be finite and at least 0, not " + bound);
        }
        return bound.toDouble();
    }
}
