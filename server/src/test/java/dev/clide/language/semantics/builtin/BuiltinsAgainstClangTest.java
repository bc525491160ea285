package dev.clide.language.semantics.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.semantics.TestAnalyses;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Compares the tables with clang's header. Each difference must be listed, and each listed one must occur. */
@Needs(Need.CLANG)
class BuiltinsAgainstClangTest {
    /** @param shared how many of clang's overloads the manual says are in the tables */
    private record ClangDevice(String options, int shared) {}

    /** Three full devices, and two with nothing optional, which show whether the gates are right. */
    private static final List<ClangDevice> DEVICES = List.of(
            new ClangDevice("-cl-std=CL1.2 -target spir64", 11_866),
            new ClangDevice("-cl-std=CL2.0 -target spir64", 12_635),
            new ClangDevice("-cl-std=CL3.0 -target spir64", 13_241),
            new ClangDevice("-cl-std=CL1.1 -target x86_64 -Xclang -cl-ext=-all", 7_729),
            new ClangDevice("-cl-std=CL3.0 -target i386 -Xclang -cl-ext=-all,+__opencl_c_images", 7_984));

    @Test
    void differsFromClangOnlyAsListed() throws Exception {
        List<Pattern> listed = listedDifferences();
        Set<Pattern> unused = new HashSet<>(listed);
        List<String> unlisted = new ArrayList<>();
        for (ClangDevice each : DEVICES) {
            String device = each.options();
            ClangDeclarations clang = ClangDeclarations.of(List.of(device.split(" ")));
            Builtins builtins = Builtins.of(targetOf(clang));
            Set<String> ours = overloads(builtins);
            long shared = ours.stream().filter(clang.overloads()::contains).count();
            System.out.printf(
                    "%s: %d of clang's %d overloads%n",
                    device, shared, clang.overloads().size());
            assertThat(shared).as(device).isGreaterThanOrEqualTo(each.shared());

            Set<String> differences = new TreeSet<>();
            compare("overload", clang.overloads(), ours, differences);
            compare("name", names(clang), names(builtins), differences);
            String version = device.substring(device.indexOf('=') + 1, device.indexOf(' '));
            for (String difference : differences) {
                Pattern reason = listed.stream()
                        .filter(pattern -> pattern.matcher(difference).matches()
                                || pattern.matcher(version + " " + difference).matches())
                        .findFirst()
                        .orElse(null);
                if (!unused.remove(reason) && reason == null) {
                    unlisted.add(device + ": " + difference);
                }
            }
        }
        assertThat(String.join("\n", unlisted)).isEmpty();
        assertThat(unused).isEmpty();
    }

    /** Clang is the judge: each of our replacements must have the value and the size of its own. */
    @Test
    void macrosAndEnumeratorsHaveClangsValues() throws Exception {
        Target target = Target.generic(300);
        Builtins builtins = Builtins.of(target);
        StringBuilder source = new StringBuilder("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n");
        Map<String, String> values = new HashMap<>(builtins.predefinedMacros());
        values.keySet().removeIf(name -> target.has(name) || name.contains("(") || name.equals("NAN"));
        builtins.constantNames().stream()
                .filter(name -> name.startsWith("memory_"))
                .forEach(name -> values.put(name, "" + builtins.constant(name).value()));
        assertThat(values).hasSizeGreaterThan(150);
        values.forEach((name, value) -> source.append(
                "_Static_assert(%1$s == (%2$s) && sizeof(%1$s) == sizeof(%2$s), \"\");\n".formatted(name, value)));

        assertThat(ClangDeclarations.runOn(
                        source.toString(), List.of("-cl-std=CL3.0", "-target", "spir64", "-w"), "-fsyntax-only"))
                .isEmpty();
    }

    @Test
    void describesEveryNameAndNamesEveryParameter() {
        Builtins builtins = Builtins.of(Target.generic(300));
        List<Builtin> all = new ArrayList<>();
        Builtins.allFunctionNames().forEach(name -> all.add(builtins.function(name)));
        builtins.typeNames().forEach(name -> all.add(builtins.type(name)));
        builtins.constantNames().forEach(name -> all.add(builtins.constant(name)));
        builtins.macroNames().forEach(name -> all.add(builtins.macro(name)));
        builtins.attributeNames().forEach(name -> all.add(builtins.attribute(name)));
        System.out.printf(
                "%d functions among %d names%n", Builtins.allFunctionNames().size(), all.size());

        assertThat(all)
                .filteredOn(builtin -> !builtin.description().endsWith("."))
                .isEmpty();
        for (String name : Builtins.allFunctionNames()) {
            for (GenericSignature form : builtins.function(name).forms()) {
                assertThat(form.parameterNames())
                        .as(name)
                        .doesNotHaveDuplicates()
                        .allMatch(each -> each.matches("\\w+"));
            }
        }
    }

    private static Target targetOf(ClangDeclarations clang) {
        Map<String, String> macros = new HashMap<>(clang.macros());
        macros.keySet().retainAll(Builtins.probedMacros());
        return new Target(
                Integer.parseInt(macros.get("__OPENCL_C_VERSION__")),
                8 * Integer.parseInt(macros.get("__SIZEOF_POINTER__")),
                macros,
                null);
    }

    private static Set<String> overloads(Builtins builtins) {
        Set<String> overloads = new HashSet<>();
        for (String name : TestAnalyses.functionNames(builtins)) {
            BuiltinFunction function = builtins.function(name);
            for (Overload overload : function.reinterprets() ? List.<Overload>of() : function.overloads()) {
                String spelling = ClangDeclarations.spell(name, overload);
                assertThat(overloads.add(spelling))
                        .as("%s is declared once", spelling)
                        .isTrue();
            }
        }
        return overloads;
    }

    /** Clang's `as_` functions are macros, and its own reserved names are no part of the language. */
    private static Set<String> names(ClangDeclarations clang) {
        Set<String> names = new HashSet<>(clang.macros().keySet());
        names.addAll(clang.typesAndEnumerators());
        names.removeIf(name -> name.startsWith("_") && !name.startsWith("__opencl_c_"));
        return names;
    }

    private static Set<String> names(Builtins builtins) {
        Set<String> names = new HashSet<>(builtins.macroNames());
        names.addAll(builtins.typeNames());
        names.addAll(builtins.constantNames());
        TestAnalyses.functionNames(builtins).stream()
                .filter(name -> builtins.function(name).reinterprets())
                .forEach(names::add);
        names.removeIf(name -> name.startsWith("_") && !name.startsWith("__opencl_c_"));
        return names;
    }

    private static void compare(String kind, Set<String> clang, Set<String> ours, Set<String> differences) {
        clang.stream()
                .filter(each -> !ours.contains(each))
                .forEach(each -> differences.add("lacks " + kind + " " + each));
        ours.stream()
                .filter(each -> !clang.contains(each))
                .forEach(each -> differences.add("adds " + kind + " " + each));
    }

    private static List<Pattern> listedDifferences() throws IOException {
        try (InputStream in =
                BuiltinsAgainstClangTest.class.getResourceAsStream("/builtins/differences-from-clang.txt")) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(Pattern::compile)
                    .toList();
        }
    }
}
