package dev.clide.lint;

import dev.clide.source.DiagnosticCode;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/**
 * A lint code of the registry, with the class that checks it. The class is found by name, so that the registry is the
 * only list of rules: {@code DATA_RACE} is checked by {@code static void check(LintContext)} in {@code DataRaceRule},
 * which may be in any of {@link #PACKAGES}.
 */
record LintRule(DiagnosticCode code, MethodHandle entryPoint) {
    private static final List<String> PACKAGES = List.of("", ".portability", ".undefined", ".surprise");

    static final List<LintRule> ALL =
            DiagnosticCode.Category.LINT.codes().stream().map(LintRule::load).toList();

    private static LintRule load(DiagnosticCode code) {
        StringBuilder name = new StringBuilder();
        for (String word : code.id().split("-", -1)) {
            name.append(Character.toUpperCase(word.charAt(0))).append(word.substring(1));
        }
        name.append("Rule");
        String needs = code + " needs `static void check(LintContext)` in a class " + name;
        for (String folder : PACKAGES) {
            Class<?> rule =
                    Class.forName(LintRule.class.getModule(), LintRule.class.getPackageName() + folder + "." + name);
            if (rule != null) {
                try {
                    MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(rule, MethodHandles.lookup());
                    MethodType type = MethodType.methodType(void.class, LintContext.class);
                    return new LintRule(code, lookup.findStatic(rule, "check", type));
                } catch (ReflectiveOperationException missing) {
                    throw new LinkageError(needs, missing);
                }
            }
        }
        throw new LinkageError(needs);
    }

    void check(LintContext context) {
        try {
            entryPoint.invokeExact(context);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }
}
