package dev.clide.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clide.output.AtomicWriter.Content;
import dev.clide.source.DisplayPaths;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that one command writes. It is told what the command reads and what it will write, and never replaces an input,
 * another writer's file, or a file of another kind. Files are compared with links followed, hard ones too.
 */
public final class WriteGuard {
    private static final int START_BYTES = 1 << 16;

    /** What each file is to the command, as in "an input of this command". */
    private final Map<Path, String> inputs = new LinkedHashMap<>();

    private final Map<String, Destination> claims = new HashMap<>();

    /** Sources, headers, settings and the like. Tell it as soon as they are known, and before the last write. */
    public void reads(Collection<Path> files) {
        files.forEach(file -> reads(file, "an input of this command"));
    }

    /** {@code role} completes "it is", as in "the build log". */
    public void reads(Path file, String role) {
        inputs.putIfAbsent(file.toAbsolutePath(), role);
    }

    /** Refuses now what {@link #write} would refuse after the work, and keeps the file from other writers. */
    public void claim(Destination destination) throws Failure {
        if (AtomicWriter.isStream(destination.path())) {
            return;
        }
        try {
            Path real = AtomicWriter.realPath(destination.path());
            String objection = objection(destination, real);
            if (objection != null) {
                throw refusal(destination, objection);
            }
            claims.put(folded(real), destination);
        } catch (IOException unreadable) {
            throw refusal(destination, Failure.describe(unreadable));
        }
    }

    /** Whether a writer has this file, or one whose name differs only in case. */
    public boolean isClaimed(Path file) {
        try {
            return claims.containsKey(folded(AtomicWriter.realPath(file)));
        } catch (IOException unreachable) {
            return false;
        }
    }

    public void write(Destination destination, String text) throws Failure {
        write(Map.of(destination, Content.of(text)));
    }

    /** Writes all of these, or none. */
    public void write(Map<Destination, Content> files) throws Failure {
        Map<Path, Content> contents = new LinkedHashMap<>();
        for (Map.Entry<Destination, Content> file : files.entrySet()) {
            claim(file.getKey());
            contents.put(file.getKey().path(), file.getValue());
        }
        replace(contents);
    }

    /**
     * Changes a text that the user asked to have changed, unless another program has done so since it was read. A file
     * that is not there reads as empty.
     */
    public void edit(SourceFile read, SourceFile changed) throws Failure {
        Path path = read.path();
        if (changed.text().equals(read.text())) {
            return;
        }
        try {
            boolean exists = Files.exists(path, LinkOption.NOFOLLOW_LINKS);
            byte[] bytes = EditedBytes.of(exists ? Files.readAllBytes(path) : new byte[0], read.text(), changed.text());
            if (exists && !Files.isWritable(path)) {
                throw new IOException("it is read-only");
            }
            replace(Map.of(path, out -> out.write(bytes)));
        } catch (IOException unwritable) {
            throw Failure.request("cannot write " + DisplayPaths.display(path) + ": " + Failure.describe(unwritable));
        }
    }

    private static void replace(Map<Path, Content> contents) throws Failure {
        try {
            AtomicWriter.write(contents);
        } catch (IOException unwritable) {
            List<String> names =
                    contents.keySet().stream().map(DisplayPaths::display).toList();
            String message = "cannot write " + String.join(", ", names) + ": " + Failure.describe(unwritable);
            // Only a bad path names a file. A full disk fails the write itself.
            throw unwritable instanceof FileSystemException ? Failure.request(message) : Failure.machine(message);
        }
    }

    private @Nullable String objection(Destination destination, Path real) throws IOException {
        Destination other = claims.get(folded(real));
        if (other != null
                && !(other.writer().equals(destination.writer()) && other.path().equals(destination.path()))) {
            return other.writer() + " writes "
                    + (AtomicWriter.realPath(other.path()).equals(real)
                            ? "it too"
                            : DisplayPaths.display(other.path()) + ", which is the same file where case does not count")
                    + "\ngive each a file of its own";
        }
        if (!Files.exists(real)) {
            return null;
        }
        if (Files.isDirectory(real)) {
            return "it is a folder\nname a file";
        }
        for (Map.Entry<Path, String> input : inputs.entrySet()) {
            if (isSameFile(input.getKey(), real)) {
                return "it is " + input.getValue() + "\nname another file";
            }
        }
        if (!Files.isWritable(real)) {
            return "it is read-only";
        }
        try (InputStream in = Files.newInputStream(real)) {
            String start = new String(in.readNBytes(START_BYTES), UTF_8);
            return start.isBlank() || destination.kind().startsLike().test(start)
                    ? null
                    : "the file that is there is not " + destination.kind().name()
                            + "\nname another file, or delete this one first";
        }
    }

    /** Whether two paths lead to one file, or will once it is there. */
    public static boolean isSameFile(Path a, Path b) {
        try {
            return (Files.exists(a) || Files.exists(b))
                    ? Files.isSameFile(a, b)
                    : AtomicWriter.realPath(a).equals(AtomicWriter.realPath(b));
        } catch (IOException oneIsMissing) {
            return false;
        }
    }

    /** Names that macOS and Windows take for one give the same text, so that a project can be checked out there. */
    public static String folded(Path path) {
        return Normalizer.normalize(path.toString(), Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    private static Failure refusal(Destination destination, String reason) {
        return Failure.request(
                destination.writer() + " cannot write " + DisplayPaths.display(destination.path()) + ": " + reason);
    }
}
