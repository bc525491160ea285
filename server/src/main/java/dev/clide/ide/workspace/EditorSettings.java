package dev.clide.ide.workspace;

import dev.clide.device.pool.CallOptions;
import dev.clide.project.BuildSettings;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The editor's settings for one workspace folder.
 *
 * @param build laid over the project's own
 * @param configuration the one that is active until the user selects another
 * @param driver whether a driver may be loaded at all
 * @param driverDelay the pause in typing after which the driver builds
 * @param timeout the deadline for one build or run, or null for the usual one
 * @param watch whether the simulator watches a run that does not say
 */
public record EditorSettings(
        BuildSettings build,
        @Nullable String configuration,
        boolean driver,
        Duration driverDelay,
        @Nullable Duration timeout,
        boolean watch,
        @Nullable String clangFormat) {
    public static final EditorSettings DEFAULT =
            new EditorSettings(BuildSettings.NONE, null, true, Duration.ofMillis(300), null, true, null);

    public Duration timeoutOrDefault() {
        return timeout == null ? CallOptions.DEFAULT_TIMEOUT : timeout;
    }
}
