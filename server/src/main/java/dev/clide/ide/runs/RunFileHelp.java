package dev.clide.ide.runs;

import dev.clide.driver.Device;
import dev.clide.ide.session.Document;
import dev.clide.ide.session.Sidecar;
import dev.clide.ide.session.Snapshot;
import dev.clide.project.BuildSettings;
import dev.clide.run.Prepared;
import dev.clide.run.RunOptions;
import dev.clide.run.Sources;
import dev.clide.run.file.RunFile;
import dev.clide.run.file.RunSpec;
import dev.clide.run.planning.Limits;
import dev.clide.run.tune.Tuner;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Holds a run file against its kernels while either is edited. It asks no driver and launches nothing. */
public final class RunFileHelp implements Sidecar {
    private final Sources earlier = new Sources(new FileView(), BuildSettings.NONE, null);

    @Override
    public boolean owns(Path path) {
        return RunFile.isRunFile(path);
    }

    @Override
    public List<Diagnostic> check(Document document, Snapshot snapshot) {
        RunFile file = RunFile.read(document.file());
        Sources sources = EditorRuns.sources(earlier, document.path(), snapshot);
        Device device = snapshot.usesDriver(document.path()) ? snapshot.device() : null;
        Set<Diagnostic> found = new LinkedHashSet<>(file.problems());
        for (RunSpec run : file.runs()) {
            // A run that this device would skip is not held to its limits.
            boolean skipped = device != null && Limits.lacking(device, run.requires()) != null;
            for (Diagnostic mistake : Prepared.of(run, sources, skipped ? null : device, RunOptions.DEFAULT)
                    .mistakes()) {
                found.add(mistake.span().file().isSameFile(document.file()) ? mistake : movedTo(run, mistake));
            }
            found.addAll(Tuner.mistakes(run, sources));
        }
        return List.copyOf(found);
    }

    private static Diagnostic movedTo(RunSpec run, Diagnostic mistake) {
        Diagnostic moved = Diagnostic.error(run.table().span(), mistake.code(), mistake.message());
        return mistake.span().file().path().isAbsolute() ? moved.withNote(mistake.span(), "in the kernel") : moved;
    }

    public RunFileWords.Words wordsAt(SourceFile file, int offset, Snapshot snapshot) {
        return RunFileWords.at(file, offset, EditorRuns.sources(earlier, file.path(), snapshot)::kernels);
    }
}
