package dev.clide.report;

import dev.clide.source.FileView;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A repository's working tree. CI services name files from its root, whatever a step's working directory is. */
record CheckoutRoot(Path root) {
    static CheckoutRoot current() {
        return around(Path.of("").toAbsolutePath(), System.getenv("GITHUB_WORKSPACE"));
    }

    /** In GitHub's workspace it is the outermost one, since those inside it are submodules. */
    static CheckoutRoot around(Path folder, @Nullable String workspace) {
        List<Path> roots = Stream.iterate(folder, Objects::nonNull, Path::getParent)
                .filter(each -> Files.exists(each.resolve(".git")))
                .toList();
        if (workspace == null || workspace.isEmpty()) {
            return new CheckoutRoot(roots.isEmpty() ? folder : roots.get(0));
        }
        Path top = real(Path.of(workspace));
        return new CheckoutRoot(
                roots.stream().filter(root -> root.startsWith(top)).reduce(top, (inner, outer) -> outer));
    }

    /** With forward slashes, and absolute for a file outside. */
    String name(Path file) {
        return resolve(file).toString().replace(File.separatorChar, '/');
    }

    /** Relative to the root for a file inside, even one that was named through a link to the checkout. */
    Path resolve(Path file) {
        Path inside = file.startsWith(root) ? file : real(file);
        return inside.startsWith(root) ? root.relativize(inside) : file;
    }

    private static Path real(Path path) {
        return FileView.realPath(path.toAbsolutePath());
    }
}
