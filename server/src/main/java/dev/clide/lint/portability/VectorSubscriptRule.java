package dev.clide.lint.portability;

import dev.clide.language.semantics.symbol.Constant;
import dev.clide.language.semantics.type.Swizzle;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.flow.TokenRange;
import dev.clide.source.DiagnosticCode;

/** {@code v[0]} on a vector, which is clang's extension. The IR has it as a swizzle, so this reads the syntax. */
final class VectorSubscriptRule {
    private VectorSubscriptRule() {}

    static void check(LintContext context) {
        for (Expr.Index subscript : context.written(Expr.Index.class)) {
            if (!(context.function.typeOf(subscript.base()).canonical() instanceof Type.Vector vector)) {
                continue;
            }
            String component = context.function.constantOf(subscript.index()) instanceof Constant.Int at
                            && at.value() >= 0
                            && at.value() < vector.width()
                    ? "." + Swizzle.nameOf((int) at.value(), vector.width())
                    : null;
            LintFinding finding = LintFinding.of(
                    DiagnosticCode.VECTOR_SUBSCRIPT,
                    context.rangeOf(subscript),
                    context.quote(subscript) + " subscripts a vector, which some compilers refuse\n"
                            + (component == null
                                    ? "copy the vector into an array with `vstore" + vector.width()
                                            + "`, and index that"
                                    : "write `" + component + "`"));
            // A named constant may have another value in another build.
            if (component != null && context.isLiteralNumber(subscript.index())) {
                TokenRange brackets = new TokenRange(context.body, subscript.at(), subscript.last());
                finding = finding.withFix(locator -> locator.replace("Name the component", brackets, component));
            }
            context.report(finding.oncePerFile());
        }
    }
}
