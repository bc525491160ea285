package dev.clide.source;

import java.nio.file.Path;

/** How messages and reports name files. */
public final class DisplayPaths {
    private static final Path HERE = Path.of("").toAbsolutePath();

    private DisplayPaths() {}

    /** Relative for a file under the working directory. */
    public static String display(Path file) {
        return (file.startsWith(HERE) && !file.equals(HERE) ? HERE.relativize(file) : file).toString();
    }
}
