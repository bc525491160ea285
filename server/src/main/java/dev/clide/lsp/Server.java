package dev.clide.lsp;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.clide.driver.Drivers;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.session.Analysed;
import dev.clide.ide.session.Document;
import dev.clide.ide.session.Search;
import dev.clide.ide.session.Session;
import dev.clide.ide.session.Unit;
import dev.clide.ide.session.Workspace;
import dev.clide.ide.structure.WorkspaceSymbols;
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

/** What a feature registers itself with, and works with afterwards. {@link Features} lists the features. */
final class Server {
    /** A question about a place in OpenCL C. */
    @FunctionalInterface
    interface Question {
        @Nullable
        Object answer(Unit unit, SourceFile file, int offset);
    }

    /** A question whose answer may lie anywhere in the workspace. */
    @FunctionalInterface
    interface WideQuestion {
        @Nullable
        Object answer(Unit unit, SourceFile file, int offset, Search search);
    }

    final Map<String, String> environment;
    final Connection connection;
    final ClientFeatures client;
    final Uris uris;
    final Jobs jobs;
    final Outcomes outcomes;
    final Notices notices;
    final Session session;
    final Commands commands;
    final CompiledKernels compiled = new CompiledKernels(this);
    final WorkspaceSymbols symbols = new WorkspaceSymbols();

    /** Each gives lenses for any open document. They are offered as code actions too. */
    final List<Function<Analysed, List<Lenses.Lens>>> lenses = new ArrayList<>();

    private final JsonObject capabilities = new JsonObject();

    Server(
            Connection connection,
            ClientFeatures client,
            Uris uris,
            Map<String, String> environment,
            Workspace workspace) {
        Drivers drivers = Drivers.forEditor(environment);
        this.environment = environment;
        this.connection = connection;
        this.client = client;
        this.uris = uris;
        jobs = new Jobs(connection, client);
        outcomes = new Outcomes(connection, client, jobs, drivers.folders().cache());
        notices = new Notices(connection, client, uris, outcomes);
        session = new Session(drivers, workspace, notices);
        commands = new Commands(this);
    }

    /**
     * Announces a capability. What two features say of the same one is merged.
     *
     * @param json may have single quotes
     */
    void offer(String capability, String json) {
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

    JsonObject capabilities() {
        return capabilities;
    }

    /** See {@link Connection#onRequest}. The handler runs on the thread that reads, so it must not wait. */
    <P> void onRequest(String method, Class<P> type, Function<P, @Nullable CompletableFuture<?>> handler) {
        connection.onRequest(method, type, handler);
    }

    Path path(TextDocumentIdentifier document) {
        return uris.path(document.getUri());
    }

    /** The text as it is now, or null if it is not open. */
    @Nullable
    Document document(TextDocumentIdentifier document) {
        return session.snapshot().documents().get(path(document));
    }

    /** Answers once the text as it is now has been analysed. */
    CompletableFuture<?> ask(TextDocumentIdentifier document, Function<Analysed, @Nullable Object> question) {
        return session.ask(path(document), question);
    }

    /** Like {@link #ask}, with null for the answer where the position is not in OpenCL C. */
    CompletableFuture<?> at(TextDocumentPositionParams params, Question question) {
        Position position = Objects.requireNonNull(params.getPosition());
        return ask(params.getTextDocument(), analysed -> {
            int offset = Translation.offset(analysed.file(), position);
            Unit unit = analysed.unitAt(offset);
            return unit == null ? null : question.answer(unit, analysed.file(), offset);
        });
    }

    /** Like {@link #at}, but at once and from the analysis of an older text wherever that gives the same answer. */
    CompletableFuture<?> whileTyping(TextDocumentPositionParams params, Function<Cursor, @Nullable Object> question) {
        Document document = document(params.getTextDocument());
        Analysed older = document == null ? null : session.beforeTyping(document.path());
        if (document != null && older != null) {
            int offset = Translation.offset(document.file(), params.getPosition());
            Unit unit = older.unitAt(offset);
            Cursor cursor = unit == null
                    ? null
                    : Cursor.despiteEdits(unit.analysis(), unit.own(older.file()), document.file(), offset);
            if (cursor != null) {
                return CompletableFuture.completedFuture(question.apply(cursor));
            }
        }
        return at(params, (unit, file, at) -> question.apply(Cursor.at(unit.analysis(), unit.own(file), at)));
    }

    /** Announces and serves a {@code textDocument} request that takes only a position. */
    void serve(String request, Question question) {
        offer(request + "Provider", "true");
        onRequest("textDocument/" + request, TextDocumentPositionParams.class, params -> at(params, question));
    }

    /** Like {@link #at}, as one of the {@link Jobs}. */
    CompletableFuture<?> search(
            String title,
            TextDocumentPositionParams params,
            @Nullable Either<String, Integer> token,
            WideQuestion question) {
        Position position = Objects.requireNonNull(params.getPosition());
        CompletableFuture<@Nullable Analysed> ready = session.ask(path(params.getTextDocument()), analysed -> analysed);
        return jobs.start(title, token, progress -> {
            Analysed analysed = ready.join();
            if (analysed == null) {
                return null;
            }
            int offset = Translation.offset(analysed.file(), position);
            Unit unit = analysed.unitAt(offset);
            return unit == null
                    ? null
                    : question.answer(unit, analysed.file(), offset, session.search(analysed.snapshot(), progress));
        });
    }
}
