package dev.clide.check;

import dev.clide.language.embedded.KernelSource;
import dev.clide.project.BuildSettings;
import dev.clide.project.Glob;
import dev.clide.project.OptionException;
import dev.clide.project.Program;
import dev.clide.project.Project;
import dev.clide.project.SourceKind;
import dev.clide.project.SourceTree;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.source.SpellingSuggestions;
import dev.clide.status.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/** Turns the paths on a command line into the programs and the files to check. */
final class InputFiles {
    private final FileView view;
    private final BuildSettings flags;
    private final List<Failure> failures;
    private final IncludeGraph includeGraph;
    private final Set<Path> named = new TreeSet<>();
    private final Set<Path> found = new TreeSet<>();
    private final Set<Path> headers = new TreeSet<>();
    private final Set<Program> programs = new LinkedHashSet<>();
    private final Set<Project> projects = new LinkedHashSet<>();
    private final Map<Path, SourceTree.Exclusion> leftOut = new HashMap<>();

    private InputFiles(FileView view, BuildSettings flags, List<Failure> failures) {
        this.view = view;
        this.flags = flags;
        this.failures = failures;
        includeGraph = new IncludeGraph(view, flags);
    }

    /** A path that leads nowhere adds a failure, and the others still count. */
    static InputFiles of(List<String> paths, BuildSettings flags, FileView view, List<Failure> failures) {
        InputFiles inputs = new InputFiles(view, flags, failures);
        for (String path : paths.isEmpty() ? List.of(".") : paths) {
            try {
                inputs.add(path);
            } catch (Failure nowhere) {
                failures.add(nowhere);
            } catch (OptionException | InvalidPathException malformed) {
                failures.add(Failure.request(malformed));
            }
        }
        return inputs;
    }

    private void add(String typed) throws Failure, OptionException {
        if (typed.isEmpty()) {
            throw Failure.request("an empty path names no file");
        }
        File file = new File(typed);
        int wildcard = typed.replaceAll("[?\\[{]", "*").indexOf('*');
        if (file.isDirectory()) {
            addTree(
                    absolute(typed),
                    (path, project) -> SourceTree.isChecked(path, project, view),
                    source -> source.startsWith(absolute(typed)),
                    "no .cl, .ocl or .opencl file is under " + typed);
        } else if (file.isFile()) {
            Path path = absolute(typed);
            if (typed.endsWith(".toml")) {
                throw Failure.request(typed + " is not a kernel\n"
                        + (typed.endsWith(".run.toml")
                                ? "`clide test` takes run files"
                                : "name its folder to check the project"));
            }
            if (lacksKernels(path)) {
                throw Failure.request(typed + " is host code, and no string in it holds a kernel");
            }
            (isHeader(path) ? headers : named).add(path);
        } else if (file.exists()) {
            throw Failure.request(typed + " is neither a file nor a folder");
        } else if (wildcard >= 0) {
            int slash = Math.max(typed.lastIndexOf('/', wildcard), typed.lastIndexOf(File.separatorChar, wildcard)) + 1;
            Path base = absolute(typed.substring(0, slash));
            Glob glob = new Glob(base, typed.substring(slash));
            addTree(
                    base,
                    (path, project) -> glob.matchesSelfOrAncestor(path) && isWanted(path, project, typed),
                    glob::matchesSelfOrAncestor,
                    "no kernel file matches " + typed);
        } else {
            String[] siblings = file.getAbsoluteFile().getParentFile().list();
            String meant = SpellingSuggestions.closest(
                    file.getName(), new TreeSet<>(siblings == null ? List.<String>of() : List.of(siblings)));
            throw Failure.request(
                    typed + ": no such file or folder" + (meant == null ? "" : "\ndid you mean `" + meant + "`?"));
        }
    }

    /** A pattern takes other files than kernels only if it spells out their extension, or the project lists them. */
    private boolean isWanted(Path path, Project project, String pattern) {
        return pattern.matches(".*\\.(\\w+|\\{[\\w,]+})") || SourceTree.isChecked(path, project, view);
    }

    /** @param meant takes a program by its project file or by one of its sources */
    private void addTree(Path root, BiPredicate<Path, Project> checked, Predicate<Path> meant, String ifEmpty)
            throws Failure {
        Set<Project> met = new LinkedHashSet<>(List.of(Project.ofFolder(root, view)));
        BiPredicate<Path, Project> wanted =
                (path, project) -> !isInnerCapture(project, root) && checked.test(path, project);
        SourceTree tree = SourceTree.walk(root, view, (path, project) -> {
            if (path.endsWith(Project.FILE_NAME) && !isInnerCapture(project, root)) {
                met.add(project);
            }
            return wanted.test(path, project);
        });
        boolean anyProgram = false;
        for (Project project : met) {
            anyProgram |= addPrograms(project, meant);
        }
        int before = leftOut.size();
        tree.leftOut().forEach((path, cause) -> leaveOut(path, cause, wanted));
        for (Path folder : tree.unreadable()) {
            if (Files.exists(folder)) {
                failures.add(Failure.request(folder + ": the folder cannot be read"));
            }
        }
        List<Path> files =
                tree.files().stream().filter(path -> !lacksKernels(path)).toList();
        if (files.isEmpty() && !anyProgram) {
            throw Failure.request(
                    ifEmpty
                            + (leftOut.size() == before
                                    ? ""
                                    : ", but for those that .gitignore or `exclude` leaves out\nname a file to check it all the same"));
        }
        files.forEach(path -> (isHeader(path) ? headers : found).add(path));
    }

    /** A capture repeats what the project around it builds, so it is checked only when it is named. */
    private static boolean isInnerCapture(Project project, Path root) {
        SourceFile file = project.file();
        return file != null
                && !project.programs().isEmpty()
                && !root.startsWith(file.path().resolveSibling(""))
                && Files.exists(file.path().resolveSibling(Project.CAPTURE_MANIFEST));
    }

    /** Returns whether the project has any to build, or may have but for a mistake. */
    private boolean addPrograms(Project project, Predicate<Path> meant) {
        SourceFile file = project.file();
        boolean whole = file != null && meant.test(file.path());
        List<Program> own = project.programs().stream()
                .filter(program -> whole || program.sources().stream().anyMatch(meant))
                .toList();
        programs.addAll(own);
        if (own.isEmpty() && !(whole && project.diagnostics().stream().anyMatch(Diagnostic::isError))) {
            return false;
        }
        projects.add(project);
        return true;
    }

    /** Those that a folder led to, even if it has no file of theirs. */
    Set<Project> projectsOfPrograms() {
        return projects;
    }

    private void leaveOut(Path path, SourceTree.Exclusion cause, BiPredicate<Path, Project> wanted) {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            SourceTree inside = SourceTree.walk(path, view, wanted);
            inside.files().forEach(file -> leaveOut(file, cause, wanted));
            inside.leftOut().keySet().forEach(deeper -> leaveOut(deeper, cause, wanted));
        } else if (!isHeader(path) && !lacksKernels(path)) {
            leftOut.put(path, cause);
        }
    }

    /** How many kernel files each cause kept from being checked. */
    Map<SourceTree.Exclusion, Integer> leftOut() {
        Map<SourceTree.Exclusion, Integer> counts = new EnumMap<>(SourceTree.Exclusion.class);
        leftOut.forEach((path, cause) -> {
            if (!named.contains(path) && !found.contains(path) && !isBuiltByProgram(path)) {
                counts.merge(cause, 1, Integer::sum);
            }
        });
        return counts;
    }

    private static boolean isHeader(Path path) {
        return SourceKind.of(path) == SourceKind.HEADER;
    }

    private boolean lacksKernels(Path path) {
        try {
            return SourceKind.of(path).isHost()
                    && KernelSource.in(view.read(path), flags).isEmpty();
        } catch (IOException unreadable) {
            // Its own check says why.
            return false;
        }
    }

    private boolean isBuiltByProgram(Path file) {
        return programs.stream().anyMatch(program -> includeGraph.reads(program, file));
    }

    /** What to build, in the order of the files. A file that a program reads is built only as part of that. */
    List<CheckJob> builds() {
        List<CheckJob> builds = new ArrayList<>();
        for (Path file : kernels()) {
            builds.add(CheckJob.alone(file, Project.of(file, view)));
        }
        programs.forEach(program -> builds.add(CheckJob.of(program)));
        builds.sort(Comparator.comparing(CheckJob::file));
        return builds;
    }

    /** Adds the programs that read a file, and returns whether they leave nothing of it to be built alone. */
    private boolean addProgramsReading(Path file) {
        Project project = Project.of(file, view);
        List<Program> readers = project.programs().stream()
                .filter(program -> includeGraph.reads(program, file))
                .toList();
        programs.addAll(readers);
        if (readers.stream().noneMatch(program -> program.main().equals(file))) {
            return !readers.isEmpty();
        }
        try {
            return KernelSource.in(view.read(file), flags).stream().noneMatch(CheckJob.alone(file, project)::covers);
        } catch (IOException unreadable) {
            // The check of its program says why.
            return true;
        }
    }

    private Set<Path> kernels() {
        for (Path header : headers) {
            SourceFile project = Project.of(header, view).file();
            Path here = absolute("");
            Path root = project != null
                    ? project.path().resolveSibling("")
                    : header.startsWith(here) ? here : header.resolveSibling("");
            List<Path> readers = includeGraph.includersOf(
                    header, SourceTree.kernels(root, view).files());
            found.addAll(addProgramsReading(header) || !readers.isEmpty() ? readers : List.of(header));
        }
        named.removeIf(this::addProgramsReading);
        found.removeIf(this::addProgramsReading);
        Set<Path> kernels = new TreeSet<>(named);
        found.removeAll(named);
        kernels.addAll(includeGraph.notIncluded(named, found));
        return kernels;
    }

    private static Path absolute(String typed) {
        return Path.of(typed).toAbsolutePath().normalize();
    }
}
