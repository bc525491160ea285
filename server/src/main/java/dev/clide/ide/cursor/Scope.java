package dev.clide.ide.cursor;

import dev.clide.preprocess.Macro;
import dev.clide.preprocess.MacrosInForce;
import dev.clide.preprocess.Token;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.builtin.Builtin;
import dev.clide.semantics.builtin.BuiltinConstant;
import dev.clide.semantics.builtin.BuiltinType;
import dev.clide.semantics.builtin.Builtins;
import dev.clide.semantics.type.Type;
import dev.clide.source.SourceFile;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that can be used at a place: what an analysis knows there, and what has been typed since. */
public final class Scope {
    private final Analysis analysis;
    private final SourceFile file;
    private final int offset;
    private final MacrosInForce macros;
    private Map<String, Meaning> locals = new LinkedHashMap<>();

    /** The file is the version that the analysis read. */
    public Scope(Analysis analysis, SourceFile file, int offset) {
        this.analysis = analysis;
        this.file = file;
        this.offset = offset;
        macros = analysis.preprocessed().macrosInForce(file, offset);
        for (Symbol symbol : analysis.localsAt(file.path(), offset)) {
            // The checker takes an unfinished statement to declare its unknown words, the one being typed too.
            boolean halfTyped = symbol.type().plain() == Type.Unknown.UNKNOWN
                    && analysis.location(symbol).touches(file, offset);
            if (symbol.kind() != Symbol.Kind.TAG && symbol.kind() != Symbol.Kind.LABEL && !halfTyped) {
                locals.putIfAbsent(symbol.name(), new Meaning.Declared(symbol));
            }
        }
    }

    /** Takes in the variables that some statements declare. Unless they are newer, the analysis's word stands. */
    void read(List<Token> statements, boolean newer) {
        Map<String, Meaning> all = new LinkedHashMap<>();
        for (Meaning.Variable variable : new Declarations(this).in(macros.expand(statements))) {
            Meaning known = newer ? null : locals.get(variable.name());
            boolean stands = known != null && valueType(known) != Type.Unknown.UNKNOWN;
            all.putIfAbsent(variable.name(), known != null && stands ? known : variable);
        }
        for (Meaning known : locals.values()) {
            all.putIfAbsent(known.name(), known);
        }
        locals = all;
    }

    public Analysis analysis() {
        return analysis;
    }

    public SourceFile file() {
        return file;
    }

    /** The place in {@link #file}, which may be a little before the cursor. */
    public int offset() {
        return offset;
    }

    public MacrosInForce macros() {
        return macros;
    }

    /** Innermost first. */
    public Collection<Meaning> locals() {
        return locals.values();
    }

    public @Nullable Meaning resolve(String name) {
        Macro macro = macros.get(name);
        if (macro != null) {
            return meaningOf(macro);
        }
        Meaning local = locals.get(name);
        if (local != null) {
            return local;
        }
        Symbol global = analysis.global(name);
        if (global != null) {
            return new Meaning.Declared(global);
        }
        Builtins builtins = analysis.builtins();
        Builtin builtin = builtins.type(name);
        builtin = builtin != null ? builtin : builtins.constant(name);
        builtin = builtin != null ? builtin : builtins.function(name);
        builtin = builtin != null ? builtin : missingMacro(name);
        return builtin == null ? null : new Meaning.BuiltIn(builtin);
    }

    private @Nullable Builtin missingMacro(String name) {
        Builtin macro = analysis.builtins().macro(name);
        return macro != null && macro.missing() != null ? macro : null;
    }

    /** A predefined macro is a built-in, which has a description. */
    public Meaning meaningOf(Macro macro) {
        Builtin builtin =
                macro.origin() == Macro.Origin.PREDEFINED ? analysis.builtins().macro(macro.name()) : null;
        return builtin != null ? new Meaning.BuiltIn(builtin) : new Meaning.Defined(macro);
    }

    /** The type of a variable, a constant or a declared function. */
    public static Type valueType(@Nullable Meaning meaning) {
        if (meaning instanceof Meaning.Declared declared && declared.symbol().kind() != Symbol.Kind.TYPEDEF) {
            return declared.symbol().type();
        }
        if (meaning instanceof Meaning.BuiltIn known && known.builtin() instanceof BuiltinConstant constant) {
            return constant.type();
        }
        return meaning instanceof Meaning.Variable variable ? variable.type() : Type.Unknown.UNKNOWN;
    }

    /** What a typedef's or a built-in type's name stands for. */
    @Nullable
    Type typeNamed(String name) {
        Meaning meaning = resolve(name);
        if (meaning instanceof Meaning.Declared declared && declared.symbol().kind() == Symbol.Kind.TYPEDEF) {
            return declared.symbol().type();
        }
        return meaning instanceof Meaning.BuiltIn known && known.builtin() instanceof BuiltinType type
                ? type.type()
                : null;
    }

    Type tagged(String tag) {
        for (Symbol symbol : analysis.visibleAt(file.path(), offset)) {
            if (symbol.kind() == Symbol.Kind.TAG && symbol.name().equals(tag)) {
                return symbol.type();
            }
        }
        return Type.Unknown.UNKNOWN;
    }

    Type pointerTo(Type pointee) {
        return new Type.Pointer(pointee, analysis.target().addressBits() / 8);
    }
}
