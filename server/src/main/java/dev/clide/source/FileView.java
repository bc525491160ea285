package dev.clide.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An immutable view of the files, in which open buffers shadow the disk. A file that has not changed is returned as
 * the same object, so callers compare versions by identity.
 */
public final class FileView {
    private final @Nullable SourceFileCache disk;
    private final Map<Path, SourceFile> buffers;

    /** By their real paths, in a view whose buffers also shadow the links to their files. */
    private final Map<Path, SourceFile> linkedBuffers;

    public FileView() {
        this(new SourceFileCache(), Map.of());
    }

    private FileView(@Nullable SourceFileCache disk, Map<Path, SourceFile> buffers) {
        this(disk, buffers, Map.of());
    }

    private FileView(
            @Nullable SourceFileCache disk, Map<Path, SourceFile> buffers, Map<Path, SourceFile> linkedBuffers) {
        this.disk = disk;
        this.buffers = buffers;
        this.linkedBuffers = linkedBuffers;
    }

    /** A view in which there is no disk, and so no other file. */
    public static FileView ofOnly(List<SourceFile> files) {
        Map<Path, SourceFile> byPath = new HashMap<>();
        files.forEach(file -> byPath.put(file.path(), file));
        return new FileView(null, byPath);
    }

    /** Returns null if there is no such file, and throws if there is one that cannot be read as text. */
    public @Nullable SourceFile find(Path path) throws IOException {
        Path key = path.toAbsolutePath().normalize();
        SourceFile buffer = buffers.get(key);
        if (buffer != null || disk == null) {
            return buffer;
        }
        SourceFile saved = disk.find(key);
        SourceFile linked = saved == null || linkedBuffers.isEmpty() ? null : linkedBuffers.get(realPath(key));
        return saved == null || linked == null || linked.text().equals(saved.text())
                ? saved
                : new SourceFile(key, linked.text());
    }

    /** True only if {@link #find} would give this answer again. It opens no file, so it may be asked about any path. */
    @SuppressWarnings("ReferenceEquality") // A file that has not changed is the same object.
    public boolean wouldFind(Path path, @Nullable SourceFile answer) {
        Path key = path.toAbsolutePath().normalize();
        SourceFile buffer = buffers.get(key);
        if (buffer != null || disk == null) {
            return buffer == answer;
        }
        return answer == null ? !Files.isRegularFile(key) : linkedBuffers.isEmpty() && disk.isUnchanged(key, answer);
    }

    /** With every link followed. A file that is only in the editor keeps its path. */
    public static Path realPath(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException notOnDisk) {
            return path;
        }
    }

    /** Like {@link #find}, for a file that has to exist. The exception's message is fit to show. */
    public SourceFile read(Path path) throws IOException {
        SourceFile file = find(path);
        if (file == null) {
            throw new IOException(path + ": no such file");
        }
        return file;
    }

    /** Every file that this view, or one made from it, has read from the disk. */
    public Set<Path> pathsRead() {
        return disk == null ? Set.of() : disk.paths();
    }

    public FileView withBuffer(SourceFile buffer) {
        Map<Path, SourceFile> changed = new HashMap<>(buffers);
        changed.put(buffer.path(), buffer);
        return new FileView(disk, Map.copyOf(changed));
    }

    public FileView withoutBuffer(Path path) {
        Map<Path, SourceFile> changed = new HashMap<>(buffers);
        changed.remove(path);
        return new FileView(disk, Map.copyOf(changed));
    }

    /** With more buffers, and with each buffer seen through any link to its file, which costs a look at the disk. */
    public FileView withBuffersThroughLinks(Collection<SourceFile> more) {
        Map<Path, SourceFile> all = new HashMap<>(buffers);
        Map<Path, SourceFile> linked = new HashMap<>();
        buffers.forEach((path, buffer) -> linked.put(realPath(path), buffer));
        for (SourceFile buffer : more) {
            all.put(buffer.path(), buffer);
            linked.put(realPath(buffer.path()), buffer);
        }
        all.replaceAll((path, buffer) -> {
            SourceFile same = linked.getOrDefault(realPath(path), buffer);
            return more.isEmpty() || same.path().equals(path) ? buffer : new SourceFile(path, same.text());
        });
        return new FileView(disk, all, linked);
    }
}
