package dev.clide.run.simulate;

import dev.clide.device.protocol.BuildRequest;
import dev.clide.device.protocol.RequestContext;
import dev.clide.language.ir.IrFunction;
import dev.clide.language.ir.IrProgram;
import dev.clide.language.semantics.Analysis;
import dev.clide.run.execute.Backend;
import dev.clide.run.execute.BareExecution;
import dev.clide.run.execute.PagedContents;
import dev.clide.run.execute.PlanRefused;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanMemory;
import dev.clide.simulator.Budget;
import dev.clide.simulator.KernelArgument;
import dev.clide.simulator.Simulator;
import dev.clide.simulator.machine.NdRange;
import dev.clide.simulator.machine.NotSimulated;
import dev.clide.simulator.machine.Observer;
import dev.clide.source.Diagnostic;
import dev.clide.source.Span;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a plan's commands on the simulator, each at once and on the calling thread, which needs a large stack. A kernel
 * that it cannot run is refused as the machine's fault, and one that outlasts the budget as the kernel's. Interrupting the
 * thread throws {@link CancellationException}.
 */
public final class SimulatorBackend implements Backend<SimulatedMemory, Backend.Times> {
    private static final int CL_BUILD_PROGRAM_FAILURE = -11;
    private static final int LARGEST_FILL_PATTERN = 128;

    /** Commands cost steps too, so that a budget also ends a long loop of small launches or of copies. */
    private static final int STEPS_FOR_COMMAND = 2000;

    private static final int BYTES_PER_STEP = 16;
    private static final int BYTES_MADE_PER_STEP = 2;

    private final List<IrProgram> programs = new ArrayList<>();
    private final Simulator simulator;
    private final Budget budget;
    private final boolean isWatching;
    private final Map<PlanMemory, PagedContents> supplied = new HashMap<>();
    private final @Nullable OutputCoverage coverage;
    private Budget.@Nullable Exhausted exhausted;
    private @Nullable GroupSample sample;
    private @Nullable GroupScheduler scheduler;

    /** @param sources by the plan's program indexes */
    public SimulatorBackend(List<Analysis> sources, Observer observer, Budget budget) {
        this(sources, observer, budget, false, null);
    }

    /** While it only watches, it keeps the bytes that it is first given, and takes groups in a sample's order. */
    SimulatorBackend(
            List<Analysis> sources,
            Observer observer,
            Budget budget,
            boolean isWatching,
            @Nullable OutputCoverage coverage) {
        for (Analysis source : sources) {
            programs.add(new IrProgram(source));
        }
        simulator = new Simulator(coverage == null ? observer : coverage.beside(observer), budget);
        this.coverage = coverage;
        this.budget = budget;
        this.isWatching = isWatching;
    }

    /** What {@code printf} has written. */
    public String printed() {
        return simulator.output().toString();
    }

    long finishedGroups() {
        return simulator.finishedGroups();
    }

    /** Set if the budget ended the run. */
    Budget.@Nullable Exhausted exhausted() {
        return exhausted;
    }

    /** Set if a watch's budget ran out in a loop of a work-group that had taken most of it. */
    @Nullable
    Span endlessLoop() {
        return exhausted != null && sample != null && sample.isStuck() ? exhausted.loop() : null;
    }

    void scheduleBy(GroupScheduler given) {
        scheduler = given;
    }

    private void overwritten(SimulatedMemory memory, @Nullable SimulatedMemory from) {
        if (scheduler != null) {
            scheduler.overwritten(memory.allocationIn(simulator), from == null ? null : from.allocationIn(simulator));
        }
    }

    /** Carries out a plan for the observer alone. It reads no outputs, and makes what memory it can a page at a time. */
    void observe(Plan plan, Map<String, Path> inputFiles, long mostWholeBytes) throws Failure, IOException {
        Map<Integer, PagedContents> paged = PagedContents.of(plan);
        long wholeBytes = 0;
        for (int index = 0; index < plan.memories().size(); index++) {
            PlanMemory memory = plan.memories().get(index);
            PagedContents contents = paged.get(index);
            if (contents == null) {
                wholeBytes += memory.bytes();
            } else {
                supplied.put(memory, contents);
            }
        }
        if (wholeBytes > mostWholeBytes) {
            throw Failure.machine("the buffers that it reads from files or moves between steps take more than "
                    + (mostWholeBytes >> 30) + " GiB\nwatch it with `--sanitize`, or at a smaller size");
        }
        RequestContext files = new RequestContext(OutputStream.nullOutputStream(), inputFiles);
        BareExecution.run(plan, paged.keySet(), files, this);
    }

    /** It sees every overrun, and so needs no guard zones. */
    @Override
    public Capacity capacity() {
        return new Capacity(Runtime.getRuntime().maxMemory(), 0, LARGEST_FILL_PATTERN);
    }

    /** The front end is its compiler, and has said what is wrong. */
    @Override
    public BuildRequest.Reply build(int program, List<KernelLaunch> launches) {
        boolean fails =
                programs.get(program).analysis().allDiagnostics().stream().anyMatch(Diagnostic::isError);
        return new BuildRequest.Reply(fails ? CL_BUILD_PROGRAM_FAILURE : 0, "", 0);
    }

    @Override
    public List<String> prepare(KernelLaunch launch) {
        return List.of();
    }

    @Override
    public SimulatedMemory allocate(PlanMemory memory, int guardBytes) {
        PagedContents contents = supplied.get(memory);
        return new SimulatedMemory(memory, contents == null ? null : number -> page(contents, number));
    }

    /** All but the first are paid for, or a kernel that touches one element of each would make them all. */
    private ByteBuffer page(PagedContents contents, int number) {
        ByteBuffer page = contents.page(number);
        budget.spend(number == 0 ? 0 : page.remaining() / BYTES_MADE_PER_STEP);
        return page;
    }

    @Override
    public List<Times> transfer(
            boolean toDevice, SimulatedMemory memory, long offset, ByteBuffer host, List<Times> waits) throws Failure {
        long start = System.nanoTime();
        if (!toDevice) {
            memory.read(offset, host);
        } else if (memory.isUploaded()) {
            memory.write(offset, host);
            overwritten(memory, null);
        } else {
            memory.upload(host, isWatching);
            return List.of(since(start));
        }
        charge(memory, host.remaining());
        return List.of(since(start));
    }

    @Override
    public Times fill(SimulatedMemory buffer, byte[] element, List<Times> waits) throws Failure {
        long start = System.nanoTime();
        charge(buffer, buffer.description.bytes());
        buffer.fill(element);
        overwritten(buffer, null);
        return since(start);
    }

    @Override
    public Times copy(SimulatedMemory from, SimulatedMemory to, List<Times> waits) throws Failure {
        long start = System.nanoTime();
        charge(to, to.description.bytes());
        from.copyTo(to);
        overwritten(to, from);
        return since(start);
    }

    private void charge(SimulatedMemory memory, long bytes) throws PlanRefused {
        try {
            budget.spend(STEPS_FOR_COMMAND + bytes / BYTES_PER_STEP);
        } catch (Budget.Exhausted exhausted) {
            sample = null;
            throw refusal(exhausted, memory.description.place(), "the run");
        }
    }

    @Override
    public Times launch(KernelLaunch launch, List<SimulatedMemory> memories, List<Times> waits) throws Failure {
        long start = System.nanoTime();
        IrProgram program = programs.get(launch.program());
        IrFunction kernel = Objects.requireNonNull(
                program.function(Objects.requireNonNull(program.analysis().global(launch.kernel()))));
        NdRange range = LaunchRanges.of(launch, program.analysis());
        sample = isWatching && scheduler == null ? new GroupSample(range, budget) : null;
        try {
            budget.spend(STEPS_FOR_COMMAND);
            if (kernel.parameters().size() != launch.arguments().size()) {
                throw new NotSimulated(null, "it has a parameter of a type that the simulator does not know");
            }
            if (coverage != null) {
                coverage.launching(launch, memory -> memories.get(memory).allocationIn(simulator));
            }
            List<KernelArgument> arguments = LaunchArguments.bind(simulator, kernel, launch, memories);
            Consumer<PrimitiveIterator.OfLong> runner =
                    groups -> simulator.launch(program, kernel, range, arguments, groups);
            if (scheduler != null) {
                scheduler.launch(new GroupScheduler.ReadyLaunch(
                        launch,
                        program,
                        kernel,
                        range,
                        index -> memories.get(index).allocationIn(simulator),
                        simulator.output(),
                        runner));
            } else {
                runner.accept(
                        sample != null
                                ? sample
                                : LongStream.range(0, range.groupCount()).iterator());
            }
        } catch (NotSimulated refused) {
            throw new PlanRefused(
                    ExitStatus.MACHINE,
                    launch.place(),
                    "the simulator cannot run `" + launch.kernel() + "`: " + refused.getMessage()
                            + at(" at ", refused.span()));
        } catch (Budget.Exhausted exhausted) {
            throw refusal(exhausted, launch.place(), "`" + launch.kernel() + "`");
        } catch (OutOfMemoryError full) {
            throw new PlanRefused(
                    ExitStatus.MACHINE,
                    launch.place(),
                    "the simulator ran out of memory in `" + launch.kernel() + "`\ngive it a smaller launch");
        }
        return since(start);
    }

    private PlanRefused refusal(Budget.Exhausted exhausted, int place, String subject) {
        this.exhausted = exhausted;
        return switch (exhausted.limit()) {
            case CANCELLED -> throw new CancellationException();
            case STEPS ->
                new PlanRefused(
                        ExitStatus.KERNEL,
                        place,
                        (sample != null && sample.isFirst() && sample.isStuck() ? "the first work-group of " : "")
                                + subject + " takes more than the budget of " + budget.steps() + " steps"
                                + at(", in the loop at ", endlessLoop()));
            case DEADLINE ->
                new PlanRefused(
                        ExitStatus.KERNEL,
                        place,
                        subject + " did not finish in time on the simulator"
                                + at(", and was in the loop at ", exhausted.loop()));
        };
    }

    private static String at(String words, @Nullable Span span) {
        return span == null ? "" : words + span;
    }

    @Override
    public Times marker(boolean barrier, List<Times> waits) {
        return since(System.nanoTime());
    }

    private static Times since(long start) {
        return new Times(start, start, start, System.nanoTime());
    }

    @Override
    public void finish() {}

    @Override
    public Times release(Times event, String step) {
        return event;
    }

    @Override
    public Long hostClockOffset() {
        return 0L;
    }

    @Override
    public void close() {}
}
