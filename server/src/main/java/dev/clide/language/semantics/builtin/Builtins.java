package dev.clide.language.semantics.builtin;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The built-in names of one target. A look-up also finds what the target lacks, so that a message can say what it
 * needs. Thread-safe.
 */
public final class Builtins {
    private static final BuiltinTable MACROS = new BuiltinTable("macros.txt");
    private static final BuiltinTable FUNCTIONS = new BuiltinTable(
            "core-functions.txt", "image-functions.txt", "atomic-functions.txt", "extension-functions.txt");
    private static final List<String> VENDOR_PREFIXES = List.of("intel_", "amd_", "arm_", "qcom_", "img_");

    /** One for each device and language version in use, so a handful. */
    private static final List<Builtins> INSTANCES = new ArrayList<>();

    /** What only the editor and "did you mean" ask for. */
    private static final class OnDemand {
        static final BuiltinTable ATTRIBUTES = new BuiltinTable("attributes.txt");
        static final List<String> FUNCTION_NAMES = functionNames();

        private static List<String> functionNames() {
            List<String> names = new ArrayList<>(FUNCTIONS.names());
            names.addAll(ConversionBuiltins.names());
            return Collections.unmodifiableList(names);
        }
    }

    private final Target target;
    private final BuiltinTypes types;
    private final ConversionBuiltins conversions;
    private final Map<String, BuiltinConstant> constants;
    private final Map<String, BuiltinMacro> macros = new LinkedHashMap<>();
    private final Map<String, String> predefinedMacros;
    private final Map<String, BuiltinFunction> functions = new ConcurrentHashMap<>();

    private Builtins(Target target) {
        this.target = target;
        types = new BuiltinTypes(target);
        constants = types.constants();
        conversions = new ConversionBuiltins(target, types);
        for (String name : MACROS.names()) {
            List<String> row = MACROS.fieldsOf(name);
            macros.put(
                    name,
                    new BuiltinMacro(
                            name,
                            row.get(0),
                            row.get(1),
                            row.get(3),
                            Availability.missingRequirement(row.get(2), target)));
        }
        for (Map.Entry<String, String> macro : target.macros().entrySet()) {
            String name = macro.getKey();
            BuiltinMacro standard = macros.get(name);
            String description = standard != null ? standard.description() : CompilerMacros.description(name);
            macros.put(name, new BuiltinMacro(name, name, macro.getValue(), description, null));
        }
        Map<String, String> predefined = new LinkedHashMap<>();
        for (BuiltinMacro macro : macros.values()) {
            if (macro.missingRequirement() == null) {
                predefined.put(macro.head(), macro.replacement());
            }
        }
        predefinedMacros = Collections.unmodifiableMap(predefined);
    }

    public static Builtins of(Target target) {
        synchronized (INSTANCES) {
            for (Builtins instance : INSTANCES) {
                Target known = instance.target;
                if (known.version() == target.version()
                        && known.addressBits() == target.addressBits()
                        && known.macros().equals(target.macros())) {
                    return instance;
                }
            }
            Builtins instance = new Builtins(target);
            INSTANCES.add(instance);
            return instance;
        }
    }

    /** The macros worth asking a real compiler about. Those that it defines have integer values, or none. */
    public static List<String> probedMacros() {
        return CompilerMacros.names();
    }

    /** What one of the {@link #probedMacros} says of a compiler that defines it; empty for any other name. */
    public static String purposeOf(String macro) {
        return CompilerMacros.description(macro);
    }

    /** Whether a compiler may know this name though no table lists it, as an intrinsic or a vendor's function. */
    public static boolean isVendorName(String name) {
        for (String prefix : VENDOR_PREFIXES) {
            if (name.startsWith(prefix)) {
                return true;
            }
        }
        return name.startsWith("__") || (name.startsWith("CLK_") && name.endsWith("_INTEL"));
    }

    /** The functions of every target. It reads no signature, so it is quick. */
    public static List<String> allFunctionNames() {
        return OnDemand.FUNCTION_NAMES;
    }

    public @Nullable BuiltinFunction function(String name) {
        BuiltinFunction function = functions.get(name);
        if (function != null) {
            return function;
        }
        List<BuiltinTable.Row> rows = FUNCTIONS.rows(name);
        function = rows.isEmpty() ? conversions.fromName(name) : read(name, rows);
        BuiltinFunction raced = function == null ? null : functions.putIfAbsent(name, function);
        return raced != null ? raced : function;
    }

    private BuiltinFunction read(String name, List<BuiltinTable.Row> rows) {
        List<SignaturePattern> patterns = new ArrayList<>();
        for (BuiltinTable.Row row : rows) {
            List<String> head = FUNCTIONS.fields(row.line());
            List<String> shared = List.of();
            for (String line : row.indented()) {
                List<String> fields = FUNCTIONS.fields(line);
                if (fields.get(0).startsWith("with ")) {
                    fields.set(0, fields.get(0).substring("with ".length()));
                    shared = fields;
                    continue;
                }
                List<String> clauses = new ArrayList<>(shared);
                clauses.addAll(fields.subList(1, fields.size()));
                clauses.addAll(head.subList(1, head.size() - 1));
                patterns.add(new SignaturePattern(name, fields.get(0), clauses, target, types));
            }
        }
        String first = rows.get(0).line();
        return new BuiltinFunction(
                name,
                first.substring(first.lastIndexOf(';') + 1).trim(),
                rows.get(0).heading(),
                patterns);
    }

    public @Nullable BuiltinType type(String name) {
        return types.type(name);
    }

    public @Nullable BuiltinConstant constant(String name) {
        return constants.get(name);
    }

    /** A macro of the specification, or one that the target's compiler defines. */
    public @Nullable BuiltinMacro macro(String name) {
        return macros.get(name);
    }

    public @Nullable BuiltinAttribute attribute(String name) {
        List<String> row = OnDemand.ATTRIBUTES.fieldsOf(name);
        return row.isEmpty()
                ? null
                : new BuiltinAttribute(
                        name,
                        BuiltinTable.split(row.get(1), ','),
                        row.get(3),
                        Availability.missingRequirement(row.get(2), target));
    }

    /** Keyed by name, with the parameter list if there is one. It is the same object each time. */
    public Map<String, String> predefinedMacros() {
        return predefinedMacros;
    }

    /** Those that the target has, as for the other lists of names. */
    public Collection<String> typeNames() {
        return available(types.types().values());
    }

    public Collection<String> constantNames() {
        return available(constants.values());
    }

    public Collection<String> macroNames() {
        return available(macros.values());
    }

    public Collection<String> attributeNames() {
        return available(
                OnDemand.ATTRIBUTES.names().stream().map(this::attribute).toList());
    }

    /** What {@code #pragma OPENCL EXTENSION} can name. Each is a {@link #macro} too. */
    public Collection<String> extensionNames() {
        return target.macros().keySet().stream()
                .filter(name -> name.startsWith("cl_") || name.startsWith("cles_") || name.startsWith("__cl_"))
                .toList();
    }

    private static List<String> available(Collection<? extends @Nullable Builtin> builtins) {
        List<String> names = new ArrayList<>();
        for (Builtin builtin : builtins) {
            if (builtin != null && builtin.missingRequirement() == null) {
                names.add(builtin.name());
            }
        }
        return Collections.unmodifiableList(names);
    }
}
