package dev.clide.lint.undefined;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrNodes;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.builtin.SamplerFlags;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.lint.index.Polynomial.Kind;
import dev.clide.source.DiagnosticCode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An image read whose sampler does not suit its coordinates or its pixels. */
final class InvalidSamplerRule {
    /** How many calls deep a sampler is followed. */
    private static final int DEPTH = 4;

    private InvalidSamplerRule() {}

    static void check(LintContext context) {
        FunctionIndex index = context.index();
        if (index == null) {
            return;
        }
        for (IrUse<IrExpr.BuiltinCall> use : index.callsOf(BuiltinOperation.IMAGE_READ)) {
            IrExpr.BuiltinCall read = use.node();
            Long flags = hasSampler(read)
                    ? index.values().samplerFlags(read.arguments().get(1))
                    : null;
            String misuse = flags == null ? null : misuse(index, read, flags.intValue());
            if (misuse != null) {
                report(context, read.arguments().get(1), "goes to " + misuse);
            }
        }
        for (IrUse<IrExpr.Call> use : index.all(IrExpr.Call.class)) {
            List<IrExpr> arguments = use.node().arguments();
            for (int at = 0; at < arguments.size(); at++) {
                Long flags = isSampler(arguments.get(at)) ? index.values().samplerFlags(arguments.get(at)) : null;
                String misuse = flags == null ? null : misuseInHelper(context, use.node(), at, flags.intValue(), DEPTH);
                if (misuse != null) {
                    report(context, arguments.get(at), "goes, in the helper, to " + misuse);
                }
            }
        }
    }

    private static @Nullable String misuseInHelper(
            LintContext context, IrExpr.Call call, int at, int flags, int depth) {
        FunctionIndex helper = depth == 0 ? null : context.indexOf(call);
        if (helper == null || at >= helper.code().parameters().size()) {
            return null;
        }
        IrVariable sampler = helper.code().parameters().get(at);
        // A helper may choose between reads by a flag that goes with the sampler.
        List<IrUse<?>> reads = helper.readsOf(sampler);
        for (IrUse<?> use : reads) {
            IrUse<?> user = use.user();
            String misuse = null;
            if (user == null || (reads.size() > 1 && !use.isUnconditional())) {
                continue;
            } else if (user.node() instanceof IrExpr.BuiltinCall read
                    && read.function().operation() == BuiltinOperation.IMAGE_READ) {
                misuse = misuse(helper, read, flags);
            } else if (user.node() instanceof IrExpr.Call inner) {
                misuse = misuseInHelper(context, inner, inner.arguments().indexOf(use.node()), flags, depth - 1);
            }
            if (misuse != null) {
                return misuse;
            }
        }
        return null;
    }

    private static @Nullable String misuse(FunctionIndex index, IrExpr.BuiltinCall read, int flags) {
        IrExpr coordinates = read.arguments().get(2);
        boolean real = isFloating(coordinates.type());
        String why = SamplerFlags.misuse(flags, real, !isFloating(read.type()));
        if (why == null && (flags & SamplerFlags.NORMALIZED) != 0 && countsPixels(index, coordinates, 8)) {
            why = "with coordinates that count pixels, but CLK_NORMALIZED_COORDS_TRUE takes them to run from 0 to 1";
        }
        return why == null ? null : "`" + read.function().name() + "` " + why;
    }

    /** Whether the first coordinate is a work-item's id, or that plus a constant. */
    private static boolean countsPixels(FunctionIndex index, IrExpr coordinate, int depth) {
        IrExpr value = index.definitionOf(coordinate);
        if (depth == 0) {
            return false;
        } else if (value.type() instanceof Scalar type && type.isInteger()) {
            return index.values().of(value).has(Kind.ID);
        } else if (value instanceof IrExpr.Binary sum) {
            return sum.operator() == Operator.ADD
                    && !index.values().constant(sum.right()).isEmpty()
                    && countsPixels(index, sum.left(), depth - 1);
        }
        boolean passesOn = value instanceof IrExpr.Compose
                || value instanceof IrExpr.Convert
                || (value instanceof IrExpr.BuiltinCall call
                        && call.function().operation() == BuiltinOperation.CONVERT);
        return passesOn && countsPixels(index, IrNodes.operands(value).get(0), depth - 1);
    }

    private static boolean isFloating(Type type) {
        Scalar lane = type.lane();
        return lane != null && lane.isFloating();
    }

    private static boolean hasSampler(IrExpr.BuiltinCall read) {
        return read.arguments().size() > 2 && isSampler(read.arguments().get(1));
    }

    private static boolean isSampler(IrExpr value) {
        return value.type() instanceof Type.Opaque type && type.name().equals("sampler_t");
    }

    private static void report(LintContext context, IrExpr sampler, String what) {
        context.report(LintFinding.of(
                DiagnosticCode.INVALID_SAMPLER,
                context.rangeOf(sampler.source()),
                context.quote(sampler.source()) + " " + what
                        + "\nchange the sampler's flags or the coordinates; drivers differ in what this gives"));
    }
}
