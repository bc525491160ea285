package dev.clide.ide.session;

import dev.clide.driver.Build;
import dev.clide.driver.Call;
import dev.clide.driver.Device;
import dev.clide.driver.Drivers;
import dev.clide.driver.Program;
import dev.clide.preprocess.Preprocessed;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts units before the chosen device's driver. Its methods block, and so stay off the keystroke path. */
final class Judge {
    private final Drivers drivers;
    private final Listener listener;
    private final Consumer<@Nullable Device> imitate;
    private final Set<String> told = ConcurrentHashMap.newKeySet();

    /** @param imitate has the front end look again at what is known of a device's compiler */
    Judge(Drivers drivers, Listener listener, Consumer<@Nullable Device> imitate) {
        this.drivers = drivers;
        this.listener = listener;
        this.imitate = imitate;
    }

    /**
     * Returns null where there is no driver, which the user is told once, and where the front end turns out to have
     * imitated another compiler: the unit is then about to be replaced.
     */
    @Nullable
    @SuppressWarnings("ReferenceEquality") // A target is the same object until more is learnt.
    Build judge(Unit unit, Snapshot snapshot) throws InterruptedException {
        Device device = null;
        try {
            device = chosen();
            Set<String> tested = unit.analysis().preprocessed().testedWhileUndefined();
            if (drivers.targets().ask(device, unit.settings(), tested) != unit.target()) {
                imitate.accept(device);
                return null;
            }
            return build(unit, snapshot, device);
        } catch (Failure failure) {
            if (device == null && snapshot.device() != null) {
                imitate.accept(null);
            }
            // What a request got wrong, such as a missing prelude, the front end has marked in the file.
            if (failure.status() != ExitStatus.REQUEST || device == null) {
                tellOnce(failure.getMessage());
            }
            return null;
        }
    }

    Device chosen() throws Failure, InterruptedException {
        return drivers.select(List.of()).get(0);
    }

    Build build(Unit unit, Snapshot snapshot, Device device) throws Failure, InterruptedException {
        Preprocessed preprocessed = unit.analysis().preprocessed();
        Duration timeout = snapshot.preferences(unit.source().path()).timeout();
        return Build.run(
                drivers,
                device,
                Program.of(preprocessed, unit.settings(), unit.files()),
                timeout == null ? Call.DEFAULT_TIMEOUT : timeout);
    }

    private void tellOnce(String message) {
        if (told.add(message)) {
            listener.warn(message + "\nuntil then, kernels are checked without a driver");
        }
    }
}
