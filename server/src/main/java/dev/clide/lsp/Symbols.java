package dev.clide.lsp;

import dev.clide.ide.session.Analysed;
import dev.clide.ide.session.Snapshot;
import dev.clide.ide.session.Unit;
import dev.clide.ide.structure.Item;
import dev.clide.ide.structure.Outline;
import dev.clide.ide.structure.Skim;
import dev.clide.ide.structure.WorkspaceSymbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.WorkspaceSymbol;
import org.eclipse.lsp4j.WorkspaceSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.jspecify.annotations.Nullable;

/** A document's outline, and the search for a symbol in the workspace. */
final class Symbols {
    private Symbols() {}

    static void register(Server server) {
        server.offer("documentSymbolProvider", "true");
        server.onRequest(
                "textDocument/documentSymbol",
                DocumentSymbolParams.class,
                params -> server.ask(params.getTextDocument(), analysed -> outline(analysed, server)));

        server.offer("workspaceSymbolProvider", "true");
        server.onRequest("workspace/symbol", WorkspaceSymbolParams.class, params -> {
            Snapshot snapshot = server.session.snapshot();
            String query = Objects.requireNonNull(params.getQuery());
            return server.jobs.start(
                    "Reading the workspace",
                    params.getWorkDoneToken(),
                    progress -> Translation.each(
                            server.symbols.matching(query, snapshot, progress), hit -> symbol(hit, server)));
        });
    }

    private static List<?> outline(Analysed analysed, Server server) {
        List<Item> items = new ArrayList<>();
        for (Unit unit : analysed.units()) {
            items.addAll(Outline.of(unit, analysed.file()));
        }
        boolean allKinds = server.client.has("textDocument.documentSymbol.symbolKind");
        if (server.client.has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport")) {
            return Translation.each(items, item -> tree(item, allKinds));
        }
        List<WorkspaceSymbol> flat = new ArrayList<>();
        flatten(items, null, allKinds, server.uris, flat);
        return flat;
    }

    private static DocumentSymbol tree(Item item, boolean allKinds) {
        return new DocumentSymbol(
                item.name(),
                kind(item.kind(), allKinds),
                Translation.range(item.extent()),
                Translation.range(item.nameSpan()),
                item.detail(),
                Translation.each(item.children(), child -> tree(child, allKinds)));
    }

    /** On the wire these are the protocol's older {@code SymbolInformation}. */
    private static void flatten(
            List<Item> items, @Nullable String parent, boolean allKinds, Uris uris, List<WorkspaceSymbol> flat) {
        for (Item item : items) {
            Location location = Translation.location(item.extent(), uris);
            flat.add(new WorkspaceSymbol(item.name(), kind(item.kind(), allKinds), Either.forLeft(location), parent));
            flatten(item.children(), item.name(), allKinds, uris, flat);
        }
    }

    private static WorkspaceSymbol symbol(WorkspaceSymbols.Hit hit, Server server) {
        Skim.Definition found = hit.definition();
        Range range = new Range(
                new Position(found.line(), found.column()),
                new Position(found.line(), found.column() + found.name().length()));
        return new WorkspaceSymbol(
                found.name(),
                kind(found.kind(), server.client.has("workspace.symbol.symbolKind")),
                Either.forLeft(new Location(server.uris.uri(hit.file()), range)));
    }

    /** An editor that lists no kinds knows only those of the protocol's first version. */
    private static SymbolKind kind(Item.Kind kind, boolean allKinds) {
        return switch (kind) {
            case KERNEL, FUNCTION -> SymbolKind.Function;
            case VARIABLE -> SymbolKind.Variable;
            case TYPE -> SymbolKind.Class;
            case STRUCT -> allKinds ? SymbolKind.Struct : SymbolKind.Class;
            case ENUM -> SymbolKind.Enum;
            case ENUMERATOR -> allKinds ? SymbolKind.EnumMember : SymbolKind.Constant;
            case FIELD -> SymbolKind.Field;
            case MACRO -> SymbolKind.Constant;
        };
    }
}
