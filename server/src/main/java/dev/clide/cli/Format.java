package dev.clide.cli;

import dev.clide.status.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What {@code --format} can name. */
enum Format {
    TEXT,
    JSON,
    SARIF,
    GITHUB,
    JUNIT;

    static Format parse(String name, Format... allowed) throws Failure {
        List<String> names = new ArrayList<>();
        for (Format format : allowed) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
            names.add(format.name().toLowerCase(Locale.ROOT));
        }
        throw Failure.request("unknown format `" + name + "`\nuse one of " + String.join(", ", names));
    }
}
