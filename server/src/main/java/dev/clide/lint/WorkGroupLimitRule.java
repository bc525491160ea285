package dev.clide.lint;

import dev.clide.language.preprocess.token.Token;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.lint.flow.TokenRange;
import dev.clide.source.DiagnosticCode;
import java.util.List;
import java.util.Locale;

/** A kernel that requires a larger work-group than the device can run. */
final class WorkGroupLimitRule {
    private WorkGroupLimitRule() {}

    static void check(LintContext context) {
        Target.Device device = context.target.device();
        long[] size = context.symbol.requiredWorkGroupSize();
        if (device == null || device.maxWorkGroupSize() <= 0 || size == null) {
            return;
        }
        double items = (double) size[0] * size[1] * size[2];
        if (items > (double) device.maxWorkGroupSize()) {
            String message = String.format(
                    Locale.ROOT,
                    "`%s` requires groups of %d x %d x %d = %,.0f work-items, but %s allows %,d\n"
                            + "require a smaller group, and let each work-item do more",
                    context.symbol.name(),
                    size[0],
                    size[1],
                    size[2],
                    items,
                    device.name(),
                    device.maxWorkGroupSize());
            context.report(LintFinding.of(DiagnosticCode.WORK_GROUP_LIMIT, attribute(context), message));
        }
    }

    /** The kernel's name, if the attribute is on another declaration. */
    private static TokenRange attribute(LintContext context) {
        List<Token> tokens = context.function.tokens();
        for (int at = 0; at < tokens.size(); at++) {
            if (tokens.get(at).text().contains("reqd_work_group_size")) {
                return new TokenRange(context.body, at, at);
            }
        }
        return context.nameOf(context.symbol);
    }
}
