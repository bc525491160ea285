package dev.clide.semantics.type;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A struct or a union. Each definition is its own type; it is incomplete until its closing brace. */
public final class StructType implements Type {
    /** An anonymous struct or union has the empty name. */
    public record Field(String name, Type type, long offset) {}

    /** {@code layout} is null where a field's size is unknown, and the offsets then mean nothing. */
    public record Definition(List<Field> fields, @Nullable Layout layout) {}

    private final @Nullable String tag;
    private final boolean union;
    private volatile @Nullable Definition definition;

    public StructType(@Nullable String tag, boolean union) {
        this.tag = tag;
        this.union = union;
    }

    public void define(Definition completed) {
        definition = completed;
    }

    public @Nullable String tag() {
        return tag;
    }

    public boolean isUnion() {
        return union;
    }

    public @Nullable Definition definition() {
        return definition;
    }

    public List<Field> fields() {
        Definition known = definition;
        return known == null ? List.of() : known.fields();
    }

    /** Looks inside anonymous members too; the offset is from the start of this struct. */
    public @Nullable Field field(String name) {
        for (Field field : fields()) {
            if (field.name().equals(name)) {
                return field;
            }
            if (field.name().isEmpty() && field.type().plain() instanceof StructType inner) {
                Field found = inner.field(name);
                if (found != null) {
                    return new Field(name, found.type(), field.offset() + found.offset());
                }
            }
        }
        return null;
    }
}
