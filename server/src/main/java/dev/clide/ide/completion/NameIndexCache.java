package dev.clide.ide.completion;

import dev.clide.ide.completion.NameIndex.Entry;
import dev.clide.ide.cursor.CursorScope;
import dev.clide.ide.cursor.ResolvedName;
import dev.clide.language.preprocess.Macro;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.source.Span;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps the {@link NameIndex} of each target's built-ins, and that of the preamble last completed under. Thread-safe. */
final class NameIndexCache {
    /** A preamble is known by its table of macros, which must not be kept alive from here. */
    private record PreambleIndex(WeakReference<Map<String, Macro>> macros, NameIndex index) {}

    private final Map<Builtins, NameIndex> ofBuiltins = new ConcurrentHashMap<>();
    private volatile @Nullable PreambleIndex last;

    NameIndex of(Builtins builtins) {
        return ofBuiltins.computeIfAbsent(builtins, NameIndexCache::buildIndex);
    }

    /** Functions that the target lacks are weeded out when they are looked up, which spares reading every signature. */
    private static NameIndex buildIndex(Builtins builtins) {
        List<Entry> entries = new ArrayList<>();
        add(Builtins.allFunctionNames(), NameRole.VALUE, entries);
        add(builtins.constantNames(), NameRole.VALUE, entries);
        add(builtins.typeNames(), NameRole.TYPE, entries);
        add(builtins.macroNames(), NameRole.PREDEFINED, entries);
        return new NameIndex(entries);
    }

    private static void add(Collection<String> names, NameRole role, List<Entry> entries) {
        for (String name : names) {
            entries.add(new Entry(name, role, BaseScore.ofBuiltin(name)));
        }
    }

    /** The names from before the main file's own part, or for a place among those, all that come before it. */
    @SuppressWarnings("ReferenceEquality") // A preamble that has not changed has the same table.
    NameIndex preambleIndex(CursorScope scope) {
        Map<String, Macro> macros = scope.macros().base();
        PreambleIndex known = last;
        if (known != null && known.macros().get() == macros) {
            return known.index();
        }
        List<Entry> entries = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Macro macro : macros.values()) {
            Span place = macro.nameSpan();
            boolean own = macro.origin() == Macro.Origin.HOST
                    || (place != null && place.file().isSameFile(scope.file()));
            if (macro.origin() != Macro.Origin.PREDEFINED && seen.add(macro.name())) {
                boolean computed = macro.origin() == Macro.Origin.BUILT_IN;
                int baseScore = computed ? 0 : own ? BaseScore.THIS_FILE : headerScore(macro);
                entries.add(new Entry(macro.name(), computed ? NameRole.PREDEFINED : NameRole.MACRO, baseScore));
            }
        }
        Analysis analysis = scope.analysis();
        List<TopLevelDeclaration> all = analysis.declarations();
        for (TopLevelDeclaration declaration :
                all.subList(0, all.size() - analysis.mainDeclarations().size())) {
            Span place = declaration.span();
            boolean own = place.file().isSameFile(scope.file());
            if (own && place.start() > scope.offset()) {
                break;
            }
            for (Symbol symbol : declaration.symbols()) {
                if (symbol.kind() != Symbol.Kind.TAG && seen.add(symbol.name())) {
                    int baseScore = own ? BaseScore.THIS_FILE : headerScore(symbol.name());
                    entries.add(new Entry(symbol.name(), NameRole.of(new ResolvedName.Declared(symbol)), baseScore));
                }
            }
        }
        NameIndex index = new NameIndex(entries);
        last = new PreambleIndex(new WeakReference<>(macros), index);
        return index;
    }

    /** An empty macro is most often an include guard. */
    private static int headerScore(Macro macro) {
        return macro.bodyTokens().isEmpty() ? BaseScore.RARE : headerScore(macro.name());
    }

    private static int headerScore(String name) {
        return name.startsWith("_") ? BaseScore.RARE : BaseScore.HEADER;
    }
}
