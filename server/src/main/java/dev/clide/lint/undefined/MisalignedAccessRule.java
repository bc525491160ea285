package dev.clide.lint.undefined;

import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.index.Polynomial;
import dev.clide.lint.index.Polynomial.Factor;
import dev.clide.lint.index.Polynomial.Kind;
import dev.clide.source.DiagnosticCode;
import java.util.stream.Stream;

/** An access through a cast pointer that is misaligned whatever the arguments are. */
final class MisalignedAccessRule {
    private MisalignedAccessRule() {}

    static void check(LintContext context) {
        for (CastAccess access : CastAccess.in(context)) {
            Polynomial offset = access.remainder();
            if (access.baseAlignment() < access.alignment() || !isCertain(offset)) {
                continue;
            }
            long past = offset.constantTerm();
            String when = "";
            Factor moving = Stream.of(Kind.ID, Kind.PASS)
                    .flatMap(kind -> offset.factors(kind).stream())
                    .findFirst()
                    .orElse(null);
            if (moving != null) {
                boolean second = past == 0;
                past += second ? offset.coefficientOf(moving) : 0;
                when = moving.kind() == Kind.ID
                        ? " when `" + moving.name() + "` is " + (second ? 1 : 0)
                        : " on the " + (second ? "second" : "first") + " pass of the loop over `" + moving.name() + "`";
            }
            context.report(LintFinding.of(
                            DiagnosticCode.MISALIGNED_ACCESS,
                            context.rangeOf(access.source()),
                            "this `%s` in `%s` must be aligned to %d bytes, and is off by %d%s\n%s"
                                    .formatted(
                                            access.type().display(),
                                            access.name(),
                                            access.alignment(),
                                            Math.floorMod(past, access.alignment()),
                                            when,
                                            access.advice()))
                    .withFix(access.asVectorLoad(context)));
        }
    }

    /** Two ids may cancel, as a global and a local one do. */
    private static boolean isCertain(Polynomial offset) {
        return !offset.has(Kind.ARGUMENT)
                && !offset.has(Kind.UNKNOWN)
                && offset.factors(Kind.ID).size() <= 1
                && offset.terms().keySet().stream().allMatch(product -> product.size() <= 1);
    }
}
