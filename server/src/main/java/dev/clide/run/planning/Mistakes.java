package dev.clide.run.planning;

import dev.clide.run.file.RunFile;
import dev.clide.source.Diagnostic;
import dev.clide.toml.Invalid;
import java.util.List;

/** What is wrong with a run. */
public final class Mistakes extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient List<Diagnostic> diagnostics;

    public Mistakes(List<Invalid> problems) {
        super(problems.get(0).getMessage(), null, false, false);
        diagnostics = problems.stream()
                .map(problem -> problem.diagnostic(RunFile.CODE))
                .distinct()
                .toList();
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }
}
