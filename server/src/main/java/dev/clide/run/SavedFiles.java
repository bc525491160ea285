package dev.clide.run;

import dev.clide.driver.UserFolders;
import dev.clide.driver.protocol.Scratch;
import dev.clide.status.Failure;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Puts a run's output files in place. None is replaced until all are whole and beside their targets. */
final class SavedFiles {
    private SavedFiles() {}

    /** {@code files} holds the worker's copies, by the paths that they are meant for. */
    static List<Path> place(Map<String, Path> files) throws Failure {
        Map<Path, Path> drafts = new LinkedHashMap<>();
        Path target = null;
        try {
            for (Map.Entry<String, Path> file : files.entrySet()) {
                target = Path.of(file.getKey());
                target = Files.exists(target) ? target.toRealPath() : target;
                if (Files.exists(target) && !(Files.isRegularFile(target) && Files.isWritable(target))) {
                    throw new IOException("it is not a file that may be written");
                }
                Path draft = Files.createDirectories(target.resolveSibling("")).resolve(".clide-" + UUID.randomUUID());
                drafts.put(target, draft);
                // A moved or copied file would keep the private permissions of a temporary one.
                try (OutputStream out = Files.newOutputStream(draft)) {
                    Files.copy(file.getValue(), out);
                }
                UserFolders.keepPermissions(target, draft);
            }
            for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
                target = draft.getKey();
                Files.move(draft.getValue(), target, StandardCopyOption.ATOMIC_MOVE);
            }
            return files.keySet().stream().map(Path::of).toList();
        } catch (IOException unwritable) {
            throw Failure.request("cannot save " + target + "\n" + Failure.describe(unwritable));
        } finally {
            drafts.values().forEach(Scratch::delete);
        }
    }
}
