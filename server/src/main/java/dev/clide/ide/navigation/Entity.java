package dev.clide.ide.navigation;

import dev.clide.semantics.Symbol;
import dev.clide.source.Span;

/** What a name stands for, within one program. */
sealed interface Entity {
    /** The symbol is the canonical one. */
    record Declared(Symbol symbol) implements Entity {}

    /** All definitions of a macro's name count as one, since they are alternatives or follow each other. */
    record MacroName() implements Entity {}

    /** @param macro the name in the {@code #define} that it belongs to */
    record MacroParameter(Span macro) implements Entity {}

    record BuiltIn() implements Entity {}
}
