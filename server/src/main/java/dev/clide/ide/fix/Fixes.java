package dev.clide.ide.fix;

import dev.clide.ide.session.Analysed;
import dev.clide.ide.session.Search;
import dev.clide.ide.session.Unit;
import dev.clide.ide.structure.WorkspaceSymbols;
import dev.clide.lint.Lint;
import dev.clide.source.Diagnostic;
import dev.clide.source.Edit;
import dev.clide.source.Fix;
import dev.clide.source.SourceFile;
import java.util.ArrayList;
import java.util.List;

/** All the fixes for a diagnostic: those that came with it, and those that are worth working out only on demand. */
public final class Fixes {
    private Fixes() {}

    public static List<Fix> of(Diagnostic fault, Analysed analysed, WorkspaceSymbols symbols, Search search) {
        List<Fix> fixes = new ArrayList<>();
        Unit unit = analysed.unitAt(fault.span().start());
        if (unit != null) {
            for (Fix guess : Guesses.of(fault, unit)) {
                if (!fault.fixes().contains(guess) && mends(guess, fault, analysed, search)) {
                    fixes.add(guess);
                }
            }
        }
        fixes.addAll(fault.fixes());
        fixes.addAll(IncludeFixes.of(fault, analysed, symbols));
        return fixes;
    }

    /** The comment that silences a rule on one line; none for what cannot be silenced. */
    public static List<Fix> silencing(Diagnostic finding, Analysed analysed) {
        SourceFile file = analysed.file();
        Unit unit = analysed.unitAt(finding.span().start());
        if (unit == null || unit.own(file).embedding() != null || !Lint.hasRule(finding.code())) {
            return List.of();
        }
        int line = finding.span().line();
        int end = file.lineEnd(line);
        return file.lineText(line).endsWith("\\")
                ? List.of()
                : List.of(Fix.replace(
                        "Silence " + finding.code() + " on this line",
                        file.span(end, end),
                        " // clide-ignore: " + finding.code()));
    }

    /** A guess is tried out: it must leave fewer errors, or for a mere warning no more. */
    private static boolean mends(Fix guess, Diagnostic fault, Analysed analysed, Search search) {
        List<Unit> before = search.after(List.of(), analysed.main());
        List<Unit> after = search.after(List.of(Edit.apply(analysed.file(), guess.edits())), analysed.main());
        return after.size() == before.size()
                && errors(after, analysed.file()) + (fault.isError() ? 1 : 0) <= errors(before, analysed.file());
    }

    private static long errors(List<Unit> units, SourceFile file) {
        return units.stream()
                .flatMap(unit -> unit.analysis().diagnosticsIn(file.path()).stream())
                .filter(Diagnostic::isError)
                .count();
    }
}
