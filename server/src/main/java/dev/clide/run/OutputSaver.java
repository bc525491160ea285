package dev.clide.run;

import dev.clide.device.driver.Device;
import dev.clide.run.format.DataFile;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.plan.PlanReadbacks;
import dev.clide.run.plan.Readback;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunOptions.Action;
import dev.clide.run.save.ExpectationRecorder;
import dev.clide.run.save.OutputFiles;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.Span;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Decides what a command's passing runs save and record, and has that written. */
final class OutputSaver {
    private final Runner runner;
    private final RunOptions options;
    private final OutputFiles saved;
    private final ExpectationRecorder recording = new ExpectationRecorder();

    OutputSaver(Runner runner, List<RunSpec> runs) {
        this.runner = runner;
        this.options = runner.options();
        this.saved = new OutputFiles(
                runner.writes(), runner.sources().files(), runner.drivers().folders(), runs);
    }

    /** Protects the run's inputs, and refuses a run that must not be recorded. */
    void beforeLaunch(PreparedRun prepared, PlannedRun plan, Device device) throws Failure {
        saved.noteInputs(plan);
        if (options.has(Action.RECORD) && isScaledDown(prepared, device)) {
            throw Failure.request("this run leaves sizes to inference, which makes them smaller for Oclgrind"
                    + "\nrecord it on another device");
        }
    }

    /** {@code copies} are the worker's, by the paths that they were planned for. */
    void save(RunDraft draft, PreparedRun prepared, PlannedRun plan, PlanOutcome.Results ran, Map<String, Path> copies)
            throws Failure {
        if (!options.has(Action.SAVE)) {
            return;
        }
        List<PlannedRun.RecordingSite> sites =
                ExpectationRecorder.toRecord(plan, prepared.sources(), ran.outputs(), draft.notes);
        Map<Path, Span> saves = new LinkedHashMap<>(plan.outputFiles());
        plan.recordingSites().forEach(site -> saves.remove(site.file()));
        if (!saves.isEmpty() && (options.has(Action.SANITIZE) || isScaledDown(prepared, draft.device))) {
            draft.notes.add("`save` writes nothing in a run that is sanitized, or scaled down for Oclgrind");
            saves.clear();
        }
        Map<Path, Path> placed = saved.place(prepared.spec(), saves, sites, copies);
        draft.written.addAll(placed.values());
        noteClamping(plan, saves.keySet(), ran.outputs(), draft.notes);
        if (options.has(Action.RECORD) && recording.add(prepared, sites, ran.outputs(), placed)) {
            draft.written.add(Objects.requireNonNull(prepared.spec().file()).path());
        }
    }

    private static void noteClamping(
            PlannedRun plan, Set<Path> saved, List<PlanOutcome.Output> outputs, List<String> notes) {
        for (Readback readback : PlanReadbacks.of(plan.bare(plan.outputs()))) {
            for (PlanOutcome.Output output : outputs) {
                if (output.name().equals(readback.name())
                        && !output.statistics().isWithin(0, 1)) {
                    readback.files().stream()
                            .map(Path::of)
                            .filter(file -> saved.contains(file) && !new DataFile(file).isExactFor(output.element()))
                            .forEach(file -> notes.add(
                                    "`" + output.name() + "` has values outside [0, 1], which were clamped in "
                                            + file.getFileName() + "; save it as .npy to keep them"));
                }
            }
        }
    }

    /** Edits the run files, once all runs are done. */
    List<Failure> writeRecordings() {
        return recording.write(runner.writes());
    }

    private static boolean isScaledDown(PreparedRun prepared, Device device) {
        return device.isOclgrind() && !prepared.assumptions().isEmpty();
    }
}
