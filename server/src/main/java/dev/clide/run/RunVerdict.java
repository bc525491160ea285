package dev.clide.run;

import dev.clide.device.DriverBuild;
import dev.clide.device.driver.Device;
import dev.clide.device.finding.BuildRecord;
import dev.clide.device.finding.BuildVariant;
import dev.clide.device.finding.Finding;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.source.Diagnostic;
import dev.clide.status.ExitStatus;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What has been found in a run so far, and what that makes its status. The first error gives the message. */
final class RunVerdict {
    private final List<Finding> findings = new ArrayList<>();
    private final List<BuildRecord> builds = new ArrayList<>();
    private DriverBuild.Status status = DriverBuild.Status.PASSED;
    private ExitStatus exitStatus = ExitStatus.OK;
    private @Nullable String message;

    void add(AnalyzedSource source, Device device, DriverBuild build) {
        builds.add(new BuildRecord(source.analysis().main().path(), source.variantOn(device), build, false));
        List<Finding> found = source.findings(device, build);
        findings.addAll(found);
        if (build.status() != DriverBuild.Status.PASSED) {
            status = build.status();
            exitStatus = exitStatusFor(build);
            message = source.analysis().main().name() + " does not build"
                    + found.stream()
                            .map(Finding::diagnostic)
                            .filter(Diagnostic::isError)
                            .findFirst()
                            .map(error -> ": " + error.span() + ": " + error.message())
                            .orElse("");
        }
    }

    static ExitStatus exitStatusFor(DriverBuild build) {
        if (build.status() == DriverBuild.Status.PASSED) {
            return ExitStatus.OK;
        }
        return build.diagnostics().stream().anyMatch(DriverBuild::isAboutOptions)
                ? ExitStatus.REQUEST
                : ExitStatus.KERNEL;
    }

    /** An error fails the run. One that crashed or timed out stays so. */
    void add(ExitStatus whose, BuildVariant variant, Diagnostic diagnostic) {
        remark(variant, diagnostic);
        if (diagnostic.isError()) {
            boolean isLost = status == DriverBuild.Status.CRASHED || status == DriverBuild.Status.TIMED_OUT;
            status = isLost ? status : DriverBuild.Status.FAILED;
            exitStatus = exitStatus.worst(whose);
            message = message == null ? diagnostic.message() : message;
        }
    }

    /** Shows what a rule suspects. Whatever level the project gives that, only a fault that was seen fails a run. */
    void remark(BuildVariant variant, Diagnostic diagnostic) {
        findings.add(new Finding(diagnostic, List.of("clide"), List.of(variant), null));
    }

    void lose(boolean timedOut) {
        status = timedOut ? DriverBuild.Status.TIMED_OUT : DriverBuild.Status.CRASHED;
    }

    boolean skipIf(@Nullable String reason) {
        if (reason != null) {
            status = DriverBuild.Status.SKIPPED;
            message = reason;
        }
        return reason != null;
    }

    boolean isPassing() {
        return status == DriverBuild.Status.PASSED;
    }

    /** Whether the sources were built, and the run was neither skipped nor refused. */
    boolean wasLaunched() {
        return status != DriverBuild.Status.SKIPPED
                && exitStatus.compareTo(ExitStatus.KERNEL) <= 0
                && builds.stream().allMatch(record -> record.build().status() == DriverBuild.Status.PASSED);
    }

    List<Diagnostic> diagnostics() {
        return findings.stream().map(Finding::diagnostic).toList();
    }

    DriverBuild.Status status() {
        return status;
    }

    ExitStatus exitStatus() {
        return exitStatus;
    }

    @Nullable
    String message() {
        return message;
    }

    List<Finding> findings() {
        return List.copyOf(findings);
    }

    List<BuildRecord> builds() {
        return List.copyOf(builds);
    }
}
