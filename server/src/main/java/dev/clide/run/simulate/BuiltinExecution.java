package dev.clide.run.simulate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clide.device.driver.BuiltinDevice;
import dev.clide.device.protocol.BuildRequest;
import dev.clide.device.protocol.RequestContext;
import dev.clide.language.semantics.Analysis;
import dev.clide.project.BuildSettings;
import dev.clide.run.execute.PlanExecutor;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.plan.SentDiagnostic;
import dev.clide.run.plan.Simulation;
import dev.clide.simulator.Budget;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.Observer;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.sanitizer.Sanitizer;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.status.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Carries out a whole plan as the device {@code builtin}. The thread needs a large stack. */
public final class BuiltinExecution {
    private BuiltinExecution() {}

    /** Passes on only the writes that miss their memory, which a driver's guard zones or its crash would show. */
    private record StrayWrites(Sanitizer sanitizer) implements Observer {
        @Override
        public void launchStarted(WorkGroup group) {
            sanitizer.launchStarted(group);
        }

        @Override
        public void faulted(int lane, Fault fault) {
            if (fault instanceof Fault.InvalidPointer
                    || (fault instanceof Fault.OutOfBounds outside
                            && outside.site().kind().writes())) {
                sanitizer.faulted(lane, fault);
            }
        }
    }

    /** Says every second where the kernel is, since a cancelled worker is killed and has no last word. */
    private static final class LoopReports implements Runnable {
        private static final long INTERVAL_NS = 1_000_000_000;

        private final Budget budget;
        private final RequestContext exchange;
        private long last = System.nanoTime();

        LoopReports(Budget budget, RequestContext exchange) {
            this.budget = budget;
            this.exchange = exchange;
        }

        @Override
        public void run() {
            if (System.nanoTime() - last < INTERVAL_NS) {
                return;
            }
            last = System.nanoTime();
            Span loop = budget.busiestLoop();
            try {
                exchange.progress(new Plan.Progress(Plan.Stage.RUNNING, false, loop == null ? null : loop.toString()));
            } catch (IOException parentGone) {
                throw new UncheckedIOException(parentGone);
            }
        }
    }

    /** For clide's own samples, which have no headers and no options: one warms a spare worker up. */
    public static BuildRequest.Reply build(BuildRequest request) {
        SourceFile source = new SourceFile(
                Path.of("sample.cl").toAbsolutePath(), request.program().source());
        Analysis analysis = Analysis.of(
                source, BuildSettings.NONE, BuiltinDevice.target(BuildSettings.NONE), FileView.ofOnly(List.of()), null);
        return new SimulatorBackend(List.of(analysis), new Sanitizer(), new Budget(0, Duration.ZERO))
                .build(0, List.of());
    }

    /** {@code printed} gets what the kernels print. */
    public static PlanOutcome answer(Plan plan, Simulation simulation, RequestContext exchange, OutputStream printed)
            throws Failure, IOException {
        exchange.progress(new Plan.Progress(Plan.Stage.BUILDING, false));
        List<Analysis> sources = simulation.analyse();
        Sanitizer sanitizer = new Sanitizer();
        Budget budget = new Budget(Long.MAX_VALUE, Duration.ofNanos(simulation.deadlineNs()));
        budget.onProgress(new LoopReports(budget, exchange));
        OutputCoverage coverage = new OutputCoverage(plan, Long.MAX_VALUE);
        SimulatorBackend backend = new SimulatorBackend(
                sources, simulation.checks() ? sanitizer : new StrayWrites(sanitizer), budget, false, coverage);
        PlanOutcome outcome = PlanExecutor.answer(plan, exchange, backend);
        printed.write(backend.printed().getBytes(UTF_8));

        long total = LaunchRanges.totalGroups(plan, sources);
        Budget.Exhausted late = backend.exhausted();
        Span loop = late == null ? null : late.loop();
        PlanOutcome.Results results = outcome.results();
        return new PlanOutcome(
                        outcome.builds(),
                        outcome.refusal(),
                        results == null ? null : results.withUnwritten(coverage.unwritten()))
                .with(new Simulation.Report(
                        sanitizer.diagnostics().stream().map(SentDiagnostic::of).toList(),
                        late == null
                                ? null
                                : new Simulation.Timeout(loop == null ? null : SentDiagnostic.Place.of(loop)),
                        results != null ? total : Math.min(total, backend.finishedGroups()),
                        total));
    }
}
