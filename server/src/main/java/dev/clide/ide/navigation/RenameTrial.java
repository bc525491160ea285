package dev.clide.ide.navigation;

import dev.clide.ide.runs.RunFileChecker;
import dev.clide.ide.workspace.Document;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.WorkspaceSearch;
import dev.clide.run.spec.RunFile;
import dev.clide.source.Diagnostic;
import dev.clide.source.Edit;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Tries a rename, rather than know every way in which two names can clash. Each build of each program is analysed
 * again. The renamed places must then stand for one thing, no other place for that, and there must be no new error.
 */
final class RenameTrial {
    private final Renaming renaming;
    private final WorkspaceSearch before;
    private final WorkspaceSearch after;
    private final List<SourceFile> changed = new ArrayList<>();

    /** Where the new name stands in the changed files. */
    private final Set<Span> renamed = new HashSet<>();

    RenameTrial(Renaming renaming, List<Edit> edits) {
        this.renaming = renaming;
        before = renaming.search();
        edits.stream()
                .sorted(Comparator.comparingInt(edit -> edit.span().start()))
                .collect(Collectors.groupingBy(edit -> edit.span().file().path()))
                .forEach(this::apply);
        after = before.afterEdits(changed);
    }

    private void apply(Path path, List<Edit> edits) {
        SourceFile next = Edit.apply(before.text(path), edits);
        changed.add(next);
        int growth = 0;
        for (Edit edit : edits) {
            int start = edit.span().start() + growth;
            renamed.add(next.span(start, start + edit.text().length()));
            growth += edit.text().length() - edit.span().text().length();
        }
    }

    /** Throws the refusal, if there is one. The check sees each program that has the old name. */
    void run(Consumer<TranslationUnit> check) {
        Set<Path> mains = new LinkedHashSet<>(renaming.mains());
        if (!ReferenceFinder.needsNoSearch(renaming.subject())) {
            before.traversal(other -> mains.add(other.source().path()))
                    .visitSharing(renaming.newName(), renaming.files());
        }
        int done = 0;
        for (Path main : mains) {
            before.progress().report("checking " + main.getFileName(), done++, mains.size());
            List<Supplier<List<TranslationUnit>>> builds = after.buildsOf(main);
            for (int build = 0; build < builds.size(); build++) {
                List<TranslationUnit> units = builds.get(build).get();
                if (renaming.mains().contains(main)) {
                    units.forEach(check);
                }
                units.forEach(this::refuseClash);
                List<Diagnostic> errors = TranslationUnit.errorsOf(units);
                if (!errors.isEmpty()) {
                    refuseNewErrors(
                            TranslationUnit.errorsOf(
                                    before.buildsOf(main).get(build).get()),
                            errors);
                }
            }
        }
        RunFileChecker checker = new RunFileChecker();
        for (SourceFile file : changed) {
            List<Diagnostic> errors = RunFile.isRunFile(file.path()) ? errors(checker, file, after) : List.of();
            if (!errors.isEmpty()) {
                refuseNewErrors(errors(checker, before.text(file.path()), before), errors);
            }
        }
    }

    private void refuseClash(TranslationUnit unit) {
        for (List<Occurrence> meaning :
                OccurrenceFinder.everywhere(unit, renaming.newName()).values()) {
            List<Occurrence> others = new ArrayList<>(meaning);
            if (others.removeIf(mention -> renamed.contains(after.canonical(mention.span()))) && !others.isEmpty()) {
                throw renaming.refusal("it would clash with the `" + renaming.newName() + "` at "
                        + others.get(0).span());
            }
        }
    }

    private void refuseNewErrors(List<Diagnostic> old, List<Diagnostic> now) {
        List<Diagnostic> errors = new ArrayList<>(now);
        for (Diagnostic known : old) {
            errors.stream()
                    .filter(error -> error.code() == known.code()
                            && error.span().line() == known.span().line())
                    .findFirst()
                    .ifPresent(errors::remove);
        }
        if (!errors.isEmpty()) {
            throw renaming.refusal("it would cause an error at " + errors.get(0).span() + ": "
                    + errors.get(0).firstLine());
        }
    }

    private static List<Diagnostic> errors(RunFileChecker checker, SourceFile runFile, WorkspaceSearch search) {
        return checker.check(new Document(runFile, 0, ""), search.snapshot()).stream()
                .filter(Diagnostic::isError)
                .toList();
    }
}
