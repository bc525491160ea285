package dev.clide.lsp;

import dev.clide.ide.session.Analysed;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;

/** Gathers the code lenses of all features. */
final class Lenses {
    private Lenses() {}

    static void register(Server server) {
        server.offer("codeLensProvider", "{}");
        server.onRequest(
                "textDocument/codeLens",
                CodeLensParams.class,
                params -> server.ask(params.getTextDocument(), analysed -> of(analysed, server)));
    }

    static List<CodeLens> of(Analysed analysed, Server server) {
        List<CodeLens> lenses = new ArrayList<>();
        for (Function<Analysed, List<CodeLens>> source : server.lenses) {
            lenses.addAll(source.apply(analysed));
        }
        return lenses;
    }
}
