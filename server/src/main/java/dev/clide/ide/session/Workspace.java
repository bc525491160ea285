package dev.clide.ide.session;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The editor's folders and their settings.
 *
 * @param elsewhere the settings of files outside every folder
 * @param trusted false where nothing but the front end may see the files
 */
public record Workspace(Map<Path, Preferences> folders, Preferences elsewhere, boolean trusted) {
    /** The innermost folder that holds a file. */
    public @Nullable Path folderOf(Path file) {
        Path folder = file;
        while (folder != null && !folders.containsKey(folder)) {
            folder = folder.getParent();
        }
        return folder;
    }

    public Preferences preferences(Path file) {
        Path folder = folderOf(file);
        return folder == null ? elsewhere : folders.getOrDefault(folder, elsewhere);
    }
}
