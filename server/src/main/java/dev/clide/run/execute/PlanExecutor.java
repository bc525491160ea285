package dev.clide.run.execute;

import dev.clide.device.protocol.BuildRequest;
import dev.clide.device.protocol.RequestContext;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.OutputComparison;
import dev.clide.run.data.OutputStatistics;
import dev.clide.run.expr.BadValue;
import dev.clide.run.format.DataFile;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.KernelOutputs;
import dev.clide.run.plan.MemoryContents;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.plan.PlanOutcome.Output;
import dev.clide.run.plan.PlanOutcome.Overrun;
import dev.clide.run.plan.PlanStep;
import dev.clide.run.plan.Readback;
import dev.clide.run.plan.Timeline;
import dev.clide.run.plan.Timing;
import dev.clide.run.view.RetainedOutput;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a plan: builds, fills, runs once for the outputs, and repeats for the timing. It compares the outputs last,
 * when it has let go of the device.
 */
public final class PlanExecutor {
    private static final int MAX_SAMPLES = 1000;
    private static final int MIN_SAMPLES = 3;

    /** A kernel of microseconds on a noisy device never settles, and should not hold the user for the whole budget. */
    private static final long BUDGET_PER_SAMPLE_NS = 4_000_000;

    private static boolean hasLaunched;
    private static @Nullable HostData madeAhead;
    private static List<KernelLaunch> lastLaunches = List.of();

    /** {@code input} is what the memory held before the run. */
    private record Fetched(
            Readback output,
            BufferData actual,
            BufferData input,
            @Nullable BufferData expected) {}

    private record Ran(
            List<Fetched> fetched,
            List<Overrun> overruns,
            Timing timing,
            @Nullable Timeline timeline) {}

    private final boolean afterOtherRuns = hasLaunched;
    private final Plan plan;
    private final RequestContext exchange;
    private final Set<String> notes = new LinkedHashSet<>();
    private final HostData host;
    private final StepExecutor<?, ?> executor;
    private boolean guardsIntact;

    /** Closes the backend. */
    public static PlanOutcome answer(Plan plan, RequestContext exchange, Backend<?, ?> backend)
            throws Failure, IOException {
        List<KernelLaunch> launches = launchesOf(plan);
        // A plan without steps builds for the next, which in a tuning launches as the last did.
        lastLaunches = plan.steps().isEmpty() ? lastLaunches : launches;
        List<BuildRequest.Reply> builds = new ArrayList<>();
        PlanExecutor execution;
        Ran ran;
        try (backend) {
            exchange.progress(new Plan.Progress(Plan.Stage.BUILDING, hasLaunched));
            while (builds.size() < plan.programs().size()) {
                int program = builds.size();
                builds.add(backend.build(program, KernelLaunch.ofProgram(program, lastLaunches)));
                if (builds.get(program).status() != 0) {
                    return new PlanOutcome(builds, null, null);
                }
            }
            if (plan.steps().isEmpty() && plan.memories().isEmpty()) {
                return new PlanOutcome(builds, null, null);
            }
            HostData host = inputs(plan, exchange);
            if (plan.steps().isEmpty()) {
                return new PlanOutcome(builds, null, null);
            }
            execution = new PlanExecutor(plan, exchange, host, backend, launches);
            hasLaunched = true;
            ran = execution.run();
        } catch (PlanRefused refused) {
            return new PlanOutcome(builds, refused.refusal(), null);
        }
        return new PlanOutcome(builds, null, execution.results(ran));
    }

    private static HostData inputs(Plan plan, RequestContext exchange) throws Failure, IOException {
        exchange.progress(new Plan.Progress(Plan.Stage.PREPARING, hasLaunched));
        exchange.restartDeadline();
        if (madeAhead != null && !madeAhead.isOf(plan.memories())) {
            madeAhead = null;
        }
        RetainedOutputs.clear();
        DirectMemory.makeRoomFor(plan);
        HostData host = madeAhead == null ? HostData.of(exchange, plan.memories()) : madeAhead.through(exchange);
        // A plan without outputs prepares for the next, but a file may have changed by then.
        madeAhead = plan.outputs().isEmpty() && !plan.fillsFromFiles() ? host : null;
        return host;
    }

    private PlanExecutor(
            Plan plan, RequestContext exchange, HostData host, Backend<?, ?> backend, List<KernelLaunch> launches)
            throws Failure, IOException {
        this.plan = plan;
        this.exchange = exchange;
        this.host = host;
        for (KernelLaunch launch : launches) {
            notes.addAll(backend.prepare(launch));
        }
        executor = new StepExecutor<>(backend, plan, host);
    }

    /** Makes a plan that this worker has just carried out ready to run again, from these inputs. */
    static StepExecutor<?, ?> again(Plan plan, RequestContext exchange, Backend<?, ?> backend, HostData host)
            throws Failure, IOException {
        List<KernelLaunch> launches = launchesOf(plan);
        for (int program = 0; program < plan.programs().size(); program++) {
            backend.build(program, KernelLaunch.ofProgram(program, launches));
        }
        for (KernelLaunch launch : launches) {
            backend.prepare(launch);
        }
        exchange.restartDeadline();
        StepExecutor<?, ?> executor = new StepExecutor<>(backend, plan, host);
        executor.upload();
        return executor;
    }

    /** Those of the steps, and those of reference kernels. */
    private static List<KernelLaunch> launchesOf(Plan plan) {
        List<KernelLaunch> launches = new ArrayList<>();
        PlanStep.actions(plan.steps()).forEach(action -> {
            if (action instanceof PlanStep.Kernel kernel) {
                launches.add(kernel.launch());
            } else if (action instanceof PlanStep.Read read) {
                addReference(read.output(), launches);
            }
        });
        plan.outputs().forEach(output -> addReference(output, launches));
        return launches;
    }

    private static void addReference(Readback output, List<KernelLaunch> launches) {
        if (output.expected() instanceof MemoryContents.Reference reference) {
            launches.add(reference.launch());
        }
    }

    private void enterStage(Plan.Stage stage) throws IOException {
        exchange.progress(new Plan.Progress(stage, afterOtherRuns));
        exchange.restartDeadline();
    }

    /** All that needs the device. */
    private Ran run() throws Failure, IOException {
        long began = System.nanoTime();
        executor.upload();
        long uploadNs = System.nanoTime() - began;
        enterStage(Plan.Stage.RUNNING);
        CommandLog<?> log = executor.run(plan.steps());
        Timeline timeline = plan.options().timeline() ? log.timeline() : null;
        enterStage(Plan.Stage.CHECKING);
        List<Overrun> overruns = executor.overruns();
        guardsIntact = overruns.isEmpty();
        Map<Readback, StepExecutor.Snapshot> snapshots = executor.reads();
        for (Readback output : plan.outputs()) {
            snapshots.put(output, executor.download(output.memory()));
        }
        long downloadNs = executor.downloadNs();

        List<Fetched> fetched = new ArrayList<>();
        for (Map.Entry<Readback, StepExecutor.Snapshot> entry : snapshots.entrySet()) {
            StepExecutor.Snapshot snapshot = entry.getValue();
            fetched.add(new Fetched(
                    entry.getKey(), snapshot.data(), host.input(snapshot.origin()), expected(entry.getKey())));
        }
        Timing once = Timing.of(List.of(log.elapsedNs()), false, uploadNs, downloadNs);
        return new Ran(fetched, overruns, guardsIntact ? time(once) : once, timeline);
    }

    private PlanOutcome.Results results(Ran ran) throws Failure, IOException {
        enterStage(Plan.Stage.COMPARING);
        List<Output> outputs = new ArrayList<>();
        for (Fetched each : ran.fetched()) {
            outputs.add(examineOutput(each));
        }
        RetainedOutputs.putInputs(plan.memories(), host);
        return new PlanOutcome.Results(outputs, ran.overruns(), ran.timing(), ran.timeline(), List.copyOf(notes));
    }

    private Output examineOutput(Fetched read) throws Failure, IOException {
        Readback output = read.output();
        BufferData actual = read.actual();
        BufferShape shape = plan.memories().get(output.memory()).shape();
        BufferData expected = read.expected();
        for (String file : output.files()) {
            write(file, actual, shape);
        }
        RetainedOutputs.put(output.name(), new RetainedOutput(actual, shape, expected, output.tolerance()));
        OutputComparison comparison = expected == null
                ? null
                : OutputComparison.of(
                        actual, expected, output.tolerance(), read.input(), KernelOutputs.grid(plan, output));
        if (expected != null && comparison != null && !comparison.passed() && output.returnsFailure()) {
            write(Readback.failedAttachment(output.name(), Readback.ACTUAL), actual, shape);
            write(Readback.failedAttachment(output.name(), Readback.EXPECTED), expected, shape);
        }
        return new Output(
                output.name(),
                actual.element(),
                shape,
                actual.toBase64((Output.PREVIEW_LANES - 1) / actual.lanesPerElement() + 1),
                OutputStatistics.of(actual, read.input()),
                comparison,
                null);
    }

    private @Nullable BufferData expected(Readback output) throws Failure {
        if (output.expected() instanceof MemoryContents.Reference reference) {
            executor.restore();
            executor.run(List.of(
                    new PlanStep(reference.launch().kernel(), List.of(), new PlanStep.Kernel(reference.launch()))));
            List<Overrun> overruns = guardsIntact ? executor.overruns() : List.of();
            if (!overruns.isEmpty()) {
                throw new PlanRefused(
                        ExitStatus.KERNEL,
                        reference.launch().place(),
                        "the reference kernel `" + reference.launch().kernel() + "` wrote outside `"
                                + plan.memories().get(overruns.get(0).memory()).name()
                                + "`, so it cannot be trusted\nrun it by itself to see where");
            }
            return executor.download(output.memory()).data();
        }
        return output.expected() == null ? null : host.make(output.memory(), output.expected());
    }

    private void write(String file, BufferData data, BufferShape shape) throws Failure, IOException {
        try {
            new DataFile(Path.of(file)).writeTo(exchange.newAttachment(file), data, shape);
        } catch (BadValue unwritable) {
            throw Failure.machine(unwritable.getMessage());
        }
    }

    /** The launch that gave the outputs is the warm-up. Each repeat starts from the same inputs. */
    private Timing time(Timing once) throws Failure, IOException {
        long budget = plan.options().timingBudgetNs();
        if (budget == 0 || once.medianNs() > budget) {
            return once;
        }
        enterStage(Plan.Stage.TIMING);
        executor.keepReads();
        executor.keepInputsOnDevice();
        long deadline = System.nanoTime() + budget;
        long most = Math.max(Timing.STABLE_SAMPLES, Math.min(MAX_SAMPLES, budget / BUDGET_PER_SAMPLE_NS));
        List<Long> samples = new ArrayList<>();
        Timing timing;
        do {
            exchange.restartDeadline();
            executor.restore();
            samples.add(executor.run(plan.steps()).elapsedNs());
            timing = Timing.of(samples, true, once.uploadNs(), once.downloadNs());
        } while (!timing.isStable()
                && samples.size() < most
                && (samples.size() < MIN_SAMPLES || deadline - System.nanoTime() > timing.medianNs()));
        return timing;
    }
}
