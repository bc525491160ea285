package dev.clide.semantics;

import static dev.clide.semantics.type.Type.Unknown.UNKNOWN;

import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Qualifiers;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Word;
import org.jspecify.annotations.Nullable;

/** Decides the address space of one variable, and reports a variable that cannot live where it is declared. */
final class Placement {
    private final Checker checker;
    private final Word name;
    private final Type type;
    private final @Nullable AddressSpace written;

    Placement(Checker checker, Word name, Type type) {
        this.checker = checker;
        this.name = name;
        this.type = type;
        written = type.qualifiers().space();
    }

    /** Returns the type with its address space. */
    Type place(Storage storage, boolean permanent, boolean initialised) {
        Type element = Types.innermost(type).plain();
        if (!checker.allowsHalf(element, name)) {
            return UNKNOWN;
        }
        if (element instanceof Type.Image || element instanceof Type.Pipe) {
            return checker.report(Fault.INVALID_DECLARATION, name, "only a parameter can be " + Types.quote(type));
        }
        if (storage.isStatic()
                && checker.scopes.depth() > 0
                && checker.dialect.version() == 120
                && !checker.pragmas.enables("cl_clang_storage_class_specifiers")) {
            return checker.report(
                    Fault.UNAVAILABLE, name, "a `static` variable in a function needs OpenCL C 2.0 or later");
        }
        AddressSpace space = permanent ? forProgram(element) : forFunction(element);
        if (space == null) {
            return UNKNOWN;
        }
        if (space == AddressSpace.LOCAL && initialised) {
            misplaced(
                    "is `local`, so it cannot have an initialiser\nlet one work-item assign to it, and add a barrier");
        } else if (space == AddressSpace.PRIVATE && initialised && type.plain() instanceof Type.Atomic) {
            misplaced("is atomic and private, so it cannot have an initialiser\ncall `atomic_init`");
        } else if (!initialised
                && !storage.isExtern()
                && (written == AddressSpace.CONSTANT || element instanceof Type.Block)
                && !checker.out.hasErrors) {
            checker.report(
                    Fault.INVALID_INITIALIZER,
                    name,
                    "`" + name.text() + "` can never change, so it needs an initialiser");
        }
        return type.with(Qualifiers.in(space));
    }

    private @Nullable AddressSpace forProgram(Type element) {
        if (Types.isOpaque(element, "sampler_t")) {
            boolean fixed = written == AddressSpace.CONSTANT
                    || (written == null && type.qualifiers().isConst());
            return fixed || (written == null && checker.scopes.depth() > 0)
                    ? AddressSpace.CONSTANT
                    : misplaced("is a sampler at program scope, so it must be `const` or `constant`");
        }
        if (element instanceof Type.Opaque opaque
                && !opaque.name().equals("queue_t")
                && !opaque.name().equals("ndrange_t")) {
            return misplaced("is " + Types.quote(element) + ", so it can only be a private variable");
        }
        if (written == AddressSpace.CONSTANT) {
            return written;
        }
        if (!checker.dialect.hasGlobalVariables) {
            return misplaced("lives as long as the program, so it must be `constant`\nany other "
                    + checker.dialect.needs("__opencl_c_program_scope_global_variables"));
        }
        return written == null || written == AddressSpace.GLOBAL
                ? AddressSpace.GLOBAL
                : misplaced("lives as long as the program, so it must be `global` or `constant`");
    }

    private @Nullable AddressSpace forFunction(Type element) {
        if (written == null || written == AddressSpace.PRIVATE) {
            return AddressSpace.PRIVATE;
        }
        String space = "`" + written.keyword() + "`";
        if (written == AddressSpace.GLOBAL || written == AddressSpace.GENERIC) {
            return misplaced("is a function's variable, so it cannot be " + space);
        }
        if (Types.isOpaque(element, "event_t")
                || (written == AddressSpace.LOCAL && Types.isOpaque(element, "sampler_t"))) {
            return misplaced("is " + Types.quote(element) + ", so it cannot be " + space);
        }
        if (!checker.statements.isInKernel()) {
            misplaced("is " + space + ", so only a kernel can declare it\ndeclare it there, and pass a pointer");
        } else if (checker.scopes.depth() > 1) {
            misplaced("is " + space + ", so it must be declared in the kernel's outermost block");
        }
        return written;
    }

    private @Nullable AddressSpace misplaced(String reason) {
        checker.report(Fault.ADDRESS_SPACE, name, "`" + name.text() + "` " + reason);
        return null;
    }
}
