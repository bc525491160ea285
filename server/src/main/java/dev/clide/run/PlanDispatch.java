package dev.clide.run;

import dev.clide.device.driver.Device;
import dev.clide.device.pool.CallOptions;
import dev.clide.device.pool.WorkerLost;
import dev.clide.device.pool.WorkerReply;
import dev.clide.device.program.DriverProgram;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.plan.PlanReadbacks;
import dev.clide.run.plan.Readback;
import dev.clide.run.plan.Simulation;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.watch.RunWatch;
import dev.clide.status.Failure;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a run's request for its device, sends it, and follows the stages that the worker reports. */
final class PlanDispatch {
    private final Runner runner;
    private final RunOptions options;
    private final RunDraft draft;
    private final Device device;
    private final PlannedRun plan;
    private final Plan request;
    private Plan.Progress progress = new Plan.Progress(Plan.Stage.BUILDING, true);

    PlanDispatch(
            Runner runner,
            RunDraft draft,
            PlannedRun plan,
            List<AnalyzedSource> sources,
            List<DriverProgram> programs) {
        this.runner = runner;
        this.options = runner.options();
        this.draft = draft;
        this.device = draft.device;
        this.plan = plan;
        Plan plain = makeRequest(sources, programs);
        this.request = options.failedFolder() == null ? plain : PlanReadbacks.map(plain, Readback::returningFailure);
    }

    Plan request() {
        return request;
    }

    /** The last that the worker reported. */
    Plan.Stage stage() {
        return progress.stage();
    }

    /** For a run that gave results. */
    List<String> notes() {
        return isTimed() && request.options().prints()
                ? List.of("a kernel that calls printf is launched only once")
                : List.of();
    }

    private boolean isTimed() {
        return !options.timing().isZero() && !device.isSimulator();
    }

    private Plan makeRequest(List<AnalyzedSource> sources, List<DriverProgram> programs) {
        boolean prints = plan.launches().stream()
                .anyMatch(launch -> sources.get(launch.program()).callsPrintf(launch.kernel()));
        return new Plan(
                programs.stream().map(DriverProgram::text).toList(),
                plan.memories(),
                plan.steps(),
                plan.outputs(),
                new Plan.Options(
                        true,
                        plan.outOfOrder(),
                        plan.computeUnits(),
                        isTimed() && !prints ? options.timing().toNanos() : 0,
                        draft.spec().isPipeline(),
                        prints),
                device.isBuiltin()
                        ? Simulation.of(AnalyzedSource.analyses(sources), options.checks(), options.timeout())
                        : null);
    }

    WorkerReply<PlanOutcome> send(@Nullable RunWatch watch) throws Failure, InterruptedException {
        Duration deadline = options.timeout().plus(device.isBuiltin() ? Simulation.GRACE : Duration.ZERO);
        CallOptions call = CallOptions.forRun(draft.result().affinityKey(), deadline)
                .withAttachments(plan.inputFiles())
                .onProgress(Plan.Progress.class, event -> {
                    progress = event;
                    if (watch != null) {
                        watch.deviceEntered(event.stage());
                    }
                    draft.reportStage(
                            event.stage().label + (event.loop() == null ? "" : ", in the loop at " + event.loop()));
                });
        try {
            return options.sender().send(runner.drivers(), device, request, call);
        } catch (InterruptedException cancelled) {
            throw progress.loop() == null
                    ? cancelled
                    : new StoppedInLoop(draft.result().name(), progress.loop());
        } catch (WorkerLost lost) {
            if (lost.timedOut() || !progress.afterOtherRuns()) {
                throw lost;
            }
            // An earlier kernel may have damaged that worker, so only a crash in a new one is this run's.
            return options.sender().send(runner.drivers(), device, request, call);
        }
    }

    /** Other bytes outside a buffer may make a loop endless, so it gets not much longer than the first launch took. */
    CallOptions secondLaunch() {
        Duration ample = Duration.ofNanos(4 * draft.elapsedNanos()).plusSeconds(10);
        return CallOptions.forRun(draft.result().affinityKey(), Collections.min(List.of(ample, options.timeout())))
                .withAttachments(plan.inputFiles());
    }
}
