package dev.clide.run.planning;

import dev.clide.device.driver.Device;
import dev.clide.project.BuildSettings;
import dev.clide.run.spec.RunSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A run, and all that it is planned against.
 *
 * @param build every layer of build settings together
 * @param kernels gives a source file's kernels, and throws a {@code BadValue} for one that cannot be read
 * @param device null to check the run for no device in particular
 * @param recording whether expected lists and files are about to be replaced, and so need not exist or fit
 */
public record PlanningContext(
        RunSpec spec,
        BuildSettings build,
        Function<Path, List<KernelSignature>> kernels,
        @Nullable Device device,
        boolean recording) {
    boolean allowsNonUniformGroups() {
        return build.version().number() >= 200
                && !build.options().contains("-cl-uniform-work-group-size")
                && (device == null
                        || device.stringProperty("CL_DEVICE_VERSION").startsWith("OpenCL 2.")
                        || device.longProperty("CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT") != 0);
    }
}
