package dev.clide.lsp;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.clide.ide.session.AnalysisThreads;
import dev.clide.ide.session.EditorSession;
import dev.clide.ide.session.FrontEndWarmUp;
import dev.clide.lsp.server.EditorCapabilities;
import dev.clide.lsp.server.JsonRpcConnection;
import dev.clide.lsp.server.ServerContext;
import dev.clide.lsp.server.UriMapper;
import dev.clide.status.ClideVersion;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.ServerInfo;
import org.jspecify.annotations.Nullable;

/** One conversation with an editor, from {@code initialize} to its end. */
public final class LanguageServer {
    private static final Duration DISK_POLL = Duration.ofSeconds(2);

    /** LSP4J's own type would load the classes of every capability. */
    private record Initialized(JsonObject capabilities, ServerInfo serverInfo) {}

    private final JsonRpcConnection connection;
    private final Map<String, String> environment;
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();
    private volatile @Nullable ServerContext server;
    private boolean rehearses;

    public LanguageServer(OutputStream out, Map<String, String> environment) {
        this.environment = environment;
        connection = new JsonRpcConnection(out);
        connection.onRequest("initialize", JsonObject.class, this::initialize);
        connection.onRequest("shutdown", JsonElement.class, params -> CompletableFuture.completedFuture(null));
        connection.onNotification("exit", JsonElement.class, params -> requestExit());
    }

    /** Serves on standard input and output, and returns the process's exit status. */
    public static int serveStandardStreams() {
        AnalysisThreads.start("warm-up", FrontEndWarmUp::run);
        // A stray print would break the protocol.
        System.setOut(System.err);
        LanguageServer server = new LanguageServer(new FileOutputStream(FileDescriptor.out), System.getenv());
        server.rehearses = true;
        return server.serve(new FileInputStream(FileDescriptor.in));
    }

    /** Serves until the editor says to exit, closes the input or dies. The status is 0 only after {@code shutdown}. */
    public int serve(InputStream in) {
        AnalysisThreads.start("reader", () -> {
            try {
                connection.listen(in);
            } finally {
                requestExit();
            }
        });
        int status = exit.join();
        ServerContext started = server;
        if (started != null) {
            started.jobs.close();
            started.session.close();
        }
        return status;
    }

    /** Handles messages on the calling thread, and leaves the conversation open. */
    void handle(InputStream messages) {
        connection.listen(messages);
    }

    /** Once it has been initialized. */
    public EditorSession session() {
        return Objects.requireNonNull(server).session;
    }

    private void requestExit() {
        exit.complete(connection.wasShutDown() ? 0 : 1);
    }

    private CompletableFuture<?> initialize(@Nullable JsonObject given) {
        JsonObject params = given == null ? new JsonObject() : given;
        EditorCapabilities client = new EditorCapabilities(EditorCapabilities.at(params, "capabilities"));
        UriMapper uris = new UriMapper();
        SettingsHandler settings = new SettingsHandler(params, uris);
        ServerContext started = new ServerContext(connection, client, uris, environment, settings.workspace());
        server = started;
        settings.register(started);
        FeatureRegistry.register(started);
        if (rehearses) {
            TypingRehearsal.register(started, EditorCapabilities.at(params, "capabilities"));
        }
        started.session.pollEvery(DISK_POLL);
        watchParentProcess(EditorCapabilities.at(params, "processId"));

        return CompletableFuture.completedFuture(
                new Initialized(started.capabilities(), new ServerInfo("clide", ClideVersion.current())));
    }

    /** A child of the editor may keep the input open after it. An id that is unknown here is from outside a container. */
    private void watchParentProcess(JsonElement id) {
        if (id.isJsonPrimitive() && id.getAsJsonPrimitive().isNumber()) {
            ProcessHandle editor = ProcessHandle.of(id.getAsLong()).orElse(null);
            if (editor != null) {
                var unused = editor.onExit().thenRun(this::requestExit);
            }
        }
    }
}
