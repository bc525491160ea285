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
import dev.clide.status.Failure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's analyses. Each starts from the one before, and so reuses its work on the headers that they share. */
final class FrontEnd {
    private final FileView view;
    private @Nullable Analysis latest;

    FrontEnd(FileView view) {
        this.view = view;
    }

    Analysis generic(KernelSource program, BuildSettings settings) {
        latest = Analysis.of(
                program.source(), settings, Target.generic(settings.version().number()), view, latest);
        return latest;
    }

    Analysis on(Device device, Targets targets, KernelSource program, BuildSettings settings)
            throws Failure, InterruptedException {
        latest = targets.analyse(program.source(), settings, device, view, latest);
        return latest;
    }

    List<Diagnostic> findings(KernelSource program, Analysis analysis, Rules rules) {
        List<Diagnostic> found = new ArrayList<>(analysis.allDiagnostics());
        found.addAll(Lint.check(analysis, rules, new RunFileLaunches(analysis, view)));
        return rules.apply(program.review(found));
    }
}
