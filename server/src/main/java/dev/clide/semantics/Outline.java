package dev.clide.semantics;

import dev.clide.preprocess.Preprocessed;
import dev.clide.preprocess.Token;
import dev.clide.source.Quota;
import dev.clide.syntax.Chunk;
import dev.clide.syntax.Splitter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The declarations of one translation unit, and its file scope. It takes over from an earlier outline the longest run of
 * leading declarations whose heads read the same, so an edit in one body checks only that body again.
 */
@SuppressWarnings("ReferenceEquality") // The same chunk object means that the preamble was kept.
final class Outline {
    final Dialect dialect;
    final FileScope scope;
    final List<TopLevel> declarations;

    /** Whether so many declarations had errors that the later ones were not read. */
    final boolean isCutShort;

    private final List<Token> preamble;

    /** Empty if a declaration runs on past the end of the preamble. */
    private final List<Chunk> preambleChunks;

    Outline(Preprocessed source, Dialect wanted, @Nullable Outline earlier) {
        Outline previous = earlier != null && earlier.dialect.isSameAs(wanted) ? earlier : null;
        dialect = previous == null ? wanted : previous.dialect;
        preamble = source.preambleTokens();
        preambleChunks =
                previous != null && previous.preamble == preamble ? previous.preambleChunks : wholeChunks(preamble);
        List<Chunk> chunks = new ArrayList<>(preambleChunks);
        List<Token> rest = source.tokens();
        if (preambleChunks.isEmpty() && !preamble.isEmpty()) {
            rest = new ArrayList<>(preamble);
            rest.addAll(source.tokens());
        }
        chunks.addAll(Splitter.split(rest));

        List<TopLevel> old = previous == null ? List.of() : previous.declarations;
        int kept = sameHeads(old, chunks);
        boolean unchanged = kept == old.size() && kept == chunks.size();
        if (previous != null && !unchanged) {
            kept = previous.beforeOpenStructs(kept);
        }
        scope = previous != null && unchanged ? previous.scope : replay(old.subList(0, kept));
        List<TopLevel> made = new ArrayList<>(chunks.size());
        PragmaState pragmas = PragmaState.INITIAL;
        int faulty = 0;
        for (Chunk chunk : chunks) {
            if (faulty > Quota.LIMIT) {
                break;
            }
            TopLevel twin = made.size() < kept ? old.get(made.size()) : null;
            TopLevel declaration = twin != null && twin.chunk == chunk
                    ? twin
                    : new TopLevel(source.main().path(), dialect, scope, made.size(), chunk, pragmas, twin);
            made.add(declaration);
            faulty += declaration.checkedHead.hasErrors && !declaration.checkedHead.problems.isEmpty() ? 1 : 0;
            pragmas = declaration.pragmasAfter;
        }
        isCutShort = made.size() < chunks.size();
        declarations = Collections.unmodifiableList(made);
    }

    private static List<Chunk> wholeChunks(List<Token> tokens) {
        List<Chunk> chunks = Splitter.split(tokens);
        return Splitter.endsCleanly(chunks) ? chunks : List.of();
    }

    private static int sameHeads(List<TopLevel> old, List<Chunk> chunks) {
        int count = 0;
        while (count < old.size() && count < chunks.size()) {
            TopLevel twin = old.get(count);
            Chunk chunk = chunks.get(count);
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
                    Symbol definition = scope.originOf(symbol.type);
                    kept = definition != null && definition.defined && definition.ordinal < kept ? kept : i;
                }
            }
        }
        return kept;
    }

    private static FileScope replay(List<TopLevel> kept) {
        FileScope scope = new FileScope();
        for (TopLevel declaration : kept) {
            for (Symbol symbol : declaration.checkedHead.symbols) {
                if (symbol.depth == 0) {
                    scope.add(symbol);
                }
            }
        }
        return scope;
    }

    @Nullable
    TopLevel definitionOf(Symbol function) {
        for (Symbol one = scope.name(function.name(), Integer.MAX_VALUE); one != null; one = one.previous) {
            boolean same = one.canonical == function.canonical || (!one.overloadable && !function.overloadable);
            if (same && one.defined && one.kind() == Symbol.Kind.FUNCTION && function.kind() == Symbol.Kind.FUNCTION) {
                return declarations.get(one.ordinal);
            }
        }
        return null;
    }
}
