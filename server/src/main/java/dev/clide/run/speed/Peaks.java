package dev.clide.run.speed;

import dev.clide.driver.Call;
import dev.clide.driver.Device;
import dev.clide.driver.Drivers;
import dev.clide.driver.Store;
import dev.clide.run.plan.Peak;
import dev.clide.status.Failure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Each device's peak, which is kept in the user's cache until its driver changes. */
public final class Peaks {
    private final Drivers drivers;
    private final Store store;

    public Peaks(Drivers drivers) {
        this.drivers = drivers;
        store = new Store(drivers.folders().cache().resolve("peaks"));
    }

    public @Nullable Peak known(Device device) {
        Map<String, String> saved = store.get(key(device));
        return saved == null
                ? null
                : new Peak(Double.parseDouble(saved.get("bytes")), Double.parseDouble(saved.get("operations")));
    }

    public Peak measure(Device device, Call call) throws Failure, InterruptedException {
        Peak peak = drivers.call(device, new Peak.Measurement(), call).value();
        store.put(
                key(device),
                Map.of("bytes", "" + peak.bytesPerSecond(), "operations", "" + peak.operationsPerSecond()));
        return peak;
    }

    private static String key(Device device) {
        return device.id() + "\n" + device.compilerIdentity();
    }
}
