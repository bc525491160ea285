package dev.clide.lsp.feature;

import dev.clide.ide.runs.RunFileChecker;
import dev.clide.ide.toml.ProjectFileCompleter;
import dev.clide.ide.toml.TomlCandidates;
import dev.clide.ide.toml.TomlSuggestion;
import dev.clide.lsp.server.LspConverter;
import dev.clide.lsp.server.ServerContext;
import dev.clide.project.Project;
import dev.clide.source.Edit;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** Diagnostics, completion, hover and definition in run files and {@code clide.toml}. Other documents are left to later features. */
public final class TomlFileHandler {
    private final ServerContext server;
    private final RunFileChecker runFiles = new RunFileChecker();

    private TomlFileHandler(ServerContext server) {
        this.server = server;
    }

    public static void register(ServerContext server) {
        TomlFileHandler handler = new TomlFileHandler(server);
        server.session.add(handler.runFiles);

        handler.serve("completion", handler::complete);
        handler.serve("hover", handler::hover);
        handler.serve("definition", handler::definition);
    }

    private void serve(String request, Function<TomlCandidates, @Nullable Object> answer) {
        server.onRequest("textDocument/" + request, TextDocumentPositionParams.class, params -> {
            Path path = server.path(params.getTextDocument());
            if (!runFiles.owns(path) && !path.endsWith(Project.FILE_NAME)) {
                return null;
            }
            Position position = Objects.requireNonNull(params.getPosition());
            return server.query(params.getTextDocument(), analysed -> {
                int offset = LspConverter.offset(analysed.file(), position);
                return answer.apply(
                        runFiles.owns(path)
                                ? runFiles.candidatesAt(analysed.file(), offset, analysed.snapshot())
                                : ProjectFileCompleter.at(analysed.file(), offset));
            });
        });
    }

    private List<CompletionItem> complete(TomlCandidates words) {
        List<CompletionItem> items = new ArrayList<>();
        for (TomlSuggestion suggestion : words.suggestions()) {
            CompletionItem item = new CompletionItem(suggestion.name());
            item.setKind(words.keys() ? CompletionItemKind.Property : CompletionItemKind.Value);
            item.setSortText("%04d".formatted(items.size()));
            item.setDocumentation(documentation(suggestion, "completion.completionItem.documentationFormat"));
            item.setTextEdit(Either.forLeft(LspConverter.textEdit(new Edit(words.word(), suggestion.insertion()))));
            items.add(item);
        }
        return items;
    }

    private @Nullable Hover hover(TomlCandidates words) {
        TomlSuggestion current = words.current();
        return current == null || current.description().isEmpty()
                ? null
                : new Hover(documentation(current, "hover.contentFormat"), LspConverter.range(words.word()));
    }

    private List<Location> definition(TomlCandidates words) {
        TomlSuggestion current = words.current();
        Span declaration = current == null ? null : current.declaration();
        return declaration == null ? List.of() : List.of(LspConverter.location(declaration, server.uris));
    }

    private MarkupContent documentation(TomlSuggestion suggestion, String formats) {
        boolean markdown = server.client.lists("textDocument." + formats, MarkupKind.MARKDOWN);
        return new MarkupContent(markdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT, suggestion.description());
    }
}
