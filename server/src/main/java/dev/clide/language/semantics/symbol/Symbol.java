package dev.clide.language.semantics.symbol;

import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.type.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One declaration of a name. It knows its place only as a token of its {@link TopLevelDeclaration}, so it outlives edits that move
 * it. Its fields are set while its declaration is checked, and never afterwards.
 */
public final class Symbol {
    public enum Kind {
        VARIABLE,
        PARAMETER,
        FUNCTION,
        TYPEDEF,
        ENUMERATOR,
        TAG,
        FIELD,
        LABEL
    }

    private final String name;
    private final Kind kind;
    private final int token;

    /** The index of its top-level declaration. */
    public final int ordinal;

    public Type type;
    public Symbol canonical = this;

    /** What the name meant before: in an outer scope, or earlier in the same one. */
    public @Nullable Symbol previous;

    /** How many blocks enclose it. For a label it is 0, unless {@code __label__} declared it. */
    public int depth;

    /** The last token at which a local name is visible. */
    public int scopeEnd = Integer.MAX_VALUE;

    public int alignment;

    public @Nullable Constant constant;

    public List<Symbol> children = List.of();
    public Map<String, Symbol> fieldsByName = Map.of();
    public List<EvaluatedAttribute> attributes = List.of();
    public boolean kernel;
    public boolean overloadable;

    /** It has a body or an initialiser. */
    public boolean defined;

    /** It lives as long as the program, so its address is a constant. */
    public boolean staticDuration;

    /** Its value is fixed at compile time, even if {@link #constant} cannot tell it. */
    public boolean foldable;

    public Symbol(String name, Kind kind, Type type, int ordinal, int token) {
        this.name = name;
        this.kind = kind;
        this.type = type;
        this.ordinal = ordinal;
        this.token = token;
    }

    /** Empty for an unnamed parameter, struct or enumeration. */
    public String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    /** That of a variable or parameter has an address space, unless it is unknown. */
    public Type type() {
        return type;
    }

    public int token() {
        return token;
    }

    /** The first declaration of the same thing. */
    public Symbol canonical() {
        return canonical;
    }

    public boolean isFileScope() {
        return depth == 0 && kind != Kind.PARAMETER && kind != Kind.FIELD && kind != Kind.LABEL;
    }

    public boolean isKernel() {
        return kernel;
    }

    /** Whether this declaration has the body, the members or an initialiser. */
    public boolean isDefinition() {
        return defined;
    }

    /** The value of an enumerator, or of a scalar that is {@code const} or {@code constant}. */
    public @Nullable Constant constant() {
        return constant;
    }

    /** That of a field, or of a variable with an {@code aligned} attribute; else 0. */
    public int alignment() {
        return alignment;
    }

    public List<Symbol> parameters() {
        return kind == Kind.FUNCTION ? children : List.of();
    }

    /** The fields of a struct, those of anonymous members included, or the enumerators of an enumeration. */
    public List<Symbol> members() {
        return kind == Kind.TAG ? children : List.of();
    }

    /** Those of earlier declarations too. */
    public List<EvaluatedAttribute> attributes() {
        return attributes;
    }

    public long @Nullable [] requiredWorkGroupSize() {
        for (EvaluatedAttribute attribute : attributes) {
            if (attribute.name().equals("reqd_work_group_size")
                    && attribute.arguments().size() == 3) {
                long[] sizes = new long[3];
                for (int i = 0; i < sizes.length; i++) {
                    sizes[i] = attribute.arguments().get(i) instanceof Constant.Int size ? size.value() : 1;
                }
                return sizes;
            }
        }
        return null;
    }

    public @Nullable Symbol member(String wanted) {
        return fieldsByName.get(wanted);
    }

    @Override
    public String toString() {
        return type.display(name);
    }
}
