package dev.clide.ide.navigation;

import dev.clide.ide.session.Unit;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.source.Span;
import java.nio.file.Path;

/**
 * A function, as a call hierarchy shows it.
 *
 * @param main the file through which it was analysed
 */
public record Callable(String name, String signature, Span nameSpan, Span extent, Path main) {
    /** At its definition, if the program has one. */
    static Callable of(Symbol function, Unit unit) {
        TopLevel definition = unit.analysis().definitionOf(function);
        Symbol shown = definition == null || definition.function() == null ? function : definition.function();
        Span name = unit.analysis().location(shown);
        Span extent = unit.analysis().declarationOf(shown).span();
        return new Callable(
                shown.name(),
                shown.type().display(shown.name()),
                name,
                extent.contains(name) ? extent : name,
                unit.source().path());
    }
}
