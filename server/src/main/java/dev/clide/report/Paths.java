package dev.clide.report;

import java.nio.file.Path;

/** How reports name files. */
public final class Paths {
    private static final Path HERE = Path.of("").toAbsolutePath();

    private Paths() {}

    /** Relative for a file under the working directory. */
    public static String shown(Path file) {
        return (file.startsWith(HERE) && !file.equals(HERE) ? HERE.relativize(file) : file).toString();
    }
}
