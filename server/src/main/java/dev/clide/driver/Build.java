package dev.clide.driver;

import dev.clide.driver.log.BuildLog;
import dev.clide.driver.protocol.BuildRequest;
import dev.clide.driver.protocol.ClStatus;
import dev.clide.driver.protocol.KernelFacts;
import dev.clide.source.Diagnostic;
import dev.clide.status.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * What a driver made of a program.
 *
 * @param log the driver's own text
 * @param diagnostics hold an error unless the build passed
 * @param nanos the driver's own time
 * @param kernels what the compiler made of each, if that was asked
 */
public record Build(Status status, String log, List<Diagnostic> diagnostics, long nanos, List<KernelFacts> kernels) {
    public static final Build SKIPPED = new Build(Status.SKIPPED, "", List.of(), 0);

    public Build(Status status, String log, List<Diagnostic> diagnostics, long nanos) {
        this(status, log, diagnostics, nanos, List.of());
    }

    public enum Status {
        PASSED,
        FAILED,
        CRASHED,
        TIMED_OUT,
        SKIPPED;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** Whether the front end has refused the source for its size, so that no driver should be troubled with it. */
    public static boolean isPastLimits(List<Diagnostic> frontEnd) {
        return frontEnd.stream()
                .filter(Diagnostic::isError)
                .anyMatch(found -> found.code().equals("limit") || found.code().equals("nesting-limit"));
    }

    /** Builds in a worker that runs no kernels. A compiler's crash or hang is a result; a device that cannot be used is not. */
    public static Build run(Drivers drivers, Device device, Program program, Duration timeout)
            throws Failure, InterruptedException {
        return run(drivers, device, program, timeout, drivers.isInteractive());
    }

    /** {@code describe} asks what the compiler made of each kernel. */
    public static Build run(Drivers drivers, Device device, Program program, Duration timeout, boolean describe)
            throws Failure, InterruptedException {
        try {
            return of(
                    program,
                    drivers.call(device, new BuildRequest(program.text(), describe), Call.toBuild(timeout))
                            .value());
        } catch (WorkerLost lost) {
            String advice = lost.timedOut()
                    ? "a longer timeout may let it finish"
                    : WorkerLost.tellsOfKill(lost)
                            ? "something else on this machine ended it; free some memory and try again"
                            : "this is a bug in the driver; another way of writing the last change may avoid it";
            Diagnostic error = Diagnostic.error(
                    BuildLog.topOf(program),
                    lost.timedOut() ? "driver-timeout" : "driver-crash",
                    "the compiler " + lost.getMessage() + " while it built this file for " + device.name() + "\n"
                            + advice);
            return new Build(
                    lost.timedOut() ? Status.TIMED_OUT : Status.CRASHED,
                    lost.output() + lost.errorOutput(),
                    List.of(error),
                    0);
        }
    }

    public static Build of(Program program, BuildRequest.Reply reply) {
        boolean passed = reply.status() == 0;
        List<Diagnostic> diagnostics = BuildLog.read(reply.log(), program, passed ? null : describe(reply.status()));
        if (reply.status() == ClStatus.INVALID_BUILD_OPTIONS
                && diagnostics.stream().noneMatch(Build::isAboutOptions)) {
            diagnostics = List.of(Diagnostic.error(
                    BuildLog.topOf(program),
                    BuildLog.BUILD_OPTIONS,
                    ("the driver refuses the build options `"
                                    + String.join(" ", program.text().options()) + "` with CL_INVALID_BUILD_OPTIONS\n"
                                    + reply.log())
                            .strip()));
        }
        return new Build(
                passed ? Status.PASSED : Status.FAILED, reply.log(), diagnostics, reply.nanos(), reply.kernels());
    }

    private static String describe(int status) {
        return status == ClStatus.BUILD_PROGRAM_FAILURE
                ? "CL_BUILD_PROGRAM_FAILURE"
                : ClStatus.of(status).toString();
    }

    public static boolean isAboutOptions(Diagnostic diagnostic) {
        return diagnostic.code().equals(BuildLog.BUILD_OPTIONS);
    }
}
