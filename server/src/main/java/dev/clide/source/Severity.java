package dev.clide.source;

import java.util.Locale;

/** How much a diagnostic matters, worst first. */
public enum Severity {
    ERROR,
    WARNING,
    INFO,
    HINT;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
