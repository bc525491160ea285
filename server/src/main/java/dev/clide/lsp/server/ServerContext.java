package dev.clide.lsp.server;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.clide.device.DeviceService;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.session.EditorSession;
import dev.clide.ide.structure.WorkspaceSymbols;
import dev.clide.ide.workspace.AnalysedDocument;
import dev.clide.ide.workspace.Document;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.Workspace;
import dev.clide.ide.workspace.WorkspaceSearch;
import dev.clide.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** What a feature registers itself with, and works with afterwards. {@code FeatureRegistry} lists the features. */
public final class ServerContext {
    /** A question about a place in OpenCL C. */
    @FunctionalInterface
    public interface PositionQuery {
        @Nullable
        Object answer(TranslationUnit unit, SourceFile file, int offset);
    }

    /** A question whose answer may lie anywhere in the workspace. */
    @FunctionalInterface
    public interface WorkspaceQuery {
        @Nullable
        Object answer(TranslationUnit unit, SourceFile file, int offset, WorkspaceSearch search);
    }

    public final Map<String, String> environment;
    public final JsonRpcConnection connection;
    public final EditorCapabilities client;
    public final UriMapper uris;
    public final JobRunner jobs;
    public final ResultPresenter presenter;
    public final ClientNotifier notifier;
    public final EditorSession session;
    public final CommandRegistry commands;
    public final CompiledKernels compiled = new CompiledKernels(this);
    public final WorkspaceSymbols symbols = new WorkspaceSymbols();

    /** Each gives lenses for any open document. They are offered as code actions too. */
    public final List<Function<AnalysedDocument, List<CodeLensRegistry.Lens>>> lenses = new ArrayList<>();

    private final JsonObject capabilities = new JsonObject();

    public ServerContext(
            JsonRpcConnection connection,
            EditorCapabilities client,
            UriMapper uris,
            Map<String, String> environment,
            Workspace workspace) {
        DeviceService drivers = DeviceService.forEditor(environment);
        this.environment = environment;
        this.connection = connection;
        this.client = client;
        this.uris = uris;
        jobs = new JobRunner(connection, client);
        presenter =
                new ResultPresenter(connection, client, jobs, drivers.folders().cache());
        notifier = new ClientNotifier(connection, client, uris, presenter);
        session = new EditorSession(drivers, workspace, notifier);
        commands = new CommandRegistry(this);
    }

    /**
     * Announces a capability. What two features say of the same one is merged.
     *
     * @param json may have single quotes
     */
    public void addCapability(String capability, String json) {
        capabilities.add(capability, merged(capabilities.get(capability), JsonParser.parseString(json)));
    }

    private static JsonElement merged(@Nullable JsonElement earlier, JsonElement later) {
        if (earlier instanceof JsonObject all && later instanceof JsonObject more) {
            for (Map.Entry<String, JsonElement> member : more.entrySet()) {
                all.add(member.getKey(), merged(all.get(member.getKey()), member.getValue()));
            }
            return all;
        }
        if (earlier instanceof JsonArray all && later instanceof JsonArray more) {
            for (JsonElement item : more) {
                if (!all.contains(item)) {
                    all.add(item);
                }
            }
            return all;
        }
        return earlier instanceof JsonObject ? earlier : later;
    }

    public JsonObject capabilities() {
        return capabilities;
    }

    /** See {@link JsonRpcConnection#onRequest}. The handler runs on the thread that reads, so it must not wait. */
    public <P> void onRequest(String method, Class<P> type, Function<P, @Nullable CompletableFuture<?>> handler) {
        connection.onRequest(method, type, handler);
    }

    public Path path(TextDocumentIdentifier document) {
        return uris.path(document.getUri());
    }

    /** The text as it is now, or null if it is not open. */
    public @Nullable Document document(TextDocumentIdentifier document) {
        return session.snapshot().documents().get(path(document));
    }

    /** Answers once the text as it is now has been analysed. */
    public CompletableFuture<?> query(
            TextDocumentIdentifier document, Function<AnalysedDocument, @Nullable Object> question) {
        return session.query(path(document), question);
    }

    /** Like {@link #query}, with null for the answer where the position is not in OpenCL C. */
    public CompletableFuture<?> queryAt(TextDocumentPositionParams params, PositionQuery question) {
        Position position = Objects.requireNonNull(params.getPosition());
        return query(params.getTextDocument(), analysed -> answerAt(analysed, position, question));
    }

    private static @Nullable Object answerAt(AnalysedDocument analysed, Position position, PositionQuery question) {
        int offset = LspConverter.offset(analysed.file(), position);
        TranslationUnit unit = analysed.unitAt(offset);
        return unit == null ? null : question.answer(unit, analysed.file(), offset);
    }

    /** Like {@link #queryAt}, but at once and from the analysis of an older text wherever that gives the same answer. */
    public CompletableFuture<?> queryWhileTyping(
            TextDocumentPositionParams params, Function<Cursor, @Nullable Object> question) {
        Document document = document(params.getTextDocument());
        AnalysedDocument older = document == null ? null : session.latestIfOnlyEdited(document.path());
        if (document != null && older != null) {
            int offset = LspConverter.offset(document.file(), params.getPosition());
            TranslationUnit unit = older.unitAt(offset);
            Cursor cursor = unit == null
                    ? null
                    : Cursor.fromStaleAnalysis(unit.analysis(), unit.viewOf(older.file()), document.file(), offset);
            if (cursor != null) {
                return CompletableFuture.completedFuture(question.apply(cursor));
            }
        }
        return queryAt(params, (unit, file, at) -> question.apply(Cursor.at(unit.analysis(), unit.viewOf(file), at)));
    }

    /** Announces and serves a {@code textDocument} request that takes only a position. */
    public void servePositionRequest(String request, PositionQuery question) {
        addCapability(request + "Provider", "true");
        onPositionRequest(request, question);
    }

    /** For one that another capability announces. */
    public void onPositionRequest(String request, PositionQuery question) {
        onRequest("textDocument/" + request, TextDocumentPositionParams.class, params -> queryAt(params, question));
    }

    /** Like {@link #queryAt}, as a job of the {@link JobRunner}. */
    public CompletableFuture<?> search(
            String title,
            TextDocumentPositionParams params,
            @Nullable Either<String, Integer> token,
            WorkspaceQuery question) {
        Position position = Objects.requireNonNull(params.getPosition());
        CompletableFuture<@Nullable AnalysedDocument> ready =
                session.query(path(params.getTextDocument()), analysed -> analysed);
        return jobs.start(title, token, progress -> {
            AnalysedDocument analysed = ready.join();
            if (analysed == null) {
                return null;
            }
            WorkspaceSearch search = session.search(analysed.snapshot(), progress);
            return answerAt(analysed, position, (unit, file, at) -> question.answer(unit, file, at, search));
        });
    }
}
