package dev.clide.lsp;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.clide.driver.Version;
import dev.clide.ide.session.Session;
import dev.clide.ide.session.Threads;
import dev.clide.ide.session.WarmUp;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One conversation with an editor, from {@code initialize} to its end. */
public final class LanguageServer {
    private static final Duration DISK_POLL = Duration.ofSeconds(2);

    private final Connection connection;
    private final Map<String, String> environment;
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();
    private volatile @Nullable Server server;

    public LanguageServer(OutputStream out, Map<String, String> environment) {
        this.environment = environment;
        connection = new Connection(out);
        connection.onRequest("initialize", JsonObject.class, this::initialize);
        connection.onRequest("shutdown", JsonElement.class, params -> CompletableFuture.completedFuture(null));
        connection.onNotification("exit", JsonElement.class, params -> leave());
    }

    /** Serves on standard input and output, and returns the process's exit status. */
    public static int serveStandardStreams() {
        WarmUp.start();
        // A stray print would break the protocol.
        System.setOut(System.err);
        return new LanguageServer(new FileOutputStream(FileDescriptor.out), System.getenv())
                .serve(new FileInputStream(FileDescriptor.in));
    }

    /** Serves until the editor says to exit, closes the input or dies. The status is 0 only after {@code shutdown}. */
    public int serve(InputStream in) {
        Threads.named("reader")
                .newThread(() -> {
                    try {
                        connection.listen(in);
                    } finally {
                        leave();
                    }
                })
                .start();
        int status = exit.join();
        Server started = server;
        if (started != null) {
            started.jobs.close();
            started.session.close();
        }
        return status;
    }

    /** Once it has been initialized. */
    public Session session() {
        return Objects.requireNonNull(server).session;
    }

    private void leave() {
        exit.complete(connection.wasShutDown() ? 0 : 1);
    }

    private CompletableFuture<?> initialize(@Nullable JsonObject given) {
        JsonObject params = given == null ? new JsonObject() : given;
        ClientFeatures client = new ClientFeatures(ClientFeatures.at(params, "capabilities"));
        Uris uris = new Uris();
        Settings settings = new Settings(params, uris);
        Server started = new Server(connection, client, uris, environment, settings.workspace());
        server = started;
        settings.register(started);
        Features.register(started);
        started.session.pollEvery(DISK_POLL);
        watchEditor(ClientFeatures.at(params, "processId"));

        JsonObject info = new JsonObject();
        info.addProperty("name", "clide");
        info.addProperty("version", Version.current());
        JsonObject result = new JsonObject();
        result.add("capabilities", started.capabilities());
        result.add("serverInfo", info);
        return CompletableFuture.completedFuture(result);
    }

    /** A child of the editor may keep the input open after it. An id that is unknown here is from outside a container. */
    private void watchEditor(JsonElement id) {
        if (id.isJsonPrimitive() && id.getAsJsonPrimitive().isNumber()) {
            ProcessHandle editor = ProcessHandle.of(id.getAsLong()).orElse(null);
            if (editor != null) {
                var unused = editor.onExit().thenRun(this::leave);
            }
        }
    }
}
