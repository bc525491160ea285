package dev.clide.run;

import dev.clide.output.AtomicWriter.Content;
import dev.clide.output.Destination;
import dev.clide.output.FileKind;
import dev.clide.output.WriteGuard;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.plan.Readback;
import dev.clide.run.save.OutputFiles;
import dev.clide.source.DisplayPaths;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Keeps the actual and the expected values of the outputs that fail. It replaces no file, since an earlier failure may be
 * what the user is studying: a name that is taken gets a number, unless its files hold these very values.
 */
record FailedOutputs(Path folder, WriteGuard writes) {
    /** In characters, of which each may take four of the 255 bytes that a name can have. */
    private static final int LONGEST_STEM = 56;

    /** Returns the files. {@code copies} are the worker's. */
    List<Path> keep(RunResult run, Map<String, Path> copies) throws Failure {
        List<Path> kept = new ArrayList<>();
        for (PlanOutcome.Output output : run.outputs()) {
            if (output.comparison() != null && !output.comparison().passed()) {
                try {
                    kept.addAll(keep(stem(run, output.name()), output.name(), copies));
                } catch (IOException unreadable) {
                    throw Failure.request("`--save-failed` cannot write in " + DisplayPaths.display(folder) + ": "
                            + Failure.describe(unreadable));
                }
            }
        }
        return kept;
    }

    private List<Path> keep(String stem, String output, Map<String, Path> copies) throws Failure, IOException {
        Map<String, Path> there = new HashMap<>();
        try (Stream<Path> listing = Files.exists(folder) ? Files.list(folder) : Stream.empty()) {
            listing.forEach(file -> there.put(WriteGuard.folded(file), file));
        }
        for (int number = 1; ; number++) {
            Map<Destination, Content> files = new LinkedHashMap<>();
            List<Path> pair = new ArrayList<>();
            for (String side : Readback.SIDES) {
                Path file = folder.resolve(stem + (number == 1 ? "" : "-" + number) + "." + side + ".npy");
                Path copy = Objects.requireNonNull(copies.get(Readback.failedAttachment(output, side)));
                Path taken = there.get(WriteGuard.folded(file));
                if (taken == null && !writes.isClaimed(file)) {
                    files.put(new Destination(file, FileKind.NEW, "`--save-failed`"), Content.copyOf(copy));
                    pair.add(file);
                } else if (file.equals(taken) && OutputFiles.holds(file, copy)) {
                    pair.add(file);
                }
            }
            if (pair.size() == Readback.SIDES.size()) {
                writes.write(files);
                return pair;
            }
        }
    }

    /** As in {@code blur.edges.out}: the run file, the run and the output, with the last kept whole where it is cut. */
    private static String stem(RunResult run, String output) {
        String file = String.valueOf(run.file().getFileName()).replaceFirst("(\\.run)?\\.[^.]*$", "");
        String end = "." + cut(output, LONGEST_STEM / 2);
        return cut(
                        file.equals(run.name()) ? file : file + "." + run.name(),
                        LONGEST_STEM - end.codePointCount(0, end.length()))
                + end;
    }

    /** Letters, digits and little else, so that no name leads out of the folder, hides its file or reads as a flag. */
    private static String cut(String name, int most) {
        return name.replaceAll("[^\\p{L}\\p{N}_.]+", "-")
                .replaceFirst("^[-.]+", "_")
                .replaceFirst("^(.{" + most + "}).+", "$1");
    }
}
