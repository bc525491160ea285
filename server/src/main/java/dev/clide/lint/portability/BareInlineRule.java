package dev.clide.lint.portability;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.syntax.ast.Declaration;
import dev.clide.language.syntax.ast.Specifiers;
import dev.clide.language.syntax.ast.Stmt;
import dev.clide.language.syntax.ast.Word;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.index.IrUse;
import dev.clide.source.DiagnosticCode;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A function that is only ever declared {@code inline}. By C99 that is no definition, so a call that is not inlined cannot link. */
final class BareInlineRule {
    private BareInlineRule() {}

    static void check(LintContext context) {
        Word keyword = bareInline(context, context.symbol);
        if (keyword != null) {
            TokenRange site = context.rangeOf(keyword);
            // `static` may not follow a prototype without it.
            boolean isFirst = context.symbol.canonical() == context.symbol;
            context.report(finding(site, context.symbol)
                    .withFix(locator -> isFirst ? locator.insertBefore("Add `static`", site, "static ") : null)
                    .oncePerFile());
        }
        // The rules do not visit a header's functions, so those are reported where they are called.
        Set<Symbol> seen = new HashSet<>();
        for (IrUse<IrExpr.Call> call : context.all(IrExpr.Call.class)) {
            if (call.node().callee() instanceof IrExpr.Callee.Named callee
                    && seen.add(callee.symbol())
                    && !context.isInSameFile(callee.symbol())
                    && bareInline(context, callee.symbol()) != null) {
                context.report(finding(context.rangeOf(call.node().source()), callee.symbol())
                        .oncePerFile());
            }
        }
    }

    private static LintFinding finding(TokenRange site, Symbol function) {
        return LintFinding.of(
                DiagnosticCode.BARE_INLINE,
                site,
                "`" + function.name()
                        + "` is `inline` without `static`, so a driver that does not inline a call cannot link it\n"
                        + "write `static inline`");
    }

    /** The keyword on its definition. One declaration without it, or with {@code extern}, makes that a real definition. */
    private static @Nullable Word bareInline(LintContext context, Symbol function) {
        // OpenCL C 1.1 has no static functions.
        if (function.isKernel() || context.target.version() < 120) {
            return null;
        }
        if (function.isDefinition() && bareKeyword(context, function) == null) {
            return null;
        }
        Word found = null;
        for (Symbol declared : context.analysis().globals(function.name())) {
            if (declared.canonical() == function.canonical()) {
                Word keyword = bareKeyword(context, declared);
                if (keyword == null) {
                    return null;
                }
                found = declared.isDefinition() ? keyword : found;
            }
        }
        return found;
    }

    private static @Nullable Word bareKeyword(LintContext context, Symbol declared) {
        Word found = null;
        for (Stmt head : context.analysis().declarationOf(declared).head()) {
            if (head instanceof Declaration declaration) {
                Specifiers specifiers = declaration.specifiers();
                if (!specifiers.has("inline")
                        || specifiers.has("static")
                        || specifiers.has("extern")
                        || isForced(declared)) {
                    return null;
                }
                found = specifiers.keyword("inline");
            }
        }
        return found;
    }

    private static boolean isForced(Symbol function) {
        return function.attributes().stream()
                .anyMatch(attribute -> attribute.name().contains("always_inline")
                        || attribute.name().contains("gnu_inline"));
    }
}
