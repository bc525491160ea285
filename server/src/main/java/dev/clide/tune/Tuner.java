package dev.clide.tune;

import dev.clide.device.driver.Device;
import dev.clide.run.RunReport;
import dev.clide.run.RunSelection;
import dev.clide.run.Runner;
import dev.clide.run.expr.BadValue;
import dev.clide.run.planning.InvalidRun;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunSources;
import dev.clide.run.spec.LaunchSpec;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.status.Failure;
import dev.clide.toml.Table;
import dev.clide.toml.TomlException;
import dev.clide.toml.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/**
 * Searches runs for their fastest correct variants, for the command line and editors alike. Call it on a thread with a
 * large stack. Interrupting that thread ends the search: what was found is returned, and the thread stays interrupted.
 */
public record Tuner(Runner runner, TuneOptions options, Listener listener) {
    /** Hears of progress, on the calling thread. */
    public interface Listener {
        Listener NONE = progress -> {};

        void progress(Progress progress);

        default void finished(TuningResult tuning) {}
    }

    /**
     * @param done the share of the variants or of the budget that is spent, whichever is more
     * @param variants those that were tried, in no order
     */
    public record Progress(
            String run,
            List<VariantResult> variants,
            int size,
            double done,
            @Nullable VariantResult best) {
        public int tried() {
            return variants.size();
        }

        /** The correct ones fastest first, and then the rest. */
        public List<VariantResult> ranking() {
            return variants.stream().sorted(VariantResult.RANKING).toList();
        }
    }

    /** What is wrong with a run's {@code tune} table, as far as that shows without a driver. */
    public static List<Diagnostic> validate(RunSpec spec, RunSources sources) {
        try {
            if (spec.details().tune() != null) {
                Value driversChoice = new Value.Array(spec.table().span(), List.of());
                var unused = new SearchSpace(spec, sources, List.of(driversChoice)).budget();
            }
        } catch (TomlException wrong) {
            return List.of(wrong.diagnostic(DiagnosticCode.INVALID_RUN));
        } catch (BadValue ofTheProject) {
            // Preparing the run reports it.
        }
        return List.of();
    }

    /** Tunes the runs that have a {@code tune} table, or if none has, the local size of each. */
    public TuneReport tune(RunSelection selection, List<Device> devices) {
        List<RunSpec> withTable = selection.runs().stream()
                .filter(run -> run.details().tune() != null)
                .toList();
        List<Device> real =
                devices.stream().filter(device -> !device.isSimulator()).toList();
        List<TuningResult> tunings = new ArrayList<>();
        RunReport problems = new RunReport(List.of(), selection.problems(), selection.failures());
        if (real.isEmpty() && !devices.isEmpty()) {
            problems = problems.merge(RunReport.of(Failure.request(devices.get(0)
                            .name() + " is a simulator, whose times mean nothing\nchoose another with `--device`")));
        }
        for (RunSpec spec : withTable.isEmpty() ? selection.runs() : withTable) {
            for (Device device : real) {
                if (!Thread.currentThread().isInterrupted()) {
                    TuneReport one = tune(spec, device);
                    one.tunings().forEach(listener::finished);
                    tunings.addAll(one.tunings());
                    problems = problems.merge(one.problems());
                }
            }
        }
        return new TuneReport(tunings, problems);
    }

    private TuneReport tune(RunSpec spec, Device device) {
        RunReport problem = RunReport.EMPTY;
        try {
            return search(spec, device);
        } catch (InvalidRun wrong) {
            problem = new RunReport(List.of(), wrong.diagnostics(), List.of());
        } catch (TomlException wrong) {
            problem = new RunReport(List.of(), List.of(wrong.diagnostic(DiagnosticCode.INVALID_RUN)), List.of());
        } catch (BadValue wrong) {
            problem = RunReport.of(Failure.request(wrong.getMessage()));
        } catch (Failure failure) {
            problem = RunReport.of(failure);
        } catch (InterruptedException | CancellationException cancelled) {
            Thread.currentThread().interrupt();
        }
        return new TuneReport(List.of(), problem);
    }

    private TuneReport search(RunSpec spec, Device device) throws Failure, InterruptedException {
        long began = System.nanoTime();
        RunOptions plain = runner.options()
                .withoutSaving()
                .with(RunOptions.Action.RECORD, false)
                .with(RunOptions.Action.RATE, false)
                .with(RunOptions.Action.WATCH, false)
                .with(RunOptions.Action.LINT, false)
                .with(RunOptions.Action.SHARE_WORKER, false);
        Runner quiet = new Runner(runner.drivers(), runner.sources(), plain, Runner.Listener.NONE);
        RunSpec run = spec;
        if (spec.name().isEmpty()) {
            PreparedRun bare = quiet.prepare(spec, device);
            if (bare.plan() == null) {
                return new TuneReport(List.of(), new RunReport(List.of(quiet.run(bare, device)), List.of(), List.of()));
            }
            run = withFixedGlobalSize(spec, bare);
        }
        boolean roundsUp = run.launch().sizes().roundsUp();
        List<Value> fitting = SearchSpace.wantsEveryLocalSize(run)
                ? LocalSizeCandidates.of(prepareFirstVariant(quiet, run, device), roundsUp, device)
                : List.of();
        SearchSpace space = new SearchSpace(run, runner.sources(), fitting);
        TrialScheduler scheduler = new TrialScheduler(space, options.seed(), began, options.budgetFor(space));
        int jobs = Math.min(options.jobsOn(device), space.size());
        // They start while the compiler is asked for its macros.
        runner.drivers().prestartWorkers(device, jobs);
        TuneReport report = new TuningThreads(quiet, run, device, scheduler, new DeviceLock(device))
                .run(run.name(), jobs, listener);
        if (!runner.options().has(RunOptions.Action.WATCH)) {
            return report;
        }
        RunOptions once = plain.with(RunOptions.Action.WATCH, true).withTiming(Duration.ZERO);
        return WinnerCheck.of(report, new Runner(runner.drivers(), runner.sources(), once, Runner.Listener.NONE));
    }

    /** A run of a bare source, named for its kernel, with a global size that no variant's local size will change. */
    private static RunSpec withFixedGlobalSize(RunSpec spec, PreparedRun prepared) {
        RunSpec assumed = prepared.spec();
        RunSpec fixed = spec.at(assumed.table().span())
                .withSizes(
                        assumed.launch().sizes().global(), spec.launch().sizes().local());
        return fixed.with(Objects.requireNonNull(prepared.kernel()).name(), fixed.launch(), fixed.details());
    }

    /** The run as its first variant's macros make it, with no local size to be in the way. */
    private static PreparedRun prepareFirstVariant(Runner runner, RunSpec spec, Device device)
            throws Failure, InterruptedException {
        Table first = Table.empty(spec.table().span());
        for (Table.Entry macro : spec.tuning().macros().entries().values()) {
            first = first.with(macro.key(), macro.value().asList().get(0));
        }
        RunSpec run = new TuningVariant(first, null).applyTo(spec);
        LaunchSpec.Sizes sizes = run.launch().sizes();
        LaunchSpec free =
                run.launch().with(new LaunchSpec.Sizes(sizes.global(), null, sizes.offset(), null, sizes.task()));
        PreparedRun prepared = runner.prepare(run.with(free), device);
        // A local size that the kernel requires is still in the way, and leaves none to search.
        KernelSignature kernel = prepared.kernel();
        if (prepared.plan() == null && (kernel == null || kernel.requiredSize().isEmpty())) {
            throw new InvalidRun(prepared.errors().stream()
                    .map(wrong -> new TomlException(wrong.span(), wrong.message()))
                    .toList());
        }
        return prepared;
    }
}
