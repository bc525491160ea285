package dev.clide.testing;

import dev.clide.device.DeviceService;
import dev.clide.device.driver.Driver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The drivers that tests use. Only PoCL is registered with the loader. */
public final class RealDrivers {
    private static final Path INTEL = Launcher.REPOSITORY.resolve(".cache/tools/intel/lib");
    private static final Path INTEL_LIBRARY = INTEL.resolve("intel-ocl-cpu/libintelocl.so");

    private RealDrivers() {}

    /** The loader's drivers, with none of the user's configuration. */
    public static DeviceService service() {
        return DeviceService.forCommand(
                Launcher.in(Launcher.REPOSITORY.resolve("target")).environment());
    }

    public static Driver oclgrind() {
        return Driver.ofLibrary("oclgrind", BrokenEnvironments.OCLGRIND, Map.of());
    }

    /** Intel's CPU runtime. */
    public static Driver intel() {
        return Driver.ofLibrary("intel", INTEL_LIBRARY.toString(), Map.of("LD_LIBRARY_PATH", INTEL.toString()));
    }

    /** The library's name, for {@link BrokenEnvironments#vendors}. */
    public static String pocl() throws IOException {
        return Files.readString(Path.of("/etc/OpenCL/vendors/pocl.icd"));
    }

    /** The hosts see no other driver. */
    public static HostFixture onIntel(HostFixture hosts) {
        return hosts.with("OCL_ICD_VENDORS", INTEL_LIBRARY.toString()).with("LD_LIBRARY_PATH", INTEL.toString());
    }

    /** Leaves exactly three devices: PoCL's, and those of the drivers named {@code intel} and {@code oclgrind}. */
    public static Launcher configure(Launcher launcher) throws IOException {
        launcher.write(".config/clide/config.toml", """
                [drivers.intel]
                library = '%s'
                environment = { LD_LIBRARY_PATH = '%s' }

                [drivers.oclgrind]
                library = '%s'
                """.formatted(INTEL_LIBRARY, INTEL, BrokenEnvironments.OCLGRIND));
        return launcher.with("OCL_ICD_VENDORS", BrokenEnvironments.vendors(launcher.folder(), pocl()));
    }
}
