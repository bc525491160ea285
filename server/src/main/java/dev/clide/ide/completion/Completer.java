package dev.clide.ide.completion;

import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.cursor.Nearby;
import dev.clide.source.Edit;
import dev.clide.source.Span;

/** Finds what can be typed at a cursor. One serves an editor for good, since it keeps indexes. Thread-safe. */
public final class Completer {
    private final Indexes indexes = new Indexes();

    /** @param unasked whether the editor asks only because a sign was typed, which may well be an operator */
    public Completions at(Cursor cursor, boolean unasked) {
        Nearby.Place place = cursor.nearby().place();
        if (place == Nearby.Place.COMMENT || place == Nearby.Place.LITERAL) {
            return Completions.none(cursor);
        }
        boolean directive = place == Nearby.Place.DIRECTIVE;
        if (directive && cursor.brackets().text(1).startsWith("include")) {
            return IncludePaths.at(cursor);
        }
        Span word = cursor.nearby().word();
        Ranking ranking = new Ranking(word.text());
        String last = cursor.brackets().text(cursor.tokens().size() - 1);
        Edit correction = null;
        if (last.equals(".") || last.equals("->")) {
            correction = Members.offer(cursor, ranking);
        } else if (!unasked || (directive && cursor.tokens().size() == 1)) {
            Site site = directive ? Directives.offer(cursor, ranking) : Site.of(cursor);
            if (site != null) {
                offer(cursor, site, ranking);
            }
        }
        return new Completions(word, ranking.best(), correction);
    }

    private void offer(Cursor cursor, Site site, Ranking ranking) {
        Expectation expected = site == Site.EXPRESSION ? Expectation.at(cursor) : Expectation.NONE;
        if (!site.roles.isEmpty()) {
            new Names(cursor, site, expected, ranking).offer(indexes);
        }
        new Words(cursor, ranking).offer(site);
        Snippets.offer(cursor, site, expected, ranking);
    }
}
