package dev.clide.run;

import dev.clide.device.DeviceService;
import dev.clide.device.DriverBuild;
import dev.clide.device.ProgramBinary;
import dev.clide.device.driver.Device;
import dev.clide.device.finding.BuildVariant;
import dev.clide.device.finding.Finding;
import dev.clide.device.program.DriverProgram;
import dev.clide.device.protocol.KernelResources;
import dev.clide.language.semantics.type.StructLayout;
import dev.clide.project.BuildSettings;
import dev.clide.run.expr.BadValue;
import dev.clide.run.planning.KernelLookup;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.run.prepare.RunSources;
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
 * @param signatures the same kernels, as the front end read them for this device
 */
public record CompiledSource(
        Path file,
        Device device,
        BuildVariant variant,
        DriverProgram program,
        DriverBuild build,
        List<Finding> findings,
        List<KernelResources> kernels,
        List<KernelSignature> signatures) {

    /** {@code kernel} picks one kernel, and in a host's file the program that has it. */
    public static CompiledSource of(
            Path file,
            @Nullable String kernel,
            RunSources sources,
            DeviceService drivers,
            Device device,
            Duration timeout)
            throws Failure, InterruptedException {
        ProgramBinary.requireCompiler(device);
        AnalyzedSource source;
        try {
            source = sources.read(
                    file, sources.settings(file, BuildSettings.NONE), sources.forDevice(drivers, device), kernel);
        } catch (BadValue wrong) {
            throw Failure.request(String.valueOf(wrong.getMessage()));
        }
        if (DriverBuild.exceedsLimits(source.errors())) {
            Diagnostic limit = source.errors().get(0);
            throw new Failure(ExitStatus.KERNEL, limit.span() + ": " + limit.message());
        }
        DriverProgram program = source.program();
        DriverBuild build = DriverBuild.run(drivers, device, program, timeout, true);
        List<String> names =
                source.kernels().stream().map(KernelSignature::name).toList();
        if (build.status() == DriverBuild.Status.PASSED
                && (kernel == null ? build.kernels().isEmpty() : !names.contains(kernel))) {
            throw Failure.request(KernelLookup.notFoundMessage(file, kernel, names));
        }

        return new CompiledSource(
                file,
                device,
                source.variantOn(device),
                program,
                build,
                source.findings(device, build),
                build.kernels().stream()
                        .filter(facts -> kernel == null || facts.kernel().equals(kernel))
                        .sorted(Comparator.comparingInt(facts -> names.indexOf(facts.kernel())))
                        .toList(),
                source.kernels().stream()
                        .filter(each -> build.status() == DriverBuild.Status.PASSED
                                && (kernel == null || each.name().equals(kernel)))
                        .toList());
    }

    /** The structs that a host lays out for these kernels, each after those that it holds. */
    public List<StructLayout> structs() {
        return StructLayout.within(signatures.stream()
                .flatMap(signature -> signature.parameters().stream())
                .map(KernelSignature.Parameter::target)
                .toList());
    }

    public ExitStatus status() {
        return RunVerdict.exitStatusFor(build);
    }
}
