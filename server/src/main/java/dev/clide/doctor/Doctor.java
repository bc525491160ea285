package dev.clide.doctor;

import dev.clide.doctor.Examination.State;
import dev.clide.driver.Build;
import dev.clide.driver.Call;
import dev.clide.driver.Device;
import dev.clide.driver.DeviceList;
import dev.clide.driver.Driver;
import dev.clide.driver.Drivers;
import dev.clide.driver.Program;
import dev.clide.driver.Programs;
import dev.clide.driver.protocol.ListRequest;
import dev.clide.project.BuildSettings;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Tries each thing in the way that clide will use it. It builds a kernel on each device, and runs none. */
public final class Doctor {
    private static final String SAMPLE = "kernel void sample(global float *x) { x[get_global_id(0)] = sqrt(x[0]); }";

    private final Drivers drivers;
    private final Map<String, String> environment;
    private final List<Examination> found = new ArrayList<>();

    private Doctor(Drivers drivers, Map<String, String> environment) {
        this.drivers = drivers;
        this.environment = environment;
    }

    public static List<Examination> examine(Drivers drivers, Map<String, String> environment)
            throws InterruptedException {
        Doctor doctor = new Doctor(drivers, environment);
        doctor.java();
        doctor.cache();
        try {
            doctor.drivers(drivers.devices());
        } catch (Failure unreadable) {
            doctor.found.add(Examination.of(
                    "configuration", State.ERROR, unreadable.getMessage(), "mend or remove " + drivers.configFile()));
        }
        doctor.oclgrind();
        Path formatter = Programs.clangFormat(environment);
        doctor.found.add(
                formatter != null
                        ? Examination.ok("clang-format", formatter.toString())
                        : new Examination(
                                "clang-format",
                                State.WARNING,
                                "not found, so editors cannot format",
                                install("clang-format")));
        return doctor.found;
    }

    private void java() {
        Path home = Path.of(System.getProperty("java.home"));
        String detail = System.getProperty("java.version") + " in " + home;
        boolean chains =
                File.separatorChar != '/' || Files.exists(home.resolve("lib").resolve(System.mapLibraryName("jsig")));
        found.add(
                chains
                        ? Examination.ok("Java", detail)
                        : new Examination(
                                "Java",
                                State.WARNING,
                                detail + " has no libjsig, so drivers may upset their workers",
                                install("default-jre-headless")));
    }

    private void cache() {
        Path folder = drivers.folders().cache();
        try {
            Files.delete(Files.createTempFile(Files.createDirectories(folder), "doctor", ""));
            found.add(Examination.ok("cache", folder.toString()));
        } catch (IOException unwritable) {
            found.add(new Examination(
                    "cache",
                    State.WARNING,
                    folder + " cannot be written, so each start is slower",
                    "set XDG_CACHE_HOME to a folder of your own"));
        }
    }

    private void drivers(DeviceList list) throws InterruptedException {
        if (list.problems().contains(ListRequest.NO_LOADER)) {
            found.add(new Examination(
                    "loader", State.ERROR, ListRequest.NO_LOADER, install("ocl-icd-libopencl1 pocl-opencl-icd")));
            return;
        }
        found.add(Examination.ok("loader", "found"));
        List<String> problems = new ArrayList<>(list.problems());
        drivers.silentDrivers()
                .forEach(driver ->
                        problems.add(driver.name() + " names " + driver.library() + ", which offers no device"));
        for (String problem : problems) {
            found.add(
                    Examination.of(
                            "driver",
                            State.WARNING,
                            problem,
                            "install it again, or remove its entry; Intel's CPU runtime needs its folder in LD_LIBRARY_PATH, and rusticl needs RUSTICL_ENABLE"));
        }
        if (list.devices().isEmpty()) {
            found.add(new Examination("driver", State.ERROR, "no OpenCL device was found", DeviceList.installAdvice()));
            return;
        }
        Device chosen = null;
        try {
            chosen = drivers.chosen(list);
        } catch (Failure gone) {
            found.add(Examination.of("device", State.ERROR, gone.getMessage(), "clide devices --use 0"));
        }
        for (Device device : list.devices()) {
            device(device, device.equals(chosen) ? State.ERROR : State.WARNING);
        }
        if (list.devices().stream().anyMatch(Doctor::needsLinker)) {
            Path linker = Programs.onPath("ld", environment);
            State state = chosen != null && needsLinker(chosen) ? State.ERROR : State.WARNING;
            found.add(
                    linker != null
                            ? Examination.ok("linker", linker.toString())
                            : new Examination(
                                    "linker",
                                    state,
                                    "PoCL needs `ld` on the PATH to launch a kernel",
                                    install("binutils")));
        }
    }

    private static boolean needsLinker(Device device) {
        return device.platform().equals("Portable Computing Language")
                && device.driver().host() == null
                && File.separatorChar == '/';
    }

    private void device(Device device, State ifBroken) throws InterruptedException {
        String name = "device " + device.index();
        String trouble;
        try {
            Program program = Program.of(
                    new SourceFile(Path.of("sample.cl").toAbsolutePath(), SAMPLE), BuildSettings.NONE, new FileView());
            Build build = Build.run(drivers, device, program, Call.DEFAULT_TIMEOUT);
            if (build.status() == Build.Status.PASSED) {
                found.add(Examination.ok(
                        name, device + ", driver " + device.text("CL_DRIVER_VERSION") + ", builds a kernel"));
                return;
            }
            trouble = build.diagnostics().get(0).message();
        } catch (Failure unusable) {
            trouble = unusable.getMessage();
        }
        found.add(new Examination(
                name,
                ifBroken,
                device + " cannot build a simple kernel: " + trouble.replace("\n", "; "),
                "install its driver again"));
    }

    private void oclgrind() throws InterruptedException {
        Path library = Programs.oclgrindLibrary(environment);
        if (library == null) {
            found.add(new Examination(
                    "Oclgrind", State.WARNING, "not found, so --sanitize cannot be used", install("oclgrind")));
        } else if (drivers.devicesOf(Driver.ofLibrary("oclgrind", library.toString(), Map.of()))
                .devices()
                .isEmpty()) {
            found.add(new Examination(
                    "Oclgrind",
                    State.WARNING,
                    library + " does not load",
                    install("--reinstall oclgrind ocl-icd-libopencl1")));
        } else {
            found.add(Examination.ok("Oclgrind", library.toString()));
        }
    }

    private static String install(String packages) {
        return Files.exists(Path.of("/etc/debian_version"))
                ? "sudo apt install " + packages
                : "install what Debian calls " + packages.replace("--reinstall ", "")
                        + " with this system's package manager";
    }
}
