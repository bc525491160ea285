package dev.clide.device.pool;

import dev.clide.device.driver.Driver;
import dev.clide.device.protocol.ListRequest;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The command line and environment in which a JVM survives a driver, and a driver tells the truth. */
public final class WorkerCommandLine {
    /** The system property that makes a worker the built-in device's. */
    public static final String BUILTIN = "clide.builtin";

    /** The system property that says that a worker will be sent plans. */
    public static final String RUNS = "clide.runs";

    private WorkerCommandLine() {}

    static ProcessBuilder of(Driver driver, boolean runs, Map<String, String> inherited, Path scratch, String key)
            throws IOException {
        Path java = Path.of(System.getProperty("java.home"));
        List<String> command = new ArrayList<>(List.of(
                java.resolve("bin/java").toString(),
                "-XX:+UseSerialGC",
                "-Xms8m",
                // The simulator's shadow memory is in the heap, and grows with the launch.
                driver.equals(Driver.BUILTIN) ? "-XX:MaxRAMPercentage=50" : "-Xmx512m",
                "-XX:MaxDirectMemorySize=1t",
                "-XX:-UsePerfData",
                "-XX:-CreateCoredumpOnCrash",
                "-XX:ErrorLogTimeout=2",
                "-Xlog:disable",
                "--enable-native-access=ALL-UNNAMED",
                "-Dfile.encoding=UTF-8",
                "-Dstdout.encoding=UTF-8",
                "-Dstderr.encoding=UTF-8",
                "-Djava.awt.headless=true",
                // JOCL unpacks its library there, not atomically, so no two workers may share the folder.
                "-Djava.io.tmpdir=" + scratch,
                "-Djna.tmpdir=" + scratch,
                "-Dclide.scratch=" + scratch));
        if (System.getProperty("clide.archive") != null) {
            // As in the launcher: relocating the archive would copy it.
            command.addAll(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0"));
            command.add("-XX:SharedArchiveFile=" + System.getProperty("clide.archive"));
        }
        if (driver.equals(Driver.BUILTIN)) {
            command.add("-D" + BUILTIN + "=true");
        }
        command.add(runs ? "-D" + RUNS + "=true" : "-XX:TieredStopAtLevel=1");
        if (driver.library() != null && !isOnlyOneRegistered(driver.library())) {
            command.add("-D" + ListRequest.LIBRARY + "=" + driver.library());
        }
        command.addAll(List.of("-cp", classPath(), "dev.clide.worker.WorkerMain", key));
        ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
        Map<String, String> environment = builder.environment();
        inherit(builder, inherited);
        environment.computeIfPresent(
                "OCL_ICD_VENDORS", (name, path) -> new File(path).exists() ? new File(path).getAbsolutePath() : path);
        // With its cache on, NVIDIA gives an empty log for a source it has seen, and PoCL replays old line numbers.
        environment.put("CUDA_CACHE_DISABLE", "1");
        if (!runs) {
            environment.put("POCL_KERNEL_CACHE", "0");
            environment.put("POCL_CACHE_DIR", scratch.resolve("pocl").toString());
        }
        environment.putAll(driver.environment());
        if (driver.library() != null) {
            Path vendors = Files.createDirectory(scratch.resolve("vendors"));
            Files.writeString(vendors.resolve("driver.icd"), driver.library() + "\n");
            environment.put("OCL_ICD_VENDORS", vendors.toString());
            // Khronos's loader reads this one on every system, and the other only on some.
            environment.put("OCL_ICD_FILENAMES", driver.library());
        }
        // Its older versions put no separator between the folder and a file's name.
        environment.computeIfPresent(
                "OCL_ICD_VENDORS",
                (name, path) -> new File(path).isDirectory() && !path.endsWith("/") ? path + "/" : path);
        chainSignals(java.resolve("lib"), environment);
        return builder;
    }

    /** Then a loader that ignores what it is told has no other to offer, and the worker need not check. */
    private static boolean isOnlyOneRegistered(String library) {
        return Driver.installed(Map.of()).stream().allMatch(each -> library.equals(each.library()));
    }

    /** Variables that stay as they are keep their bytes, whatever their encoding. */
    public static void inherit(ProcessBuilder builder, Map<String, String> wanted) {
        builder.environment()
                .entrySet()
                .removeIf(variable -> !variable.getValue().equals(wanted.get(variable.getKey())));
        wanted.forEach(builder.environment()::putIfAbsent);
    }

    /** PoCL and Intel's runtime replace the JVM's signal handlers, unless the JDK's libjsig stands between. */
    private static void chainSignals(Path libraries, Map<String, String> environment) {
        Path linux = libraries.resolve("libjsig.so");
        Path mac = libraries.resolve("libjsig.dylib");
        if (Files.exists(mac)) {
            prepend(environment, "DYLD_INSERT_LIBRARIES", mac.toString());
        } else if (Files.exists(linux) && linux.toString().contains(" ")) {
            // LD_PRELOAD splits at spaces, and LD_LIBRARY_PATH does not.
            environment.merge("LD_LIBRARY_PATH", libraries.toString(), (old, added) -> old + ":" + added);
            prepend(environment, "LD_PRELOAD", "libjsig.so");
        } else if (Files.exists(linux)) {
            prepend(environment, "LD_PRELOAD", linux.toString());
        }
    }

    private static void prepend(Map<String, String> environment, String name, String path) {
        environment.merge(name, path, (old, added) -> added + ":" + old);
    }

    private static String classPath() {
        List<String> entries = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            entries.add(new File(entry).getAbsolutePath());
        }
        return String.join(File.pathSeparator, entries);
    }
}
