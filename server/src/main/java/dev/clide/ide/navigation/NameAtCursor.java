package dev.clide.ide.navigation;

import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The name under the cursor, and what it stands for: in a macro's body, that may be several things.
 *
 * @param nearby their mentions in the cursor's file, and perhaps some others
 */
record NameAtCursor(TranslationUnit unit, String name, Span word, List<Referent> referents, List<Occurrence> nearby) {
    static @Nullable NameAtCursor at(TranslationUnit unit, SourceFile file, int offset) {
        String text = file.text();
        int start = offset;
        int end = offset;
        while (start > 0 && isNamePart(text.charAt(start - 1))) {
            start--;
        }
        while (end < text.length() && isNamePart(text.charAt(end))) {
            end++;
        }
        if (start == end || Character.isDigit(text.charAt(start))) {
            return null;
        }
        Span word = file.span(start, end);
        // What a name in a macro's body means is decided where the macro is used, which may be in any file.
        boolean inMacro = unit.preprocessed().definitions().stream()
                .anyMatch(macro -> macro.span() != null && macro.span().contains(word));
        return among(
                inMacro ? OccurrenceFinder.everywhere(unit, word.text()) : OccurrenceFinder.in(file, unit, word.text()),
                unit,
                word);
    }

    private static @Nullable NameAtCursor among(Map<Referent, List<Occurrence>> all, TranslationUnit unit, Span word) {
        List<Referent> referents = new ArrayList<>();
        List<Occurrence> nearby = new ArrayList<>();
        all.forEach((referent, mentions) -> {
            if (mentions.stream().anyMatch(mention -> mention.span().equals(word))) {
                referents.add(referent);
                nearby.addAll(mentions);
            }
        });
        return referents.isEmpty() ? null : new NameAtCursor(unit, word.text(), word, referents, nearby);
    }

    private static boolean isNamePart(char c) {
        return Character.isJavaIdentifierPart(c) && !Character.isIdentifierIgnorable(c);
    }

    List<Symbol> symbols() {
        return referents.stream()
                .filter(Referent.Declared.class::isInstance)
                .map(referent -> ((Referent.Declared) referent).symbol())
                .toList();
    }

    boolean is(Symbol.Kind kind) {
        return symbols().stream().anyMatch(symbol -> symbol.kind() == kind);
    }
}
