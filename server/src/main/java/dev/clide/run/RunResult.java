package dev.clide.run;

import dev.clide.device.DriverBuild;
import dev.clide.device.driver.Device;
import dev.clide.device.finding.BuildRecord;
import dev.clide.device.finding.Finding;
import dev.clide.device.protocol.KernelResources;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.spec.RunSpec;
import dev.clide.run.speed.RunSpeed;
import dev.clide.run.watch.Sanitized;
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
 * @param exitStatus whose fault it is that the run did not pass; nobody's if it was skipped
 * @param message why it did not pass, which the findings say too unless it was skipped
 * @param plan null if the run could not be planned
 * @param results null unless the steps ran to their end
 * @param speed null unless it passed and was timed
 * @param sanitized null if the simulator was not asked, or nothing was launched
 * @param compiled what the compiler made of the kernels that it launches
 * @param written the files that it saved or recorded
 * @param affinityKey names the worker that holds its outputs
 */
public record RunResult(
        RunSpec spec,
        String kernel,
        @Nullable KernelSignature signature,
        Device device,
        @Nullable String configuration,
        DriverBuild.Status status,
        ExitStatus exitStatus,
        @Nullable String message,
        List<Assumption> assumptions,
        List<Finding> findings,
        List<BuildRecord> builds,
        @Nullable PlannedRun plan,
        PlanOutcome.@Nullable Results results,
        @Nullable RunSpeed speed,
        @Nullable Sanitized sanitized,
        List<KernelResources> compiled,
        String printf,
        List<String> notes,
        List<Path> written,
        String affinityKey,
        long nanos) {
    public String name() {
        return !spec.name().isEmpty() ? spec.name() : kernel.isEmpty() ? String.valueOf(file().getFileName()) : kernel;
    }

    /** The run file, or else the source. */
    public Path file() {
        return spec.path();
    }

    RunResult withSpeed(RunSpeed changed) {
        return new RunResult(
                spec,
                kernel,
                signature,
                device,
                configuration,
                status,
                exitStatus,
                message,
                assumptions,
                findings,
                builds,
                plan,
                results,
                changed,
                sanitized,
                compiled,
                printf,
                notes,
                written,
                affinityKey,
                nanos);
    }

    /** Null for a pipeline. */
    public @Nullable KernelLaunch launch() {
        return plan == null || spec.isPipeline() ? null : plan.launches().get(0);
    }

    public List<PlanOutcome.Output> outputs() {
        return results == null ? List.of() : results.outputs();
    }
}
