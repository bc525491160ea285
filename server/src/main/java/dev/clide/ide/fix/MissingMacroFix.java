package dev.clide.ide.fix;

import dev.clide.ide.workspace.AnalysedDocument;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.WorkspaceSearch;
import dev.clide.init.MacroGuesses;
import dev.clide.language.preprocess.token.Token;
import dev.clide.project.Define;
import dev.clide.project.Project;
import dev.clide.project.ProjectMacros;
import dev.clide.project.SettingsTable;
import dev.clide.source.Diagnostic;
import dev.clide.source.Fix;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.status.Failure;
import dev.clide.toml.TomlException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Adds a macro that the host should define to {@code clide.toml}, with the likeliest value under which the kernel has
 * the fewest errors.
 *
 * @param before empty if the file is new
 * @param place its value in the changed file, to be typed over
 */
public record MissingMacroFix(SourceFile before, SourceFile after, Define macro, Span place) {
    private static final String HEADING =
            "# How this project's kernels are built, for the editor and for `clide check`.\nversion = 1\n";

    /** The name to define, if that may mend this fault. A compilation database has no place for one. */
    public static @Nullable String nameFor(Diagnostic fault, AnalysedDocument analysed) {
        SourceFile file = fault.detail() instanceof Diagnostic.MissingName
                ? analysed.snapshot().project(analysed.main()).file()
                : null;
        return fault.detail() instanceof Diagnostic.MissingName missing
                        && missing.hostMayDefine()
                        && (file == null || !file.name().endsWith(".json"))
                ? missing.name()
                : null;
    }

    /** {@code TILE} is seldom a slip for {@code tile}. It may well be one for another macro, or stand in a header. */
    public static boolean isLikelierThan(List<Fix> others) {
        return others.stream()
                .flatMap(fix -> fix.edits().stream())
                .allMatch(edit -> edit.text().equalsIgnoreCase(edit.span().text()));
    }

    public static MissingMacroFix of(String name, Path main, WorkspaceSearch search) throws Failure {
        Snapshot snapshot = search.snapshot();
        Project project = snapshot.project(main);
        SourceFile known = project.file();
        boolean exists = known != null && known.path().endsWith(Project.FILE_NAME);
        Path workspace = snapshot.workspace().folderOf(main);
        Path path = known != null
                ? known.path().resolveSibling(Project.FILE_NAME)
                : workspace != null ? workspace.resolve(Project.FILE_NAME) : main.resolveSibling(Project.FILE_NAME);
        SourceFile before = known != null && exists ? known : new SourceFile(path, "");
        // A new file takes the place of compile_flags.txt, and so says what that does.
        SourceFile start = exists
                ? before
                : new SourceFile(
                        path, HEADING + SettingsTable.write(project.settings(main, null), path.resolveSibling("")));
        MissingMacroFix best = null;
        long fewest = Long.MAX_VALUE;
        for (String value : guesses(name, search.unitsOf(main), main)) {
            Define macro = new Define(name, value);
            SourceFile after;
            try {
                after = ProjectMacros.withMacro(start, macro, snapshot.program(main, project));
            } catch (TomlException mistake) {
                throw Failure.request(mistake.span() + ": " + mistake.getMessage());
            }
            WorkspaceSearch trial = search.afterEdits(List.of(after));
            long errors = TranslationUnit.errorsOf(trial.unitsOf(main)).size();
            if (errors < fewest) {
                fewest = errors;
                List<Span> places =
                        ProjectMacros.placesOf(macro, trial.snapshot().project(main));
                best = new MissingMacroFix(
                        before, after, macro, places.isEmpty() ? after.span(0, 0) : valueAt(places.get(0), macro));
            }
        }
        return Objects.requireNonNull(best);
    }

    private static Span valueAt(Span place, Define macro) {
        String text = place.file().text();
        int start = text.indexOf(macro.value(), text.indexOf('=', place.start()));
        return start < 0
                ? place
                : place.file().span(start, start + macro.value().length());
    }

    private static List<String> guesses(String name, List<TranslationUnit> units, Path main) throws Failure {
        for (TranslationUnit unit : units) {
            for (Diagnostic error : TranslationUnit.errorsOf(List.of(unit))) {
                if (error.detail() instanceof Diagnostic.MissingName missing
                        && missing.name().equals(name)) {
                    List<Token> code = new ArrayList<>(unit.preprocessed().preambleTokens());
                    code.addAll(unit.preprocessed().tokens());
                    return MacroGuesses.of(name, error.code(), code);
                }
            }
        }
        throw Failure.request(main.getFileName() + " does not lack a macro `" + name + "`");
    }
}
