package dev.clide.run.planning;

import dev.clide.device.driver.Device;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.language.semantics.type.Qualifiers;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.Span;
import dev.clide.toml.TomlException;
import dev.clide.toml.Value;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Holds a run against what a device says that it can do, so that an impossible launch is explained and not tried. */
public final class DeviceLimits {
    private static final String PARTITION_EQUALLY = "4230";

    private DeviceLimits() {}

    /** What the device lacks of these extensions and features, as the reason to skip a run. */
    public static @Nullable String skipReason(Device device, List<String> required) {
        for (String name : required) {
            boolean feature = device.listProperty("CL_DEVICE_OPENCL_C_FEATURES").stream()
                    .anyMatch(line -> line.split(" ")[0].equals(name));
            boolean images = name.equals("__opencl_c_images") && device.longProperty("CL_DEVICE_IMAGE_SUPPORT") != 0;
            if (!feature && !images && !device.hasExtension(name)) {
                return "the device does not have " + name;
            }
        }
        return null;
    }

    /** What the device lacks for this plan, as the reason to skip it. */
    public static @Nullable String skipReason(Device device, PlannedRun plan) {
        if (device.stringProperty("CL_DEVICE_ENDIAN_LITTLE").equals("0")) {
            return "the device is big-endian, and clide lays data out for little-endian ones";
        }
        for (PlanMemory memory : plan.memories()) {
            if (memory.image() != null && device.longProperty("CL_DEVICE_IMAGE_SUPPORT") == 0) {
                return "the device has no images, which `" + memory.name() + "` needs";
            }
            if (memory.svm() && device.longProperty("CL_DEVICE_SVM_CAPABILITIES") == 0) {
                return "the device has no shared virtual memory, which `" + memory.name() + "` needs";
            }
        }
        boolean divides = device.listProperty("CL_DEVICE_PARTITION_PROPERTIES").contains(PARTITION_EQUALLY);
        return plan.computeUnits() > 0 && !divides ? "the device cannot be divided into sub-devices" : null;
    }

    static boolean runsOutOfOrder(@Nullable Device device, PlanningLog log) {
        boolean able = device == null || (device.longProperty("CL_DEVICE_QUEUE_ON_HOST_PROPERTIES") & 1) != 0;
        if (!able) {
            log.notes.add("the device has no out-of-order queue, so the steps ran in order");
        }
        return able;
    }

    static void check(PlannedRun plan, RunSpec run, Device device) {
        long total = 0;
        for (PlanMemory memory : plan.memories()) {
            Span place = plan.places().get(memory.place());
            if (memory.image() != null) {
                checkImage(memory, memory.image().kind(), place, device);
            }
            checkBytes(
                    place,
                    "`" + memory.name() + "` needs",
                    memory.bytes(),
                    device,
                    "CL_DEVICE_MAX_MEM_ALLOC_SIZE",
                    "largest allocation");
            total += memory.bytes();
        }
        checkBytes(
                run.table().span(), "the buffers together need", total, device, "CL_DEVICE_GLOBAL_MEM_SIZE", "memory");
        for (KernelLaunch launch : plan.launches()) {
            checkSizes(launch, plan.places().get(launch.place()), device);
            for (KernelLaunch.Argument argument : launch.arguments()) {
                Qualifiers pointee = argument.parameter().pointee();
                if (pointee != null
                        && pointee.space() == AddressSpace.CONSTANT
                        && argument.value() instanceof KernelLaunch.InMemory used) {
                    checkBytes(
                            plan.places().get(argument.place()),
                            "`" + argument.parameter().name() + "` needs",
                            used.part() != null
                                    ? used.part().bytes()
                                    : plan.memories().get(used.memory()).bytes(),
                            device,
                            "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE",
                            "largest constant buffer");
                }
            }
        }
        long units = device.longProperty("CL_DEVICE_MAX_COMPUTE_UNITS");
        Value asked = run.details().computeUnits();
        if (asked != null && plan.computeUnits() > units) {
            throw asked.invalid(
                    "a sub-device of " + plan.computeUnits() + " compute units is past the device's " + units);
        }
    }

    private static void checkBytes(Span place, String needs, long bytes, Device device, String property, String limit) {
        long most = device.longProperty(property);
        if (most > 0 && bytes > most) {
            throw new TomlException(
                    place,
                    needs + " " + formatBytes(bytes) + ", and the " + limit + " of " + device.name() + " is "
                            + formatBytes(most));
        }
    }

    private static String formatBytes(long bytes) {
        int power = Math.min(4, (63 - Long.numberOfLeadingZeros(bytes)) / 10);
        String rounded =
                String.format(Locale.ROOT, " (%.1f %ciB)", bytes / Math.pow(1024, power), " KMGT".charAt(power));
        return bytes + " bytes" + (power == 0 ? "" : rounded);
    }

    private static void checkImage(PlanMemory memory, ImageFormat.Kind kind, Span place, Device device) {
        for (int index = 0; index < kind.axes().size(); index++) {
            String axis = kind.axes().get(index);
            String property = kind == ImageFormat.Kind.IMAGE1D_BUFFER
                    ? "IMAGE_MAX_BUFFER_SIZE"
                    : axis.equals("count")
                            ? "IMAGE_MAX_ARRAY_SIZE"
                            : (kind == ImageFormat.Kind.IMAGE3D ? "IMAGE3D_MAX_" : "IMAGE2D_MAX_")
                                    + axis.toUpperCase(Locale.ROOT);
            long most = device.longProperty("CL_DEVICE_" + property);
            long extent = memory.shape().size().get(index);
            if (most > 0 && extent > most) {
                throw new TomlException(
                        place,
                        "`" + memory.name() + "` has a " + axis + " of " + extent + ", and the most on " + device.name()
                                + " is " + most);
            }
        }
    }

    static void checkSizes(KernelLaunch launch, Span place, Device device) {
        long items = launch.local().stream().reduce(1L, (a, b) -> a * b);
        long most = device.longProperty("CL_DEVICE_MAX_WORK_GROUP_SIZE");
        if (items > most) {
            throw new TomlException(
                    place,
                    "local size " + LaunchSizes.format(launch.local()) + " makes " + items
                            + " work-items, and the largest work-group of " + device.name() + " has " + most
                            + "\nuse a smaller local size");
        }
        List<String> widest = device.listProperty("CL_DEVICE_MAX_WORK_ITEM_SIZES");
        for (int axis = 0; axis < Math.min(launch.local().size(), widest.size()); axis++) {
            if (launch.local().get(axis) > Long.parseLong(widest.get(axis))) {
                throw new TomlException(
                        place,
                        "local size " + launch.local().get(axis) + " in dimension " + axis + " is past the "
                                + widest.get(axis) + " of " + device.name()
                                + "\nput the longer side in an earlier dimension");
            }
        }
        for (int axis = 0; axis < launch.global().size(); axis++) {
            long end = launch.global().get(axis)
                    + (launch.offset().isEmpty() ? 0 : launch.offset().get(axis));
            if (device.longProperty("CL_DEVICE_ADDRESS_BITS") == 32 && end > 0xFFFF_FFFFL) {
                throw new TomlException(
                        place, "global ids up to " + end + " do not fit in the 32 bits of this device's size_t");
            }
        }
    }
}
