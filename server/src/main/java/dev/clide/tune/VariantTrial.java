package dev.clide.tune;

import dev.clide.device.DeviceService;
import dev.clide.device.driver.Device;
import dev.clide.device.pool.CallOptions;
import dev.clide.device.pool.WorkerReply;
import dev.clide.run.RunResult;
import dev.clide.run.Runner;
import dev.clide.run.compare.OutputCopies;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.plan.PlanReadbacks;
import dev.clide.run.prepare.PlanSender;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.spec.RunSpec;
import dev.clide.status.Failure;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One trial of one variant. Its worker builds it and makes its inputs beside the others, and then runs it with the device to itself. */
final class VariantTrial implements PlanSender {
    /** A run whose buffers take more of the device than one part in this many is never launched beside another. */
    private static final int SMALL_SHARE = 128;

    private final TuningThreads threads;
    private final TrialScheduler.Assignment assignment;
    private final int worker;
    private OutputCopies copies = OutputCopies.NONE;
    private @Nullable String disagreement;
    private long busyNanos;

    VariantTrial(TuningThreads threads, TrialScheduler.Assignment assignment, int worker) {
        this.threads = threads;
        this.assignment = assignment;
        this.worker = worker;
    }

    void run() throws Failure, InterruptedException {
        Runner shared = threads.runner();
        RunOptions options = shared.options().withSender(this);
        Runner runner = new Runner(shared.drivers(), shared.sources(), options, Runner.Listener.NONE);
        Device device = threads.device();
        RunSpec spec = assignment.variant().applyTo(threads.spec());
        try {
            RunResult result = runner.run(threads.lock().shared(() -> runner.prepare(spec, device)), device);
            VariantResult measured =
                    VariantResult.of(assignment.variant(), assignment.position(), result, disagreement);
            if (measured.passed() && !copies.byName().isEmpty()) {
                threads.scheduler().setReference(assignment, new ReferenceOutputs(copies));
                copies = OutputCopies.NONE;
            }
            threads.scheduler().record(assignment, measured, result, busyNanos);
        } finally {
            copies.close();
        }
    }

    @Override
    public WorkerReply<PlanOutcome> send(DeviceService drivers, Device device, Plan whole, CallOptions given)
            throws Failure, InterruptedException {
        Plan plan = PlanReadbacks.map(whole, output -> output.withFiles(List.of()));
        CallOptions call = given.forGroupMember(worker);
        // Files travel only with the launch.
        List<PlanMemory> memories = plan.fillsFromFiles() ? List.of() : plan.memories();
        Plan build = new Plan(plan.programs(), memories, List.of(), List.of(), plan.options());
        WorkerReply<PlanOutcome> built =
                threads.lock().shared(() -> sendToWorker(build, call.withAttachments(Map.of())));
        if (built.value().builds().stream().anyMatch(reply -> reply.status() != 0)) {
            return built;
        }
        if (compilesAtLaunch(device) && isSmall(plan, device)) {
            Plan once = withTimingBudget(
                    new Plan(plan.programs(), plan.memories(), plan.steps(), List.of(), plan.options()), 0);
            WorkerReply<PlanOutcome> launched =
                    threads.lock().shared(() -> sendToWorker(once, withAdaptiveTimeout(call)));
            PlanOutcome.Results results = launched.value().results();
            if (results == null || !results.overruns().isEmpty()) {
                return launched;
            }
        }
        if (PlanReadbacks.of(plan).stream().anyMatch(output -> output.expected() != null)) {
            return measure(plan, call);
        }
        ReferenceOutputs reference = threads.scheduler().awaitReference(assignment);
        return reference == null ? measureAsReference(plan, call) : measureAgainst(reference, plan, call);
    }

    /** PoCL makes machine code at the first launch, so only a launch lets that be done side by side. */
    private static boolean compilesAtLaunch(Device device) {
        return !device.isGpu() && device.platform().contains(Device.POCL_PLATFORM);
    }

    private static boolean isSmall(Plan plan, Device device) {
        return plan.memories().stream().mapToLong(PlanMemory::bytes).sum()
                <= device.longProperty("CL_DEVICE_GLOBAL_MEM_SIZE") / SMALL_SHARE;
    }

    private WorkerReply<PlanOutcome> measureAsReference(Plan plan, CallOptions call)
            throws Failure, InterruptedException {
        WorkerReply<PlanOutcome> reply = measure(OutputCopies.withCopiesRequested(plan), call);
        copies = OutputCopies.fromReply(reply);
        return copies.detachFrom(reply);
    }

    private WorkerReply<PlanOutcome> measureAgainst(ReferenceOutputs reference, Plan plan, CallOptions call)
            throws Failure, InterruptedException {
        disagreement = reference.incomparableReason(plan);
        if (disagreement != null) {
            return measure(plan, call);
        }
        WorkerReply<PlanOutcome> reply = measure(reference.asExpectationsOf(plan), reference.attachedTo(call));
        PlanOutcome.Results results = reply.value().results();
        if (results == null) {
            return reply;
        }
        disagreement = ReferenceOutputs.describeMismatch(results);
        PlanOutcome outcome = new PlanOutcome(reply.value().builds(), null, results.withoutComparisons(output -> true));
        return new WorkerReply<>(outcome, reply.output(), reply.errorOutput(), reply.attachments());
    }

    private WorkerReply<PlanOutcome> measure(Plan plan, CallOptions call) throws Failure, InterruptedException {
        return threads.lock().exclusive(done -> {
            long nanos =
                    threads.scheduler().timingNanos(assignment, plan.options().timingBudgetNs());
            CallOptions watched = withAdaptiveTimeout(call).onProgress(Plan.Progress.class, event -> {
                if (event.stage() == Plan.Stage.COMPARING) {
                    done.run();
                }
            });
            return sendToWorker(withTimingBudget(plan, nanos), watched);
        });
    }

    /** A variant that hangs holds up all the others, so unless the user chose the deadline, it follows theirs. */
    private CallOptions withAdaptiveTimeout(CallOptions call) {
        return call.timeout().equals(CallOptions.DEFAULT_TIMEOUT)
                ? call.withTimeout(threads.scheduler().launchTimeout(call.timeout()))
                : call;
    }

    private static Plan withTimingBudget(Plan plan, long nanos) {
        Plan.Options old = plan.options();
        Plan.Options options =
                new Plan.Options(old.guards(), old.outOfOrder(), old.computeUnits(), nanos, false, old.prints());
        return new Plan(plan.programs(), plan.memories(), plan.steps(), plan.outputs(), options);
    }

    private WorkerReply<PlanOutcome> sendToWorker(Plan plan, CallOptions call) throws Failure, InterruptedException {
        long began = System.nanoTime();
        try {
            return threads.runner().options().sender().send(threads.runner().drivers(), threads.device(), plan, call);
        } finally {
            busyNanos += System.nanoTime() - began;
        }
    }
}
