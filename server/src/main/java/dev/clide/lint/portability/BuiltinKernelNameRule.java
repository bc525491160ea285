package dev.clide.lint.portability;

import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.source.DiagnosticCode;

/** A kernel with a built-in's name. Drivers that rename their built-ins by macros rename the kernel too. */
final class BuiltinKernelNameRule {
    private BuiltinKernelNameRule() {}

    static void check(LintContext context) {
        if (context.symbol.isKernel() && BuiltinRedefinedRule.hasBuiltinName(context)) {
            String name = context.symbol.name();
            context.report(LintFinding.of(
                    DiagnosticCode.BUILTIN_KERNEL_NAME,
                    context.nameOf(context.symbol),
                    "kernel `" + name
                            + "` has the name of a built-in function, so on some drivers the host cannot create it\n"
                            + "rename it here and in the host, as in `" + name + "_kernel`"));
        }
    }
}
