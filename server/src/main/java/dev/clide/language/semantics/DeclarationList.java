package dev.clide.language.semantics;

import dev.clide.language.preprocess.PreprocessedUnit;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.semantics.builtin.Dialect;
import dev.clide.language.semantics.symbol.FileScope;
import dev.clide.language.semantics.symbol.PragmaState;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.syntax.DeclarationChunk;
import dev.clide.language.syntax.DeclarationSplitter;
import dev.clide.source.DiagnosticLimit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The declarations of one translation unit, and its file scope. It takes over from an earlier list the longest run of
 * leading declarations whose heads read the same, so an edit in one body checks only that body again.
 */
@SuppressWarnings("ReferenceEquality") // The same chunk object means that the preamble was kept.
final class DeclarationList {
    final Dialect dialect;
    final FileScope scope;
    final List<TopLevelDeclaration> declarations;

    /** Whether so many declarations had errors that the later ones were not read. */
    final boolean isTruncated;

    private final List<Token> preamble;

    /** Empty if a declaration runs on past the end of the preamble. */
    private final List<DeclarationChunk> preambleChunks;

    DeclarationList(PreprocessedUnit source, Dialect wanted, @Nullable DeclarationList earlier) {
        DeclarationList previous = earlier != null && earlier.dialect.isSameAs(wanted) ? earlier : null;
        dialect = previous == null ? wanted : previous.dialect;
        preamble = source.preambleTokens();
        preambleChunks =
                previous != null && previous.preamble == preamble ? previous.preambleChunks : completeChunks(preamble);
        List<DeclarationChunk> chunks = new ArrayList<>(preambleChunks);
        List<Token> rest = source.tokens();
        if (preambleChunks.isEmpty() && !preamble.isEmpty()) {
            rest = new ArrayList<>(preamble);
            rest.addAll(source.tokens());
        }
        chunks.addAll(DeclarationSplitter.split(rest));

        List<TopLevelDeclaration> old = previous == null ? List.of() : previous.declarations;
        int kept = countSameHeads(old, chunks);
        boolean unchanged = kept == old.size() && kept == chunks.size();
        if (previous != null && !unchanged) {
            kept = previous.beforeOpenStructs(kept);
        }
        scope = previous != null && unchanged ? previous.scope : rebuildScope(old.subList(0, kept));
        List<TopLevelDeclaration> made = new ArrayList<>(chunks.size());
        PragmaState pragmas = PragmaState.INITIAL;
        int faulty = 0;
        for (DeclarationChunk chunk : chunks) {
            if (faulty > DiagnosticLimit.LIMIT) {
                break;
            }
            TopLevelDeclaration twin = made.size() < kept ? old.get(made.size()) : null;
            TopLevelDeclaration declaration = twin != null && twin.chunk == chunk
                    ? twin
                    : new TopLevelDeclaration(source.main().path(), dialect, scope, made.size(), chunk, pragmas, twin);
            made.add(declaration);
            faulty += declaration.checkedHead.hasErrors && !declaration.checkedHead.problems.isEmpty() ? 1 : 0;
            pragmas = declaration.pragmasAfter;
        }
        isTruncated = made.size() < chunks.size();
        declarations = Collections.unmodifiableList(made);
    }

    private static List<DeclarationChunk> completeChunks(List<Token> tokens) {
        List<DeclarationChunk> chunks = DeclarationSplitter.split(tokens);
        return DeclarationSplitter.endsCleanly(chunks) ? chunks : List.of();
    }

    private static int countSameHeads(List<TopLevelDeclaration> old, List<DeclarationChunk> chunks) {
        int count = 0;
        while (count < old.size() && count < chunks.size()) {
            TopLevelDeclaration twin = old.get(count);
            DeclarationChunk chunk = chunks.get(count);
            if (twin.chunk != chunk) {
                if (!chunk.hasSameHead(twin.chunk, twin.checkedHead.hasErrors)) {
                    break;
                }
                if (!twin.pragmasBefore
                        .after(chunk.tokens(), 0, chunk.tokens().size())
                        .isSameAs(twin.pragmasAfter)) {
                    break;
                }
            }
            count++;
        }
        return count;
    }

    /** A later declaration completes a struct in place, so one that is still open cannot be shared. */
    private int beforeOpenStructs(int count) {
        int kept = count;
        for (int i = count - 1; i >= 0; i--) {
            for (Symbol symbol : declarations.get(i).checkedHead.symbols) {
                if (symbol.kind() == Symbol.Kind.TAG && !symbol.defined && symbol.depth == 0) {
                    Symbol definition = scope.declarationOf(symbol.type);
                    kept = definition != null && definition.defined && definition.ordinal < kept ? kept : i;
                }
            }
        }
        return kept;
    }

    private static FileScope rebuildScope(List<TopLevelDeclaration> kept) {
        FileScope scope = new FileScope();
        for (TopLevelDeclaration declaration : kept) {
            for (Symbol symbol : declaration.checkedHead.symbols) {
                if (symbol.depth == 0) {
                    scope.add(symbol);
                }
            }
        }
        return scope;
    }

    @Nullable
    TopLevelDeclaration definitionOf(Symbol function) {
        // The search below passes over every overload.
        if (function.defined
                && function.ordinal >= 0
                && function.ordinal < declarations.size()
                && declarations.get(function.ordinal).function() == function) {
            return declarations.get(function.ordinal);
        }
        for (Symbol one = scope.findName(function.name(), Integer.MAX_VALUE); one != null; one = one.previous) {
            boolean same = one.canonical == function.canonical || (!one.overloadable && !function.overloadable);
            if (same && one.defined && one.kind() == Symbol.Kind.FUNCTION && function.kind() == Symbol.Kind.FUNCTION) {
                return declarations.get(one.ordinal);
            }
        }
        return null;
    }
}
