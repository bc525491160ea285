package dev.clide.lint.undefined;

import dev.clide.language.semantics.type.Type;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.index.Polynomial.Factor;
import dev.clide.lint.index.Polynomial.Kind;
import dev.clide.source.DiagnosticCode;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A vector access through a cast pointer that is aligned only for some arguments, or only if the compiler is generous. */
final class AssumedAlignmentRule {
    private AssumedAlignmentRule() {}

    static void check(LintContext context) {
        for (CastAccess access : CastAccess.in(context)) {
            String needs = "this `%s` must be aligned to %d bytes, "
                    .formatted(access.type().display(), access.alignment());
            String why = access.baseAlignment() < access.alignment()
                    ? "but `%s` is aligned only to %d\ndeclare it with `__attribute__((aligned(%d)))`, or %s"
                            .formatted(access.name(), access.baseAlignment(), access.alignment(), access.advice())
                    : condition(access);
            if (why != null) {
                context.report(
                        LintFinding.of(DiagnosticCode.ASSUMED_ALIGNMENT, context.rangeOf(access.source()), needs + why)
                                .withFix(access.asVectorLoad(context))
                                .oncePerFile());
            }
        }
    }

    /** An offset in bytes is left alone: a host that passes one has worked it out from the type. */
    private static @Nullable String condition(CastAccess access) {
        if (!(access.type() instanceof Type.Vector)) {
            return null;
        }
        for (Map.Entry<List<Factor>, Long> term : access.remainder().terms().entrySet()) {
            long step = Long.lowestOneBit(term.getValue());
            String arguments = term.getKey().stream()
                    .filter(factor -> factor.kind() == Kind.ARGUMENT)
                    .map(Factor::name)
                    .collect(Collectors.joining(" * "));
            if (step > 1
                    && !arguments.isEmpty()
                    && term.getKey().stream().noneMatch(factor -> factor.kind() == Kind.UNKNOWN)) {
                return "which holds only when `%s` is a multiple of %d\n%s"
                        .formatted(arguments, access.alignment() / step, access.advice());
            }
        }
        return null;
    }
}
