package dev.clide.run;

import dev.clide.check.Finding;
import dev.clide.check.Variant;
import dev.clide.driver.Build;
import dev.clide.driver.Device;
import dev.clide.driver.Drivers;
import dev.clide.driver.Program;
import dev.clide.driver.protocol.KernelFacts;
import dev.clide.project.BuildSettings;
import dev.clide.run.expr.BadValue;
import dev.clide.run.planning.Kernels;
import dev.clide.run.planning.Signature;
import dev.clide.source.Diagnostic;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one device's compiler made of a source. Nothing is launched.
 *
 * @param kernels in the order of the source; none unless the build passed
 */
public record Compiled(
        Path file,
        Device device,
        @Nullable String configuration,
        Program program,
        Build build,
        List<Finding> findings,
        List<KernelFacts> kernels) {

    /** {@code kernel} picks one kernel, and in a host's file the program that has it. */
    public static Compiled of(
            Path file, @Nullable String kernel, Sources sources, Drivers drivers, Device device, Duration timeout)
            throws Failure, InterruptedException {
        Source source;
        try {
            source = sources.read(
                    file, sources.settings(file, BuildSettings.NONE), sources.forDevice(drivers, device), kernel);
        } catch (BadValue wrong) {
            throw Failure.request(String.valueOf(wrong.getMessage()));
        }
        if (Build.isPastLimits(source.errors())) {
            Diagnostic limit = source.errors().get(0);
            throw new Failure(ExitStatus.KERNEL, limit.span() + ": " + limit.message());
        }
        Program program = source.program();
        Build build = Build.run(drivers, device, program, timeout, true);
        List<String> names = source.kernels().stream().map(Signature::name).toList();
        if (build.status() == Build.Status.PASSED
                && (kernel == null ? build.kernels().isEmpty() : !names.contains(kernel))) {
            throw Failure.request(Kernels.absence(file, kernel, names));
        }
        Variant variant = new Variant(device, source.configuration());
        return new Compiled(
                file,
                device,
                source.configuration(),
                program,
                build,
                source.findings(build).stream()
                        .map(merged -> Finding.of(merged, List.of(variant)))
                        .toList(),
                build.kernels().stream()
                        .filter(facts -> kernel == null || facts.kernel().equals(kernel))
                        .sorted(Comparator.comparingInt(facts -> names.indexOf(facts.kernel())))
                        .toList());
    }

    public ExitStatus status() {
        return Trial.blameFor(build);
    }
}
