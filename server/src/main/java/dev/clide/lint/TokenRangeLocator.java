package dev.clide.lint;

import static java.util.Objects.requireNonNull;

import dev.clide.language.preprocess.token.Token;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.syntax.ast.TokenDiagnostic;
import dev.clide.lint.flow.BodyIdentity;
import dev.clide.lint.flow.TokenRange;
import dev.clide.source.Fix;
import dev.clide.source.Span;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Places sites in the current version of the source. */
public final class TokenRangeLocator {
    private final Map<BodyIdentity, TopLevelDeclaration> functions;
    private final Supplier<@Nullable Span> parallelLaunch;

    TokenRangeLocator(Map<BodyIdentity, TopLevelDeclaration> functions, Supplier<@Nullable Span> parallelLaunch) {
        this.functions = functions;
        this.parallelLaunch = parallelLaunch;
    }

    List<Token> tokens(TokenRange site) {
        return requireNonNull(functions.get(site.body())).tokens();
    }

    Span span(TokenRange site) {
        return TokenDiagnostic.span(tokens(site), site.first(), site.last());
    }

    /** Its text, if that can be edited: neither end may lie inside a macro's expansion. */
    public @Nullable Span editableSpan(TokenRange site) {
        List<Token> tokens = tokens(site);
        Span first = tokens.get(site.first()).expansion();
        Span last = tokens.get(site.last()).expansion();
        boolean cutsFirst = first != null
                && site.first() > 0
                && first.equals(tokens.get(site.first() - 1).expansion());
        boolean cutsLast = last != null
                && site.last() + 1 < tokens.size()
                && last.equals(tokens.get(site.last() + 1).expansion());
        if (cutsFirst || cutsLast) {
            return null;
        }
        Span start = first != null ? first : tokens.get(site.first()).spelling();
        Span end = last != null ? last : tokens.get(site.last()).spelling();
        return start.file().isSameFile(end.file()) ? start.to(end) : null;
    }

    /** Null where a macro is in the way. */
    public @Nullable Fix replace(String title, TokenRange site, String text) {
        Span span = editableSpan(site);
        return span == null || isFromMacro(site.first(), site) || isFromMacro(site.last(), site)
                ? null
                : Fix.replace(title, span, text);
    }

    /** Replaces a site by a format, filled with the text of some of its parts. Null where a macro is in the way. */
    public @Nullable Fix rewrite(String title, TokenRange site, String format, List<TokenRange> parts) {
        Object[] texts = parts.stream()
                .map(this::editableSpan)
                .filter(Objects::nonNull)
                .map(Span::text)
                .toArray();
        Span whole = editableSpan(site);
        return whole == null || texts.length < parts.size() ? null : Fix.replace(title, whole, format.formatted(texts));
    }

    /** Null where the site starts in a macro. */
    public @Nullable Fix insertBefore(String title, TokenRange site, String text) {
        Span first = tokens(site).get(site.first()).spelling();
        return isFromMacro(site.first(), site)
                ? null
                : Fix.replace(title, first.file().span(first.start(), first.start()), text);
    }

    private boolean isFromMacro(int token, TokenRange site) {
        return tokens(site).get(token).expansion() != null;
    }

    /** Whether a statement's position is that of a loop's body without braces. */
    boolean isLoopBody(TokenRange statement) {
        Token previous = tokens(statement).get(statement.first() - 1);
        return previous.is(")") || previous.is("do");
    }

    /** As in "on line 5", for a message that stands at another site. */
    String describeLine(TokenRange site, TokenRange from) {
        Span span = span(site);
        boolean sameFile = span.file().isSameFile(span(from).file());
        return "on line " + (span.line() + 1)
                + (sameFile ? "" : " of " + span.file().name());
    }

    @Nullable
    Span parallelLaunch() {
        return parallelLaunch.get();
    }
}
