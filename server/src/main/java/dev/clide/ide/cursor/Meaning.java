package dev.clide.ide.cursor;

import dev.clide.preprocess.Macro;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.builtin.Builtin;
import dev.clide.semantics.type.Type;

/** What a name stands for. */
public sealed interface Meaning {
    String name();

    record Declared(Symbol symbol) implements Meaning {
        @Override
        public String name() {
            return symbol.name();
        }
    }

    /** One that only the tokens near the cursor declare. */
    record Variable(String name, Type type) implements Meaning {}

    record Defined(Macro macro) implements Meaning {
        @Override
        public String name() {
            return macro.name();
        }
    }

    record BuiltIn(Builtin builtin) implements Meaning {
        @Override
        public String name() {
            return builtin.name();
        }
    }
}
