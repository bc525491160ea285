package dev.clide.check;

import dev.clide.driver.Device;
import dev.clide.driver.Targets;
import dev.clide.embedded.KernelSource;
import dev.clide.lint.Lint;
import dev.clide.project.BuildSettings;
import dev.clide.project.Rules;
import dev.clide.run.planning.RunFileLaunches;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.builtin.Target;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.status.Failure;
import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thread's analyses. Each starts from the one before, and so reuses its work on the headers that they share. */
final class FrontEnd {
    private final FileView view;
    private @Nullable Analysis latest;

    /** A header holds the work that was done on it, but the view keeps it only while something else does. */
    private final Map<Path, SoftReference<SourceFile>> headers = new HashMap<>();

    FrontEnd(FileView view) {
        this.view = view;
    }

    Analysis generic(KernelSource program, BuildSettings settings) {
        return keep(Analysis.of(
                program.source(), settings, Target.generic(settings.version().number()), view, latest));
    }

    Analysis on(Device device, Targets targets, KernelSource program, BuildSettings settings)
            throws Failure, InterruptedException {
        return keep(targets.analyse(program.source(), settings, device, view, latest));
    }

    private Analysis keep(Analysis analysis) {
        latest = analysis;
        for (SourceFile file : analysis.preprocessed().files()) {
            if (!file.isSameFile(analysis.main())) {
                headers.put(file.path(), new SoftReference<>(file));
            }
        }
        return analysis;
    }

    List<Diagnostic> findings(KernelSource program, Analysis analysis, Rules rules) {
        List<Diagnostic> found = new ArrayList<>(analysis.allDiagnostics());
        found.addAll(Lint.check(analysis, rules, new RunFileLaunches(analysis, view)));
        return rules.apply(program.review(found));
    }
}
