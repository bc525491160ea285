package dev.clide.lsp.feature;

import dev.clide.ide.structure.DefinitionScanner;
import dev.clide.ide.structure.DocumentOutline;
import dev.clide.ide.structure.OutlineItem;
import dev.clide.ide.structure.WorkspaceSymbols;
import dev.clide.ide.workspace.AnalysedDocument;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.lsp.server.LspConverter;
import dev.clide.lsp.server.ServerContext;
import dev.clide.lsp.server.UriMapper;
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
public final class SymbolHandler {
    private SymbolHandler() {}

    public static void register(ServerContext server) {
        server.addCapability("documentSymbolProvider", "true");
        server.onRequest(
                "textDocument/documentSymbol",
                DocumentSymbolParams.class,
                params -> server.query(params.getTextDocument(), analysed -> outline(analysed, server)));

        server.addCapability("workspaceSymbolProvider", "true");
        server.onRequest("workspace/symbol", WorkspaceSymbolParams.class, params -> {
            Snapshot snapshot = server.session.snapshot();
            String query = Objects.requireNonNull(params.getQuery());
            return server.jobs.start(
                    "Reading the workspace",
                    params.getWorkDoneToken(),
                    progress -> LspConverter.mapAll(
                            server.symbols.matching(query, snapshot, progress), hit -> symbol(hit, server)));
        });
    }

    private static List<?> outline(AnalysedDocument analysed, ServerContext server) {
        List<OutlineItem> items = new ArrayList<>();
        for (TranslationUnit unit : analysed.units()) {
            items.addAll(DocumentOutline.of(unit, analysed.file()));
        }
        boolean allKinds = server.client.has("textDocument.documentSymbol.symbolKind");
        if (server.client.has("textDocument.documentSymbol.hierarchicalDocumentSymbolSupport")) {
            return LspConverter.mapAll(items, item -> tree(item, allKinds));
        }
        List<WorkspaceSymbol> flat = new ArrayList<>();
        flatten(items, null, allKinds, server.uris, flat);
        return flat;
    }

    private static DocumentSymbol tree(OutlineItem item, boolean allKinds) {
        return new DocumentSymbol(
                item.name(),
                kind(item.kind(), allKinds),
                LspConverter.range(item.extent()),
                LspConverter.range(item.nameSpan()),
                item.detail(),
                LspConverter.mapAll(item.children(), child -> tree(child, allKinds)));
    }

    /** On the wire these are the protocol's older {@code SymbolInformation}. */
    private static void flatten(
            List<OutlineItem> items,
            @Nullable String parent,
            boolean allKinds,
            UriMapper uris,
            List<WorkspaceSymbol> flat) {
        for (OutlineItem item : items) {
            Location location = LspConverter.location(item.extent(), uris);
            flat.add(new WorkspaceSymbol(item.name(), kind(item.kind(), allKinds), Either.forLeft(location), parent));
            flatten(item.children(), item.name(), allKinds, uris, flat);
        }
    }

    private static WorkspaceSymbol symbol(WorkspaceSymbols.Hit hit, ServerContext server) {
        DefinitionScanner.Definition found = hit.definition();
        Range range =
                new Range(new Position(found.line(), found.column()), new Position(found.endLine(), found.endColumn()));
        return new WorkspaceSymbol(
                found.name(),
                kind(found.kind(), server.client.has("workspace.symbol.symbolKind")),
                Either.forLeft(new Location(server.uris.uri(hit.file()), range)));
    }

    /** An editor that lists no kinds knows only those of the protocol's first version. */
    private static SymbolKind kind(OutlineItem.Kind kind, boolean allKinds) {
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
