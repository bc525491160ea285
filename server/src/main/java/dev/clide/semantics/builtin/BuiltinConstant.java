package dev.clide.semantics.builtin;

import dev.clide.semantics.type.Type;
import org.jspecify.annotations.Nullable;

/** An enumerator, a truth value, or the null value of an opaque type. */
public record BuiltinConstant(
        String name,
        Type type,
        long value,
        String description,
        @Nullable String missing) implements Builtin {}
