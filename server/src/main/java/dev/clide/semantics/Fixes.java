package dev.clide.semantics;

import dev.clide.preprocess.Token;
import dev.clide.source.Edit;
import dev.clide.source.Fix;
import dev.clide.source.Span;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Finding;
import dev.clide.syntax.Node;
import dev.clide.syntax.Word;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Attaches fixes to findings. Text that came out of a macro's body gets none. */
final class Fixes {
    private Fixes() {}

    /** Offers to pass an expression through a function. */
    static Finding wrapping(Finding finding, Node value, String function) {
        return finding.then((found, tokens) -> {
            Span span = typed(tokens, value.first(), value.last());
            return span == null
                    ? found
                    : found.withFix(Fix.replace("Use `" + function + "`", span, function + "(" + span.text() + ")"));
        });
    }

    /** Offers to turn a cast into a call. */
    static Finding calling(Finding finding, Node cast, Expr operand, String function) {
        return finding.then((found, tokens) -> {
            Span whole = typed(tokens, cast.first(), cast.last());
            Span value = typed(tokens, operand.bare().first(), operand.bare().last());
            return whole == null || value == null
                    ? found
                    : found.withFix(Fix.replace("Use `" + function + "`", whole, function + "(" + value.text() + ")"));
        });
    }

    /** Offers to rewrite some tokens, all at once. */
    static Finding rewriting(Finding finding, List<Word> replacements) {
        return finding.then((found, tokens) -> {
            List<Edit> edits = new ArrayList<>();
            List<String> texts = new ArrayList<>();
            for (Word replacement : replacements) {
                Span span = typed(tokens, replacement.at(), replacement.at());
                if (span == null) {
                    return found;
                }
                edits.add(new Edit(span, replacement.text()));
                texts.add(replacement.text());
            }
            return found.withFix(new Fix("Change to `" + String.join("`, `", texts) + "`", edits));
        });
    }

    private static @Nullable Span typed(List<Token> tokens, int first, int last) {
        return tokens.get(first).expansion() == null && tokens.get(last).expansion() == null
                ? Finding.span(tokens, first, last)
                : null;
    }
}
