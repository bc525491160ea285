package dev.clide.lsp;

import dev.clide.ide.Refusal;
import dev.clide.ide.format.ClangFormat;
import dev.clide.ide.session.Document;
import dev.clide.ide.session.Snapshot;
import dev.clide.project.SourceKind;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentRangeFormattingParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.jspecify.annotations.Nullable;

/** Formats kernels and headers. A host's file is left to its own language's tools. */
final class Formatting {
    private Formatting() {}

    static void register(Server server) {
        server.offer("documentFormattingProvider", "true");
        server.offer("documentRangeFormattingProvider", "true");
        server.onRequest(
                "textDocument/formatting",
                DocumentFormattingParams.class,
                params -> format(server, params.getTextDocument(), null));
        server.onRequest(
                "textDocument/rangeFormatting",
                DocumentRangeFormattingParams.class,
                params -> format(server, params.getTextDocument(), params.getRange()));
    }

    private static @Nullable CompletableFuture<?> format(
            Server server, TextDocumentIdentifier name, @Nullable Range range) {
        Document document = server.document(name);
        SourceKind kind = SourceKind.of(server.path(name));
        if (document == null || !(document.isOpenCl() || kind == SourceKind.KERNEL || kind == SourceKind.HEADER)) {
            return null;
        }
        SourceFile file = document.file();
        if (file.embedding() != null) {
            throw new Refusal(file.name() + " is wrapped in a string literal, which clang-format leaves as it is");
        }
        Span part = range == null ? file.span(0, file.text().length()) : Translation.span(file, range);
        Snapshot snapshot = server.session.snapshot();
        // A stranger's workspace settings must not name a program.
        String program = snapshot.workspace().trusted()
                ? snapshot.preferences(file.path()).clangFormat()
                : null;
        return server.jobs.start(
                "Formatting",
                null,
                progress -> Translation.each(ClangFormat.format(part, program, server.environment), Translation::edit));
    }
}
