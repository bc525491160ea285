package dev.clide.device.cache;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;

/** Makes private folders for workers. They lie in the user's cache, since a temporary folder may forbid libraries. */
public final class ScratchFolders {
    private static final Duration ABANDONED_AFTER = Duration.ofDays(7);

    private final Path parent;
    private final AtomicBoolean staleDeleted = new AtomicBoolean();

    public ScratchFolders(Path cache) {
        this.parent = cache.resolve("workers");
    }

    public Path newFolder() throws IOException {
        try {
            Files.createDirectories(parent);
            deleteStale();
            // PoCL puts its cache folder's path into commands without quotes.
            if (parent.toString().matches("[\\w/\\\\:.-]+")) {
                return newPrivateFolder();
            }
        } catch (IOException readOnlyHome) {
            // The temporary folder serves as well, unless it forbids libraries.
        }
        return Files.createTempDirectory("clide-").toAbsolutePath();
    }

    /** No other user writes to the parent, so the name needs no secure generator, which is slow to start. */
    private Path newPrivateFolder() throws IOException {
        Path folder =
                parent.resolve(Long.toHexString(ThreadLocalRandom.current().nextLong()));
        return parent.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? Files.createDirectory(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectory(folder);
    }

    private void deleteStale() {
        File[] folders = staleDeleted.getAndSet(true) ? null : parent.toFile().listFiles();
        for (File folder : folders == null ? new File[0] : folders) {
            if (System.currentTimeMillis() - folder.lastModified() > ABANDONED_AFTER.toMillis()) {
                ScratchCleaner.delete(folder.toPath());
            }
        }
    }
}
