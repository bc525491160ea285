package dev.clide.cli.flags;

import dev.clide.cli.terminal.Terminal;
import dev.clide.output.WriteGuard;
import dev.clide.project.BuildSettings;
import dev.clide.report.TerminalStyle;
import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.run.planning.KernelSignature;
import dev.clide.run.save.SavedRun;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.DisplayPaths;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Option;

/** Keeps a run, with all that was given or assumed, in a run file. */
public final class SaveFlag {
    @Option(names = "--save", description = "Write the run, with what was assumed, to the source's run file.")
    boolean wanted;

    /** The first device's result stands for each run. One that could not be planned has nothing to save. */
    public RunReport save(List<RunResult> results, BuildSettings flags, WriteGuard writes, Terminal terminal) {
        List<Failure> failures = new ArrayList<>();
        Set<String> saved = new HashSet<>();
        Map<Path, SourceFile> versions = new HashMap<>();
        for (RunResult result : wanted ? results : List.<RunResult>of()) {
            KernelSignature kernel = result.signature();
            if (kernel != null && result.plan() != null && saved.add(result.name())) {
                try {
                    terminal.log(
                            TerminalStyle.printable(save(result.spec().withSettings(flags), kernel, versions, writes)));
                    if (result.spec().file() != null && !flags.equals(BuildSettings.NONE)) {
                        terminal.warn("flags for the build are saved only with a new run");
                    }
                } catch (Failure unsaved) {
                    failures.add(unsaved);
                }
            }
        }
        return new RunReport(List.of(), List.of(), failures);
    }

    /** A run file is edited as it was read, or last saved here, so that what is typed during a run is not undone. */
    private static String save(RunSpec run, KernelSignature kernel, Map<Path, SourceFile> versions, WriteGuard writes)
            throws Failure {
        Path path =
                run.file() == null ? SavedRun.fileFor(run.source()) : run.file().path();
        try {
            SourceFile read = run.file() == null ? new FileView().find(path) : versions.getOrDefault(path, run.file());
            SavedRun saved = SavedRun.of(read, run, kernel);
            writes.edit(saved.before(), saved.file());
            versions.put(path, saved.file());
            return "saved the run `" + saved.name() + "` in " + DisplayPaths.display(path);
        } catch (IOException trouble) {
            throw Failure.request(trouble);
        }
    }
}
