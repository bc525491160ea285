package dev.clide.lsp.feature;

import dev.clide.ide.structure.SemanticHighlighter;
import dev.clide.ide.workspace.AnalysedDocument;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.lsp.server.LspConverter;
import dev.clide.lsp.server.ServerContext;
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
public final class SemanticTokensHandler {
    /** In the order of {@link SemanticHighlighter.Kind} and {@link SemanticHighlighter.Modifier}. */
    private static final String OPTIONS = """
            {full: true, range: true, legend: {
                tokenTypes: [function, variable, parameter, property, type, struct, enum, enumMember, macro, label, comment],
                tokenModifiers: [declaration, readonly, defaultLibrary, kernel, global, local, constant, private, generic]}}""";

    private SemanticTokensHandler() {}

    public static void register(ServerContext server) {
        server.addCapability("semanticTokensProvider", OPTIONS);
        server.onRequest(
                "textDocument/semanticTokens/full",
                SemanticTokensParams.class,
                params -> server.query(params.getTextDocument(), analysed -> tokens(analysed, null, server)));
        server.onRequest(
                "textDocument/semanticTokens/range",
                SemanticTokensRangeParams.class,
                params -> server.query(
                        params.getTextDocument(), analysed -> tokens(analysed, params.getRange(), server)));
    }

    @SuppressWarnings("EnumOrdinal") // The legend follows the enums.
    private static SemanticTokens tokens(AnalysedDocument analysed, @Nullable Range range, ServerContext server) {
        SourceFile file = analysed.file();
        Span part = range == null ? file.span(0, file.text().length()) : LspConverter.span(file, range);
        List<Integer> data = new ArrayList<>();
        int line = 0;
        int column = 0;
        int reached = part.start();
        for (TranslationUnit unit : analysed.units()) {
            for (SemanticHighlighter.Highlight highlight :
                    SemanticHighlighter.of(unit, part, !server.client.dimsInactiveRegions())) {
                Span span = highlight.span();
                if (span.end() <= reached || span.start() >= part.end()) {
                    continue;
                }
                int modifiers = 0;
                for (SemanticHighlighter.Modifier modifier : highlight.modifiers()) {
                    modifiers |= 1 << modifier.ordinal();
                }
                int nextLine = file.lineOf(span.start());
                int nextColumn = file.utf16Column(span.start());
                data.addAll(List.of(
                        nextLine - line,
                        nextLine == line ? nextColumn - column : nextColumn,
                        span.end() - span.start(),
                        highlight.kind().ordinal(),
                        modifiers));
                line = nextLine;
                column = nextColumn;
                reached = span.end();
            }
        }
        return new SemanticTokens(data);
    }
}
