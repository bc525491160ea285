package dev.clide.ide.workspace;

import dev.clide.language.embedded.KernelSource;
import dev.clide.language.preprocess.PreprocessedUnit;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.BuildSettings;
import dev.clide.project.RuleLevels;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One program, analysed, with what it was analysed under.
 *
 * @param source the file that holds it, which may be a host's
 */
public record TranslationUnit(
        SourceFile source,
        KernelSource kernel,
        BuildSettings settings,
        RuleLevels rules,
        Target target,
        FileView files,
        Analysis analysis) {

    public PreprocessedUnit preprocessed() {
        return analysis.preprocessed();
    }

    /** The errors of some units, with those in their headers' function bodies. */
    public static List<Diagnostic> errorsOf(List<TranslationUnit> units) {
        return units.stream()
                .flatMap(unit -> unit.analysis().allDiagnostics().stream())
                .filter(Diagnostic::isError)
                .toList();
    }

    /** What the preprocessor skipped in a file. A header that is read twice is taken as it was the first time. */
    public List<Span> inactiveRegions(SourceFile file) {
        List<Span> regions = new ArrayList<>();
        int reached = 0;
        for (Span region : analysis.preprocessed().inactiveRegions()) {
            if (region.file().isSameFile(file)) {
                if (region.start() < reached) {
                    break;
                }
                regions.add(file.span(region.start(), region.end()));
                reached = region.end();
            }
        }
        return regions;
    }

    /** A file that it is known to read, as it reads it: of a host's file it sees only its own strings. */
    public SourceFile viewOf(SourceFile file) {
        SourceFile version = versionOf(file.path());
        return version == null ? file : version;
    }

    /** Its own version of a file, or null if it does not read that file. */
    public @Nullable SourceFile versionOf(Path path) {
        for (SourceFile file : analysis.preprocessed().files()) {
            if (file.path().equals(path)) {
                return file;
            }
        }
        return null;
    }
}
