package dev.clide.lsp;

import com.google.gson.JsonObject;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.session.Analysed;
import dev.clide.ide.session.Threads;
import dev.clide.ide.session.Unit;
import dev.clide.preprocess.Token;
import dev.clide.preprocess.TokenKind;
import dev.clide.report.Json;
import dev.clide.semantics.TopLevel;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;

/**
 * Types into a copy of the first kernel that is opened, and throws the completions away. That builds the indexes of
 * names and has the JIT compile the path before the user's first letter, which then takes a tenth of the time.
 */
final class TypingRehearsal {
    /** The JIT compiles a method on about its two hundredth call. */
    private static final int LETTERS = 260;

    private static final long LONGEST_NANOS = 1_500_000_000L;
    private static final AtomicBoolean DONE = new AtomicBoolean();

    private TypingRehearsal() {}

    static void register(Server server, Function<Cursor, JsonObject> complete) {
        server.notices.openListeners.add(opened -> {
            if (!opened.units().isEmpty() && !DONE.getAndSet(true)) {
                Threads.named("rehearsal")
                        .newThread(() -> rehearse(server.connection, opened, complete))
                        .start();
            }
        });
    }

    private static void rehearse(Connection connection, Analysed opened, Function<Cursor, JsonObject> complete) {
        Unit unit = opened.units().get(0);
        SourceFile file = opened.file();
        List<Span> names = names(unit, file);
        long start = System.nanoTime();
        for (int i = 0; i < LETTERS && !names.isEmpty() && System.nanoTime() - start < LONGEST_NANOS; i++) {
            Span name = names.get(i * 31 % names.size());
            Span rest = file.span(Math.min(name.start() + 1 + i % 3, name.end()), name.end());
            JsonObject document = Json.object("uri", "untitled:rehearsal", "version", i);
            DidChangeTextDocumentParams change = connection.readBack(
                    "textDocument/didChange",
                    DidChangeTextDocumentParams.class,
                    Json.object(
                            "textDocument",
                            document,
                            "contentChanges",
                            List.of(Json.object("range", Translation.range(rest), "text", ""))));
            CompletionParams question = connection.readBack(
                    "textDocument/completion",
                    CompletionParams.class,
                    Json.object("textDocument", document, "position", Translation.position(file, rest.start())));
            SourceFile typed = Translation.changed(file, change.getContentChanges());
            Cursor cursor = Cursor.despiteEdits(
                    unit.analysis(), unit.own(file), typed, Translation.offset(typed, question.getPosition()));
            if (cursor != null) {
                connection.gson().toJson(complete.apply(cursor), Writer.nullWriter());
            }
        }
    }

    private static List<Span> names(Unit unit, SourceFile file) {
        List<Span> names = new ArrayList<>();
        for (TopLevel declaration : unit.analysis().declarationsIn(file.path())) {
            for (Token token : declaration.tokens()) {
                if (token.kind() == TokenKind.IDENTIFIER
                        && token.expansion() == null
                        && names.size() < 10 * LETTERS
                        && token.spelling().file().isSameFile(file)) {
                    names.add(token.spelling());
                }
            }
        }
        return names;
    }
}
