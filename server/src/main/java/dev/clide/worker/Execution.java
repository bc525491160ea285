package dev.clide.worker;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import dev.clide.driver.protocol.BuildRequest;
import dev.clide.driver.protocol.ProgramText;
import dev.clide.run.data.Comparison;
import dev.clide.run.data.Data;
import dev.clide.run.data.DataFile;
import dev.clide.run.data.Shape;
import dev.clide.run.data.Statistics;
import dev.clide.run.expr.BadValue;
import dev.clide.run.plan.Contents;
import dev.clide.run.plan.Launch;
import dev.clide.run.plan.Memory;
import dev.clide.run.plan.Outcome;
import dev.clide.run.plan.Outcome.Output;
import dev.clide.run.plan.Outcome.Overrun;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.Readback;
import dev.clide.run.plan.Step;
import dev.clide.run.plan.Timeline;
import dev.clide.run.plan.Timing;
import dev.clide.run.view.KeptOutput;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jocl.CL;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/**
 * Carries out a plan: builds, fills, runs once for the outputs, and repeats for the timing. It compares the outputs last,
 * when it has let go of the device.
 */
final class Execution {
    private static final int MAX_SAMPLES = 1000;
    private static final int MIN_SAMPLES = 3;

    /** A kernel of microseconds on a noisy device never settles, and should not hold the user for the whole budget. */
    private static final long BUDGET_PER_SAMPLE_NS = 4_000_000;

    private static final long COLLECT_AFTER_BYTES = 16 << 20;
    private static final Programs PROGRAMS = new Programs();
    private static long uncollectedBytes;
    private static boolean hasLaunched;
    private static @Nullable HostData madeAhead;

    /** {@code input} is what the memory held before the run. */
    private record Fetched(
            Readback output,
            Data actual,
            Data input,
            @Nullable Data expected) {}

    private record Ran(
            List<Fetched> fetched,
            List<Overrun> overruns,
            Timing timing,
            @Nullable Timeline timeline) {}

    private final boolean afterOtherRuns = hasLaunched;
    private final Plan plan;
    private final Exchange exchange;
    private final Map<Launch, ReadyKernel> kernels = new HashMap<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final HostData host;
    private final Pipeline pipeline;
    private boolean guardsIntact;

    static Outcome answer(Plan plan, Exchange exchange) throws Failure, IOException {
        exchange.progress(new Plan.Progress(Plan.Stage.BUILDING, hasLaunched));
        PROGRAMS.trim();
        Programs.Site site = PROGRAMS.site(exchange.session(), plan.options().computeUnits());
        List<BuildRequest.Reply> builds = new ArrayList<>();
        List<cl_program> programs = new ArrayList<>();
        for (ProgramText text : plan.programs()) {
            Compiler.Built built = PROGRAMS.build(site, text);
            builds.add(built.result());
            programs.add(built.program());
            if (built.result().status() != CL.CL_SUCCESS) {
                return new Outcome(builds, null, null);
            }
        }
        if (plan.steps().isEmpty() && plan.memories().isEmpty()) {
            return new Outcome(builds, null, null);
        }
        try {
            HostData host = inputs(plan, exchange);
            if (plan.steps().isEmpty()) {
                return new Outcome(builds, null, null);
            }
            Execution execution;
            Ran ran;
            try (Queue queue =
                    new Queue(site.context(), site.device(), plan.options().outOfOrder())) {
                execution = new Execution(plan, exchange, host, queue, programs);
                hasLaunched = true;
                ran = execution.run();
            }
            return new Outcome(builds, null, execution.results(ran));
        } catch (Refused refused) {
            return new Outcome(builds, refused.refusal(), null);
        } finally {
            if (plan.options().prints()) {
                flushCOutput();
            }
        }
    }

    private static HostData inputs(Plan plan, Exchange exchange) throws Failure, IOException {
        exchange.progress(new Plan.Progress(Plan.Stage.PREPARING, hasLaunched));
        exchange.restartDeadline();
        if (madeAhead != null && !madeAhead.isOf(plan.memories())) {
            madeAhead = null;
        }
        forgetLastRun(plan);
        HostData host = madeAhead == null ? HostData.of(exchange, plan.memories()) : madeAhead.through(exchange);
        // A plan without outputs prepares for the next, but a file may have changed by then.
        madeAhead = plan.outputs().isEmpty() && !plan.fillsFromFiles() ? host : null;
        return host;
    }

    /** Only a collection frees memory outside the heap, and this small heap gives the collector no reason to run. */
    private static void forgetLastRun(Plan next) {
        KeptOutputs.clear();
        if (uncollectedBytes > COLLECT_AFTER_BYTES) {
            uncollectedBytes = 0;
            System.gc();
        }
        uncollectedBytes += next.memories().stream().mapToLong(Memory::bytes).sum();
    }

    /** Some drivers print through the C library, which holds back what goes to a pipe. */
    private static void flushCOutput() {
        NativeLibrary.getInstance(Platform.C_LIBRARY_NAME).getFunction("fflush").invokeInt(new Object[] {null});
    }

    private Execution(Plan plan, Exchange exchange, HostData host, Queue queue, List<cl_program> programs)
            throws Failure, IOException {
        this.plan = plan;
        this.exchange = exchange;
        this.host = host;
        List<Launch> launches = new ArrayList<>();
        addLaunches(plan.steps(), launches);
        plan.outputs().forEach(output -> addReference(output, launches));
        for (Launch launch : launches) {
            kernels.put(launch, new ReadyKernel(queue, programs.get(launch.program()), launch, notes));
        }

        pipeline = new Pipeline(queue, plan, host, kernels);
    }

    private static void addLaunches(List<Step> steps, List<Launch> launches) {
        for (Step step : steps) {
            if (step.action() instanceof Step.Kernel kernel) {
                launches.add(kernel.launch());
            } else if (step.action() instanceof Step.Repeat repeat) {
                addLaunches(repeat.body(), launches);
            } else if (step.action() instanceof Step.Read read) {
                addReference(read.output(), launches);
            }
        }
    }

    private static void addReference(Readback output, List<Launch> launches) {
        if (output.expected() instanceof Contents.Reference reference) {
            launches.add(reference.launch());
        }
    }

    private void enter(Plan.Stage stage) throws IOException {
        exchange.progress(new Plan.Progress(stage, afterOtherRuns));
        exchange.restartDeadline();
    }

    /** All that needs the device. */
    private Ran run() throws Failure, IOException {
        long began = System.nanoTime();
        pipeline.upload();
        long uploadNs = System.nanoTime() - began;
        enter(Plan.Stage.RUNNING);
        EventLog log = pipeline.run(plan.steps());
        Timeline timeline = plan.options().timeline() ? log.timeline(exchange.session()) : null;
        enter(Plan.Stage.CHECKING);
        List<Overrun> overruns = pipeline.overruns();
        guardsIntact = overruns.isEmpty();
        Map<Readback, Pipeline.Snapshot> snapshots = pipeline.reads();
        for (Readback output : plan.outputs()) {
            snapshots.put(output, pipeline.download(output.memory()));
        }
        long downloadNs = pipeline.downloadNs();

        List<Fetched> fetched = new ArrayList<>();
        for (Map.Entry<Readback, Pipeline.Snapshot> entry : snapshots.entrySet()) {
            Pipeline.Snapshot snapshot = entry.getValue();
            fetched.add(new Fetched(
                    entry.getKey(), snapshot.data(), host.input(snapshot.origin()), expected(entry.getKey())));
        }
        Timing once = Timing.of(List.of(log.elapsedNs()), false, uploadNs, downloadNs);
        return new Ran(fetched, overruns, guardsIntact ? time(once) : once, timeline);
    }

    private Outcome.Results results(Ran ran) throws Failure, IOException {
        enter(Plan.Stage.COMPARING);
        List<Output> outputs = new ArrayList<>();
        for (Fetched each : ran.fetched()) {
            outputs.add(examine(each));
        }
        return new Outcome.Results(outputs, ran.overruns(), ran.timing(), ran.timeline(), List.copyOf(notes));
    }

    private Output examine(Fetched read) throws Failure, IOException {
        Readback output = read.output();
        Data actual = read.actual();
        Shape shape = plan.memories().get(output.memory()).shape();
        Data expected = read.expected();
        for (String file : output.files()) {
            write(file, actual, shape);
        }
        KeptOutputs.put(output.name(), new KeptOutput(actual, shape, expected, output.tolerance()));
        return new Output(
                output.name(),
                actual.element(),
                shape,
                actual.toBase64((Output.PREVIEW_LANES - 1) / actual.lanesPerElement() + 1),
                Statistics.of(actual, read.input()),
                expected == null ? null : Comparison.of(actual, expected, output.tolerance()));
    }

    private @Nullable Data expected(Readback output) throws Failure {
        if (output.expected() instanceof Contents.Reference reference) {
            pipeline.restore();
            pipeline.run(
                    List.of(new Step(reference.launch().kernel(), List.of(), new Step.Kernel(reference.launch()))));
            List<Overrun> overruns = guardsIntact ? pipeline.overruns() : List.of();
            if (!overruns.isEmpty()) {
                throw new Refused(
                        ExitStatus.KERNEL,
                        reference.launch().place(),
                        "the reference kernel `" + reference.launch().kernel() + "` wrote outside `"
                                + plan.memories().get(overruns.get(0).memory()).name()
                                + "`, so it cannot be trusted\nrun it by itself to see where");
            }
            return pipeline.download(output.memory()).data();
        }
        return output.expected() == null ? null : host.make(output.memory(), output.expected());
    }

    private void write(String file, Data data, Shape shape) throws Failure, IOException {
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
        enter(Plan.Stage.TIMING);
        pipeline.keepInputsOnDevice();
        long deadline = System.nanoTime() + budget;
        long most = Math.max(Timing.STABLE_SAMPLES, Math.min(MAX_SAMPLES, budget / BUDGET_PER_SAMPLE_NS));
        List<Long> samples = new ArrayList<>();
        Timing timing;
        do {
            exchange.restartDeadline();
            pipeline.restore();
            samples.add(pipeline.run(plan.steps()).elapsedNs());
            timing = Timing.of(samples, true, once.uploadNs(), once.downloadNs());
        } while (!timing.isStable()
                && samples.size() < most
                && (samples.size() < MIN_SAMPLES || deadline - System.nanoTime() > timing.medianNs()));
        return timing;
    }
}
