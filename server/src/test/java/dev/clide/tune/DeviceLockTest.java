package dev.clide.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.driver.Device;
import dev.clide.device.driver.Driver;
import dev.clide.device.protocol.OpenRequest;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeviceLockTest {
    @ParameterizedTest
    @CsvSource({"4, false, false", "4, true, true", "2, true, false"})
    void onlyAGpuIsHandedOnWhileOutputsAreCompared(String type, boolean comparing, boolean handedOn) throws Exception {
        DeviceLock lock = new DeviceLock(new Device(
                0,
                "id",
                Driver.ofLibrary("unused", "unused", Map.of()),
                new OpenRequest("p", "d", 0),
                Map.of("CL_DEVICE_TYPE", type)));
        CountDownLatch entered = new CountDownLatch(1);
        FutureTask<Boolean> other = new FutureTask<>(() -> lock.exclusive(done -> {
            entered.countDown();
            return true;
        }));
        Thread thread = new Thread(other);
        boolean overlapped = lock.exclusive(done -> {
            if (comparing) {
                done.run();
            }
            thread.start();
            while (thread.isAlive() && thread.getState() != Thread.State.WAITING) {
                Thread.sleep(1);
            }
            return entered.getCount() == 0;
        });
        assertThat(overlapped).isEqualTo(handedOn);
        assertThat(other.get()).isTrue();
    }
}
