package dev.clide.lsp;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.clide.ide.workspace.EditorSettings;
import dev.clide.ide.workspace.Workspace;
import dev.clide.lsp.server.EditorCapabilities;
import dev.clide.lsp.server.ServerContext;
import dev.clide.lsp.server.UriMapper;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The editor's folders and settings. Editors give settings in three ways, which are laid over each other in this
 * order: with {@code initialize}, in a notification, and per folder when asked. Only the thread that reads uses this.
 */
final class SettingsHandler {
    private static final Duration SETTINGS_TIMEOUT = Duration.ofSeconds(1);
    private static final String SECTION = "clide";

    private record Section(String section, @Nullable String scopeUri) {}

    private final UriMapper uris;
    private final List<Path> folders = new ArrayList<>();
    private final JsonObject initial;
    private final Map<Path, JsonObject> byFolder = new HashMap<>();
    private final Set<String> errors = new LinkedHashSet<>();
    private final Set<String> reportedErrors = new HashSet<>();
    private JsonObject general = new JsonObject();

    SettingsHandler(JsonObject initialize, UriMapper uris) {
        this.uris = uris;
        initial = section(EditorCapabilities.at(initialize, "initializationOptions"));
        folders.addAll(paths(EditorCapabilities.at(initialize, "workspaceFolders")));
        JsonElement root = EditorCapabilities.at(initialize, "rootUri");
        if (folders.isEmpty() && root.isJsonPrimitive()) {
            folders.add(uris.path(root.getAsString()));
        }
    }

    void register(ServerContext server) {
        server.addCapability("workspace", "{workspaceFolders: {supported: true, changeNotifications: true}}");
        server.connection.onNotification("initialized", JsonElement.class, params -> {
            server.session.delayAnalysisUntil(refresh(server), SETTINGS_TIMEOUT);
            DocumentSyncHandler.watchFiles(server);
        });
        server.connection.onNotification("workspace/didChangeConfiguration", JsonObject.class, params -> {
            JsonElement given = EditorCapabilities.at(params, "settings");
            if (given.isJsonObject()) {
                general = section(given);
            }
            var unused = refresh(server);
        });
        server.connection.onNotification("workspace/didChangeWorkspaceFolders", JsonObject.class, params -> {
            folders.removeAll(paths(EditorCapabilities.at(params, "event.removed")));
            folders.addAll(paths(EditorCapabilities.at(params, "event.added")));
            var unused = refresh(server);
        });
    }

    private CompletableFuture<?> refresh(ServerContext server) {
        if (!server.client.has("workspace.configuration")) {
            apply(server);
            return CompletableFuture.completedFuture(null);
        }
        List<Path> asked = List.copyOf(folders);
        List<Section> items = new ArrayList<>();
        asked.forEach(folder -> items.add(new Section(SECTION, uris.uri(folder))));
        items.add(new Section(SECTION, null));
        return server.connection
                .sendRequest("workspace/configuration", Map.of("items", items))
                .thenAccept(answer -> {
                    if (answer instanceof JsonArray answers && answers.size() == items.size()) {
                        byFolder.clear();
                        for (int at = 0; at < asked.size(); at++) {
                            byFolder.put(asked.get(at), section(answers.get(at)));
                        }
                        general = answers.get(asked.size()) instanceof JsonObject given ? section(given) : general;
                    }
                    apply(server);
                });
    }

    private void apply(ServerContext server) {
        server.session.setWorkspace(workspace());
        for (String mistake : errors) {
            if (reportedErrors.add(mistake)) {
                server.notifier.warn(mistake);
            }
        }
        reportedErrors.retainAll(errors);
    }

    Workspace workspace() {
        errors.clear();
        Path home = folders.isEmpty() ? Path.of("").toAbsolutePath() : folders.get(0);
        uris.setUntitledFolder(home);
        Map<Path, EditorSettings> all = new HashMap<>();
        for (Path folder : folders) {
            all.put(folder, read(byFolder.getOrDefault(folder, general), folder));
        }
        boolean trusted = !new JsonPrimitive(false).equals(initial.get("trusted"));
        return new Workspace(all, read(general, home), trusted);
    }

    private EditorSettings read(JsonObject own, Path folder) {
        JsonObject layered = new JsonObject();
        for (JsonObject layer : List.of(initial, general, own)) {
            layered.asMap().putAll(layer.asMap());
        }
        return layered.isEmpty() ? EditorSettings.DEFAULT : new EditorSettingsReader(layered, folder, errors).read();
    }

    /** Editors differ in whether they wrap a server's settings in its name. */
    private static JsonObject section(JsonElement settings) {
        if (!(settings instanceof JsonObject object)) {
            return new JsonObject();
        }
        return object.get(SECTION) instanceof JsonObject inner ? inner : object;
    }

    private List<Path> paths(JsonElement folderList) {
        List<Path> paths = new ArrayList<>();
        for (JsonElement folder : folderList instanceof JsonArray list ? list : new JsonArray()) {
            JsonElement uri = EditorCapabilities.at(folder, "uri");
            if (uri.isJsonPrimitive()) {
                paths.add(uris.path(uri.getAsString()));
            }
        }
        return paths;
    }
}
