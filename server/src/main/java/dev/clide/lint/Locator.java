package dev.clide.lint;

import static java.util.Objects.requireNonNull;

import dev.clide.lint.flow.Body;
import dev.clide.lint.flow.Site;
import dev.clide.preprocess.Token;
import dev.clide.semantics.TopLevel;
import dev.clide.source.Span;
import dev.clide.syntax.Finding;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Places sites in the current version of the source. */
final class Locator {
    private final Map<Body, TopLevel> functions;
    private final Supplier<@Nullable Span> widerLaunch;

    Locator(Map<Body, TopLevel> functions, Supplier<@Nullable Span> widerLaunch) {
        this.functions = functions;
        this.widerLaunch = widerLaunch;
    }

    List<Token> tokens(Site site) {
        return requireNonNull(functions.get(site.body())).tokens();
    }

    Span span(Site site) {
        return Finding.span(tokens(site), site.first(), site.last());
    }

    /** Its text, if that can be edited: neither end may lie inside a macro's expansion. */
    @Nullable
    Span typed(Site site) {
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

    /** As in "on line 5", for a message that stands at another site. */
    String line(Site site, Site from) {
        Span span = span(site);
        boolean sameFile = span.file().isSameFile(span(from).file());
        return "on line " + (span.line() + 1)
                + (sameFile ? "" : " of " + span.file().name());
    }

    @Nullable
    Span widerLaunch() {
        return widerLaunch.get();
    }
}
