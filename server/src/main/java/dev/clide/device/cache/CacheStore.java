package dev.clide.device.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Small records in the user's cache. It is read before an editor's first diagnostics, so it needs neither JSON nor a
 * cryptographic hash. A record that cannot be read or written is merely missing.
 */
public final class CacheStore {
    private static final String SEPARATOR = "\0";
    private static final String SUFFIX = ".clide-record";

    private final Path folder;

    public CacheStore(Path folder) {
        this.folder = folder;
    }

    public @Nullable Map<String, String> get(String key) {
        String[] parts;
        try (InputStream in = new FileInputStream(file(key).toFile())) {
            parts = new String(in.readAllBytes(), UTF_8).split(SEPARATOR, -1);
        } catch (IOException missing) {
            return null;
        }
        Map<String, String> values = new TreeMap<>();
        for (int at = 1; at + 1 < parts.length; at += 2) {
            values.put(parts[at], parts[at + 1]);
        }
        return checksum(key, values).equals(parts[0]) ? values : null;
    }

    public void put(String key, Map<String, String> values) {
        StringJoiner text = new StringJoiner(SEPARATOR).add(checksum(key, values));
        values.forEach((name, value) -> text.add(name).add(value));
        try {
            UserFolders.overwrite(file(key), text.toString());
        } catch (IOException readOnly) {
            // The answer is asked for again next time.
        }
    }

    public void touch(String key) {
        file(key).toFile().setLastModified(System.currentTimeMillis());
    }

    /** Deletes the records that have been neither written nor touched for so long, and no other file. */
    public void deleteOlderThan(Duration age) {
        File[] records = folder.toFile().listFiles((parent, name) -> name.endsWith(SUFFIX));
        for (File old : records == null ? new File[0] : records) {
            if (System.currentTimeMillis() - old.lastModified() > age.toMillis()) {
                old.delete();
            }
        }
    }

    /** Tells another key's record, or a damaged one, from the right one. */
    private static String checksum(String key, Map<String, String> values) {
        return key.concat(Integer.toHexString(values.hashCode()));
    }

    private Path file(String key) {
        return folder.resolve(Integer.toHexString(key.hashCode()).concat(SUFFIX));
    }
}
