package dev.clide.lint.portability;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Type;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.lint.index.Polynomial;
import dev.clide.lint.index.Polynomial.Factor;
import dev.clide.lint.index.Polynomial.Kind;
import dev.clide.source.DiagnosticCode;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** More {@code constant} data than every device must offer. */
final class ConstantMemoryLimitRule {
    /** The least {@code CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE} of the full profile. */
    private static final long BYTES = 64 * 1024;

    /** The least {@code CL_DEVICE_MAX_CONSTANT_ARGS}. */
    private static final int ARGUMENTS = 8;

    private static final String LIMIT = "the 64 KiB of `constant` memory that devices must offer\n";

    private ConstantMemoryLimitRule() {}

    static void check(LintContext context) {
        FunctionIndex index = context.index();
        if (index == null) {
            return;
        }
        checkTables(context, index);
        long buffers = index.code().parameters().stream()
                .filter(parameter -> isConstant(parameter.type()))
                .count();
        if (!context.symbol.isKernel() || buffers == 0) {
            return;
        }
        if (buffers > ARGUMENTS) {
            report(
                    context,
                    context.nameOf(context.symbol),
                    "`" + context.symbol.name() + "` has " + buffers
                            + " `constant` parameters, and devices need offer only " + ARGUMENTS
                            + "\nmake the largest ones `global const`");
        }
        Set<Factor> reported = new HashSet<>();
        for (IrUse<IrExpr.Offset> use : index.all(IrExpr.Offset.class)) {
            if (isConstant(use.node().type())) {
                checkGrowth(context, index, use, reported);
            }
        }
    }

    private static void checkTables(LintContext context, FunctionIndex index) {
        Set<IrVariable> seen = new HashSet<>();
        for (IrExpr address : Stream.concat(
                        index.all(IrExpr.GlobalAddress.class).stream(), index.all(IrExpr.Address.class).stream())
                .<IrExpr>map(IrUse::node)
                .filter(address -> isConstant(address.type()))
                .toList()) {
            Type declared = address instanceof IrExpr.GlobalAddress global
                    ? global.variable().type()
                    : ((IrExpr.Address) address).variable().type();
            // The type tells the size without lowering a long initialiser.
            Layout layout = Layout.inMemory(declared);
            IrVariable table =
                    layout != null && layout.size() > BYTES ? index.values().variableAt(address) : null;
            if (table != null && seen.add(table)) {
                report(
                        context,
                        context.rangeOf(address.source()),
                        String.format(
                                Locale.ROOT,
                                "%s has %,d bytes, past %spass it in a `global const` buffer",
                                context.quote(address.source()),
                                table.bytes(),
                                LIMIT));
            }
        }
    }

    /** A buffer with an element for each work-item or group. */
    private static void checkGrowth(
            LintContext context, FunctionIndex index, IrUse<IrExpr.Offset> use, Set<Factor> reported) {
        Polynomial address = index.values().of(use.node());
        Factor buffer = address.base();
        IrVariable parameter = buffer == null ? null : buffer.variable();
        if (buffer == null || parameter == null || !index.isParameter(parameter)) {
            return;
        }
        for (Factor id : address.factors(Kind.ID)) {
            long stride = address.coefficientOf(id);
            if (id.name().startsWith("get_global_id")
                    && stride > 0
                    && !index.boundsByConstant(use, id)
                    && reported.add(buffer)) {
                report(
                        context,
                        context.rangeOf(parameter.source()),
                        String.format(
                                Locale.ROOT,
                                "`%s` grows with the launch: beyond %,d work-items it is past %smake it `global const`",
                                buffer.name(),
                                Math.max(1, BYTES / stride),
                                LIMIT));
            }
        }
    }

    private static boolean isConstant(Type type) {
        return type instanceof Type.Pointer pointer && pointer.space() == AddressSpace.CONSTANT;
    }

    private static void report(LintContext context, TokenRange site, String message) {
        context.report(LintFinding.of(DiagnosticCode.CONSTANT_MEMORY_LIMIT, site, message)
                .oncePerFile());
    }
}
