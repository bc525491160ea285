package dev.clide.language.semantics.check;

import static dev.clide.language.semantics.type.Type.Unknown.UNKNOWN;
import static dev.clide.source.DiagnosticCode.INVALID_ATTRIBUTE;

import dev.clide.language.semantics.symbol.Constant;
import dev.clide.language.semantics.symbol.EvaluatedAttribute;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Attribute;
import dev.clide.language.syntax.ast.Expr;
import java.util.ArrayList;
import java.util.List;

/** Evaluates attributes, and applies those that change a type or its alignment. */
final class AttributeChecker {
    /** What {@code aligned} means without an argument. */
    private static final int DEFAULT_ALIGNMENT = 16;

    private static final int UNKNOWN_ALIGNMENT = -1;

    private final TypeChecker checker;

    AttributeChecker(TypeChecker checker) {
        this.checker = checker;
    }

    List<EvaluatedAttribute> evaluate(List<Attribute> written) {
        return merge(List.of(), written);
    }

    List<EvaluatedAttribute> merge(List<EvaluatedAttribute> known, List<Attribute> written) {
        if (written.isEmpty()) {
            return known;
        }
        List<EvaluatedAttribute> all = new ArrayList<>(known);
        for (Attribute attribute : written) {
            all.add(new EvaluatedAttribute(attribute.name().text(), arguments(attribute)));
        }
        return all;
    }

    private List<Constant> arguments(Attribute attribute) {
        String name = attribute.name().text();
        int count =
                switch (name) {
                    case "reqd_work_group_size", "work_group_size_hint" -> 3;
                    case "intel_reqd_sub_group_size", "ext_vector_type", "vector_size" -> 1;
                    case "aligned" -> Math.min(1, attribute.arguments().size());
                    // Others take words and strings that are no expressions.
                    default -> -1;
                };
        if (name.equals("vec_type_hint") && attribute.arguments().size() == 1) {
            Expr argument = attribute.arguments().get(0);
            Type hint = checker.expressions.checkTypeOrExpression(argument);
            if (!TypeRules.isUnknown(hint)
                    && !(hint.canonical() instanceof Type.Vector)
                    && TypeRules.numericScalar(hint) == null) {
                checker.report(
                        INVALID_ATTRIBUTE,
                        argument,
                        "`vec_type_hint` needs a scalar or vector type, not " + hint.quoted());
            }
        }
        if (count < 0) {
            return List.of();
        }
        if (attribute.arguments().size() != count) {
            checker.report(
                    INVALID_ATTRIBUTE,
                    attribute.name(),
                    "`" + name + "` takes " + (count == 3 ? "three sizes" : "one number"));
            return List.of();
        }
        List<Constant> values = new ArrayList<>(count);
        for (Expr argument : attribute.arguments()) {
            Long value = checker.expressions.checkIntegerConstant(argument, "an argument of `" + name + "`");
            boolean aligns = name.equals("aligned");
            boolean ignored = value != null
                    && value == 0
                    && checker.chunk.tokens().get(attribute.name().at()).is("_Alignas");
            if (value != null && !ignored && (value <= 0 || (aligns && Long.bitCount(value) != 1))) {
                checker.report(
                        INVALID_ATTRIBUTE,
                        argument,
                        "`" + name + "` needs " + (aligns ? "a power of two" : "a number above 0") + ", not " + value);
            } else if (value != null) {
                values.add(new Constant.Int(value));
            }
        }
        // Without its argument, `aligned` would read as the default alignment.
        return values.size() == count
                ? values
                : name.equals("aligned") ? List.of(new Constant.Int(UNKNOWN_ALIGNMENT)) : List.of();
    }

    static boolean has(List<EvaluatedAttribute> attributes, String name) {
        return attributes.stream().anyMatch(attribute -> attribute.name().equals(name));
    }

    /** Whether an alignment is asked for by a constant that could not be worked out. */
    static boolean hasUnknownAlignment(List<EvaluatedAttribute> attributes) {
        for (EvaluatedAttribute attribute : attributes) {
            if (attribute.name().equals("aligned")
                    && !attribute.arguments().isEmpty()
                    && firstArgument(attribute) == UNKNOWN_ALIGNMENT) {
                return true;
            }
        }
        return false;
    }

    /** The greatest that {@code aligned} asks for, else 0. */
    int alignment(List<EvaluatedAttribute> attributes) {
        long greatest = 0;
        for (EvaluatedAttribute attribute : attributes) {
            if (attribute.name().equals("aligned")) {
                greatest = Math.max(
                        greatest, attribute.arguments().isEmpty() ? DEFAULT_ALIGNMENT : firstArgument(attribute));
            }
        }
        return (int) Math.min(greatest, 1 << 30);
    }

    /** Applies the attributes that make one type out of another. */
    static Type applyToType(Type type, List<EvaluatedAttribute> attributes) {
        Type result = type;
        for (EvaluatedAttribute attribute : attributes) {
            Scalar lane = TypeRules.numericScalar(result);
            switch (attribute.name()) {
                case "ext_vector_type", "vector_size" -> {
                    long width = lane == null || attribute.arguments().isEmpty()
                            ? 0
                            : firstArgument(attribute) / (attribute.name().equals("vector_size") ? lane.bytes() : 1);
                    result = lane == null || width < 2 || width > 16
                            ? UNKNOWN
                            : new Type.Vector(lane, (int) width).with(result.qualifiers());
                }
                case "mode",
                        "address_space",
                        "opencl_global",
                        "opencl_local",
                        "opencl_constant",
                        "opencl_private",
                        "opencl_generic" -> result = UNKNOWN;
                default -> {}
            }
        }
        return result;
    }

    private static long firstArgument(EvaluatedAttribute attribute) {
        return ((Constant.Int) attribute.arguments().get(0)).value();
    }
}
