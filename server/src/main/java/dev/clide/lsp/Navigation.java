package dev.clide.lsp;

import dev.clide.ide.navigation.Definitions;
import dev.clide.ide.navigation.Mention;
import dev.clide.ide.navigation.References;
import dev.clide.ide.navigation.Rename;
import dev.clide.ide.session.Analysed;
import dev.clide.ide.session.Unit;
import dev.clide.preprocess.Include;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.lsp4j.DocumentHighlight;
import org.eclipse.lsp4j.DocumentHighlightKind;
import org.eclipse.lsp4j.DocumentLink;
import org.eclipse.lsp4j.DocumentLinkParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.TextDocumentPositionParams;

/** The requests that follow a name. */
final class Navigation {
    private Navigation() {}

    static void register(Server server) {
        server.serve("definition", (unit, file, at) -> locations(Definitions.definition(unit, file, at), server));
        server.serve("declaration", (unit, file, at) -> locations(Definitions.declaration(unit, file, at), server));
        server.serve(
                "typeDefinition", (unit, file, at) -> locations(Definitions.typeDefinition(unit, file, at), server));
        server.serve(
                "documentHighlight",
                (unit, file, at) -> Translation.each(References.highlights(unit, file, at), Navigation::highlight));

        server.offer("documentLinkProvider", "{}");
        server.onRequest(
                "textDocument/documentLink",
                DocumentLinkParams.class,
                params -> server.ask(params.getTextDocument(), analysed -> links(analysed, server)));

        server.offer("referencesProvider", "true");
        server.onRequest(
                "textDocument/references",
                ReferenceParams.class,
                params -> server.search(
                        "Finding references", params, params.getWorkDoneToken(), (unit, file, at, search) -> {
                            boolean all = params.getContext() == null
                                    || params.getContext().isIncludeDeclaration();
                            List<Span> spans = new ArrayList<>();
                            for (Mention mention : References.find(unit, file, at, search)) {
                                if (all || !mention.declares()) {
                                    spans.add(mention.span());
                                }
                            }
                            return locations(spans, server);
                        }));

        server.offer(
                "renameProvider",
                server.client.has("textDocument.rename.prepareSupport") ? "{prepareProvider: true}" : "true");
        server.onRequest(
                "textDocument/prepareRename",
                TextDocumentPositionParams.class,
                params -> server.at(params, (unit, file, at) -> Translation.range(Rename.prepare(unit, file, at))));
        server.onRequest("textDocument/rename", RenameParams.class, params -> {
            String name = params.getNewName().strip();
            return server.search(
                    "Renaming",
                    params,
                    params.getWorkDoneToken(),
                    (unit, file, at, search) ->
                            Translation.edits(Rename.edits(unit, file, at, name, search), search.snapshot(), server));
        });
    }

    private static List<Location> locations(List<Span> spans, Server server) {
        List<Location> locations = new ArrayList<>();
        for (Span span : spans) {
            if (span.file().path().isAbsolute()) {
                locations.add(Translation.location(span, server.uris));
            }
        }
        return locations;
    }

    private static DocumentHighlight highlight(Mention mention) {
        DocumentHighlightKind kind =
                switch (mention.role()) {
                    case WRITE -> DocumentHighlightKind.Write;
                    case READ -> DocumentHighlightKind.Read;
                    default -> DocumentHighlightKind.Text;
                };
        return new DocumentHighlight(Translation.range(mention.span()), kind);
    }

    private static List<DocumentLink> links(Analysed analysed, Server server) {
        List<DocumentLink> links = new ArrayList<>();
        for (Unit unit : analysed.units()) {
            for (Include include : Definitions.includes(unit, analysed.file())) {
                String target =
                        server.uris.uri(Objects.requireNonNull(include.target()).path());
                links.add(new DocumentLink(Translation.range(include.span()), target));
            }
        }
        return links;
    }
}
