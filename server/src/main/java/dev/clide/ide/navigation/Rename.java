package dev.clide.ide.navigation;

import dev.clide.ide.RequestRefusedException;
import dev.clide.ide.navigation.ReferenceFinder.Group;
import dev.clide.ide.workspace.Document;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.WorkspaceSearch;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.syntax.terminal.Keywords;
import dev.clide.source.Edit;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Renames across files, macros, configurations and programs, and in the run files and hosts that name the same thing.
 * Where it cannot be sure that it has every use, it refuses.
 */
public final class Rename {
    private Rename() {}

    /** The name that a rename would change. It refuses one that cannot be. */
    public static Span prepare(TranslationUnit unit, SourceFile file, int offset) {
        return renamableNameAt(unit, file, offset).word();
    }

    private static NameAtCursor renamableNameAt(TranslationUnit unit, SourceFile file, int offset) {
        NameAtCursor subject = NameAtCursor.at(unit, file, offset);
        if (subject == null) {
            throw new RequestRefusedException("there is no name here that can be renamed");
        }
        boolean macro = subject.referents().contains(new Referent.MacroName());
        if (subject.referents().contains(new Referent.BuiltIn())
                || (macro && unit.analysis().builtins().macro(subject.name()) != null)) {
            throw new RequestRefusedException("`" + subject.name() + "` is built in, so it cannot be renamed");
        }
        refuseBuildOption(subject, unit);
        return subject;
    }

    private static void refuseBuildOption(NameAtCursor subject, TranslationUnit unit) {
        if (subject.referents().contains(new Referent.MacroName())
                && unit.settings().defines().stream()
                        .anyMatch(given -> given.identifier().equals(subject.name()))) {
            throw new RequestRefusedException("`" + subject.name()
                    + "` is defined by the build options, so the host program knows it by that name");
        }
    }

    public static List<Edit> edits(
            TranslationUnit unit, SourceFile file, int offset, String newName, WorkspaceSearch search) {
        NameAtCursor subject = renamableNameAt(unit, file, offset);
        if (newName.equals(subject.name())) {
            return List.of();
        }
        refuseTakenName(newName, subject);
        ReferenceFinder finder = new ReferenceFinder(subject, search);
        finder.groups();
        finder.askOtherReaders(name -> mayMean(name, subject));
        List<Group> groups = finder.groups();
        List<UnresolvedName> doubts = finder.unresolved(name -> mayMean(name, subject));
        Set<Span> places = new LinkedHashSet<>();
        for (Occurrence mention : ReferenceFinder.distinct(ReferenceFinder.occurrences(groups))) {
            if (!mention.span().text().equals(subject.name())) {
                throw new RequestRefusedException("`" + subject.name() + "` is put together by a macro at "
                        + mention.span() + ", so it cannot be renamed there");
            }
            places.add(mention.span());
        }
        Set<Path> mains = new LinkedHashSet<>(groups.stream().map(Group::main).toList());
        Renaming renaming = new Renaming(subject, newName, places, mains, search);
        if (!doubts.isEmpty()) {
            throw renaming.refusal(
                    "it is not clear whether " + doubts.get(0).span() + " means it too\n" + advice(doubts.get(0)));
        }
        refuseSecondBuffer(renaming);
        Set<Span> all = new LinkedHashSet<>(places);
        all.addAll(HostRename.places(renaming));
        all.addAll(RunFileRename.places(renaming));
        List<Edit> edits = all.stream().map(place -> new Edit(place, newName)).toList();
        new RenameTrial(renaming, edits).run(program -> refuseBuildOption(subject, program));
        return edits;
    }

    private static boolean mayMean(UnresolvedName name, NameAtCursor subject) {
        if (subject.referents().get(0) instanceof Referent.MacroParameter) {
            return false;
        } else if (ReferenceFinder.isLocal(subject)) {
            return name.kind() == UnresolvedName.Kind.BROKEN
                    && subject.symbols().stream()
                            .anyMatch(local -> subject.unit()
                                    .analysis()
                                    .declarationOf(local)
                                    .span()
                                    .contains(name.span()));
        }
        return subject.is(Symbol.Kind.FIELD) == (name.kind() == UnresolvedName.Kind.MEMBER);
    }

    private static String advice(UnresolvedName name) {
        return switch (name.kind()) {
            case MEMBER -> "mend any error there, or add a configuration to clide.toml in which it is compiled";
            case SKIPPED -> "add a configuration to clide.toml in which it is compiled";
            case BROKEN -> "mend the errors there first";
        };
    }

    private static void refuseSecondBuffer(Renaming renaming) {
        WorkspaceSearch search = renaming.search();
        for (Document open : search.snapshot().documents().values()) {
            Path same = search.canonical(open.path());
            if (open.file().text().contains(renaming.name())
                    && !open.file().text().equals(search.text(same).text())) {
                throw renaming.refusal(
                        open.path() + " is also open as " + same + ", with another text\nclose one of them");
            }
        }
    }

    private static void refuseTakenName(String name, NameAtCursor subject) {
        Analysis analysis = subject.unit().analysis();
        if (!name.matches("[\\p{L}_][\\p{L}\\p{N}_]*")) {
            throw new RequestRefusedException("`" + name + "` is not a valid name");
        }
        if (Keywords.isReserved(name) || analysis.builtins().type(name) != null) {
            throw new RequestRefusedException("`" + name + "` is a reserved word in OpenCL C");
        }
        boolean fileScope = subject.referents().contains(new Referent.MacroName())
                || subject.symbols().stream().anyMatch(symbol -> symbol.isFileScope());
        if (analysis.builtins().macro(name) != null || (fileScope && OccurrenceFinder.isBuiltIn(name, analysis))) {
            throw new RequestRefusedException("`" + name + "` is the name of a built-in");
        }
    }
}
