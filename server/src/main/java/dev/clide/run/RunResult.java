package dev.clide.run;

import dev.clide.check.CheckResult;
import dev.clide.check.Finding;
import dev.clide.driver.Build;
import dev.clide.driver.Device;
import dev.clide.driver.protocol.KernelFacts;
import dev.clide.run.file.RunSpec;
import dev.clide.run.plan.Launch;
import dev.clide.run.plan.Outcome;
import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.Planned;
import dev.clide.run.planning.Signature;
import dev.clide.run.speed.Speed;
import dev.clide.status.ExitStatus;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One run on one device.
 *
 * @param spec with its assumptions filled in
 * @param kernel empty for a pipeline, and where it was not found
 * @param signature null where {@code kernel} is empty
 * @param blame whose fault it is that the run did not pass; nobody's if it was skipped
 * @param message why it did not pass, which the findings say too unless it was skipped
 * @param plan null if the run could not be planned
 * @param results null unless the steps ran to their end
 * @param speed null unless it passed and was timed
 * @param compiled what the compiler made of the kernels that it launches
 * @param written the files that it saved or recorded
 * @param subject names the worker that holds its outputs
 */
public record RunResult(
        RunSpec spec,
        String kernel,
        @Nullable Signature signature,
        Device device,
        @Nullable String configuration,
        Build.Status status,
        ExitStatus blame,
        @Nullable String message,
        List<Assumption> assumptions,
        List<Finding> findings,
        List<CheckResult.Built> builds,
        @Nullable Planned plan,
        Outcome.@Nullable Results results,
        @Nullable Speed speed,
        List<KernelFacts> compiled,
        String printf,
        List<String> notes,
        List<Path> written,
        String subject,
        long nanos) {
    public String name() {
        return !spec.name().isEmpty() ? spec.name() : kernel.isEmpty() ? String.valueOf(file().getFileName()) : kernel;
    }

    /** The run file, or else the source. */
    public Path file() {
        return spec.file() == null ? spec.source() : spec.file().path();
    }

    /** Null for a pipeline. */
    public @Nullable Launch launch() {
        return plan == null || spec.isPipeline() ? null : plan.launches().get(0);
    }

    public List<Outcome.Output> outputs() {
        return results == null ? List.of() : results.outputs();
    }
}
