package dev.clide.lint.surprise;

import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Parameter;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.source.DiagnosticCode;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An integer that the host passes and the kernel never names, as when a bound is not tested or an offset not added. */
final class UnusedArgumentRule {
    private static final Set<String> IDS = Set.of("get_global_id", "get_group_id");

    private UnusedArgumentRule() {}

    static void check(LintContext context) {
        // A kernel that has no place in the launch yet is a stub or a single task, and needs no bound.
        if (!context.symbol.isKernel()
                || context.function.tokens().stream().noneMatch(token -> IDS.contains(token.text()))) {
            return;
        }
        for (Symbol parameter : context.symbol.parameters()) {
            if (parameter.type().canonical() instanceof Scalar type
                    && type.isInteger()
                    && !parameter.name().isEmpty()
                    && !context.isFromMacro(parameter.token())
                    && !isNamedAgain(context, parameter)
                    && !isMarkedUnused(context.declarationOf(parameter))) {
                context.report(LintFinding.of(
                                DiagnosticCode.UNUSED_ARGUMENT,
                                context.nameOf(parameter),
                                "`" + context.symbol.name() + "` never reads its argument `" + parameter.name() + "`\n"
                                        + "if it is a size, test the work-item's id against it; if it is an offset, add it")
                        .oncePerFile());
            }
        }
    }

    private static boolean isMarkedUnused(@Nullable Parameter written) {
        return written != null
                && Stream.concat(written.specifiers().attributes().stream(), written.declarator().attributes().stream())
                        .anyMatch(attribute -> attribute.name().text().contains("unused"));
    }

    /** The text counts beside the tokens, since another configuration may use the name in a branch that is skipped here. */
    private static boolean isNamedAgain(LintContext context, Symbol parameter) {
        String name = parameter.name();
        return context.function.tokens().stream()
                        .filter(token -> token.text().equals(name))
                        .skip(1)
                        .findAny()
                        .isPresent()
                || (context.function.span().text().contains("#")
                        && Pattern.compile("\\b" + Pattern.quote(name) + "\\b")
                                        .matcher(context.function.span().text())
                                        .results()
                                        .count()
                                > 1);
    }
}
