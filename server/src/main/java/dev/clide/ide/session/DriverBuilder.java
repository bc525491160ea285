package dev.clide.ide.session;

import dev.clide.device.DeviceService;
import dev.clide.device.DriverBuild;
import dev.clide.device.driver.Device;
import dev.clide.device.program.DriverProgram;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.language.preprocess.PreprocessedUnit;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Builds units with the chosen device's driver. Its methods block, and so stay off the keystroke path. */
final class DriverBuilder {
    private final DeviceService drivers;
    private final SessionListener listener;
    private final Consumer<@Nullable Device> setTargetDevice;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    /** @param setTargetDevice has the front end look again at what is known of a device's compiler */
    DriverBuilder(DeviceService drivers, SessionListener listener, Consumer<@Nullable Device> setTargetDevice) {
        this.drivers = drivers;
        this.listener = listener;
        this.setTargetDevice = setTargetDevice;
    }

    /**
     * Returns null where there is no driver, which the user is told once, and where the front end turns out to have
     * imitated another compiler: the unit is then about to be replaced.
     */
    @Nullable
    @SuppressWarnings("ReferenceEquality") // A target is the same object until more is learnt.
    DriverBuild buildOnChosenDevice(TranslationUnit unit, Snapshot snapshot) throws InterruptedException {
        Device device = null;
        try {
            device = chosenDevice();
            Set<String> tested = unit.analysis().preprocessed().testedWhileUndefined();
            if (drivers.targets().resolve(device, unit.settings(), tested) != unit.target()) {
                setTargetDevice.accept(device);
                return null;
            }
            return build(unit, snapshot, device);
        } catch (Failure failure) {
            if (device == null && snapshot.device() != null) {
                setTargetDevice.accept(null);
            }
            // What a request got wrong, such as a missing prelude, the front end has marked in the file.
            if (failure.status() != ExitStatus.REQUEST || device == null) {
                warnOnce(failure.getMessage());
            }
            return null;
        }
    }

    Device chosenDevice() throws Failure, InterruptedException {
        return drivers.select(List.of()).get(0);
    }

    DriverBuild build(TranslationUnit unit, Snapshot snapshot, Device device) throws Failure, InterruptedException {
        if (device.isBuiltin()) {
            return DriverBuild.ofFrontEnd(unit.analysis());
        }
        PreprocessedUnit preprocessed = unit.analysis().preprocessed();
        Duration timeout = snapshot.preferences(unit.source().path()).timeoutOrDefault();
        return DriverBuild.run(drivers, device, DriverProgram.of(preprocessed, unit.settings(), unit.files()), timeout);
    }

    private void warnOnce(String message) {
        if (warned.add(message)) {
            listener.warn(message + "\nuntil then, kernels are checked without a driver, and run on clide's simulator");
        }
    }
}
