package dev.clide.preprocess;

import dev.clide.source.Diagnostic;
import dev.clide.source.Span;

/** Ends preprocessing at a limit. */
final class Stop extends RuntimeException {
    private static final long serialVersionUID = 1;

    final transient Diagnostic diagnostic;

    Stop(Span span, String message) {
        super(null, null, false, false);
        diagnostic = Diagnostic.error(span, "limit", message);
    }
}
