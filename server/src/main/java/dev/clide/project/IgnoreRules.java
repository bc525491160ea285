package dev.clide.project;

import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code .gitignore} patterns in force in one folder. Git is not asked, since a repository can make it run code. */
final class IgnoreRules {
    private record Rule(Glob pattern, boolean negated, boolean foldersOnly) {}

    private final List<Rule> rules;

    private IgnoreRules(List<Rule> rules) {
        this.rules = rules;
    }

    /** The rules that reach a folder from above it, within its repository. */
    static IgnoreRules above(Path start, FileView view) {
        List<Path> folders = new ArrayList<>();
        IgnoreRules found = new IgnoreRules(List.of());
        for (Path folder = start; !Files.exists(folder.resolve(".git")); folders.add(0, folder)) {
            folder = folder.getParent();
            if (folder == null) {
                return found;
            }
        }
        for (Path folder : folders) {
            found = found.entering(folder, view);
        }
        // A folder that is asked for by name is wanted, whatever is said of it.
        return found.ignores(start, true) ? new IgnoreRules(List.of()) : found;
    }

    IgnoreRules entering(Path folder, FileView view) {
        SourceFile file;
        try {
            file = view.find(folder.resolve(".gitignore"));
        } catch (IOException gitPassesOverItToo) {
            return this;
        }
        if (file == null) {
            return this;
        }
        List<Rule> more = new ArrayList<>(rules);
        for (int line = 0; line < file.lineCount(); line++) {
            Rule rule = rule(file.lineText(line).stripTrailing(), folder);
            if (rule != null) {
                more.add(rule);
            }
        }
        return new IgnoreRules(more);
    }

    private static @Nullable Rule rule(String line, Path folder) {
        if (line.isEmpty() || line.startsWith("#")) {
            return null;
        }
        boolean negated = line.startsWith("!");
        String text = line.substring(negated ? 1 : 0).replaceAll("/$", "");
        String glob = text.replaceAll("\\\\([^!^])|(\\{)", "[$1$2]").replace("\\", "");
        try {
            return new Rule(
                    new Glob(folder, text.contains("/") ? glob.replaceAll("^/", "") : "**/" + glob),
                    negated,
                    line.endsWith("/"));
        } catch (OptionException matchesNothing) {
            return null;
        }
    }

    boolean ignores(Path path, boolean isFolder) {
        for (int i = rules.size() - 1; i >= 0; i--) {
            Rule rule = rules.get(i);
            if ((isFolder || !rule.foldersOnly()) && rule.pattern().names(path)) {
                return !rule.negated();
            }
        }
        return false;
    }
}
