package dev.clide.lint;

import dev.clide.source.Diagnostic;
import dev.clide.source.SourceFile;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The comment {@code // clide-ignore: data-race}, at the end of a finding's first line or alone on the line above. */
public final class SuppressionComment {
    private static final Pattern COMMENT = Pattern.compile("(?://|/\\*)[/*\\s]*+clide-ignore\\b:?([\\w\\s,-]*+)");
    private static final Pattern SEPARATOR = Pattern.compile("[\\s,]+");

    private SuppressionComment() {}

    public static boolean suppresses(Diagnostic finding) {
        SourceFile file = finding.span().file();
        int line = finding.span().line();
        Matcher beside = COMMENT.matcher(file.lineText(line));
        Matcher above = COMMENT.matcher(line == 0 ? "" : file.lineText(line - 1).strip());
        return beside.results().anyMatch(comment -> listsCode(comment, finding))
                || (above.lookingAt() && listsCode(above, finding));
    }

    private static boolean listsCode(MatchResult comment, Diagnostic finding) {
        return List.of(SEPARATOR.split(comment.group(1)))
                .contains(finding.code().id());
    }
}
