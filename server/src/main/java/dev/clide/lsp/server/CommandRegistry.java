package dev.clide.lsp.server;

import com.google.gson.JsonObject;
import dev.clide.ide.ProgressReporter;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.jspecify.annotations.Nullable;

/** {@code workspace/executeCommand}. Each command takes one JSON object, and runs as a job of the {@link JobRunner}. */
public final class CommandRegistry {
    @FunctionalInterface
    public interface Handler {
        @Nullable
        Object run(Invocation call) throws Failure, IOException, InterruptedException;
    }

    /** @param snapshot the editor's state when the command was given */
    public record Invocation(JsonObject argument, Snapshot snapshot, ProgressReporter progress, UriMapper uris) {
        public @Nullable String text(String key) {
            return argument.has(key) && argument.get(key).isJsonPrimitive()
                    ? argument.get(key).getAsString()
                    : null;
        }

        public String required(String key) throws Failure {
            String text = text(key);
            if (text == null) {
                throw Failure.request("this command's argument needs `" + key + "`");
            }
            return text;
        }

        public boolean flag(String key) {
            return "true".equals(text(key));
        }

        /** The file that {@code uri} names. */
        public Path file() throws Failure {
            return uris.path(required("uri"));
        }
    }

    private record Entry(String title, Handler handler) {}

    private final ServerContext server;
    private final Map<String, Entry> entries = new HashMap<>();

    CommandRegistry(ServerContext server) {
        this.server = server;
        server.connection.onRequest("workspace/executeCommand", ExecuteCommandParams.class, this::execute);
    }

    /** @param title heads its progress bar */
    public void add(String name, String title, Handler handler) {
        entries.put(name, new Entry(title, handler));
        server.addCapability("executeCommandProvider", "{commands: ['" + name + "']}");
    }

    public static Command of(String title, String name, Object argument) {
        return new Command(title, name, List.of(argument));
    }

    private CompletableFuture<?> execute(ExecuteCommandParams params) {
        Entry entry = entries.get(params.getCommand());
        if (entry == null) {
            throw JsonRpcConnection.error(
                    ResponseErrorCode.InvalidParams, "clide has no command " + params.getCommand());
        }
        List<Object> arguments = params.getArguments();
        JsonObject argument = arguments != null && !arguments.isEmpty() && arguments.get(0) instanceof JsonObject given
                ? given
                : new JsonObject();
        Snapshot snapshot = server.session.snapshot();
        return server.jobs.start(entry.title(), params.getWorkDoneToken(), progress -> {
            try {
                return entry.handler().run(new Invocation(argument, snapshot, progress, server.uris));
            } catch (Failure | IOException refused) {
                // Most editors only log a command's error.
                if (!server.client.hasResultViews()) {
                    server.presenter.showMessage(MessageType.Error, Failure.describe(refused));
                }
                throw refused;
            }
        });
    }
}
