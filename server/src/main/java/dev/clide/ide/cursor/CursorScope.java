package dev.clide.ide.cursor;

import dev.clide.language.preprocess.Macro;
import dev.clide.language.preprocess.MacrosInForce;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.builtin.Builtin;
import dev.clide.language.semantics.builtin.BuiltinConstant;
import dev.clide.language.semantics.builtin.BuiltinType;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Type;
import dev.clide.source.SourceFile;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names that can be used at a place: what an analysis knows there, and what has been typed since. */
public final class CursorScope {
    private final Analysis analysis;
    private final SourceFile file;
    private final int offset;
    private final MacrosInForce macros;
    private Map<String, ResolvedName> locals = new LinkedHashMap<>();

    /** The file is the version that the analysis read. */
    public CursorScope(Analysis analysis, SourceFile file, int offset) {
        this.analysis = analysis;
        this.file = file;
        this.offset = offset;
        macros = analysis.preprocessed().macrosInForce(file, offset);
        for (Symbol symbol : analysis.localsAt(file.path(), offset)) {
            // The checker takes an unfinished statement to declare its unknown words, the one being typed too.
            boolean halfTyped = symbol.type().canonical() == Type.Unknown.UNKNOWN
                    && analysis.location(symbol).touches(file, offset);
            if (symbol.kind() != Symbol.Kind.TAG && symbol.kind() != Symbol.Kind.LABEL && !halfTyped) {
                locals.putIfAbsent(symbol.name(), new ResolvedName.Declared(symbol));
            }
        }
    }

    /** Takes in the variables that some statements declare. Unless they are newer, the analysis's word stands. */
    void addDeclarations(List<Token> statements, boolean newer) {
        Map<String, ResolvedName> all = new LinkedHashMap<>();
        for (ResolvedName.Variable variable : new DeclarationScanner(this).in(macros.expand(statements))) {
            ResolvedName known = newer ? null : locals.get(variable.name());
            boolean stands = known != null && valueType(known) != Type.Unknown.UNKNOWN;
            all.putIfAbsent(variable.name(), known != null && stands ? known : variable);
        }
        for (ResolvedName known : locals.values()) {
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
    public Collection<ResolvedName> locals() {
        return locals.values();
    }

    public @Nullable ResolvedName resolve(String name) {
        Macro macro = macros.get(name);
        if (macro != null) {
            return resolveMacro(macro);
        }
        ResolvedName local = locals.get(name);
        if (local != null) {
            return local;
        }
        Symbol global = analysis.global(name);
        if (global != null) {
            return new ResolvedName.Declared(global);
        }
        Builtins builtins = analysis.builtins();
        Builtin builtin = builtins.type(name);
        builtin = builtin != null ? builtin : builtins.constant(name);
        builtin = builtin != null ? builtin : builtins.function(name);
        builtin = builtin != null ? builtin : missingMacro(name);
        return builtin == null ? null : new ResolvedName.BuiltIn(builtin);
    }

    private @Nullable Builtin missingMacro(String name) {
        Builtin macro = analysis.builtins().macro(name);
        return macro != null && macro.missingRequirement() != null ? macro : null;
    }

    /** A predefined macro is a built-in, which has a description. */
    private ResolvedName resolveMacro(Macro macro) {
        Builtin builtin =
                macro.origin() == Macro.Origin.PREDEFINED ? analysis.builtins().macro(macro.name()) : null;
        return builtin != null ? new ResolvedName.BuiltIn(builtin) : new ResolvedName.Defined(macro);
    }

    /** The type of a variable, a constant or a declared function. */
    public static Type valueType(@Nullable ResolvedName meaning) {
        if (meaning instanceof ResolvedName.Declared declared
                && declared.symbol().kind() != Symbol.Kind.TYPEDEF) {
            return declared.symbol().type();
        }
        if (meaning instanceof ResolvedName.BuiltIn known && known.builtin() instanceof BuiltinConstant constant) {
            return constant.type();
        }
        return meaning instanceof ResolvedName.Variable variable ? variable.type() : Type.Unknown.UNKNOWN;
    }

    /** What a typedef's or a built-in type's name stands for. */
    @Nullable
    Type typeNamed(String name) {
        ResolvedName meaning = resolve(name);
        if (meaning instanceof ResolvedName.Declared declared
                && declared.symbol().kind() == Symbol.Kind.TYPEDEF) {
            return declared.symbol().type();
        }
        return meaning instanceof ResolvedName.BuiltIn known && known.builtin() instanceof BuiltinType type
                ? type.type()
                : null;
    }

    Type typeTagged(String tag) {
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
