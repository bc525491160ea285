package dev.clide.run.save;

import dev.clide.device.cache.CacheStore;
import dev.clide.device.cache.UserFolders;
import dev.clide.output.AtomicWriter.Content;
import dev.clide.output.Destination;
import dev.clide.output.FileKind;
import dev.clide.output.WriteGuard;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.planning.PlannedRun.RecordingSite;
import dev.clide.run.save.DataFileUses.Use;
import dev.clide.run.spec.ContentsSpec;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.DisplayPaths;
import dev.clide.source.FileView;
import dev.clide.source.Span;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the data files of a command's runs in place, those of {@code save} and of {@code --record}. */
public final class OutputFiles {
    /** What clide writes as text. Headings, comments or prose show a file that someone else made. */
    private static final FileKind NUMBERS = new FileKind(
            "numbers alone, and its headings or comments would be lost",
            start -> start.replaceAll("(?i)nan|inf(inity)?|[nia][a-z]*$", "").matches("[-+.,;eE\\d\\s\\uFEFF]*"));

    private final WriteGuard writes;
    private final FileView view;
    private final UserFolders folders;
    private final List<RunSpec> runs;
    private @Nullable DataFileUses uses;

    public OutputFiles(WriteGuard writes, FileView view, UserFolders folders, List<RunSpec> runs) {
        this.writes = writes;
        this.view = view;
        this.folders = folders;
        this.runs = runs;
    }

    /** A file that is being recorded is read only to see whether it still holds. */
    public void noteInputs(PlannedRun plan) {
        plan.inputFiles().values().stream()
                .filter(file -> plan.recordingSites().stream().noneMatch(site -> file.equals(site.file())))
                .forEach(file -> writes.reads(file, "a file that this command reads"));
    }

    /**
     * Writes all of a run's files, or none. Returns where each went, by the path that was planned.
     *
     * @param saves the files to save, and where each is named
     * @param copies the worker's, by the planned paths
     */
    public Map<Path, Path> place(
            RunSpec run, Map<Path, Span> saves, List<RecordingSite> recorded, Map<String, Path> copies) throws Failure {
        Map<Destination, Content> files = new LinkedHashMap<>();
        Map<Path, Path> placed = new LinkedHashMap<>();
        try {
            for (Map.Entry<Path, Span> save : saves.entrySet()) {
                Path file = save.getKey();
                Path copy = Objects.requireNonNull(copies.get(file.toString()));
                if (!holds(file, copy)) {
                    if (!isAsSaved(file, run)) {
                        refuseIfUsed(file, save.getValue());
                    }
                    files.put(destination(file, run), Content.copyOf(copy));
                }
                placed.put(file, file);
            }
            for (RecordingSite site : recorded) {
                Path planned = site.file();
                if (planned != null) {
                    Path copy = Objects.requireNonNull(copies.get(planned.toString()));
                    Destination destination =
                            destination(site.isNamed() ? planned : freeName(planned, copy, placed), run);
                    if (site.spec().expect() instanceof ContentsSpec.File named) {
                        refuseIfUsed(planned, named.file().span());
                    }
                    files.put(destination, Content.copyOf(copy));
                    placed.put(planned, destination.path());
                }
            }
            if (!files.isEmpty()) {
                writes.reads(view.pathsRead());
                writes.write(files);
            }
            for (Path file : saves.keySet()) {
                lastSaved().put(file.toString(), version(file, run));
            }
        } catch (IOException unreadable) {
            throw Failure.request(unreadable);
        }
        return placed;
    }

    private static Destination destination(Path file, RunSpec run) {
        return new Destination(
                file,
                file.toString().matches("(?is).*\\.(csv|tsv|txt)") ? NUMBERS : FileKind.DATA,
                run.file() == null
                        ? "the run"
                        : "the run `" + run.name() + "` of "
                                + DisplayPaths.display(run.file().path()));
    }

    /** {@code place} is where the writer itself names the file. */
    private void refuseIfUsed(Path file, Span place) throws Failure {
        List<Use> others = Files.exists(file) ? uses().others(file, place) : List.of();
        if (!others.isEmpty()) {
            throw Failure.request(file.getFileName() + " is not replaced, because it is "
                    + others.get(0).words() + "\nname another file, or delete this one if this run is to make it");
        }
    }

    /** A name that no run has and no file, in any case. A file that already holds this very output will do. */
    private Path freeName(Path planned, Path copy, Map<Path, Path> placed) throws IOException {
        List<Path> there;
        try (Stream<Path> listing = Files.list(planned.resolveSibling(""))) {
            there = listing.toList();
        }
        return RecordingSite.numbered(
                planned,
                path -> !uses().names(path)
                        && !writes.isClaimed(path)
                        && placed.values().stream().noneMatch(other -> isAlike(other, path))
                        && (holds(path, copy) || there.stream().noneMatch(other -> isAlike(other, path))));
    }

    private static boolean isAlike(Path a, Path b) {
        return WriteGuard.folded(a).equals(WriteGuard.folded(b));
    }

    public static boolean holds(Path file, Path copy) {
        try {
            return Files.isRegularFile(file) && Files.mismatch(file, copy) < 0;
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Whether this run saved the file, and nothing has touched it since, as where it feeds another run. */
    private boolean isAsSaved(Path file, RunSpec run) throws IOException {
        return Files.exists(file) && version(file, run).equals(lastSaved().get(file.toString()));
    }

    private static Map<String, String> version(Path file, RunSpec run) throws IOException {
        return Map.of(
                "run", run.table().span().file().path() + " " + run.name(),
                "file", Files.size(file) + " " + Files.getLastModifiedTime(file));
    }

    private CacheStore lastSaved() {
        return new CacheStore(folders.cache().resolve("saved"));
    }

    private DataFileUses uses() {
        if (uses == null) {
            uses = new DataFileUses(
                    runs.stream()
                            .map(RunSpec::file)
                            .filter(Objects::nonNull)
                            .distinct()
                            .toList(),
                    view);
        }
        return uses;
    }
}
