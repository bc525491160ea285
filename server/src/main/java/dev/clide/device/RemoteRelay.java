package dev.clide.device;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import dev.clide.device.cache.ScratchCleaner;
import dev.clide.device.cache.ScratchFolders;
import dev.clide.device.pool.CallOptions;
import dev.clide.device.pool.DaemonThreads;
import dev.clide.device.pool.WorkerReply;
import dev.clide.device.remote.RemoteChannel;
import dev.clide.status.ClideVersion;
import dev.clide.status.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** {@code clide worker}: offers this machine's devices on two streams. It loads no driver itself, and opens no port. */
public final class RemoteRelay {
    private static final Duration SILENCE_LIMIT = Duration.ofMinutes(2);

    private final DeviceService drivers;
    private final RemoteChannel channel;
    private final Map<Long, Thread> calls = new ConcurrentHashMap<>();

    private RemoteRelay(DeviceService drivers, RemoteChannel channel) {
        this.drivers = drivers;
        this.channel = channel;
    }

    /** Returns when the input ends or falls silent, with every worker ended. */
    public static void serve(InputStream in, OutputStream out, Map<String, String> environment)
            throws IOException, InterruptedException {
        out.write(("\n" + RemoteChannel.GREETING + ClideVersion.current() + "\n").getBytes(UTF_8));
        out.flush();
        try (DeviceService drivers = DeviceService.forCommand(environment)) {
            Path folder = new ScratchFolders(drivers.folders().cache()).newFolder();
            RemoteRelay relay = new RemoteRelay(drivers, new RemoteChannel(in, out, folder));
            CountDownLatch ended = new CountDownLatch(1);
            relay.channel.startHeartbeat(SILENCE_LIMIT, ended::countDown);
            DaemonThreads.start("relay", () -> {
                try {
                    while (true) {
                        relay.accept(relay.channel.receive());
                    }
                } catch (IOException closed) {
                    // The other side is done, or gone.
                } finally {
                    ended.countDown();
                }
            });
            ended.await();
            ScratchCleaner.delete(folder);
        }
    }

    private void accept(RemoteChannel.Frame frame) {
        if (frame.kind() == RemoteChannel.Kind.CANCEL) {
            Thread call = calls.get(frame.call());
            if (call != null) {
                call.interrupt();
            }
        } else if (frame.kind() == RemoteChannel.Kind.WARM) {
            RemoteChannel.Prestart prestart = frame.as(RemoteChannel.Prestart.class);
            drivers.pool().prestart(prestart.place(), prestart.runs(), prestart.count());
        } else {
            synchronized (calls) {
                calls.put(frame.call(), DaemonThreads.start("relayed call", () -> handle(frame)));
            }
        }
    }

    private void handle(RemoteChannel.Frame frame) {
        try {
            try {
                if (frame.kind() == RemoteChannel.Kind.LIST) {
                    channel.send(RemoteChannel.Kind.REPLY, frame.call(), drivers.refreshLocalDevices());
                } else {
                    forward(frame);
                }
            } catch (Failure | RuntimeException stopped) {
                channel.send(
                        RemoteChannel.Kind.FAILURE,
                        frame.call(),
                        RemoteChannel.CallFailure.of(
                                stopped instanceof Failure failure ? failure : Failure.internal(stopped)));
            }
        } catch (IOException | InterruptedException nobodyWaits) {
            // The call was cancelled, or the connection is gone.
        } finally {
            frame.files().values().forEach(ScratchCleaner::delete);
            synchronized (calls) {
                calls.remove(frame.call());
            }
        }
    }

    private void forward(RemoteChannel.Frame frame) throws Failure, InterruptedException, IOException {
        RemoteChannel.CallRequest request = frame.as(RemoteChannel.CallRequest.class);
        CallOptions call = new CallOptions(
                request.subject(),
                request.reads(),
                Duration.ofMillis(request.timeoutMillis()),
                frame.files(),
                event -> {
                    try {
                        channel.send(RemoteChannel.Kind.PROGRESS, frame.call(), event);
                    } catch (IOException gone) {
                        Thread.currentThread().interrupt();
                    }
                });
        try (WorkerReply<JsonElement> reply = drivers.pool().call(request.place(), request.request(), call)) {
            channel.sendFiles(frame.call(), reply.attachments());
            channel.send(
                    RemoteChannel.Kind.REPLY,
                    frame.call(),
                    new RemoteChannel.CallResult(reply.value(), reply.output(), reply.errorOutput()));
        }
    }
}
