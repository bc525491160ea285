package dev.clide.lint.portability;

import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Parameter;
import dev.clide.language.syntax.ast.Word;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.flow.TokenRange;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Fix;
import dev.clide.source.Span;

/** A {@code const} or {@code volatile} image, which the specification forbids and clang lets pass. */
final class QualifiedImageRule {
    private QualifiedImageRule() {}

    static void check(LintContext context) {
        for (Symbol parameter : context.symbol.parameters()) {
            Parameter written =
                    parameter.type().canonical() instanceof Type.Image ? context.declarationOf(parameter) : null;
            if (written != null) {
                checkImage(context, parameter, written);
            }
        }
    }

    private static void checkImage(LintContext context, Symbol image, Parameter parameter) {
        for (Word keyword : parameter.specifiers().keywords()) {
            if (keyword.text().equals("const") || keyword.text().equals("volatile")) {
                TokenRange site = context.rangeOf(keyword);
                boolean plain = !context.isFromMacro(keyword.at());
                context.report(LintFinding.of(
                                DiagnosticCode.QUALIFIED_IMAGE,
                                site,
                                "the image `" + image.name() + "` is " + keyword.quoted()
                                        + ", which some compilers refuse\n"
                                        + "delete it: `read_only` and `write_only` say how an image is used")
                        .withFix(locator -> {
                            Span word = plain ? locator.editableSpan(site) : null;
                            return word == null ? null : Fix.replace("Delete the qualifier", withSpace(word), "");
                        })
                        .oncePerFile());
            }
        }
    }

    private static Span withSpace(Span word) {
        return word.file().text().startsWith(" ", word.end()) ? word.file().span(word.start(), word.end() + 1) : word;
    }
}
