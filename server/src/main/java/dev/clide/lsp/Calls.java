package dev.clide.lsp;

import com.google.gson.JsonPrimitive;
import dev.clide.ide.navigation.CallHierarchy;
import dev.clide.ide.navigation.Callable;
import dev.clide.ide.session.Search;
import dev.clide.ide.session.Snapshot;
import dev.clide.ide.session.Unit;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.eclipse.lsp4j.CallHierarchyIncomingCall;
import org.eclipse.lsp4j.CallHierarchyIncomingCallsParams;
import org.eclipse.lsp4j.CallHierarchyItem;
import org.eclipse.lsp4j.CallHierarchyOutgoingCall;
import org.eclipse.lsp4j.CallHierarchyOutgoingCallsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SymbolKind;
import org.eclipse.lsp4j.TextDocumentPositionParams;

/** The call hierarchy. An item's file need not be open, so its data names the kernel to analyse it through. */
final class Calls {
    private Calls() {}

    static void register(Server server) {
        server.offer("callHierarchyProvider", "true");
        server.onRequest(
                "textDocument/prepareCallHierarchy",
                TextDocumentPositionParams.class,
                params -> server.at(
                        params,
                        (unit, file, at) -> Translation.each(
                                CallHierarchy.at(unit, file, at), function -> item(function, server))));
        server.onRequest(
                "callHierarchy/incomingCalls",
                CallHierarchyIncomingCallsParams.class,
                params -> calls(params.getItem(), true, server));
        server.onRequest(
                "callHierarchy/outgoingCalls",
                CallHierarchyOutgoingCallsParams.class,
                params -> calls(params.getItem(), false, server));
    }

    private static CompletableFuture<?> calls(CallHierarchyItem item, boolean incoming, Server server) {
        Snapshot snapshot = server.session.snapshot();
        Path path = server.uris.path(item.getUri());
        Path main = item.getData() instanceof JsonPrimitive uri ? server.uris.path(uri.getAsString()) : path;
        return server.jobs.start("Finding calls", null, progress -> {
            Search search = server.session.search(snapshot, progress);
            List<Object> calls = new ArrayList<>();
            for (Unit unit : server.session.unitsOf(main, snapshot)) {
                SourceFile file = unit.version(path);
                if (file == null) {
                    continue;
                }
                Span place = Translation.span(file, item.getSelectionRange());
                for (CallHierarchy.Calls found : incoming
                        ? CallHierarchy.incoming(unit, item.getName(), place, search)
                        : CallHierarchy.outgoing(unit, item.getName(), place)) {
                    List<Range> sites = Translation.each(List.copyOf(found.sites()), Translation::range);
                    CallHierarchyItem other = item(found.other(), server);
                    calls.add(
                            incoming
                                    ? new CallHierarchyIncomingCall(other, sites)
                                    : new CallHierarchyOutgoingCall(other, sites));
                }
            }
            return calls;
        });
    }

    private static CallHierarchyItem item(Callable function, Server server) {
        CallHierarchyItem item = new CallHierarchyItem(
                function.name(),
                SymbolKind.Function,
                server.uris.uri(function.nameSpan().file().path()),
                Translation.range(function.extent()),
                Translation.range(function.nameSpan()));
        item.setDetail(function.signature());
        item.setData(new JsonPrimitive(server.uris.uri(function.main())));
        return item;
    }
}
