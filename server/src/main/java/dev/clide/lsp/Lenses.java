package dev.clide.lsp;

import com.google.gson.JsonObject;
import dev.clide.ide.session.Analysed;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;

/** Gathers the code lenses of all features. */
final class Lenses {
    /**
     * Something to show above a piece of a document, and to offer as a code action anywhere in it.
     *
     * @param title empty if it is only an action
     * @param action the action's title; empty, like the command, if it is only to be read
     */
    record Lens(Span extent, String title, String action, String command, JsonObject argument) {}

    private Lenses() {}

    static void register(Server server) {
        server.offer("codeLensProvider", "{}");
        server.onRequest(
                "textDocument/codeLens",
                CodeLensParams.class,
                params -> server.ask(
                        params.getTextDocument(),
                        analysed -> of(analysed, server).stream()
                                .filter(lens -> !lens.title().isEmpty())
                                .map(lens -> shown(lens, server.client))
                                .toList()));
    }

    static List<Lens> of(Analysed analysed, Server server) {
        List<Lens> lenses = new ArrayList<>();
        for (Function<Analysed, List<Lens>> source : server.lenses) {
            lenses.addAll(source.apply(analysed));
        }
        return lenses;
    }

    private static CodeLens shown(Lens lens, ClientFeatures client) {
        Position start =
                Translation.position(lens.extent().file(), lens.extent().start());
        // VS Code would draw `$(name)` as an icon.
        String title = client.showsResults() ? lens.title().replace("$(", "\\$(") : lens.title();
        return new CodeLens(new Range(start, start), Commands.of(title, lens.command(), lens.argument()), null);
    }
}
