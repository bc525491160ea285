package dev.clide.lint.undefined;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.source.DiagnosticCode;
import java.util.List;

/** A constant argument for which the specification gives a built-in no result. */
final class BuiltinDomainRule {
    private final LintContext context;
    private final FunctionIndex index;
    private final IrExpr.BuiltinCall call;

    private BuiltinDomainRule(LintContext context, FunctionIndex index, IrExpr.BuiltinCall call) {
        this.context = context;
        this.index = index;
        this.call = call;
    }

    static void check(LintContext context) {
        FunctionIndex index = context.index();
        if (index != null) {
            index.all(IrExpr.BuiltinCall.class)
                    .forEach(use -> new BuiltinDomainRule(context, index, use.node()).checkCall());
        }
    }

    private void checkCall() {
        switch (call.function().name()) {
            case "clamp" -> {
                requireOrder(1, 2, false);
                requireValueAt(0, 1, 2, "clamp(x, low, high)");
            }
            case "smoothstep" -> {
                requireOrder(0, 1, true);
                requireValueAt(2, 1, 0, "smoothstep(low, high, x)");
            }
            case "mix" -> require(2, 0, 1, "weights from 0 to 1", "write `x + (y - x) * a` to extrapolate");
            case "mul24", "mad24" -> {
                boolean unsigned = call.type().lane() == Scalar.UINT;
                for (int factor = 0; factor < 2; factor++) {
                    require(
                            factor,
                            unsigned ? 0 : -0x1p23,
                            (unsigned ? 0x1p24 : 0x1p23) - 1,
                            "factors that fit in 24 bits",
                            "multiply with `*`");
                }
            }
            case "powr", "half_powr", "native_powr" ->
                require(0, 0, Double.POSITIVE_INFINITY, "a base that is not negative", "call `pow` or `pown`");
            case "half_sin", "half_cos", "half_tan" ->
                require(0, -0x1p16, 0x1p16, "angles from -65536 to 65536", "call the function without `half_`");
            default -> {}
        }
    }

    private List<Double> constant(int argument) {
        return index.values().constant(call.arguments().get(argument));
    }

    private void require(int argument, double low, double high, String domain, String advice) {
        constant(argument).stream()
                .filter(value -> value < low || value > high)
                .findFirst()
                .ifPresent(
                        value -> report("is defined only for " + domain + ", and gets " + show(value) + "\n" + advice));
    }

    private void requireOrder(int lower, int upper, boolean strict) {
        List<Double> lows = constant(lower);
        List<Double> highs = constant(upper);
        for (int lane = 0; lane < lows.size() && lows.size() == highs.size(); lane++) {
            double low = lows.get(lane);
            double high = highs.get(lane);
            if (low > high || (strict && low == high)) {
                report("is undefined here, as its lower limit " + show(low) + " is " + (strict ? "not below" : "above")
                        + " its upper limit " + show(high) + "\nput the lower limit first");
                return;
            }
        }
    }

    /** Two constants in rising order where the value and one limit belong are the limits, at the wrong end of the call. */
    private void requireValueAt(int value, int middle, int limit, String form) {
        List<Double> first = constant(Math.min(value, middle));
        List<Double> second = constant(Math.max(value, middle));
        if (!first.isEmpty()
                && !second.isEmpty()
                && first.get(0) < second.get(0)
                && constant(limit).isEmpty()) {
            report("takes " + context.quote(call.arguments().get(limit).source()) + " as a limit, and the constant "
                    + show(constant(value).get(0)) + " as the value\nthe order is `" + form + "`");
        }
    }

    private String show(double value) {
        return value == Math.rint(value) && Math.abs(value) < 0x1p53
                ? Long.toString((long) value)
                : call.type().lane() == Scalar.DOUBLE ? Double.toString(value) : Float.toString((float) value);
    }

    private void report(String what) {
        context.report(LintFinding.of(
                DiagnosticCode.BUILTIN_DOMAIN,
                context.rangeOf(call.source()),
                "`" + call.function().name() + "` " + what));
    }
}
