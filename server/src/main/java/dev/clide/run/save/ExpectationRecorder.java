package dev.clide.run.save;

import dev.clide.output.WriteGuard;
import dev.clide.run.data.LaneJson;
import dev.clide.run.data.OutputStatistics;
import dev.clide.run.expr.BadValue;
import dev.clide.run.plan.PlanOutcome.Output;
import dev.clide.run.plan.PlanStep;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.planning.PlannedRun.RecordingSite;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.run.prepare.ParameterUses;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.spec.BufferTables;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.RunOverrides;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import dev.clide.toml.Table;
import dev.clide.toml.TomlEdits;
import dev.clide.toml.TomlSpelling;
import dev.clide.toml.TomlText;
import dev.clide.toml.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Writes outputs into run files as their expectations, along with what was assumed for them. */
public final class ExpectationRecorder {
    private final Map<SourceFile, Map<String, UnaryOperator<Table>>> pending = new LinkedHashMap<>();

    /** A list or a file that no longer matches is about to be recorded anew, so it is no fault. */
    public static boolean isStale(Output output, PlannedRun plan) {
        return output.comparison() != null
                && !output.comparison().passed()
                && plan.recordingSites().stream().anyMatch(site -> site.output().equals(output.name()));
    }

    /** Neither an expectation that holds, nor a buffer that is never written. Throws {@code TomlException} for mere NaNs. */
    public static List<RecordingSite> toRecord(
            PlannedRun plan, List<AnalyzedSource> sources, List<Output> outputs, List<String> notes) {
        List<RecordingSite> sites = new ArrayList<>();
        for (RecordingSite site : plan.recordingSites()) {
            Output output = output(site, outputs);
            OutputStatistics lanes = output.statistics();
            boolean ofReadStep =
                    plan.outputs().stream().noneMatch(last -> last.name().equals(site.output()));
            boolean asked = ofReadStep || site.spec().isRequested();
            boolean input = !asked && lanes.unchanged() == lanes.lanes() && !mayBeWritten(site.memory(), plan, sources);
            if (output.comparison() != null || input) {
                continue;
            }
            if (lanes.nans() == lanes.lanes()) {
                throw site.spec()
                        .place()
                        .invalid(
                                "every value of `" + site.output() + "` is NaN, so the run is not recorded"
                                        + "\ncheck its inputs, which are zeros by default; if NaN is right, write `expect = nan`");
            }
            if (lanes.nans() > 0) {
                notes.add("NaN is recorded for " + lanes.nans() + " of the " + lanes.lanes() + " values of `"
                        + site.output() + "`");
            }
            sites.add(site);
        }
        return sites;
    }

    /** Tells an output that happens to be unchanged from an input that was merely not declared {@code const}. */
    private static boolean mayBeWritten(int memory, PlannedRun plan, List<AnalyzedSource> sources) {
        return plan.memories().get(memory).image() != null
                || PlanStep.actions(plan.steps())
                        .anyMatch(action -> (action instanceof PlanStep.Kernel kernel
                                        && ParameterUses.mayWrite(kernel.launch(), memory, sources))
                                || (action instanceof PlanStep.Copy copy && copy.to() == memory)
                                || (action instanceof PlanStep.Repeat repeat && repeat.swapsMemory(memory)));
    }

    /**
     * Returns whether the run file will change.
     *
     * @param placed where each planned file went
     */
    public boolean add(PreparedRun run, List<RecordingSite> sites, List<Output> outputs, Map<Path, Path> placed) {
        SourceFile runFile = Objects.requireNonNull(run.spec().file());
        Map<Value, Value> holders = new HashMap<>();
        for (RecordingSite site : sites) {
            if (!site.isNamed()) {
                Path file = site.file() == null ? null : placed.getOrDefault(site.file(), site.file());
                Value holder = site.spec().place();
                holders.put(holder, BufferTables.expecting(holder, recorded(output(site, outputs), file, runFile)));
            }
        }
        Map<Value, Long> seeds = Objects.requireNonNull(run.plan()).defaultSeeds();
        if (seeds.size() > 1) {
            seeds.forEach(
                    (fill, seed) -> holders.put(fill, BufferTables.seeded(holders.getOrDefault(fill, fill), seed)));
        }
        LaunchSpec launch = run.spec().launch();
        RunSpec spec = run.spec().with(launch.withArguments(replaced(launch.arguments(), new HashMap<>(holders))));
        boolean changes = !run.assumptions().isEmpty()
                || holders.entrySet().stream().anyMatch(each -> !TomlEdits.same(each.getKey(), each.getValue()));
        if (changes) {
            pending.computeIfAbsent(runFile, file -> new HashMap<>())
                    .put(
                            spec.name(),
                            written ->
                                    SavedRun.merged(replaced(written, holders).asTable(), spec, run.kernel()));
        }
        return changes;
    }

    /** Returns why files could not be written. */
    public List<Failure> write(WriteGuard writes) {
        List<Failure> failures = new ArrayList<>();
        pending.forEach((file, changes) -> {
            try {
                writes.edit(file, SavedRun.rewritten(file, changes));
            } catch (Failure | BadValue unwritten) {
                failures.add(Failure.request("nothing was recorded in " + file + "\n" + unwritten.getMessage()));
            }
        });
        return failures;
    }

    private static Value recorded(Output output, @Nullable Path file, SourceFile runFile) {
        if (file != null) {
            // A path starts at the folder of the file that it is placed in.
            return TomlSpelling.placed(
                    runFile.path().toString(), "expect", Value.of(String.valueOf(file.getFileName())));
        }
        // Lanes are spelled as reports spell them, which is the shortest way that reads back the same.
        return TomlText.value(
                "<recorded>", "expect", RunOverrides.toml(LaneJson.json(output.firstElements(), Output.PREVIEW_LANES)));
    }

    /** Each replacement is used up, since it may hold the value that it replaces. */
    private static Value replaced(Value old, Map<Value, Value> replacements) {
        Value value = Objects.requireNonNullElse(replacements.remove(old), old);
        if (value instanceof Table table) {
            Table changed = table;
            for (Table.Entry entry : table.entries().values()) {
                changed = changed.with(entry.key(), replaced(entry.value(), replacements));
            }
            return changed;
        }
        return value instanceof Value.Array array
                ? new Value.Array(
                        array.span(),
                        array.items().stream()
                                .map(item -> replaced(item, replacements))
                                .toList())
                : value;
    }

    private static Output output(RecordingSite site, List<Output> outputs) {
        return outputs.stream()
                .filter(output -> output.name().equals(site.output()))
                .findFirst()
                .orElseThrow();
    }
}
