package dev.clide.lsp;

import dev.clide.ide.runs.RunFileHelp;
import dev.clide.ide.runs.RunFileWords.Words;
import dev.clide.ide.runs.Suggestion;
import dev.clide.source.Edit;
import dev.clide.source.Span;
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

/** Diagnostics, completion, hover and definition in run files. Other documents are left to later features. */
final class RunFileEditing {
    private final Server server;
    private final RunFileHelp help = new RunFileHelp();

    private RunFileEditing(Server server) {
        this.server = server;
    }

    static void register(Server server) {
        RunFileEditing editing = new RunFileEditing(server);
        server.session.add(editing.help);

        editing.serve("completion", editing::complete);
        editing.serve("hover", editing::hover);
        editing.serve("definition", editing::definition);
    }

    private void serve(String request, Function<Words, @Nullable Object> answer) {
        server.onRequest("textDocument/" + request, TextDocumentPositionParams.class, params -> {
            if (!help.owns(server.path(params.getTextDocument()))) {
                return null;
            }
            Position position = Objects.requireNonNull(params.getPosition());
            return server.ask(
                    params.getTextDocument(),
                    analysed -> answer.apply(help.wordsAt(
                            analysed.file(), Translation.offset(analysed.file(), position), analysed.snapshot())));
        });
    }

    private List<CompletionItem> complete(Words words) {
        List<CompletionItem> items = new ArrayList<>();
        for (Suggestion suggestion : words.suggestions()) {
            CompletionItem item = new CompletionItem(suggestion.name());
            item.setKind(words.keys() ? CompletionItemKind.Property : CompletionItemKind.Value);
            item.setSortText("%04d".formatted(items.size()));
            item.setDocumentation(described(suggestion, "completion.completionItem.documentationFormat"));
            item.setTextEdit(Either.forLeft(Translation.edit(new Edit(words.word(), suggestion.insertion()))));
            items.add(item);
        }
        return items;
    }

    private @Nullable Hover hover(Words words) {
        Suggestion current = words.current();
        return current == null || current.description().isEmpty()
                ? null
                : new Hover(described(current, "hover.contentFormat"), Translation.range(words.word()));
    }

    private List<Location> definition(Words words) {
        Suggestion current = words.current();
        Span declaration = current == null ? null : current.declaration();
        return declaration == null ? List.of() : List.of(Translation.location(declaration, server.uris));
    }

    private MarkupContent described(Suggestion suggestion, String formats) {
        boolean markdown = server.client.lists("textDocument." + formats, MarkupKind.MARKDOWN);
        return new MarkupContent(markdown ? MarkupKind.MARKDOWN : MarkupKind.PLAINTEXT, suggestion.description());
    }
}
