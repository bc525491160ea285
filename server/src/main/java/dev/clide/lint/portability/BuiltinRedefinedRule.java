package dev.clide.lint.portability;

import dev.clide.language.semantics.builtin.BuiltinFunction;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.source.DiagnosticCode;

/** A helper with a built-in's name. A driver that declares its built-ins in a header takes it for a clash. */
final class BuiltinRedefinedRule {
    private BuiltinRedefinedRule() {}

    static void check(LintContext context) {
        if (!context.symbol.isKernel() && !context.symbol.overloadable && hasBuiltinName(context)) {
            context.report(LintFinding.of(
                            DiagnosticCode.BUILTIN_REDEFINED,
                            context.nameOf(context.symbol),
                            "`" + context.symbol.name()
                                    + "` is also a built-in function, which some compilers do not let a program define\n"
                                    + "rename it, or delete it and call the built-in")
                    .oncePerFile());
        }
    }

    /** A stand-in for what this version or vendor lacks is meant to have the name. */
    static boolean hasBuiltinName(LintContext context) {
        String name = context.symbol.name();
        BuiltinFunction builtin = context.analysis().builtins().function(name);
        return builtin != null && builtin.missingRequirement() == null && !Builtins.isVendorName(name);
    }
}
