package dev.clide.ide.navigation;

import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.ide.workspace.WorkspaceSearch;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds a name's mentions across programs. Symbols of different programs have nothing in common but text, so two are
 * taken for one if some place names both, as a declaration in a shared header does.
 */
public final class ReferenceFinder {
    /** What one program has to say about one meaning of a name. */
    record Group(Path main, List<Occurrence> occurrences) {}

    private final NameAtCursor subject;
    private final WorkspaceSearch search;
    private final WorkspaceSearch.Traversal traversal;
    private final List<Group> candidates = new ArrayList<>();
    private final Set<Span> resolved = new HashSet<>();
    private final Set<UnresolvedName> unresolved = new LinkedHashSet<>();

    ReferenceFinder(NameAtCursor subject, WorkspaceSearch search) {
        this.subject = subject;
        this.search = search;
        traversal = search.traversal(this::collect);
    }

    /** Each place once, in the order of files and offsets. */
    public static List<Occurrence> find(TranslationUnit unit, SourceFile file, int offset, WorkspaceSearch search) {
        NameAtCursor subject = NameAtCursor.at(unit, file, offset);
        if (subject == null) {
            return List.of();
        }
        // A macro may declare one parameter for a thousand kernels, and this is about the one at the cursor.
        boolean oneLocal = subject.referents().size() == 1 && isLocal(subject);
        return distinct(oneLocal ? subject.nearby() : occurrences(new ReferenceFinder(subject, search).groups()));
    }

    /** Those in the cursor's own file. */
    public static List<Occurrence> highlights(TranslationUnit unit, SourceFile file, int offset) {
        NameAtCursor subject = NameAtCursor.at(unit, file, offset);
        List<Occurrence> mentions = new ArrayList<>(subject == null ? List.of() : subject.nearby());
        mentions.removeIf(mention -> !mention.span().file().isSameFile(file));
        return distinct(mentions);
    }

    /** A mention in one more file may tie in more programs, so the search widens until it finds no new file. */
    List<Group> groups() {
        traversal.visit(subject.unit().source().path());
        boolean alone = needsNoSearch(subject) || subject.referents().contains(new Referent.BuiltIn());
        Set<Path> files = new HashSet<>();
        while (true) {
            List<Group> linked = linkedTo(search.canonical(subject.word()), candidates);
            int known = files.size();
            linked.forEach(group -> group.occurrences()
                    .forEach(mention -> files.add(mention.span().file().path())));
            if (alone || files.size() == known) {
                return linked;
            }
            traversal.visitSharing(subject.name(), files);
        }
    }

    /** The places that no program has resolved so far. */
    List<UnresolvedName> unresolved(Predicate<UnresolvedName> matters) {
        return unresolved.stream()
                .filter(name -> !resolved.contains(name.span()) && matters.test(name))
                .toList();
    }

    /** What one kernel skips in a header, another may compile. */
    void askOtherReaders(Predicate<UnresolvedName> matters) {
        unresolved(matters).stream()
                .map(name -> name.span().file().path())
                .distinct()
                .forEach(traversal::visitReadersOf);
    }

    /** A function's own names need no search, unless a macro's body uses them. */
    static boolean needsNoSearch(NameAtCursor subject) {
        return subject.referents().get(0) instanceof Referent.MacroParameter
                || (isLocal(subject)
                        && subject.nearby().stream()
                                .allMatch(each -> each.span().equals(each.site())));
    }

    static boolean isLocal(NameAtCursor subject) {
        List<Symbol> symbols = subject.symbols();
        return symbols.size() == subject.referents().size()
                && symbols.stream().noneMatch(symbol -> symbol.isFileScope() || symbol.kind() == Symbol.Kind.FIELD);
    }

    private void collect(TranslationUnit unit) {
        OccurrenceFinder finder = OccurrenceFinder.of(unit, subject.name());
        for (List<Occurrence> mentions : finder.found.values()) {
            candidates.add(new Group(
                    unit.source().path(),
                    mentions.stream()
                            .map(each -> new Occurrence(
                                    search.canonical(each.span()),
                                    each.role(),
                                    search.canonical(each.site()),
                                    each.within()))
                            .toList()));
        }
        finder.resolved.forEach(span -> resolved.add(search.canonical(span)));
        finder.unresolved.forEach((span, kind) -> unresolved.add(new UnresolvedName(search.canonical(span), kind)));
    }

    private static List<Group> linkedTo(Span word, List<Group> candidates) {
        Set<Span> places = new HashSet<>(Set.of(word));
        List<Group> linked = new ArrayList<>();
        List<Group> rest = candidates;
        for (int before = -1; before < linked.size(); ) {
            before = linked.size();
            List<Group> unlinked = new ArrayList<>();
            for (Group group : rest) {
                if (group.occurrences().stream().anyMatch(mention -> places.contains(mention.span()))) {
                    linked.add(group);
                    group.occurrences().forEach(mention -> places.add(mention.span()));
                } else {
                    unlinked.add(group);
                }
            }
            rest = unlinked;
        }
        return linked;
    }

    static List<Occurrence> occurrences(List<Group> groups) {
        Set<Occurrence> mentions = new LinkedHashSet<>();
        groups.forEach(group -> mentions.addAll(group.occurrences()));
        return List.copyOf(mentions);
    }

    /** Where a place has several roles, the most telling one stays. */
    static List<Occurrence> distinct(List<Occurrence> mentions) {
        Map<Span, Occurrence> bySpan = new LinkedHashMap<>();
        for (Occurrence mention : mentions) {
            bySpan.merge(mention.span(), mention, (one, other) -> other.role().compareTo(one.role()) < 0 ? other : one);
        }
        List<Occurrence> sorted = new ArrayList<>(bySpan.values());
        sorted.sort(Comparator.comparing(
                        (Occurrence mention) -> mention.span().file().path())
                .thenComparingInt(mention -> mention.span().start()));
        return sorted;
    }
}
