package dev.clide.lint.portability;

import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.source.DiagnosticCode;
import org.jspecify.annotations.Nullable;

/** A kernel's buffer of structs that hold pointers, in a version of OpenCL C without shared virtual memory. */
final class PointerInBufferRule {
    private PointerInBufferRule() {}

    static void check(LintContext context) {
        if (!context.symbol.isKernel() || context.target.version() >= 200) {
            return;
        }
        for (Symbol parameter : context.symbol.parameters()) {
            String field =
                    parameter.type().canonical() instanceof Type.Pointer buffer && buffer.space() != AddressSpace.LOCAL
                            ? pointerIn(buffer.pointee())
                            : null;
            if (field != null) {
                context.report(LintFinding.of(
                                DiagnosticCode.POINTER_IN_BUFFER,
                                context.nameOf(parameter),
                                "the elements of `" + parameter.name() + "` hold the pointer `" + field
                                        + "`, which some compilers refuse before OpenCL C 2.0\n"
                                        + "pass what it points to as a parameter, and keep an index in the struct")
                        .oncePerFile());
            }
        }
    }

    private static @Nullable String pointerIn(Type type) {
        if (elementOf(type) instanceof StructType struct) {
            for (StructType.Field field : struct.fields()) {
                String found = elementOf(field.type()) instanceof Type.Pointer ? field.name() : pointerIn(field.type());
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    private static Type elementOf(Type type) {
        return TypeRules.innermostElement(type).canonical();
    }
}
