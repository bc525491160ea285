package dev.clide.language.semantics;

import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.BuildSettings;
import dev.clide.project.LanguageVersion;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.Severity;
import dev.clide.source.SourceFile;
import java.nio.file.Path;
import java.util.List;

/** Analyses text that lives in no file. */
public final class TestAnalyses {
    private TestAnalyses() {}

    static Analysis of(String text) {
        return of(text, LanguageVersion.CL1_2);
    }

    public static Analysis of(String text, LanguageVersion version) {
        return of(text, version, Target.generic(version.number()), null);
    }

    public static Analysis of(String text, LanguageVersion version, Target target, Analysis previous) {
        BuildSettings settings = new BuildSettings(version, List.of(), List.of(), List.of(), List.of());
        return Analysis.of(
                new SourceFile(Path.of("/project/test.cl"), text), settings, target, new FileView(), previous);
    }

    /** Errors and warnings. */
    static List<Diagnostic> faults(Analysis analysis) {
        return analysis.allDiagnostics().stream()
                .filter(diagnostic -> diagnostic.severity() != Severity.HINT)
                .toList();
    }

    /** The built-in functions that a target has. */
    public static List<String> functionNames(Builtins builtins) {
        return Builtins.allFunctionNames().stream()
                .filter(name -> builtins.function(name).missingRequirement() == null)
                .toList();
    }
}
