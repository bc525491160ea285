package dev.clide.lint.flow;

import dev.clide.preprocess.Token;
import dev.clide.semantics.TopLevel;

/** Stands for a function's body for as long as edits leave it alone. Compare by identity. */
public final class Body {
    private Body() {}

    public static Body of(TopLevel function) {
        return function.memo(Body.class, Body::new);
    }

    /** Whether a function names a barrier or a work-group function, as far as its tokens tell. */
    static boolean synchronises(TopLevel function) {
        return function.memo(Step.Sync.class, () -> {
            for (Token token : function.tokens()) {
                String text = token.text();
                if (text.length() >= "barrier".length() && (text.contains("barrier") || text.contains("_group_"))) {
                    return true;
                }
            }
            return false;
        });
    }
}
