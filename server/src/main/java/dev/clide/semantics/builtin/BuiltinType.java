package dev.clide.semantics.builtin;

import dev.clide.semantics.type.Type;
import org.jspecify.annotations.Nullable;

/** A type name that is not one of C's keywords. An image is read-only. */
public record BuiltinType(
        String name,
        Type type,
        String description,
        @Nullable String missing) implements Builtin {}
