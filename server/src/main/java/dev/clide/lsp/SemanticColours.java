package dev.clide.lsp;

import dev.clide.ide.session.Analysed;
import dev.clide.ide.session.Unit;
import dev.clide.ide.structure.Colouring;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.SemanticTokens;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.SemanticTokensRangeParams;
import org.jspecify.annotations.Nullable;

/** Semantic tokens. */
final class SemanticColours {
    /** In the order of {@link Colouring.Kind} and {@link Colouring.Trait}. */
    private static final String OPTIONS = """
            {full: true, range: true, legend: {
                tokenTypes: [function, variable, parameter, property, type, struct, enum, enumMember, macro, label, comment],
                tokenModifiers: [declaration, readonly, defaultLibrary, kernel, global, local, constant, private, generic]}}""";

    private SemanticColours() {}

    static void register(Server server) {
        server.offer("semanticTokensProvider", OPTIONS);
        server.onRequest(
                "textDocument/semanticTokens/full",
                SemanticTokensParams.class,
                params -> server.ask(params.getTextDocument(), analysed -> tokens(analysed, null, server)));
        server.onRequest(
                "textDocument/semanticTokens/range",
                SemanticTokensRangeParams.class,
                params ->
                        server.ask(params.getTextDocument(), analysed -> tokens(analysed, params.getRange(), server)));
    }

    @SuppressWarnings("EnumOrdinal") // The legend follows the enums.
    private static SemanticTokens tokens(Analysed analysed, @Nullable Range range, Server server) {
        SourceFile file = analysed.file();
        Span part = range == null ? file.span(0, file.text().length()) : Translation.span(file, range);
        List<Integer> data = new ArrayList<>();
        int line = 0;
        int column = 0;
        int reached = part.start();
        for (Unit unit : analysed.units()) {
            for (Colouring.Mark mark : Colouring.of(unit, part, !server.client.dimsInactiveRegions())) {
                Span span = mark.span();
                if (span.end() <= reached || span.start() >= part.end()) {
                    continue;
                }
                int traits = 0;
                for (Colouring.Trait trait : mark.traits()) {
                    traits |= 1 << trait.ordinal();
                }
                int nextLine = file.lineOf(span.start());
                int nextColumn = file.utf16Column(span.start());
                data.addAll(List.of(
                        nextLine - line,
                        nextLine == line ? nextColumn - column : nextColumn,
                        span.end() - span.start(),
                        mark.kind().ordinal(),
                        traits));
                line = nextLine;
                column = nextColumn;
                reached = span.end();
            }
        }
        return new SemanticTokens(data);
    }
}
