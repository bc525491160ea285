package dev.clide.lint;

import dev.clide.language.semantics.builtin.Target;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Layout;
import dev.clide.source.DiagnosticCode;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** A kernel whose local variables do not fit in the device's local memory. */
final class LocalMemoryLimitRule {
    private LocalMemoryLimitRule() {}

    static void check(LintContext context) {
        Target.Device device = context.target.device();
        if (device == null || device.localMemoryBytes() <= 0 || !context.symbol.isKernel()) {
            return;
        }
        Map<Symbol, Long> sizes = usedVariables(context);
        long total = sizes.values().stream().mapToLong(Long::longValue).sum();
        if (total <= device.localMemoryBytes()) {
            return;
        }
        Symbol largest = sizes.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .orElseThrow()
                .getKey();
        String message = String.format(
                Locale.ROOT,
                "`%s` needs %,d bytes of local memory, but %s has %,d\nuse smaller tiles, or keep the data in global memory",
                context.symbol.name(),
                total,
                device.name(),
                device.localMemoryBytes());
        LintFinding fault = LintFinding.of(DiagnosticCode.LOCAL_MEMORY_LIMIT, context.nameOf(largest), message);
        for (Map.Entry<Symbol, Long> each : sizes.entrySet()) {
            if (each.getKey() != largest) {
                String note = String.format(
                        Locale.ROOT, "`%s` takes %,d of them", each.getKey().name(), each.getValue());
                fault = fault.withNote(context.nameOf(each.getKey()), note);
            }
        }
        context.report(fault);
    }

    /** Compilers drop the ones that are never named again. */
    private static Map<Symbol, Long> usedVariables(LintContext context) {
        Map<Symbol, Long> sizes = new LinkedHashMap<>();
        for (int at = 0; at < context.function.tokens().size(); at++) {
            Symbol named = context.function.symbolAt(at);
            if (named != null
                    && named.kind() == Symbol.Kind.VARIABLE
                    && named.token() != at
                    && named.type().qualifiers().space() == AddressSpace.LOCAL) {
                Layout layout = Layout.of(named.type());
                sizes.put(named, layout == null ? 0 : layout.size());
            }
        }
        return sizes;
    }
}
