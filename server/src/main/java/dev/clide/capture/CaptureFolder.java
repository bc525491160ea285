package dev.clide.capture;

import dev.clide.output.AtomicWriter;
import dev.clide.output.Destination;
import dev.clide.output.FileKind;
import dev.clide.output.WriteGuard;
import dev.clide.project.Project;
import dev.clide.source.DisplayPaths;
import dev.clide.status.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folder that a capture is written to. It is private to the user, and Git ignores its {@code data} folder.
 *
 * <p>A manifest holds each file's hash. A later capture replaces the folder only if it has no other file and no changed
 * one, and only once there is something to put in its place.
 */
public final class CaptureFolder implements AutoCloseable {
    /** Where the contents of the host's memory go. */
    public static final String DATA = "data";

    private static final String MANIFEST = Project.CAPTURE_MANIFEST;

    private final Path asked;
    private final WriteGuard writes;
    private @Nullable Path opened;

    CaptureFolder(Path asked, WriteGuard writes) {
        this.asked = asked.toAbsolutePath().normalize();
        this.writes = writes;
    }

    /** Refuses, before the host starts, a folder that the capture could not go to. */
    static void check(Path folder) throws Failure {
        String objection = objection(folder);
        if (objection != null) {
            throw Failure.request("cannot capture into " + DisplayPaths.display(folder) + ": " + objection
                    + "\nname another folder with `--into`, or move this one away");
        }
    }

    /**
     * The folder, ready for new files. The first call removes the earlier capture. If the user has changed that while
     * the host ran, it stays, and this is a new folder beside it.
     */
    public Path path() throws Failure {
        if (opened != null) {
            return opened;
        }
        Path folder = asked;
        if (objection(folder) != null) {
            for (int number = 2; Files.exists(folder, LinkOption.NOFOLLOW_LINKS); number++) {
                folder = asked.resolveSibling(asked.getFileName() + "-" + number);
            }
        }
        try {
            Files.createDirectories(folder);
            makePrivate(folder);
            clear(folder);
        } catch (IOException unwritable) {
            throw unwritten(folder, unwritable);
        }
        opened = folder;
        write(
                ".gitignore",
                AtomicWriter.Content.of(
                        "# The host's memory may be large, or private.\n/" + DATA + "/\n/" + MANIFEST + "\n"));
        return folder;
    }

    /** Writes a new file, whose name may have folders, and gives its path. */
    public Path write(String name, AtomicWriter.Content content) throws Failure {
        Path file = path().resolve(name).normalize();
        if (!file.startsWith(path())) {
            throw new IllegalArgumentException(name + " is outside the capture");
        }
        writes.write(Map.of(new Destination(file, FileKind.NEW, "the capture"), content));
        return file;
    }

    @Nullable
    Path written() {
        return opened;
    }

    /** Lists all that the folder now holds as the capture's own. */
    @Override
    public void close() throws Failure {
        if (opened != null) {
            StringBuilder manifest = new StringBuilder();
            try {
                for (Path file : files(opened)) {
                    manifest.append(entry(opened, file)).append('\n');
                }
            } catch (IOException unreadable) {
                throw unwritten(opened, unreadable);
            }
            write(MANIFEST, AtomicWriter.Content.of(manifest.toString()));
        }
    }

    private static Failure unwritten(Path folder, IOException cause) {
        return Failure.request("cannot write " + DisplayPaths.display(folder) + ": " + Failure.describe(cause));
    }

    private static @Nullable String objection(Path folder) {
        try {
            Path existing = folder.toAbsolutePath();
            while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
                existing = Objects.requireNonNull(existing.getParent());
            }
            if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
                return DisplayPaths.display(existing)
                        + (Files.isDirectory(existing) ? " is read-only" : " is not a folder");
            }
            if (!Files.exists(folder)) {
                return null;
            }
            Path manifest = folder.resolve(MANIFEST);
            if (!Files.isRegularFile(manifest, LinkOption.NOFOLLOW_LINKS)) {
                try (Stream<Path> entries = Files.list(folder)) {
                    return entries.findAny().isEmpty() ? null : "it holds files that no capture wrote";
                }
            }
            Set<String> entries = Set.copyOf(Files.readAllLines(manifest));
            for (Path file : files(folder)) {
                if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || !entries.contains(entry(folder, file))) {
                    return folder.relativize(file) + " was changed or added since the last capture";
                }
            }
            return null;
        } catch (IOException unreadable) {
            return Failure.describe(unreadable);
        }
    }

    /** All but the manifest. */
    private static List<Path> files(Path folder) throws IOException {
        return entries(folder).stream()
                .filter(file ->
                        !Files.isDirectory(file, LinkOption.NOFOLLOW_LINKS) && !file.equals(folder.resolve(MANIFEST)))
                .toList();
    }

    /** Each folder comes after what it holds. The folder itself may be a link, and no other is followed. */
    private static List<Path> entries(Path folder) throws IOException {
        Path real = folder.toRealPath();
        try (Stream<Path> entries = Files.walk(real)) {
            return entries.skip(1)
                    .map(each -> folder.resolve(real.relativize(each)))
                    .sorted(Comparator.reverseOrder())
                    .toList();
        } catch (UncheckedIOException unreadable) {
            throw new IOException(unreadable.getMessage(), unreadable);
        }
    }

    private static String entry(Path folder, Path file) throws IOException {
        try (DigestOutputStream digest =
                new DigestOutputStream(OutputStream.nullOutputStream(), MessageDigest.getInstance("SHA-256"))) {
            Files.copy(file, digest);
            return HexFormat.of().formatHex(digest.getMessageDigest().digest()) + "  "
                    + folder.relativize(file).toString().replace('\\', '/');
        } catch (NoSuchAlgorithmException impossible) {
            throw new AssertionError(impossible);
        }
    }

    /** The manifest goes last, so that what a kill leaves behind can still be replaced. */
    private static void clear(Path folder) throws IOException {
        Path manifest = folder.resolve(MANIFEST);
        for (Path entry : entries(folder)) {
            if (!entry.equals(manifest)) {
                Files.delete(entry);
            }
        }
        Files.deleteIfExists(manifest);
    }

    private static void makePrivate(Path folder) throws IOException {
        if (Files.getFileAttributeView(folder, PosixFileAttributeView.class) != null) {
            try {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            } catch (FileSystemException noneToSet) {
                // FAT and some network shares have no permissions.
            }
        }
    }
}
