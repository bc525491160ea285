package dev.clide.run;

import dev.clide.device.DriverBuild;
import dev.clide.device.driver.BuiltinDevice;
import dev.clide.device.driver.Device;
import dev.clide.device.pool.WorkerLost;
import dev.clide.device.pool.WorkerReply;
import dev.clide.device.program.DriverProgram;
import dev.clide.device.protocol.KernelResources;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.plan.Simulation;
import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunOptions.Action;
import dev.clide.run.save.ExpectationRecorder;
import dev.clide.run.watch.AwkwardTrials;
import dev.clide.run.watch.FaultJudge;
import dev.clide.run.watch.RunWatch;
import dev.clide.run.watch.SimulatedFaults;
import dev.clide.source.Diagnostic;
import dev.clide.source.Span;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Launches a planned run under its watch, and judges what comes back. */
final class RunLaunch {
    private final Runner runner;
    private final RunOptions options;
    private final RunDraft draft;
    private final Device device;
    private final PreparedRun prepared;
    private final PlannedRun plan;
    private final List<AnalyzedSource> sources;
    private final List<DriverProgram> programs;
    private final OutputSaver saver;
    private final PlanDispatch dispatch;

    /** {@code programs} are the sources as a driver gets them, and none for the built-in device. */
    RunLaunch(Runner runner, RunDraft draft, PreparedRun prepared, List<DriverProgram> programs, OutputSaver saver) {
        this.runner = runner;
        this.options = runner.options();
        this.draft = draft;
        this.device = draft.device;
        this.prepared = prepared;
        this.plan = Objects.requireNonNull(prepared.plan());
        this.sources = prepared.sources();
        this.programs = programs;
        this.saver = saver;
        this.dispatch = new PlanDispatch(runner, draft, plan, sources, programs);
    }

    void run(RunWatch.@Nullable Shared shared) throws Failure, InterruptedException {
        // The built-in device looks at all that it runs.
        try (RunWatch watch = options.has(Action.WATCH) && !device.isBuiltin()
                ? new RunWatch(runner.drivers(), device, prepared, dispatch.request(), shared)
                : null) {
            try (WorkerReply<PlanOutcome> reply = dispatch.send(watch)) {
                judge(reply, watch);
            } catch (WorkerLost lost) {
                reportLoss(lost, watch);
            }
        }
    }

    private void judge(WorkerReply<PlanOutcome> reply, @Nullable RunWatch watch) throws Failure, InterruptedException {
        draft.printf = reply.output();
        PlanOutcome outcome = reply.value();
        for (int index = 0; index < Math.min(programs.size(), outcome.builds().size()); index++) {
            draft.add(
                    sources.get(index),
                    DriverBuild.of(programs.get(index), outcome.builds().get(index)));
        }
        draft.compiled.addAll(kernelResources(plan, outcome));
        Simulation.Report simulated = outcome.simulated();
        if (simulated != null) {
            draft.sanitized = options.checks() ? SimulatedFaults.extent(simulated, outcome.refusal()) : null;
            FaultJudge.judge(SimulatedFaults.of(simulated, sources), prepared)
                    .forEach(fault -> draft.fail(ExitStatus.KERNEL, fault));
            if (simulated.timeout() != null) {
                draft.fail(
                        ExitStatus.KERNEL,
                        SimulatedFaults.timeout(simulated, sources, draft.spec(), options.timeout()));
                draft.verdict.lose(true);
                return;
            }
        }
        PlanOutcome.Refusal refusal = outcome.refusal();
        // What the simulator cannot run is not skipped, or a sanitized suite would pass without it.
        boolean skips = refusal != null && refusal.status() == ExitStatus.MACHINE && !device.isBuiltin();
        if (refusal != null && !draft.verdict.skipIf(skips ? refusal.message() : null)) {
            draft.fail(refusal.status(), RunDiagnostics.of(refusal, plan));
            if (watch != null && refusal.status() == ExitStatus.KERNEL) {
                add(watch.explainFailure());
            }
        }
        if (outcome.results() != null) {
            judgeOutputs(
                    outcome.results().withoutComparisons(output -> ExpectationRecorder.isStale(output, plan)),
                    reply.attachments(),
                    watch);
        }
    }

    private void judgeOutputs(PlanOutcome.Results ran, Map<String, Path> copies, @Nullable RunWatch watch)
            throws Failure, InterruptedException {
        draft.results = ran;
        draft.notes.addAll(dispatch.notes());
        draft.notes.addAll(ran.notes());
        RunDiagnostics.of(ran, plan).forEach(fault -> draft.fail(ExitStatus.KERNEL, fault));
        if (watch != null) {
            runner.listener().launched(draft.result());
            draft.reportStage("watching");
            RunWatch.Verdict seen = watch.after(ran, dispatch.secondLaunch());
            draft.results = ran.withUnwritten(seen.unwritten());
            add(seen);
        }
        if (options.failedFolder() != null) {
            draft.written.addAll(
                    new FailedOutputs(options.failedFolder(), runner.writes()).keep(draft.result(), copies));
        }
        if (draft.verdict.isPassing() && options.checks() && (device.isBuiltin() || BuiltinDevice.canImitate(device))) {
            draft.tryExtra(
                    "other sizes were not tried",
                    () -> AwkwardTrials.warnings(prepared, draft.verdict.diagnostics())
                            .forEach(found -> draft.fail(ExitStatus.KERNEL, found)));
        }
        if (draft.verdict.isPassing()) {
            noteUnchangedOutputs(ran.outputs());
            saver.save(draft, prepared, plan, ran, copies);
            draft.speed = SpeedCalculator.of(runner, draft.result(), sources, draft.notes);
        }
    }

    private void reportLoss(WorkerLost lost, @Nullable RunWatch watch) throws InterruptedException {
        draft.printf = lost.output();
        Diagnostic fault = RunDiagnostics.of(lost, dispatch.stage(), draft.spec(), device);
        RunWatch.Verdict seen = null;
        if (watch != null && dispatch.stage().compareTo(Plan.Stage.RUNNING) >= 0) {
            draft.reportStage("looking for the cause");
            seen = watch.explainFailure();
        }
        Span loop = seen != null && lost.timedOut() ? seen.endlessLoop() : null;
        draft.fail(
                ExitStatus.KERNEL,
                loop == null ? fault : fault.withNote(loop, "the simulator did not get out of this loop either"));
        draft.verdict.lose(lost.timedOut());
        if (seen != null) {
            add(seen);
        }
    }

    private void add(RunWatch.Verdict seen) {
        draft.sanitized = seen.sanitized();
        seen.findings().forEach(fault -> draft.fail(ExitStatus.KERNEL, fault));
    }

    private void noteUnchangedOutputs(List<PlanOutcome.Output> outputs) {
        List<String> steering = prepared.assumptions().stream()
                .filter(Assumption::affectsBehavior)
                .map(assumed -> "`" + assumed.name() + "`")
                .toList();
        boolean idle = outputs.stream()
                .map(PlanOutcome.Output::statistics)
                .allMatch(lanes -> lanes.unchanged() == lanes.lanes());
        if (idle && !outputs.isEmpty() && !steering.isEmpty()) {
            draft.notes.add("with what was assumed, no output changed: `"
                    + draft.result().kernel() + "` needs real values for " + String.join(", ", steering));
        }
    }

    private static List<KernelResources> kernelResources(PlannedRun plan, PlanOutcome outcome) {
        return plan.launches().stream()
                .filter(launch -> launch.program() < outcome.builds().size())
                .flatMap(launch -> outcome.builds().get(launch.program()).kernels().stream()
                        .filter(facts -> facts.kernel().equals(launch.kernel())))
                .distinct()
                .toList();
    }
}
