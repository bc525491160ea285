package dev.clide.check;

import dev.clide.language.embedded.KernelSource;
import dev.clide.language.preprocess.Preprocessor;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.BuildSettings;
import dev.clide.project.Define;
import dev.clide.project.Program;
import dev.clide.project.Project;
import dev.clide.source.FileView;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds which files are read as parts of others. A look at the text gives the suspects, and the preprocessor confirms
 * each, so that a file which is only included in a dead branch is still checked by itself.
 */
final class IncludeGraph {
    private final FileView view;
    private final BuildSettings flags;
    private final Map<Path, Set<String>> mentions = new HashMap<>();
    private final Map<Path, Set<Path>> reads = new HashMap<>();
    private final Map<Program, Set<Path>> programReads = new HashMap<>();

    IncludeGraph(FileView view, BuildSettings flags) {
        this.view = view;
        this.flags = flags;
    }

    List<Path> includersOf(Path header, List<Path> kernels) {
        return kernels.stream()
                .filter(kernel ->
                        !kernel.equals(header) && includedFiles(kernel).contains(header))
                .toList();
    }

    /** Whether a program has a file among its sources, or includes it. */
    boolean reads(Program program, Path file) {
        return program.has(file)
                || programReads
                        .computeIfAbsent(program, unused -> filesRead(program.main(), settings(program)))
                        .contains(file);
    }

    /** The candidates that no checked file reads. */
    List<Path> notIncluded(Set<Path> checked, Set<Path> candidates) {
        if (candidates.isEmpty() || checked.size() + candidates.size() == 1) {
            return List.copyOf(candidates);
        }
        List<Path> roots = new ArrayList<>(checked);
        List<Path> left = new ArrayList<>(candidates);
        while (!left.isEmpty()) {
            Set<String> suspects = new HashSet<>();
            left.forEach(file -> suspects.addAll(mentionedNames(file)));
            // Files that mention each other are taken one at a time.
            List<Path> next =
                    left.stream().filter(file -> !suspects.contains(name(file))).toList();
            next = next.isEmpty() ? List.of(left.get(0)) : next;
            left.removeAll(new HashSet<>(next));
            for (Path file : next) {
                if (!isIncluded(file, roots)) {
                    roots.add(file);
                }
            }
        }
        return roots.subList(checked.size(), roots.size());
    }

    private boolean isIncluded(Path file, List<Path> roots) {
        return roots.stream()
                        .anyMatch(root -> reads.getOrDefault(root, Set.of()).contains(file))
                || roots.stream()
                        .anyMatch(root -> mentionedNames(root).contains(name(file))
                                && includedFiles(root).contains(file));
    }

    /** The names of other files that stand in a file's directives or settings, or in those of its quoted includes. */
    private Set<String> mentionedNames(Path file) {
        Set<String> names = mentions.get(file);
        if (names != null) {
            return names;
        }
        Set<String> found = new HashSet<>();
        mentions.put(file, found);
        List<Path> folders = new ArrayList<>(List.of(file.resolveSibling("")));
        for (BuildSettings settings : settings(file)) {
            folders.addAll(settings.includes());
            settings.preludes().forEach(prelude -> collectMentions(prelude, found));
            for (Define define : settings.defines()) {
                operands(define.value()).forEach(operand -> found.add(new File(operand).getName()));
            }
        }
        for (String operand : directiveOperands(file)) {
            found.add(new File(operand).getName());
            folders.stream()
                    .map(folder -> new File(folder.toFile(), operand))
                    .filter(File::isFile)
                    .findFirst()
                    .ifPresent(target -> collectMentions(target.toPath().normalize(), found));
        }
        found.remove(name(file));
        return found;
    }

    private void collectMentions(Path file, Set<String> names) {
        names.add(name(file));
        names.addAll(List.copyOf(mentionedNames(file)));
    }

    private List<String> directiveOperands(Path file) {
        List<String> operands = new ArrayList<>();
        try {
            String text = view.read(file).text();
            for (int hash = text.indexOf('#'); hash >= 0; ) {
                int end = text.indexOf('\n', hash);
                end = end < 0 ? text.length() : end;
                operands.addAll(operands(text.substring(hash, end)));
                hash = text.indexOf('#', end);
            }
        } catch (IOException unreadable) {
            // Its own check says why.
        }
        return operands;
    }

    /** The pieces of a line that could be a file's name. */
    private static List<String> operands(String line) {
        List<String> pieces = new ArrayList<>();
        for (int start = 0, at = 0; line.indexOf('.', start) >= 0 && at <= line.length(); at++) {
            if (at == line.length() || "\"<>(),".indexOf(line.charAt(at)) >= 0) {
                String piece = line.substring(start, at).strip();
                if (piece.indexOf('.') >= 0 && Character.isLetter(piece.charAt(piece.length() - 1))) {
                    pieces.add(piece);
                    pieces.add(piece.substring(piece.lastIndexOf(' ') + 1));
                }
                start = at + 1;
            }
        }
        return pieces;
    }

    private Set<Path> includedFiles(Path kernel) {
        return reads.computeIfAbsent(kernel, unused -> filesRead(kernel, settings(kernel)));
    }

    private Set<Path> filesRead(Path kernel, List<BuildSettings> ways) {
        Set<Path> files = new HashSet<>();
        try {
            for (BuildSettings settings : ways) {
                Map<String, String> macros =
                        Builtins.of(Target.generic(settings)).predefinedMacros();
                for (KernelSource program : KernelSource.in(view.read(kernel), settings)) {
                    Preprocessor.run(program.source(), Preprocessor.Input.of(macros, settings), view, null)
                            .files()
                            .forEach(file -> files.add(file.path()));
                }
            }
        } catch (IOException unreadable) {
            // Its own check says why.
        }
        return files;
    }

    private List<BuildSettings> settings(Program program) {
        return inEach(program.configurations(), program::settings);
    }

    private List<BuildSettings> settings(Path file) {
        Project project = Project.of(file, view);
        return inEach(project.configurations(), name -> project.settings(file, name));
    }

    private List<BuildSettings> inEach(
            List<String> configurations, Function<@Nullable String, BuildSettings> settings) {
        return (configurations.isEmpty()
                        ? Stream.of(settings.apply(null))
                        : configurations.stream().map(settings))
                .map(each -> each.overriddenBy(flags))
                .toList();
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
