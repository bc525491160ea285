package dev.clide.ide.workspace;

import dev.clide.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** A value computed from each file's text, kept without that text until the file changes. Thread-safe. */
public final class FileCache<T> {
    private record Entry<T>(FileTime modified, long size, T value) {}

    private final Map<Path, Entry<T>> entries = new ConcurrentHashMap<>();
    private final Function<SourceFile, T> compute;

    public FileCache(Function<SourceFile, T> compute) {
        this.compute = compute;
    }

    public T of(Path path, Snapshot snapshot) {
        Document open = snapshot.documents().get(path);
        if (open != null) {
            return compute.apply(open.file());
        }
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            Entry<T> known = entries.get(path);
            if (known == null || known.size() != now.size() || !known.modified().equals(now.lastModifiedTime())) {
                known = new Entry<>(
                        now.lastModifiedTime(),
                        now.size(),
                        compute.apply(snapshot.files().read(path)));
                entries.put(path, known);
            }
            return known.value();
        } catch (IOException unreadable) {
            entries.remove(path);
            return compute.apply(new SourceFile(path, ""));
        }
    }
}
