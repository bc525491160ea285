package dev.clide.testing;

import dev.clide.capture.CaptureRequest;
import dev.clide.capture.CaptureResult;
import dev.clide.capture.CaptureRunner;
import dev.clide.capture.host.CaptureLibrary;
import dev.clide.capture.host.HostCommand;
import dev.clide.capture.host.RecordedHost;
import dev.clide.capture.raw.RecordingOptions;
import dev.clide.output.WriteGuard;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Builds C hosts and runs any host under capture, in a folder that the test may write to, with PoCL as the driver. */
public record HostFixture(Path folder, Map<String, String> environment, boolean sanitized) {
    /** Debian's, which has PyOpenCL and OpenCV. */
    public static final String PYTHON = "/usr/bin/python3";

    private static final Path HOSTS = Launcher.RESOURCES.resolve("hosts");

    public static HostFixture in(Path folder) throws IOException, InterruptedException {
        check(Launcher.REPOSITORY, "scripts/capture-library");
        return new HostFixture(folder, Launcher.in(folder).environment(), false);
    }

    /** The library and the C hosts run under AddressSanitizer, and end at the first fault. */
    public static HostFixture sanitizedIn(Path folder) throws IOException, InterruptedException {
        check(Launcher.REPOSITORY, "scripts/capture-library", "--sanitize");
        // PoCL's compiler leaks, and brings its own signal stack.
        return new HostFixture(folder, Launcher.in(folder).environment(), true)
                .with("ASAN_OPTIONS", "detect_leaks=0:use_sigaltstack=0:handle_segv=0:handle_abort=0");
    }

    public HostFixture with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new HostFixture(folder, more, sanitized);
    }

    /** Copies files under {@code resources/hosts} into the folder, each by its own name. */
    public HostFixture copy(String... names) throws IOException {
        for (String name : names) {
            Files.copy(
                    HOSTS.resolve(name),
                    folder.resolve(HOSTS.resolve(name).getFileName().toString()));
        }
        return this;
    }

    /** Compiles a C file of the folder, which may include {@code "host.h"}, and gives the program's path. */
    public String compile(String source, String... flags) throws IOException, InterruptedException {
        String program = folder.resolve(source.replaceFirst("\\.c$", "")).toString();
        List<String> command =
                new ArrayList<>(List.of("gcc", "-g", "-pthread", "-I", HOSTS.toString(), source, "-o", program));
        command.addAll(sanitized ? List.of("-fsanitize=address") : List.of());
        command.addAll(List.of(flags));
        command.addAll(List.of("-Wl,--as-needed", "-lOpenCL", "-ldl"));
        check(folder, command.toArray(String[]::new));
        return program;
    }

    /** Writes {@code host.c} and compiles it. */
    public String compileText(String text, String... flags) throws IOException, InterruptedException {
        Files.writeString(folder.resolve("host.c"), text);
        return compile("host.c", flags);
    }

    /** Runs a host, and no stage. Close the result. */
    public RecordedHost record(RecordingOptions options, String... host) throws Failure, InterruptedException {
        return RecordedHost.run(command(host), library(), options);
    }

    /** All that {@code clide capture} does, in this process, into {@code clide-capture}. */
    public CaptureResult capture(RecordingOptions options, boolean save, String... host)
            throws Failure, InterruptedException {
        return CaptureRunner.run(
                new CaptureRequest(command(host), library(), options, folder.resolve("clide-capture"), save),
                new WriteGuard());
    }

    public CaptureResult capture(String... host) throws Failure, InterruptedException {
        return capture(RecordingOptions.DEFAULT, false, host);
    }

    /** What the last captured host wrote to its standard output and error. */
    public String output() throws IOException {
        return Files.readString(folder.resolve(".host-output"));
    }

    /** Runs a host without capture, and gives both of its streams as the output. */
    public Launcher.Result runAlone(String... host) throws IOException, InterruptedException {
        ProcessBuilder command =
                new ProcessBuilder(host).directory(folder.toFile()).redirectErrorStream(true);
        command.environment().clear();
        command.environment().putAll(environment);
        return Launcher.run(command);
    }

    public Launcher launcher() {
        return new Launcher(folder, environment);
    }

    public CaptureLibrary library() throws Failure {
        return CaptureLibrary.in(
                Launcher.REPOSITORY.resolve(sanitized ? "target/sanitized" : "target/clide/lib/capture"));
    }

    private HostCommand command(String... host) {
        return new HostCommand(List.of(host), folder, environment, folder.resolve(".host-output"));
    }

    private static void check(Path directory, String... command) throws IOException, InterruptedException {
        Launcher.run(new ProcessBuilder(command).directory(directory.toFile())).succeeded();
    }
}
