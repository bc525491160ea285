package dev.clide.ide.completion;

import dev.clide.ide.cursor.Brackets;
import dev.clide.ide.cursor.Brackets.Kind;
import dev.clide.ide.cursor.Brackets.Open;
import dev.clide.ide.cursor.Call;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.cursor.Fit;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.EnumType;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a place in an expression calls for.
 *
 * @param types any of which would do; none if there is no telling
 * @param parameter the name that an argument here is passed as, or empty
 */
record Expectation(List<Type> types, String parameter) {
    static final Expectation NONE = new Expectation(List.of(), "");

    /** With more overloads than this to choose from, nearly any value fits. */
    private static final int MAX_TYPES = 4;

    private static final List<String> FENCES =
            List.of("CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE", "CLK_IMAGE_MEM_FENCE");
    private static final List<String> SAMPLER_FLAGS = List.of(
            "CLK_NORMALIZED_COORDS_FALSE",
            "CLK_NORMALIZED_COORDS_TRUE",
            "CLK_ADDRESS_CLAMP_TO_EDGE",
            "CLK_ADDRESS_CLAMP",
            "CLK_ADDRESS_NONE",
            "CLK_ADDRESS_REPEAT",
            "CLK_ADDRESS_MIRRORED_REPEAT",
            "CLK_FILTER_NEAREST",
            "CLK_FILTER_LINEAR");

    static Expectation at(Cursor cursor) {
        Brackets brackets = cursor.brackets();
        Open open = brackets.innermost();
        int before = cursor.tokens().size() - 1;
        // Flags are joined by bars, and each is wanted as the first is.
        while (brackets.text(before).equals("|") && brackets.isName(before - 1)) {
            before -= 2;
        }
        return switch (brackets.text(before)) {
            case "=" -> of(cursor.assigned(before, open));
            case "==", "!=", "<", ">", "<=", ">=", "+=", "-=" ->
                of(cursor.typeOf(brackets.operandStart(before), before));
            case "[" -> new Expectation(List.of(Scalar.INT, Scalar.UINT, Scalar.LONG, Scalar.ULONG), "");
            case "return" -> returned(cursor.function());
            case "case" -> switched(cursor, open);
            case "(", "," -> open == null ? NONE : argument(Call.of(cursor, open));
            default -> NONE;
        };
    }

    private static Expectation of(Type type) {
        return type.plain() == Type.Unknown.UNKNOWN ? NONE : new Expectation(List.of(type), "");
    }

    private static Expectation returned(@Nullable TopLevel definition) {
        Symbol function = definition == null ? null : definition.function();
        return function != null && function.type().plain() instanceof Type.Function type ? of(type.result()) : NONE;
    }

    private static Expectation switched(Cursor cursor, @Nullable Open block) {
        int close = block == null || block.kind() != Kind.BLOCK ? -1 : block.at() - 1;
        return cursor.brackets().text(close).equals(")")
                ? of(cursor.typeOf(cursor.brackets().opener(close) + 1, close))
                : NONE;
    }

    private static Expectation argument(@Nullable Call call) {
        List<Call.Parameter> parameters = call == null ? List.of() : call.parameters();
        Expectation found = new Expectation(
                new ArrayList<>(), parameters.isEmpty() ? "" : parameters.get(0).name());
        for (Call.Parameter parameter : parameters) {
            if (!found.suits(parameter.type())) {
                found.types.add(parameter.type());
            }
            // Every image is worth more than any number, however many kinds there are.
            if (found.types.size() > MAX_TYPES && parameter.type().lane() != null) {
                return NONE;
            }
        }
        return found;
    }

    boolean suits(Type value) {
        for (Type type : types) {
            if (Fit.exactly(value, type)) {
                return true;
            }
        }
        return false;
    }

    boolean isNamed(String variable) {
        return !parameter.isEmpty() && variable.equalsIgnoreCase(parameter);
    }

    /** The built-ins that are named for the one type that is wanted. */
    List<String> makers() {
        if (types.size() != 1 || types.get(0).lane() == null) {
            return List.of();
        }
        Type type = types.get(0).plain();
        String name = type.display();
        String load = "vload" + (type instanceof Type.Vector vector ? vector.width() : "");
        return List.of("convert_" + name, "convert_" + name + "_sat", "as_" + name, load);
    }

    /** The constants that are made for this place. */
    List<String> meant() {
        List<String> names = new ArrayList<>();
        for (Type type : types) {
            if (type.plain() instanceof EnumType enumeration) {
                enumeration.enumerators().forEach(enumerator -> names.add(enumerator.name()));
            } else if (type.unqualified() instanceof Type.Alias alias
                    && alias.name().equals("cl_mem_fence_flags")) {
                names.addAll(FENCES);
            } else if (parameter.isEmpty()
                    && type.plain() instanceof Type.Opaque opaque
                    && opaque.name().equals("sampler_t")) {
                names.addAll(SAMPLER_FLAGS);
            }
        }
        return names;
    }
}
