package dev.clide.run;

import dev.clide.device.DriverBuild;
import dev.clide.device.driver.Device;
import dev.clide.device.program.DriverProgram;
import dev.clide.run.plan.Plan;
import dev.clide.run.planning.DeviceLimits;
import dev.clide.run.planning.PictureMismatch;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunOptions.Action;
import dev.clide.run.spec.RunSpec;
import dev.clide.run.watch.RuleWarnings;
import dev.clide.run.watch.RunWatch;
import dev.clide.source.DiagnosticCode;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import dev.clide.toml.TomlException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** One run on one device, from its text to its result. */
final class RunAttempt {
    private final Runner runner;
    private final RunOptions options;
    private final @Nullable PreparedRun prepared;
    private final Device chosen;
    private final Device device;
    private final OutputSaver saver;
    private final RunDraft draft;

    RunAttempt(Runner runner, RunSpec spec, @Nullable PreparedRun prepared, Device device, OutputSaver saver) {
        this.runner = runner;
        this.options = runner.options();
        this.prepared = prepared;
        this.chosen = device;
        this.device = options.executorFor(device);
        this.saver = saver;
        this.draft = new RunDraft(runner, spec, this.device);
        if (prepared != null) {
            draft.prepared(prepared);
        }
    }

    /** {@code shared} is null if this is the run's only device. */
    RunResult run(RunWatch.@Nullable Shared shared) throws InterruptedException {
        try {
            prepareAndExecute(shared);
        } catch (Failure failure) {
            draft.fail(
                    failure.status(),
                    DiagnosticCode.RUN_FAILED.at(draft.spec().table().span(), failure.getMessage()));
        } catch (TomlException wrong) {
            draft.fail(ExitStatus.REQUEST, wrong.diagnostic(DiagnosticCode.INVALID_RUN));
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (RuntimeException | StackOverflowError bug) {
            String trace = Failure.internal(bug).getMessage();
            draft.fail(
                    ExitStatus.INTERNAL,
                    DiagnosticCode.RUN_FAILED.at(draft.spec().table().span(), trace));
        }
        return draft.result();
    }

    private void prepareAndExecute(RunWatch.@Nullable Shared shared) throws Failure, InterruptedException {
        if (draft.verdict.skipIf(DeviceLimits.skipReason(device, draft.spec().requires()))) {
            return;
        }
        if (device.isBuiltin()
                && !options.has(Action.SANITIZE)
                && runner.drivers().foundNoDevice()) {
            draft.notes.add(
                    "no OpenCL device was found, so this ran on clide's simulator; `clide doctor` says what to install");
        }
        draft.reportStage("reading the source");
        PreparedRun ready = prepared != null ? prepared : runner.prepare(draft.spec(), chosen);
        draft.prepared(ready);
        PlannedRun plan = ready.plan();
        for (AnalyzedSource source : ready.sources()) {
            if (DriverBuild.exceedsLimits(source.analysis().diagnostics())) {
                source.analysis().diagnostics().forEach(found -> draft.fail(ExitStatus.KERNEL, found));
                return;
            }
        }
        if (plan == null) {
            reportPlanningErrors(ready);
        } else if (!draft.verdict.skipIf(DeviceLimits.skipReason(device, plan))) {
            draft.notes.addAll(plan.notes());
            notePictureMismatch(ready, plan);
            saver.beforeLaunch(ready, plan, device);
            execute(ready, plan, shared);
        }
    }

    private void notePictureMismatch(PreparedRun ready, PlannedRun plan) {
        PictureMismatch mismatch = ready.kernel() == null ? null : PictureMismatch.of(plan, ready.kernel());
        if (mismatch != null
                && !ready.spec().launch().sizes().isTask()
                && ready.assumptions().stream()
                        .noneMatch(assumed -> assumed.key().equals("global"))) {
            draft.notes.add(mismatch.message()
                    + ", and no argument gives that size; sizes that a run leaves out follow its picture");
        }
    }

    /** A kernel that seems to be missing, or to have other parameters, may only be in a source that does not build. */
    private void reportPlanningErrors(PreparedRun ready) throws Failure, InterruptedException {
        for (AnalyzedSource source : ready.sources()) {
            if (!source.errors().isEmpty()) {
                draft.reportStage(Plan.Stage.BUILDING.label);
                draft.add(
                        source,
                        device.isBuiltin()
                                ? DriverBuild.ofFrontEnd(source.analysis())
                                : DriverBuild.run(runner.drivers(), device, source.program(), options.timeout()));
            }
        }
        if (draft.verdict.isPassing()) {
            ready.errors().forEach(mistake -> draft.fail(ExitStatus.REQUEST, mistake));
        }
    }

    private void execute(PreparedRun ready, PlannedRun plan, RunWatch.@Nullable Shared shared)
            throws Failure, InterruptedException {
        List<DriverProgram> programs = new ArrayList<>();
        for (AnalyzedSource source : ready.sources()) {
            if (device.isBuiltin()) {
                draft.add(source, DriverBuild.ofFrontEnd(source.analysis()));
            } else {
                programs.add(source.program());
            }
        }
        if (!draft.verdict.isPassing()) {
            return;
        }
        new RunLaunch(runner, draft, ready, programs, saver).run(shared);
        // Last, so that they delay nothing.
        if (options.has(Action.LINT) && draft.verdict.wasLaunched()) {
            draft.tryExtra(
                    "the rules were not applied",
                    () -> RuleWarnings.of(plan, ready.sources(), draft.verdict.diagnostics())
                            .forEach(draft::remark));
        }
    }
}
