package dev.clide.driver;

import com.google.gson.JsonElement;
import dev.clide.driver.protocol.Message;
import dev.clide.driver.protocol.Scratch;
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
final class RemoteHost implements Host {

    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Duration RETRY_AFTER = Duration.ofSeconds(5);
    private static final int MAX_BANNER_BYTES = 1 << 16;

    private final String name;
    private final UserConfig.Route route;
    private final Map<String, String> environment;
    private final ScratchFolders folders;
    private final boolean interactive;
    private final AtomicLong numbers = new AtomicLong();
    private volatile @Nullable Connection connection;
    private volatile boolean closed;
    private @Nullable Failure refusal;
    private long refusedNanos;

    RemoteHost(
            String name,
            UserConfig.Route route,
            Map<String, String> environment,
            ScratchFolders folders,
            boolean interactive) {
        this.name = name;
        this.route = route;
        this.environment = environment;
        this.folders = folders;
        this.interactive = interactive;
    }

    UserConfig.Route route() {
        return route;
    }

    DeviceList list() throws Failure, InterruptedException {
        return exchange(Link.Kind.LIST, true, Call.toBuild(route.timeout())).as(DeviceList.class);
    }

    @Override
    public Reply<JsonElement> call(Place place, Message request, Call call) throws Failure, InterruptedException {
        Link.Order order = new Link.Order(
                place, request, call.subject(), call.reads(), call.timeout().toMillis());
        Link.Frame frame = exchange(Link.Kind.CALL, order, call);
        if (interactive && !call.reads()) {
            warm(place, call.subject() != null, 1);
        }
        Link.Answer answer = frame.as(Link.Answer.class);
        return new Reply<>(answer.value(), answer.output(), answer.errorOutput(), frame.files());
    }

    @Override
    public void warm(Place place, boolean runs, int count) {
        Threads.start("remote warm-up", () -> {
            try {
                connected().link.send(Link.Kind.WARM, 0, new Link.Warm(place, runs, count));
            } catch (Failure | IOException | InterruptedException unreachable) {
                // The next request meets the same trouble, and has someone to tell.
            }
        });
    }

    private Link.Frame exchange(Link.Kind kind, Object body, Call call) throws Failure, InterruptedException {
        Connection open = connected();
        long number = numbers.incrementAndGet();
        BlockingQueue<Link.Frame> frames = new LinkedBlockingQueue<>();
        open.waiting.put(number, frames);
        try {
            open.link.sendFiles(number, call.attachments());
            open.link.send(kind, number, body);
            for (Link.Frame frame = open.next(frames); ; frame = open.next(frames)) {
                if (frame.kind() == Link.Kind.FAILURE) {
                    throw frame.as(Link.Trouble.class).failure();
                }
                if (frame.kind() == Link.Kind.REPLY) {
                    return frame;
                }
                call.progress().accept(frame.as(JsonElement.class));
            }
        } catch (IOException broken) {
            throw open.end("the connection to the host `" + name + "` was lost");
        } catch (InterruptedException cancelled) {
            Threads.start("remote cancel", () -> open.cancel(number));
            throw cancelled;
        } finally {
            open.waiting.remove(number);
        }
    }

    private synchronized Connection connected() throws Failure, InterruptedException {
        Connection open = connection;
        if (closed) {
            throw new InterruptedException("clide is shutting down");
        }
        if (open != null && !open.ended) {
            return open;
        }
        if (refusal != null && System.nanoTime() - refusedNanos < RETRY_AFTER.toNanos()) {
            throw refusal;
        }
        try {
            ProcessBuilder builder = new ProcessBuilder(command());
            WorkerLaunch.inherit(builder, environment);
            open = new Connection(builder.start(), folders.newFolder());
            connection = open;
            open.greet();
            return open;
        } catch (IOException | Failure unreachable) {
            refusal = unreachable instanceof Failure failure
                    ? failure
                    : Failure.machine("cannot reach the host `" + name + "`: " + Failure.describe(unreachable));
            refusedNanos = System.nanoTime();
            throw refusal;
        }
    }

    /** A bare name is looked up here, since Java's own search would take a program from the working directory. */
    private List<String> command() throws IOException {
        List<String> words = new ArrayList<>(route.command());
        if (new File(words.get(0)).getParent() == null) {
            Path program = Programs.onPath(words.get(0), environment);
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
            open.hangUp();
            Scratch.delete(open.folder);
        }
    }

    private final class Connection {
        final Process process;
        final Path folder;
        final Link link;
        final Capture errorOutput;
        final Map<Long, BlockingQueue<Link.Frame>> waiting = new ConcurrentHashMap<>();
        volatile boolean ended;
        private @Nullable String lastWords;

        Connection(Process process, Path folder) {
            this.process = process;
            this.folder = folder;
            this.link = new Link(process.getInputStream(), process.getOutputStream(), folder);
            this.errorOutput = Capture.of(process.getErrorStream());
        }

        void greet() throws Failure, InterruptedException {
            FutureTask<String> greeting = new FutureTask<>(this::readVersion);
            Threads.start("remote greeting", greeting);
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
                hangUp();
                throw cancelled;
            }
            if (!version.equals(Version.current())) {
                throw end("the host `" + name + "` has clide " + version + ", and this is " + Version.current()
                        + "\ninstall the same version on both");
            }
            link.watch(PATIENCE, this::hangUp);
            Threads.start("remote replies", this::dispatch);
        }

        /** A login script may print before clide does. */
        private String readVersion() throws IOException {
            StringBuilder line = new StringBuilder();
            for (int count = 0, next = 0; count < MAX_BANNER_BYTES && next >= 0; count++) {
                next = process.getInputStream().read();
                if (next != '\n') {
                    line.append((char) next);
                } else if (line.indexOf(Link.GREETING) == 0) {
                    return line.substring(Link.GREETING.length()).strip();
                } else {
                    line.setLength(0);
                }
            }
            throw new EOFException();
        }

        private void dispatch() {
            try {
                while (true) {
                    Link.Frame frame = link.receive();
                    BlockingQueue<Link.Frame> caller = waiting.get(frame.call());
                    if (caller == null) {
                        frame.files().values().forEach(Scratch::delete);
                    } else {
                        caller.add(frame);
                    }
                }
            } catch (IOException | RuntimeException broken) {
                hangUp();
            }
        }

        Link.Frame next(BlockingQueue<Link.Frame> frames) throws EOFException, InterruptedException {
            while (true) {
                boolean over = ended;
                Link.Frame frame = frames.poll(over ? 0 : 200, TimeUnit.MILLISECONDS);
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
                link.send(Link.Kind.CANCEL, number, true);
            } catch (IOException broken) {
                hangUp();
            }
        }

        /** Hangs up, and adds what the command said on standard error. */
        synchronized Failure end(String message) throws InterruptedException {
            hangUp();
            if (lastWords == null) {
                lastWords = errorOutput
                        .take()
                        .lines()
                        .filter(line -> !line.isBlank())
                        .limit(5)
                        .map(line -> "\n" + line)
                        .collect(Collectors.joining());
            }
            return Failure.machine(message + lastWords);
        }

        /** The end of its input lets the relay tidy up, and {@code srun} give its allocation back. */
        void hangUp() {
            ended = true;
            Threads.start("remote hang-up", () -> Worker.close(process.getOutputStream()));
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
