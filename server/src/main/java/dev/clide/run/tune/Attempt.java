package dev.clide.run.tune;

import dev.clide.driver.Call;
import dev.clide.driver.Device;
import dev.clide.driver.Drivers;
import dev.clide.driver.Reply;
import dev.clide.run.RunOptions;
import dev.clide.run.RunResult;
import dev.clide.run.Runner;
import dev.clide.run.file.RunSpec;
import dev.clide.run.plan.Memory;
import dev.clide.run.plan.Outcome;
import dev.clide.run.plan.Plan;
import dev.clide.status.Failure;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One trial of one variant. Its worker builds it and makes its inputs beside the others, and then runs it with the device to itself. */
final class Attempt implements Runner.Courier {
    /** A run whose buffers take more of the device than one part in this many is never launched beside another. */
    private static final int SMALL_SHARE = 128;

    private final Campaign campaign;
    private final Scoreboard.Order order;
    private final int member;
    private Copies copies = Copies.NONE;
    private @Nullable String disagreement;
    private long busyNanos;

    Attempt(Campaign campaign, Scoreboard.Order order, int member) {
        this.campaign = campaign;
        this.order = order;
        this.member = member;
    }

    void run() throws Failure, InterruptedException {
        Runner shared = campaign.runner();
        RunOptions options = shared.options().withCourier(this);
        Runner runner = new Runner(shared.drivers(), shared.sources(), options, Runner.Listener.NONE);
        Device device = campaign.device();
        RunSpec spec = order.variant().applyTo(campaign.spec());
        try {
            RunResult result = runner.run(campaign.turns().together(() -> runner.prepare(spec, device)), device);
            Measured measured = Measured.of(order.variant(), order.place(), result, disagreement);
            if (measured.passed() && !copies.byName().isEmpty()) {
                campaign.board().holdOthersAgainst(order, new Reference(copies));
                copies = Copies.NONE;
            }
            campaign.board().record(order, measured, result, busyNanos);
        } finally {
            copies.close();
        }
    }

    @Override
    public Reply<Outcome> send(Drivers drivers, Device device, Plan whole, Call given)
            throws Failure, InterruptedException {
        Plan plan = Readbacks.change(whole, output -> Readbacks.withFiles(output, List.of()));
        Call call = given.byMember(member);
        // Files travel only with the launch.
        Plan build = new Plan(
                plan.programs(),
                plan.fillsFromFiles() ? List.of() : plan.memories(),
                List.of(),
                List.of(),
                plan.options());
        Reply<Outcome> built = campaign.turns().together(() -> deliver(build, call.attaching(Map.of())));
        if (built.value().builds().stream().anyMatch(reply -> reply.status() != 0)) {
            return built;
        }
        if (compilesAtLaunch(device) && isSmall(plan, device)) {
            Plan once =
                    timedFor(new Plan(plan.programs(), plan.memories(), plan.steps(), List.of(), plan.options()), 0);
            Reply<Outcome> launched = campaign.turns().together(() -> deliver(once, patient(call)));
            Outcome.Results results = launched.value().results();
            if (results == null || !results.overruns().isEmpty()) {
                return launched;
            }
        }
        if (Readbacks.of(plan).stream().anyMatch(output -> output.expected() != null)) {
            return measure(plan, call);
        }
        Reference reference = campaign.board().awaitReference(order);
        return reference == null ? measureAndKeep(plan, call) : measureAgainst(reference, plan, call);
    }

    /** PoCL makes machine code at the first launch, so only a launch lets that be done side by side. */
    private static boolean compilesAtLaunch(Device device) {
        return !device.isGpu() && device.platform().contains("Portable Computing Language");
    }

    private static boolean isSmall(Plan plan, Device device) {
        return plan.memories().stream().mapToLong(Memory::bytes).sum()
                <= device.number("CL_DEVICE_GLOBAL_MEM_SIZE") / SMALL_SHARE;
    }

    private Reply<Outcome> measureAndKeep(Plan plan, Call call) throws Failure, InterruptedException {
        Reply<Outcome> reply = measure(Copies.request(plan), call);
        copies = Copies.in(reply);
        return copies.takenFrom(reply);
    }

    private Reply<Outcome> measureAgainst(Reference reference, Plan plan, Call call)
            throws Failure, InterruptedException {
        disagreement = reference.obstacle(plan);
        if (disagreement != null) {
            return measure(plan, call);
        }
        Reply<Outcome> reply = measure(reference.expectedBy(plan), reference.attachedTo(call));
        Outcome.Results results = reply.value().results();
        if (results == null) {
            return reply;
        }
        disagreement = Reference.disagreement(results);
        return new Reply<>(
                new Outcome(reply.value().builds(), null, Reference.withoutVerdicts(results)),
                reply.output(),
                reply.errorOutput(),
                reply.attachments());
    }

    private Reply<Outcome> measure(Plan plan, Call call) throws Failure, InterruptedException {
        return campaign.turns()
                .alone(done -> deliver(
                        timedFor(
                                plan,
                                campaign.board()
                                        .timingNanos(order, plan.options().timingBudgetNs())),
                        patient(call).onProgress(Plan.Progress.class, event -> {
                            if (event.stage() == Plan.Stage.COMPARING) {
                                done.run();
                            }
                        })));
    }

    /** A variant that hangs holds up all the others, so unless the user chose the deadline, it follows theirs. */
    private Call patient(Call call) {
        return call.timeout().equals(Call.DEFAULT_TIMEOUT)
                ? call.within(campaign.board().patience(call.timeout()))
                : call;
    }

    private static Plan timedFor(Plan plan, long nanos) {
        Plan.Options options = plan.options();
        return new Plan(
                plan.programs(),
                plan.memories(),
                plan.steps(),
                plan.outputs(),
                new Plan.Options(
                        options.guards(),
                        options.outOfOrder(),
                        options.computeUnits(),
                        nanos,
                        false,
                        options.prints()));
    }

    private Reply<Outcome> deliver(Plan plan, Call call) throws Failure, InterruptedException {
        long began = System.nanoTime();
        try {
            return campaign.runner()
                    .options()
                    .courier()
                    .send(campaign.runner().drivers(), campaign.device(), plan, call);
        } finally {
            busyNanos += System.nanoTime() - began;
        }
    }
}
