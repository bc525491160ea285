package dev.clide.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import dev.clide.driver.protocol.Scratch;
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
public final class Relay {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Drivers drivers;
    private final Link link;
    private final Map<Long, Thread> calls = new ConcurrentHashMap<>();

    private Relay(Drivers drivers, Link link) {
        this.drivers = drivers;
        this.link = link;
    }

    /** Returns when the input ends or falls silent, with every worker ended. */
    public static void serve(InputStream in, OutputStream out, Map<String, String> environment)
            throws IOException, InterruptedException {
        out.write(("\n" + Link.GREETING + Version.current() + "\n").getBytes(UTF_8));
        out.flush();
        try (Drivers drivers = Drivers.forCommand(environment)) {
            Path folder = new ScratchFolders(drivers.folders().cache()).newFolder();
            Relay relay = new Relay(drivers, new Link(in, out, folder));
            CountDownLatch ended = new CountDownLatch(1);
            relay.link.watch(PATIENCE, ended::countDown);
            Threads.start("relay", () -> {
                try {
                    while (true) {
                        relay.accept(relay.link.receive());
                    }
                } catch (IOException closed) {
                    // The other side is done, or gone.
                } finally {
                    ended.countDown();
                }
            });
            ended.await();
            Scratch.delete(folder);
        }
    }

    private void accept(Link.Frame frame) {
        if (frame.kind() == Link.Kind.CANCEL) {
            Thread call = calls.get(frame.call());
            if (call != null) {
                call.interrupt();
            }
        } else if (frame.kind() == Link.Kind.WARM) {
            Link.Warm warm = frame.as(Link.Warm.class);
            drivers.pool().warm(warm.place(), warm.runs(), warm.count());
        } else {
            synchronized (calls) {
                calls.put(frame.call(), Threads.start("relayed call", () -> answer(frame)));
            }
        }
    }

    private void answer(Link.Frame frame) {
        try {
            try {
                if (frame.kind() == Link.Kind.LIST) {
                    link.send(Link.Kind.REPLY, frame.call(), drivers.refreshLocalDevices());
                } else {
                    forward(frame);
                }
            } catch (Failure | RuntimeException stopped) {
                link.send(
                        Link.Kind.FAILURE,
                        frame.call(),
                        Link.Trouble.of(stopped instanceof Failure failure ? failure : Failure.internal(stopped)));
            }
        } catch (IOException | InterruptedException nobodyWaits) {
            // The call was cancelled, or the connection is gone.
        } finally {
            frame.files().values().forEach(Scratch::delete);
            synchronized (calls) {
                calls.remove(frame.call());
            }
        }
    }

    private void forward(Link.Frame frame) throws Failure, InterruptedException, IOException {
        Link.Order order = frame.as(Link.Order.class);
        Call call = new Call(
                order.subject(), order.reads(), Duration.ofMillis(order.timeoutMillis()), frame.files(), event -> {
                    try {
                        link.send(Link.Kind.PROGRESS, frame.call(), event);
                    } catch (IOException gone) {
                        Thread.currentThread().interrupt();
                    }
                });
        try (Reply<JsonElement> reply = drivers.pool().call(order.place(), order.request(), call)) {
            link.sendFiles(frame.call(), reply.attachments());
            link.send(
                    Link.Kind.REPLY, frame.call(), new Link.Answer(reply.value(), reply.output(), reply.errorOutput()));
        }
    }
}
