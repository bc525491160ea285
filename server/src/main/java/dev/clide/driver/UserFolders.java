package dev.clide.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.UUID;

/** Where this user's configuration and caches live. Neither folder need exist. */
public record UserFolders(Path config, Path cache) {
    public static UserFolders of(Map<String, String> environment) {
        String system = System.getProperty("os.name");
        Path home = variable(environment, "HOME", Path.of(System.getProperty("user.home")));
        Path config = home.resolve(".config");
        Path cache = home.resolve(".cache");
        if (system.startsWith("Windows")) {
            config = variable(environment, "APPDATA", config);
            cache = variable(environment, "LOCALAPPDATA", cache);
        } else if (system.startsWith("Mac")) {
            config = home.resolve("Library/Application Support");
            cache = home.resolve("Library/Caches");
        }
        return new UserFolders(
                variable(environment, "XDG_CONFIG_HOME", config).resolve("clide"),
                variable(environment, "XDG_CACHE_HOME", cache).resolve("clide"));
    }

    /** Replaces a file so that no reader sees half of it. A link stays a link. */
    public static void write(Path file, String text) throws IOException {
        Path real = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
        if (Files.exists(real) && !Files.isRegularFile(real)) {
            Files.writeString(real, text);
            return;
        }
        // Unlike a temporary file, this one gets the permissions that the user's files usually have.
        Path draft = Files.createDirectories(real.resolveSibling("")).resolve(".clide-" + UUID.randomUUID());
        try {
            Files.writeString(draft, text);
            keepPermissions(real, draft);
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** For a file of the cache that a reader may catch half written. Renaming over a file waits for the disk, and this does not. */
    public static void overwrite(Path file, String text) throws IOException {
        Files.createDirectories(file.resolveSibling(""));
        byte[] bytes = text.getBytes(UTF_8);
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            out.write(bytes);
            out.setLength(bytes.length);
        }
    }

    /** Gives a draft the permissions of the file that it is about to replace, if there is one. */
    public static void keepPermissions(Path replaced, Path draft) {
        try {
            Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(replaced));
        } catch (IOException | UnsupportedOperationException noneToKeep) {
            // The draft has the usual ones.
        }
    }

    private static Path variable(Map<String, String> environment, String name, Path otherwise) {
        Path value = Path.of(environment.getOrDefault(name, ""));
        return value.isAbsolute() ? value : otherwise;
    }
}
