package dev.clide.device.remote;

import com.google.gson.JsonElement;
import dev.clide.device.cache.ScratchCleaner;
import dev.clide.device.cache.ScratchFolders;
import dev.clide.device.driver.DeviceList;
import dev.clide.device.driver.InstalledTools;
import dev.clide.device.driver.UserConfig;
import dev.clide.device.pool.CallOptions;
import dev.clide.device.pool.DaemonThreads;
import dev.clide.device.pool.OutputCollector;
import dev.clide.device.pool.WorkerCommandLine;
import dev.clide.device.pool.WorkerHost;
import dev.clide.device.pool.WorkerProcess;
import dev.clide.device.pool.WorkerReply;
import dev.clide.device.protocol.WorkerMessage;
import dev.clide.status.ClideVersion;
import dev.clide.status.Failure;
import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Another machine, behind a command of the user's that ends in {@code clide worker}. It connects when first needed. */
public final class RemoteHost implements WorkerHost {

    private static final Duration SILENCE_LIMIT = Duration.ofSeconds(30);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(5);
    private static final int MAX_BANNER_BYTES = 1 << 16;

    private final String name;
    private final UserConfig.HostCommand route;
    private final Map<String, String> environment;
    private final ScratchFolders folders;
    private final boolean interactive;
    private final AtomicLong numbers = new AtomicLong();
    private volatile @Nullable Connection connection;
    /** Takes the files that arrive, over every connection. */
    private volatile @Nullable Path folder;

    private volatile boolean closed;
    private @Nullable Failure connectFailure;
    private long connectFailedNanos;

    public RemoteHost(
            String name,
            UserConfig.HostCommand route,
            Map<String, String> environment,
            ScratchFolders folders,
            boolean interactive) {
        this.name = name;
        this.route = route;
        this.environment = environment;
        this.folders = folders;
        this.interactive = interactive;
    }

    public UserConfig.HostCommand route() {
        return route;
    }

    public DeviceList list() throws Failure, InterruptedException {
        return exchange(RemoteChannel.Kind.LIST, true, CallOptions.forBuild(route.timeout()))
                .as(DeviceList.class);
    }

    @Override
    public WorkerReply<JsonElement> call(DeviceLocation place, WorkerMessage request, CallOptions call)
            throws Failure, InterruptedException {
        RemoteChannel.CallRequest body = new RemoteChannel.CallRequest(
                place,
                request,
                call.affinityKey(),
                call.readOnly(),
                call.timeout().toMillis());
        RemoteChannel.Frame frame = exchange(RemoteChannel.Kind.CALL, body, call);
        if (interactive && !call.readOnly()) {
            prestart(place, call.affinityKey() != null, 1);
        }
        RemoteChannel.CallResult answer = frame.as(RemoteChannel.CallResult.class);
        return new WorkerReply<>(answer.value(), answer.output(), answer.errorOutput(), frame.files());
    }

    @Override
    public void prestart(DeviceLocation place, boolean runs, int count) {
        DaemonThreads.start("remote warm-up", () -> {
            try {
                connect().channel.send(RemoteChannel.Kind.WARM, 0, new RemoteChannel.Prestart(place, runs, count));
            } catch (Failure | IOException | InterruptedException unreachable) {
                // The next request meets the same trouble, and has someone to tell.
            }
        });
    }

    private RemoteChannel.Frame exchange(RemoteChannel.Kind kind, Object body, CallOptions call)
            throws Failure, InterruptedException {
        Connection open = connect();
        long number = numbers.incrementAndGet();
        BlockingQueue<RemoteChannel.Frame> frames = new LinkedBlockingQueue<>();
        open.waiting.put(number, frames);
        try {
            open.channel.sendFiles(number, call.attachments());
            open.channel.send(kind, number, body);
            for (RemoteChannel.Frame frame = open.next(frames); ; frame = open.next(frames)) {
                if (frame.kind() == RemoteChannel.Kind.FAILURE) {
                    throw frame.as(RemoteChannel.CallFailure.class).failure();
                }
                if (frame.kind() == RemoteChannel.Kind.REPLY) {
                    return frame;
                }
                call.progress().accept(frame.as(JsonElement.class));
            }
        } catch (IOException broken) {
            throw open.end("the connection to the host `" + name + "` was lost");
        } catch (InterruptedException cancelled) {
            DaemonThreads.start("remote cancel", () -> open.cancel(number));
            throw cancelled;
        } finally {
            open.waiting.remove(number);
        }
    }

    private synchronized Connection connect() throws Failure, InterruptedException {
        Connection open = connection;
        if (closed) {
            throw new InterruptedException("clide is shutting down");
        }
        if (open != null && !open.ended) {
            return open;
        }
        if (connectFailure != null && System.nanoTime() - connectFailedNanos < RETRY_AFTER.toNanos()) {
            throw connectFailure;
        }
        try {
            ProcessBuilder builder = new ProcessBuilder(command());
            WorkerCommandLine.inherit(builder, environment);
            Path received = folder == null ? folders.newFolder() : folder;
            folder = received;
            open = new Connection(builder.start(), received);
            connection = open;
            open.handshake();
            return open;
        } catch (IOException | Failure unreachable) {
            connectFailure = unreachable instanceof Failure failure
                    ? failure
                    : Failure.machine("cannot reach the host `" + name + "`: " + Failure.describe(unreachable));
            connectFailedNanos = System.nanoTime();
            throw connectFailure;
        }
    }

    /** A bare name is looked up here, since Java's own search would take a program from the working directory. */
    private List<String> command() throws IOException {
        List<String> words = new ArrayList<>(route.command());
        if (new File(words.get(0)).getParent() == null) {
            Path program = InstalledTools.findOnPath(words.get(0), environment);
            if (program == null) {
                throw new IOException("`" + words.get(0) + "` is not on the PATH");
            }
            words.set(0, program.toString());
        }
        return words;
    }

    @Override
    public void close() {
        closed = true;
        Connection open = connection;
        if (open != null) {
            open.disconnect();
        }
        Path received = folder;
        if (received != null) {
            ScratchCleaner.delete(received);
        }
    }

    private final class Connection {
        final Process process;
        final RemoteChannel channel;
        final OutputCollector errorOutput;
        final Map<Long, BlockingQueue<RemoteChannel.Frame>> waiting = new ConcurrentHashMap<>();
        volatile boolean ended;
        private @Nullable String finalErrorOutput;

        Connection(Process process, Path folder) {
            this.process = process;
            this.channel = new RemoteChannel(process.getInputStream(), process.getOutputStream(), folder);
            this.errorOutput = OutputCollector.of(process.getErrorStream());
        }

        void handshake() throws Failure, InterruptedException {
            FutureTask<String> greeting = new FutureTask<>(this::readVersion);
            DaemonThreads.start("remote greeting", greeting);
            String version;
            try {
                version = greeting.get(route.timeout().toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException slow) {
                throw end("the host `" + name + "` did not answer in "
                        + route.timeout().toSeconds() + " s\nits `timeout` in config.toml can allow more");
            } catch (ExecutionException none) {
                throw end("cannot reach the host `" + name + "`: `" + String.join(" ", route.command())
                        + "` did not start `clide worker`");
            } catch (InterruptedException cancelled) {
                disconnect();
                throw cancelled;
            }
            if (!version.equals(ClideVersion.current())) {
                throw end("the host `" + name + "` has clide " + version + ", and this is " + ClideVersion.current()
                        + "\ninstall the same version on both");
            }
            channel.startHeartbeat(SILENCE_LIMIT, this::disconnect);
            DaemonThreads.start("remote replies", this::dispatch);
        }

        /** A login script may print before clide does. */
        private String readVersion() throws IOException {
            StringBuilder line = new StringBuilder();
            for (int count = 0, next = 0; count < MAX_BANNER_BYTES && next >= 0; count++) {
                next = process.getInputStream().read();
                if (next != '\n') {
                    line.append((char) next);
                } else if (line.indexOf(RemoteChannel.GREETING) == 0) {
                    return line.substring(RemoteChannel.GREETING.length()).strip();
                } else {
                    line.setLength(0);
                }
            }
            throw new EOFException();
        }

        private void dispatch() {
            try {
                while (true) {
                    RemoteChannel.Frame frame = channel.receive();
                    BlockingQueue<RemoteChannel.Frame> caller = waiting.get(frame.call());
                    if (caller == null) {
                        frame.files().values().forEach(ScratchCleaner::delete);
                    } else {
                        caller.add(frame);
                    }
                }
            } catch (IOException | RuntimeException broken) {
                disconnect();
            }
        }

        RemoteChannel.Frame next(BlockingQueue<RemoteChannel.Frame> frames) throws EOFException, InterruptedException {
            while (true) {
                boolean over = ended;
                RemoteChannel.Frame frame = frames.poll(over ? 0 : 200, TimeUnit.MILLISECONDS);
                if (frame != null) {
                    return frame;
                }
                if (over) {
                    throw new EOFException();
                }
            }
        }

        void cancel(long number) {
            try {
                channel.send(RemoteChannel.Kind.CANCEL, number, true);
            } catch (IOException broken) {
                disconnect();
            }
        }

        /** Hangs up, and adds what the command said on standard error. */
        synchronized Failure end(String message) throws InterruptedException {
            disconnect();
            if (finalErrorOutput == null) {
                finalErrorOutput = errorOutput
                        .take()
                        .lines()
                        .filter(line -> !line.isBlank())
                        .limit(5)
                        .map(line -> "\n" + line)
                        .collect(Collectors.joining());
            }
            return Failure.machine(message + finalErrorOutput);
        }

        /** The end of its input lets the relay tidy up, and {@code srun} give its allocation back. */
        void disconnect() {
            ended = true;
            DaemonThreads.start("remote hang-up", () -> WorkerProcess.close(process.getOutputStream()));
            try {
                if (!process.waitFor(1, TimeUnit.SECONDS)) {
                    process.toHandle().destroy();
                }
                if (process.waitFor(1, TimeUnit.SECONDS)) {
                    return;
                }
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            }
            process.toHandle().destroyForcibly();
        }
    }
}
