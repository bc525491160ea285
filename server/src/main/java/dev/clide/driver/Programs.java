package dev.clide.driver;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds what is installed beside the drivers. */
public final class Programs {
    private static final List<String> LIBRARY_FOLDERS = List.of("lib/oclgrind", "lib64/oclgrind", "lib", "lib64");

    private Programs() {}

    /** Relative entries of the PATH are passed over: they would lead into the project being checked. */
    public static @Nullable Path onPath(String name, Map<String, String> environment) {
        for (String folder : environment.getOrDefault("PATH", "").split(File.pathSeparator)) {
            for (String suffix : File.separatorChar == '/' ? List.of("") : List.of(".exe", "")) {
                File program = new File(folder, name + suffix);
                if (new File(folder).isAbsolute() && program.isFile() && program.canExecute()) {
                    return program.toPath();
                }
            }
        }
        return null;
    }

    /** Oclgrind as an installable driver, which its packages ship without registering it. */
    public static @Nullable Path oclgrindLibrary(Map<String, String> environment) {
        Path program = onPath("oclgrind", environment);
        if (program != null) {
            for (String folder : LIBRARY_FOLDERS) {
                Path library =
                        program.resolveSibling("..").resolve(folder).resolve(System.mapLibraryName("oclgrind-rt-icd"));
                if (Files.isRegularFile(library)) {
                    return library.normalize();
                }
            }
        }
        return null;
    }
}
