package dev.clide.ide.completion;

import dev.clide.ide.cursor.Meaning;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.builtin.BuiltinMacro;
import dev.clide.semantics.builtin.BuiltinType;

/** Where a name can stand. */
enum Role {
    VALUE,
    TYPE,
    /** One of the user's macros, which may stand for anything. */
    MACRO,
    /** One of the compiler's, which is a value. */
    PREDEFINED;

    static Role of(Meaning meaning) {
        if (meaning instanceof Meaning.BuiltIn known) {
            return known.builtin() instanceof BuiltinType
                    ? TYPE
                    : known.builtin() instanceof BuiltinMacro ? PREDEFINED : VALUE;
        }
        if (meaning instanceof Meaning.Declared declared) {
            return declared.symbol().kind() == Symbol.Kind.TYPEDEF ? TYPE : VALUE;
        }
        return meaning instanceof Meaning.Defined ? MACRO : VALUE;
    }
}
