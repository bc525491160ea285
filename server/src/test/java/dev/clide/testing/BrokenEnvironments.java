package dev.clide.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Broken surroundings that no real driver gives on demand. */
public final class BrokenEnvironments {

    public static final String OCLGRIND = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";

    /** {@link #withPipeHeader With the pipe}, a compiler hangs on this source without using a core. */
    public static final String ENDLESS_BUILD = "#include <pipe.h>\n";

    private BrokenEnvironments() {}

    /** A folder for {@code OCL_ICD_VENDORS} that registers these libraries. */
    public static String vendors(Path folder, String... libraries) throws IOException {
        Path vendors = Files.createTempDirectory(folder, "vendors");
        for (int at = 0; at < libraries.length; at++) {
            Files.writeString(vendors.resolve(at + ".icd"), libraries[at]);
        }
        return vendors.toString();
    }

    /** Gives the compilers a header of their own that is a pipe, since clide lets them open no file of the user's. */
    public static Launcher withPipeHeader(Launcher launcher, Path folder) throws IOException, InterruptedException {
        Path headers = Files.createTempDirectory(folder, "hang");
        Launcher.run(new ProcessBuilder("mkfifo", headers.resolve("pipe.h").toString()))
                .succeeded();
        return launcher.with("POCL_EXTRA_BUILD_FLAGS", "-I" + headers).with("OCLGRIND_BUILD_OPTIONS", "-I" + headers);
    }

    /** Waits, for three minutes at most, until something holds. */
    public static void await(String what, Callable<Boolean> condition) throws Exception {
        for (int tries = 0; !condition.call(); tries++) {
            assertThat(tries).as(what).isLessThan(3600);
            Thread.sleep(50);
        }
    }

    /** The workers under a process that are stuck in {@link #ENDLESS_BUILD}. */
    public static List<ProcessHandle> stuckWorkers(ProcessHandle parent) {
        return parent.descendants().filter(BrokenEnvironments::waitsForPipe).toList();
    }

    private static boolean waitsForPipe(ProcessHandle process) {
        try (Stream<Path> headers = Files.walk(Path.of("/proc/" + process.pid() + "/cwd/include"))) {
            for (Path header : headers.filter(Files::isRegularFile).toList()) {
                if (Files.readString(header).contains("<pipe.h>")) {
                    return true;
                }
            }
            return false;
        } catch (IOException | UncheckedIOException notBuilding) {
            return false;
        }
    }

    /** A process that nobody reaps stays in the table, but without a working directory. */
    public static boolean isGone(ProcessHandle process) {
        try {
            Files.readSymbolicLink(Path.of("/proc/" + process.pid() + "/cwd"));
            return false;
        } catch (IOException gone) {
            return true;
        }
    }

    /** A driver that crashes as it is loaded. */
    public static String crashingDriver(Path folder) throws IOException, InterruptedException {
        Path source = Files.writeString(
                folder.resolve("broken.c"), "__attribute__((constructor)) void start(void) { __builtin_trap(); }");
        Path library = folder.resolve("libbroken.so");
        Launcher.run(new ProcessBuilder(
                        "clang-19", "-shared", "-nostdlib", "-o", library.toString(), source.toString()))
                .succeeded();
        return library.toString();
    }

    /** A folder for {@code LD_LIBRARY_PATH} in which the OpenCL loader cannot be loaded. */
    public static String noLoader(Path folder) throws IOException {
        Path libraries = Files.createTempDirectory(folder, "libraries");
        Files.writeString(libraries.resolve("libOpenCL.so"), "");
        Files.writeString(libraries.resolve("libOpenCL.so.1"), "");
        return libraries.toString();
    }
}
