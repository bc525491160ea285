package dev.clide.check;

import dev.clide.device.DeviceService;
import dev.clide.device.pool.CallOptions;
import dev.clide.project.BuildSettings;
import java.util.List;

/** What {@code clide check} does with one path, in this process. */
public final class CheckFixture {
    private CheckFixture() {}

    public static CheckResult check(String path, CheckRequest.Mode mode) throws InterruptedException {
        return check(path, mode, BuildSettings.NONE, List.of());
    }

    static CheckResult check(String path, CheckRequest.Mode mode, BuildSettings flags, List<String> programs)
            throws InterruptedException {
        return CheckRunner.run(
                new CheckRequest(List.of(path), flags, List.of(), programs, CheckRequest.Shard.ALL, 1, mode),
                (done, total, file) -> {});
    }

    /** With no cache. */
    public static CheckRequest.Mode onPocl(DeviceService drivers) {
        return new CheckRequest.WithDrivers(drivers, List.of("pocl"), CallOptions.DEFAULT_TIMEOUT, null);
    }
}
