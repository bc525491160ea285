package dev.clide.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;

/**
 * Replaces files so that no reader sees half of one. A link stays a link, and permissions stay as they were. It asks no
 * questions, so only clide's own cache is written with it directly: all else goes through {@link WriteGuard}.
 */
public final class AtomicWriter {
    private static final int MOST_LINKS = 40;
    private static final long FIRST_PAUSE_NS = 10_000_000;
    private static final long LAST_PAUSE_NS = 1_000_000_000;

    /** The bytes of a file. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;

        static Content of(String text) {
            return out -> out.write(text.getBytes(UTF_8));
        }

        static Content copyOf(Path file) {
            return out -> Files.copy(file, out);
        }
    }

    private AtomicWriter() {}

    public static void write(Path file, String text) throws IOException {
        write(file, Content.of(text));
    }

    public static void write(Path file, Content content) throws IOException {
        write(Map.of(file, content));
    }

    /** None is replaced until all are whole and beside their targets. */
    static void write(Map<Path, Content> files) throws IOException {
        Map<Path, Path> targets = new LinkedHashMap<>();
        try {
            for (Map.Entry<Path, Content> file : files.entrySet()) {
                if (isStream(file.getKey())) {
                    try (OutputStream out = openStream(file.getKey())) {
                        file.getValue().writeTo(out);
                    }
                } else {
                    Path target = realPath(file.getKey());
                    Path draft =
                            Files.createDirectories(target.resolveSibling("")).resolve(".clide-" + UUID.randomUUID());
                    targets.put(draft, target);
                    fill(draft, target, file.getValue());
                }
            }
            for (Map.Entry<Path, Path> draft : targets.entrySet()) {
                rename(draft.getKey(), draft.getValue());
            }
        } finally {
            for (Path draft : targets.keySet()) {
                Files.deleteIfExists(draft);
            }
        }
    }

    /** Windows refuses while another program has either file open, as a virus scanner or an indexer does for a moment. */
    private static void rename(Path draft, Path target) throws IOException {
        for (long pause = FIRST_PAUSE_NS; ; pause *= 2) {
            try {
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (FileSystemException refused) {
                if (File.separatorChar == '/' || pause > LAST_PAUSE_NS) {
                    throw refused;
                }
                LockSupport.parkNanos(pause);
            }
        }
    }

    /** Unlike a temporary file, a draft gets the permissions that the user's files usually have, or its target's. */
    private static void fill(Path draft, Path target, Content content) throws IOException {
        try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW)) {
            PosixFileAttributeView old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (old != null && Files.exists(target)) {
                try {
                    Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
                } catch (FileSystemException noneToKeep) {
                    // FAT and some network shares have no permissions.
                }
            }
            content.writeTo(out);
        } catch (AccessDeniedException denied) {
            throw (IOException) new AccessDeniedException(String.valueOf(draft.getParent())).initCause(denied);
        }
    }

    /** A pipe or a device, or a descriptor such as {@code /dev/stdout}, behind which the shell may have put a file. */
    public static boolean isStream(Path file) {
        return isWindowsNull(file)
                || (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file))
                || file.toString().matches("/dev/std(out|err)|/(dev|proc/self)/fd/[0-9]+");
    }

    private static OutputStream openStream(Path file) throws IOException {
        return isWindowsNull(file)
                ? OutputStream.nullOutputStream()
                : Files.newOutputStream(file, StandardOpenOption.APPEND);
    }

    /** Windows's null device has this name in every folder, and no attributes to read. */
    private static boolean isWindowsNull(Path file) {
        return File.separatorChar != '/' && "NUL".equalsIgnoreCase(String.valueOf(file.getFileName()));
    }

    /** Where a path leads, links followed, whether or not a file is there yet. */
    public static Path realPath(Path file) throws IOException {
        Path path = file.toAbsolutePath();
        for (int links = 0; !Files.exists(path) && Files.isSymbolicLink(path); links++) {
            if (links == MOST_LINKS) {
                throw new IOException(file + ": its links go round in a circle");
            }
            path = path.resolveSibling(Files.readSymbolicLink(path));
        }
        Path parent = path.getParent();
        return parent == null || Files.exists(path)
                ? path.toRealPath()
                : realPath(parent).resolve(path.getFileName()).normalize();
    }
}
