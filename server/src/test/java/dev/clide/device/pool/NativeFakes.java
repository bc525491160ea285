package dev.clide.device.pool;

import dev.clide.testing.Launcher;
import dev.clide.testing.RealDrivers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Small libraries that make the real driver or loader behave like one that cannot be installed. */
public final class NativeFakes {
    private NativeFakes() {}

    /** PoCL as a device of OpenCL 1.{@code minor}. It appends each build's options to {@code log}. */
    public static String oldDevice(Path folder, int minor, Path log, String... defines)
            throws IOException, InterruptedException {
        List<String> all = new ArrayList<>(List.of(defines));
        all.addAll(List.of(
                "-DMINOR=" + minor,
                "-DLOG=\"" + log + "\"",
                "-DPOCL=\"" + RealDrivers.pocl().strip() + "\""));
        return compile(
                Launcher.RESOURCES.resolve("dev/clide/driver/old-device.c"),
                folder.resolve("libold.so"),
                all.toArray(String[]::new));
    }

    /** For {@code LD_PRELOAD}: the loader then reads this folder, whatever its environment says. */
    static String fixedVendors(Path folder, String vendors) throws IOException, InterruptedException {
        Path source = Files.writeString(folder.resolve("fixed.c"), """
                int setenv(const char *, const char *, int), unsetenv(const char *);
                __attribute__((constructor)) void start(void) {
                    setenv("OCL_ICD_VENDORS", VENDORS, 1);
                    unsetenv("OCL_ICD_FILENAMES");
                }
                """);
        return compile(source, folder.resolve("libfixed.so"), "-DVENDORS=\"" + vendors + "\"");
    }

    private static String compile(Path source, Path library, String... defines)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("clang-19", "-shared", "-fPIC", "-nostdlib", "-fno-builtin"));
        command.addAll(List.of(defines));
        command.addAll(List.of("-Wl,-Bsymbolic", "-o", library.toString(), source.toString()));
        Launcher.run(new ProcessBuilder(command)).succeeded();
        return library.toString();
    }
}
