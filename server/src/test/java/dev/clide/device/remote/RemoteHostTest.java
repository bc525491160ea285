package dev.clide.device.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clide.device.cache.ScratchFolders;
import dev.clide.device.driver.UserConfig;
import dev.clide.status.ClideVersion;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RemoteHostTest {
    @TempDir
    Path cache;

    @Test
    void connectionsThatWereLostLeaveNoFolders() {
        List<String> greetsAndEnds = List.of("echo", RemoteChannel.GREETING + ClideVersion.current());
        UserConfig.HostCommand command = new UserConfig.HostCommand(greetsAndEnds, Duration.ofMinutes(1));
        try (RemoteHost host = new RemoteHost("far", command, System.getenv(), new ScratchFolders(cache), false)) {
            assertThatThrownBy(host::list).hasMessageContaining("was lost");
            assertThatThrownBy(host::list).hasMessageContaining("was lost");
            assertThat(cache.resolve("workers")).isNotEmptyDirectory();
        }
        assertThat(cache.resolve("workers")).isEmptyDirectory();
    }
}
