package dev.clide.check;

import dev.clide.driver.Build;
import dev.clide.driver.Device;
import dev.clide.driver.Digest;
import dev.clide.driver.Program;
import dev.clide.driver.Store;
import dev.clide.driver.protocol.BuildRequest;
import dev.clide.driver.protocol.ClStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Drivers' answers, kept by all that decides them: sources, headers, options and the driver's version. */
public final class BuildCache {
    private static final Duration UNUSED_LIMIT = Duration.ofDays(30);

    private final Store store;

    public BuildCache(Path folder) {
        this.store = new Store(folder.resolve("builds"));
        store.dropOlderThan(UNUSED_LIMIT);
    }

    @Nullable
    Build get(Program program, Device device) {
        String key = key(program, device);
        Map<String, String> saved = store.get(key);
        if (saved == null) {
            return null;
        }
        store.touch(key);
        int status = saved.containsKey("failed") ? ClStatus.BUILD_PROGRAM_FAILURE : 0;
        return Build.of(program, new BuildRequest.Reply(status, saved.getOrDefault("log", ""), 0));
    }

    /** A crash, a time-out or a failure that the log does not explain may be the machine's, and is not kept. */
    void put(Program program, Device device, Build build) {
        if (build.status() == Build.Status.PASSED) {
            store.put(key(program, device), Map.of("log", build.log()));
        } else if (build.status() == Build.Status.FAILED
                && build.diagnostics().stream().noneMatch(Merged::isPlaceless)) {
            store.put(key(program, device), Map.of("log", build.log(), "failed", "true"));
        }
    }

    private static String key(Program program, Device device) {
        return Digest.of(List.of(program.digest(), device.compilerIdentity()));
    }
}
