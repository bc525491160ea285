package dev.clide.ide.navigation;

import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.WorkspaceFiles;
import dev.clide.ide.workspace.WorkspaceSearch;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.project.Program;
import dev.clide.source.SourceFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which of the files that have a kernel of one name a host may load, going by the file names in its text. Samples often
 * share both names, as {@code a/kernel.cl} and {@code b/kernel.cl} do.
 *
 * @param renamed whether one of them has the kernel that is being renamed
 * @param other whether one has another kernel of that name
 */
record LoadedFiles(boolean renamed, boolean other) {
    static LoadedFiles of(SourceFile host, Renaming renaming) {
        WorkspaceSearch search = renaming.search();
        Set<Path> own = renaming.mains().stream().map(search::canonical).collect(Collectors.toCollection(HashSet::new));
        List<Path> named = new ArrayList<>(renaming.mains());
        named.removeIf(main -> !search.canonical(main).equals(host.path()) && !isNamed(main, host));
        for (Path path : search.kernelFiles()) {
            SourceFile file = own.contains(search.canonical(path)) || !isNamed(path, host)
                    ? null
                    : WorkspaceFiles.read(path, search.snapshot());
            if (file == null) {
                continue;
            }
            // It may have the kernel from an include or a macro, and so not spell its name.
            boolean defines = Program.definesKernel(file, renaming.name());
            for (TranslationUnit unit : defines ? List.<TranslationUnit>of() : search.unitsOf(path)) {
                Symbol kernel = kernelIn(unit, renaming);
                defines |= kernel != null;
                if (kernel != null && renaming.renames(kernel, unit.analysis())) {
                    own.add(search.canonical(path));
                }
            }
            if (defines) {
                named.add(path);
            }
        }
        List<Path> loaded = named.stream()
                .filter(path -> named.stream().noneMatch(near -> hides(near, path, host)))
                .map(search::canonical)
                .toList();
        return new LoadedFiles(loaded.stream().anyMatch(own::contains), !own.containsAll(loaded));
    }

    /** A unit's kernel of the name that is being renamed. */
    static @Nullable Symbol kernelIn(TranslationUnit unit, Renaming renaming) {
        Symbol symbol = unit.analysis().global(renaming.name());
        return symbol != null && symbol.isKernel() ? symbol : null;
    }

    private static boolean isNamed(Path file, SourceFile host) {
        return !Renaming.spellings(String.valueOf(file.getFileName()), host).isEmpty();
    }

    /** Of two files of one name a host means the nearer, unless it spells the folder that leads to the other. */
    private static boolean hides(Path near, Path far, SourceFile host) {
        int shared = WorkspaceFiles.sharedFolders(far, host.path());
        return near.endsWith(far.getFileName())
                && WorkspaceFiles.sharedFolders(near, host.path()) > shared
                && !Pattern.compile(
                                "(?<!\\w)" + Pattern.quote(far.getName(shared).toString()) + "[/\\\\\"']")
                        .matcher(host.text())
                        .find();
    }
}
