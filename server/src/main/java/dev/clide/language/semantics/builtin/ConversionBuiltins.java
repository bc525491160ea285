package dev.clide.language.semantics.builtin;

import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The {@code convert_} and {@code as_} functions. They are half of all overloads, and their names say everything. */
final class ConversionBuiltins {
    private static final String CONVERT = "convert_";
    private static final String AS = "as_";
    private static final String SATURATE = "_sat";
    private static final List<String> ROUNDINGS = List.of("", "_rte", "_rtz", "_rtp", "_rtn");

    private final Target target;
    private final BuiltinTypes types;

    ConversionBuiltins(Target target, BuiltinTypes types) {
        this.target = target;
        this.types = types;
    }

    static List<String> names() {
        List<String> names = new ArrayList<>();
        for (Scalar lane : BuiltinTypes.LANES) {
            for (int width : BuiltinTypes.WIDTHS) {
                String type = width == 1 ? lane.keyword() : lane.keyword() + width;
                names.add(AS.concat(type));
                String convert = CONVERT.concat(type);
                for (String rounding : ROUNDINGS) {
                    names.add(convert.concat(rounding));
                    if (lane.isInteger()) {
                        names.add(convert.concat(SATURATE).concat(rounding));
                    }
                }
            }
        }
        for (String type : TypeRules.ADDRESS_SIZED) {
            names.add(AS.concat(type));
        }
        return names;
    }

    @Nullable
    BuiltinFunction fromName(String name) {
        return name.startsWith(CONVERT) ? conversion(name) : name.startsWith(AS) ? reinterpretation(name) : null;
    }

    private @Nullable BuiltinFunction conversion(String name) {
        int suffix = name.indexOf('_', CONVERT.length());
        String result = name.substring(CONVERT.length(), suffix < 0 ? name.length() : suffix);
        String modes = suffix < 0 ? "" : name.substring(suffix);
        boolean saturates = modes.startsWith(SATURATE);
        String rounding = saturates ? modes.substring(SATURATE.length()) : modes;
        Type type = numericType(result);
        Scalar lane = type == null ? null : type.lane();
        if (lane == null || !ROUNDINGS.contains(rounding) || (saturates && !lane.isInteger())) {
            return null;
        }
        int width = type instanceof Type.Vector vector ? vector.width() : 1;
        String description = "Converts " + (width == 1 ? "`x`" : "each lane of `x`") + " to `" + lane.keyword()
                + "`, rounding " + describeRounding(rounding, lane) + "."
                + (saturates ? " A value out of range is held at the nearest limit, and NaN gives 0." : "");
        SignaturePattern pattern = pattern(name, result, lane, BuiltinTypes.LANES, Integer.toString(width));
        return new BuiltinFunction(name, description, "convert", List.of(pattern));
    }

    private static String describeRounding(String rounding, Scalar lane) {
        return switch (rounding) {
            case "_rtp" -> "up";
            case "_rtn" -> "down";
            default ->
                rounding.equals("_rtz") || (rounding.isEmpty() && lane.isInteger())
                        ? "toward zero"
                        : "to the nearest, with ties going to the even one";
        };
    }

    private @Nullable BuiltinFunction reinterpretation(String name) {
        String result = name.substring(AS.length());
        Type type = TypeRules.ADDRESS_SIZED.contains(result) ? types.named(result) : numericType(result);
        if (type == null) {
            return null;
        }
        long size = Objects.requireNonNull(Layout.of(type)).size();
        List<SignaturePattern> patterns = new ArrayList<>();
        for (int bytes = 8; bytes >= 1; bytes /= 2) {
            List<Scalar> sources = new ArrayList<>();
            for (Scalar source : BuiltinTypes.LANES) {
                if (source.bytes() == bytes) {
                    sources.add(source);
                }
            }
            long width = size / bytes;
            if (width >= 1 && width <= 16) {
                Scalar lane = Objects.requireNonNull(type.lane());
                SignaturePattern pattern =
                        pattern(name, result, lane, sources, width == 4 ? "3 4" : Long.toString(width));
                patterns.add(bytes == lane.bytes() ? 0 : patterns.size(), pattern);
            }
        }
        String description = "The bits of `x`, unchanged, as `" + result + "`. `x` must also take " + size
                + (size == 1 ? " byte." : " bytes.");
        return new BuiltinFunction(name, description, "reinterpret", patterns);
    }

    private SignaturePattern pattern(String name, String result, Scalar lane, List<Scalar> sources, String widths) {
        List<String> keywords = new ArrayList<>();
        for (Scalar source : sources) {
            keywords.add(source.keyword());
        }
        List<String> clauses = List.of(
                "gentype=" + String.join(" ", keywords), "n=" + widths, "needs " + Availability.condition(lane));
        return new SignaturePattern(name, result + " (gentype x)", clauses, target, types);
    }

    /** The scalar or vector of numbers with this name. */
    private @Nullable Type numericType(String name) {
        Scalar scalar = BuiltinTypes.scalar(name);
        if (scalar != null) {
            return BuiltinTypes.LANES.contains(scalar) ? scalar : null;
        }
        BuiltinType type = types.type(name);
        return type != null && type.type() instanceof Type.Vector vector ? vector : null;
    }
}
