package dev.clide.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads a file again only when it has changed, and holds its text only while something else uses it. */
final class SourceFileCache {
    private record Entry(FileTime modified, long size, WeakReference<SourceFile> file) {
        boolean matches(BasicFileAttributes now) {
            return size == now.size() && modified.equals(now.lastModifiedTime());
        }
    }

    private final Map<Path, Entry> entries = new ConcurrentHashMap<>();

    @Nullable
    SourceFile find(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            return null;
        }
        BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
        Entry known = entries.get(path);
        SourceFile file = known == null ? null : known.file().get();
        if (known != null && file != null && known.matches(now)) {
            return file;
        }
        SourceFile read = new SourceFile(path, readText(path, now.size()));
        if (file == null || !file.text().equals(read.text())) {
            file = read;
        }
        entries.put(path, new Entry(now.lastModifiedTime(), now.size(), new WeakReference<>(file)));
        return file;
    }

    boolean isUnchanged(Path path, SourceFile file) {
        Entry known = entries.get(path);
        try {
            return known != null
                    && known.file().refersTo(file)
                    && known.matches(Files.readAttributes(path, BasicFileAttributes.class));
        } catch (IOException gone) {
            return false;
        }
    }

    Set<Path> paths() {
        return Set.copyOf(entries.keySet());
    }

    private static String readText(Path path, long size) throws IOException {
        if (size > FileTooLarge.MAX_BYTES) {
            throw new FileTooLarge(path);
        }
        String text;
        try {
            text = new String(Files.readAllBytes(path), UTF_8);
        } catch (AccessDeniedException denied) {
            throw new IOException(path + ": permission denied", denied);
        }
        if (text.indexOf('\0') >= 0) {
            throw new IOException(path + ": holds NUL bytes, so it is UTF-16 or not text; save it as UTF-8");
        }
        return text;
    }
}
