package dev.clide.language.semantics.builtin;

import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.language.semantics.type.EnumType;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One target's built-in type names, and the constants that have those types. */
final class BuiltinTypes {
    static final int[] WIDTHS = {1, 2, 3, 4, 8, 16};

    /** The types that a vector's lane can have. */
    static final List<Scalar> LANES =
            List.copyOf(EnumSet.complementOf(EnumSet.of(Scalar.VOID, Scalar.BOOL, Scalar.LLONG, Scalar.ULLONG)));

    private static final BuiltinTable TYPES = new BuiltinTable("types.txt");
    private static final BuiltinTable CONSTANTS = new BuiltinTable("constants.txt");
    private static final Map<String, Scalar> SCALARS = new HashMap<>();

    static {
        for (Scalar scalar : Scalar.values()) {
            SCALARS.put(scalar.keyword(), scalar);
        }
    }

    private final Target target;
    private final Map<String, BuiltinType> types = new LinkedHashMap<>();
    private final Map<String, BuiltinConstant> constants = new LinkedHashMap<>();

    BuiltinTypes(Target target) {
        this.target = target;
        for (Scalar lane : LANES) {
            addVectors(lane);
        }
        for (String name : TYPES.names()) {
            List<String> row = TYPES.fieldsOf(name);
            Type type = define(name, BuiltinTable.split(row.get(1), ' '));
            types.put(
                    name, new BuiltinType(name, type, row.get(3), Availability.missingRequirement(row.get(2), target)));
        }
        for (String name : CONSTANTS.names()) {
            List<String> row = CONSTANTS.fieldsOf(name);
            List<String> typeAndValue = BuiltinTable.split(row.get(1), ' ');
            long value = Long.parseLong(typeAndValue.get(1));
            String missing = Availability.missingRequirement(row.get(2), target);
            constants.put(name, new BuiltinConstant(name, named(typeAndValue.get(0)), value, row.get(3), missing));
        }
        defineEnum("memory_order");
        defineEnum("memory_scope");
    }

    Map<String, BuiltinType> types() {
        return Collections.unmodifiableMap(types);
    }

    Map<String, BuiltinConstant> constants() {
        return Collections.unmodifiableMap(constants);
    }

    @Nullable
    BuiltinType type(String name) {
        return types.get(name);
    }

    /** A scalar or a built-in type that a table names. */
    Type named(String name) {
        Scalar scalar = scalar(name);
        return scalar != null
                ? scalar
                : Objects.requireNonNull(types.get(name), name).type();
    }

    static @Nullable Scalar scalar(String keyword) {
        return SCALARS.get(keyword);
    }

    private void addVectors(Scalar lane) {
        String missing = Availability.missingRequirement(lane, target);
        String keyword = lane.keyword();
        for (int width : WIDTHS) {
            if (width > 1) {
                String name = keyword + width;
                String description = "A vector of " + width + " `" + keyword + "` lanes."
                        + (width == 3 ? " It takes the room of four." : "");
                types.put(name, new BuiltinType(name, lane.withWidth(width), description, missing));
            }
        }
    }

    private Type define(String name, List<String> definition) {
        return switch (definition.get(0)) {
            case "scalar" -> base(name);
            case "alias" -> new Type.Alias(name, base(definition.get(1)), 0);
            case "image" -> new Type.Image(name, AccessQualifier.READ_ONLY);
            case "enum" -> new Type.Alias(name, new EnumType(name), 0);
            case "atomic" -> {
                Type atomic = new Type.Atomic(base(definition.get(1)));
                yield name.endsWith(definition.get(1)) ? atomic : new Type.Alias(name, atomic, 0);
            }
            default -> new Type.Opaque(name);
        };
    }

    private Scalar base(String name) {
        return name.endsWith("word")
                ? Scalar.integer(target.addressBits() / 8, name.equals("word"))
                : Objects.requireNonNull(scalar(name), name);
    }

    private void defineEnum(String name) {
        List<EnumType.Enumerator> enumerators = new ArrayList<>();
        for (BuiltinConstant constant : constants.values()) {
            if (constant.name().startsWith(name) && constant.missingRequirement() == null) {
                enumerators.add(new EnumType.Enumerator(constant.name(), constant.value()));
            }
        }
        if (!enumerators.isEmpty()) {
            ((EnumType) named(name).canonical()).define(enumerators, false);
        }
    }
}
