package dev.clide.cli.flags;

import dev.clide.device.DeviceService;
import dev.clide.device.driver.DeviceList;
import dev.clide.device.pool.DaemonThreads;
import dev.clide.ide.session.FrontEndWarmUp;
import dev.clide.status.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Starts a run's worker before the command line is parsed, since nothing takes longer than its JVM and its driver. A
 * wrong guess changes no result: the worker has only listed devices, and ends with the command.
 */
public final class RunHeadStart {
    private static @Nullable DeviceService started;

    private RunHeadStart() {}

    public static synchronized void begin(String[] arguments) {
        if (needsDriver(arguments)) {
            DeviceService drivers = DeviceService.forRuns(System.getenv());
            started = drivers;
            DaemonThreads.start("head start", () -> list(drivers));
        }
    }

    /** The caller closes them. */
    static synchronized DeviceService takeDrivers() {
        DeviceService drivers = started;
        started = null;
        if (drivers != null && drivers.knownDevices() == null) {
            // The kernel cannot be read until its device is known, but the front end can be loaded.
            FrontEndWarmUp.run();
        }
        return drivers != null ? drivers : DeviceService.forRuns(System.getenv());
    }

    private static boolean needsDriver(String[] arguments) {
        for (String argument : arguments) {
            if (argument.equals("-h")
                    || argument.equals("--help")
                    || DeviceList.namesBuiltin(argument.substring(argument.indexOf('=') + 1))) {
                return false;
            }
        }
        return arguments.length > 0 && (arguments[0].equals("run") || arguments[0].equals("test"));
    }

    private static void list(DeviceService drivers) {
        try {
            drivers.localDevices();
        } catch (Failure | InterruptedException unlisted) {
            // The command meets the same trouble, and has someone to tell.
        }
    }
}
