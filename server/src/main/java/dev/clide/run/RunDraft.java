package dev.clide.run;

import dev.clide.device.DriverBuild;
import dev.clide.device.driver.Device;
import dev.clide.device.finding.BuildVariant;
import dev.clide.device.protocol.KernelResources;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.prepare.RunOptions.Action;
import dev.clide.run.spec.RunSpec;
import dev.clide.run.speed.RunSpeed;
import dev.clide.run.watch.Sanitized;
import dev.clide.source.Diagnostic;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** What is known so far of one run on one device. It gives a {@link RunResult} at any moment. */
final class RunDraft {
    final Device device;
    final RunVerdict verdict = new RunVerdict();
    final List<String> notes = new ArrayList<>();
    final List<Path> written = new ArrayList<>();
    final List<KernelResources> compiled = new ArrayList<>();
    PlanOutcome.@Nullable Results results;

    @Nullable
    RunSpeed speed;

    @Nullable
    Sanitized sanitized;

    String printf = "";

    private final long startNanos = System.nanoTime();
    private final Runner runner;
    private RunSpec spec;
    private @Nullable PreparedRun prepared;

    RunDraft(Runner runner, RunSpec spec, Device device) {
        this.runner = runner;
        this.spec = spec;
        this.device = device;
    }

    RunSpec spec() {
        return spec;
    }

    long elapsedNanos() {
        return System.nanoTime() - startNanos;
    }

    void prepared(PreparedRun ready) {
        prepared = ready;
        spec = ready.spec();
    }

    void add(AnalyzedSource source, DriverBuild build) {
        verdict.add(source, device, build);
    }

    /** Adds a diagnostic, which fails the run if it is an error. */
    void fail(ExitStatus whose, Diagnostic diagnostic) {
        verdict.add(whose, new BuildVariant(device, configuration()), diagnostic);
    }

    /** Adds a diagnostic that never fails the run. */
    void remark(Diagnostic diagnostic) {
        verdict.remark(new BuildVariant(device, configuration()), diagnostic);
    }

    /** Does what only adds to the result. A fault of its own costs a note, and not the device's result. */
    void tryExtra(String otherwise, Runnable extra) {
        try {
            extra.run();
        } catch (CancellationException cancelled) {
            throw cancelled;
        } catch (RuntimeException | StackOverflowError bug) {
            notes.add(otherwise + ": " + Failure.internal(bug).getMessage());
        }
    }

    void reportStage(String doing) {
        runner.listener().stage(result().name(), doing);
    }

    private @Nullable String configuration() {
        return prepared == null || prepared.sources().isEmpty()
                ? null
                : prepared.sources().get(0).configuration();
    }

    RunResult result() {
        String kernel = prepared == null || prepared.kernel() == null
                ? ""
                : prepared.kernel().name();

        return new RunResult(
                spec,
                kernel,
                prepared == null ? null : prepared.kernel(),
                device,
                configuration(),
                verdict.status(),
                verdict.exitStatus(),
                verdict.message(),
                prepared == null ? List.of() : prepared.assumptions(),
                verdict.findings(),
                verdict.builds(),
                prepared == null ? null : prepared.plan(),
                results,
                speed,
                sanitized,
                compiled,
                printf,
                notes,
                written,
                runner.options().has(Action.SHARE_WORKER)
                        ? "every run"
                        : spec.path() + "\n" + spec.name() + "\n" + kernel,
                elapsedNanos());
    }
}
