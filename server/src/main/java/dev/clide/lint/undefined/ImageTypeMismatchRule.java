package dev.clide.lint.undefined;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.source.DiagnosticCode;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One image used as if it had two channel types. No format suits both calls, so one is undefined. */
final class ImageTypeMismatchRule {
    private ImageTypeMismatchRule() {}

    static void check(LintContext context) {
        FunctionIndex index = context.index();
        if (index == null) {
            return;
        }
        Map<IrVariable, IrUse<IrExpr.BuiltinCall>> first = new HashMap<>();
        for (IrUse<IrExpr.BuiltinCall> use : index.all(IrExpr.BuiltinCall.class)) {
            IrExpr.BuiltinCall call = use.node();
            String channels = channelsOf(call);
            IrVariable image =
                    channels == null ? null : index.parameterOf(call.arguments().get(0));
            IrUse<IrExpr.BuiltinCall> earlier = image == null ? null : first.putIfAbsent(image, use);
            if (earlier != null
                    && use.isReachedWith(earlier)
                    && !Objects.equals(channels, channelsOf(earlier.node()))) {
                context.report(LintFinding.of(
                                DiagnosticCode.IMAGE_TYPE_MISMATCH,
                                context.rangeOf(call.source()),
                                "`%s` needs %s to hold %s, but `%s` needs %s\nuse the function that suits the image's format, and convert the pixel"
                                        .formatted(
                                                call.function().name(),
                                                context.quote(
                                                        call.arguments().get(0).source()),
                                                channels,
                                                earlier.node().function().name(),
                                                channelsOf(earlier.node())))
                        .withNote(context.rangeOf(earlier.node().source()), "the other use is here"));
            }
        }
    }

    private static @Nullable String channelsOf(IrExpr.BuiltinCall call) {
        Type pixel =
                switch (call.function().operation()) {
                    case IMAGE_READ -> call.type();
                    case IMAGE_WRITE ->
                        call.arguments().get(call.arguments().size() - 1).type();
                    default -> null;
                };
        Scalar lane = pixel == null ? null : pixel.lane();
        return lane == null
                ? null
                : lane.isFloating() ? "real numbers" : lane.isUnsigned() ? "unsigned integers" : "signed integers";
    }
}
