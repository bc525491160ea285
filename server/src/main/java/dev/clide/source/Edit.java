package dev.clide.source;

import java.util.List;

/** Replaces a span with new text. */
public record Edit(Span span, String text) {
    /** The next version of a file, after edits that are in order and do not overlap. */
    public static SourceFile apply(SourceFile file, List<Edit> edits) {
        String old = file.text();
        StringBuilder text = new StringBuilder(old.length() + 64);
        int copied = 0;
        for (Edit edit : edits) {
            // Appending a whole string is a block copy; appending a range of one is a loop.
            text.append(old.substring(copied, edit.span.start())).append(edit.text);
            copied = edit.span.end();
        }
        SourceFile next =
                new SourceFile(file.path(), text.append(old.substring(copied)).toString());
        if (edits.size() == 1) {
            next.carryLinesOver(file, edits.get(0));
        }
        return next;
    }
}
