package dev.clide.ide.navigation;

import dev.clide.ide.session.Search;
import dev.clide.ide.session.Unit;
import dev.clide.semantics.Symbol;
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

/**
 * Finds a name's mentions across programs. Symbols of different programs have nothing in common but text, so two are
 * taken for one if some place names both, as a declaration in a shared header does.
 */
public final class References {
    /** What one program has to say about one meaning of a name. */
    record Group(Path main, List<Mention> mentions) {}

    private References() {}

    /** Each place once, in the order of files and offsets. */
    public static List<Mention> find(Unit unit, SourceFile file, int offset, Search search) {
        Subject subject = Subject.at(unit, file, offset);
        if (subject == null) {
            return List.of();
        }
        // A macro may declare one parameter for a thousand kernels, and this is about the one at the cursor.
        boolean oneLocal = subject.entities().size() == 1 && isLocal(subject);
        return distinct(oneLocal ? subject.nearby() : mentions(groups(subject, search)));
    }

    /** Those in the cursor's own file. */
    public static List<Mention> highlights(Unit unit, SourceFile file, int offset) {
        Subject subject = Subject.at(unit, file, offset);
        List<Mention> mentions = new ArrayList<>(subject == null ? List.of() : subject.nearby());
        mentions.removeIf(mention -> !mention.span().file().isSameFile(file));
        return distinct(mentions);
    }

    static List<Group> groups(Subject subject, Search search) {
        Unit unit = subject.unit();
        List<Group> candidates = new ArrayList<>();
        if (isConfined(subject)) {
            return List.of(new Group(unit.source().path(), subject.nearby()));
        }
        collect(unit, subject.name(), candidates);
        Set<Path> homes = new HashSet<>();
        for (Mention mention : mentions(linkedTo(subject.word(), candidates))) {
            homes.add(mention.span().file().path());
        }
        if (!subject.entities().contains(new Entity.BuiltIn())) {
            search.sharing(subject.name(), homes, unit, other -> collect(other, subject.name(), candidates));
        }
        return linkedTo(subject.word(), candidates);
    }

    /** A function's own names need no search, unless a macro's body uses them. */
    static boolean isConfined(Subject subject) {
        if (subject.entities().get(0) instanceof Entity.MacroParameter) {
            return true;
        }
        return isLocal(subject)
                && subject.nearby().stream().allMatch(mention -> mention.span().equals(mention.site()));
    }

    private static boolean isLocal(Subject subject) {
        List<Symbol> symbols = subject.symbols();
        boolean local = symbols.size() == subject.entities().size();
        for (Symbol symbol : symbols) {
            local &= !symbol.isFileScope() && symbol.kind() != Symbol.Kind.FIELD;
        }
        return local;
    }

    private static void collect(Unit unit, String name, List<Group> groups) {
        for (List<Mention> mentions : Mentions.everywhere(unit, name).values()) {
            groups.add(new Group(unit.source().path(), mentions));
        }
    }

    private static List<Group> linkedTo(Span word, List<Group> candidates) {
        Set<Span> places = new HashSet<>(Set.of(word));
        List<Group> linked = new ArrayList<>();
        List<Group> rest = candidates;
        for (int before = -1; before < linked.size(); ) {
            before = linked.size();
            List<Group> unlinked = new ArrayList<>();
            for (Group group : rest) {
                if (group.mentions().stream().anyMatch(mention -> places.contains(mention.span()))) {
                    linked.add(group);
                    group.mentions().forEach(mention -> places.add(mention.span()));
                } else {
                    unlinked.add(group);
                }
            }
            rest = unlinked;
        }
        return linked;
    }

    static List<Mention> mentions(List<Group> groups) {
        Set<Mention> mentions = new LinkedHashSet<>();
        groups.forEach(group -> mentions.addAll(group.mentions()));
        return List.copyOf(mentions);
    }

    /** Where a place has several roles, the most telling one stays. */
    static List<Mention> distinct(List<Mention> mentions) {
        Map<Span, Mention> bySpan = new LinkedHashMap<>();
        for (Mention mention : mentions) {
            bySpan.merge(mention.span(), mention, (one, other) -> other.role().compareTo(one.role()) < 0 ? other : one);
        }
        List<Mention> sorted = new ArrayList<>(bySpan.values());
        sorted.sort(
                Comparator.comparing((Mention mention) -> mention.span().file().path())
                        .thenComparingInt(mention -> mention.span().start()));
        return sorted;
    }
}
