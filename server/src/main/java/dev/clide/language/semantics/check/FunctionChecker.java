package dev.clide.language.semantics.check;

import static dev.clide.source.DiagnosticCode.INVALID_ATTRIBUTE;
import static dev.clide.source.DiagnosticCode.INVALID_DECLARATION;
import static dev.clide.source.DiagnosticCode.KERNEL_SIGNATURE;
import static dev.clide.source.DiagnosticCode.NESTING_LIMIT;

import dev.clide.language.semantics.symbol.EvaluatedAttribute;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Word;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Declares one function: matches it with its earlier declarations, and holds a kernel to what a host can call. */
final class FunctionChecker {
    /** Each is compared with all the others. */
    private static final int MAX_OVERLOADS = 2048;

    private static final List<String> KERNEL_ATTRIBUTES =
            List.of("reqd_work_group_size", "work_group_size_hint", "vec_type_hint", "intel_reqd_sub_group_size");

    private final TypeChecker checker;
    private final Word name;
    private final Type.Function type;
    private final StorageSpecifiers storage;

    FunctionChecker(TypeChecker checker, Word name, Type.Function type, StorageSpecifiers storage) {
        this.checker = checker;
        this.name = name;
        this.type = type;
        this.storage = storage;
    }

    void declare(List<Symbol> parameters, List<EvaluatedAttribute> attributes, boolean hasBody) {
        boolean damaged = checker.info.hasErrors && checker.scopes.depth() == 0;
        Symbol symbol = checker.scopes.declare(name, Symbol.Kind.FUNCTION, type);
        symbol.children = parameters;
        symbol.attributes = attributes;
        symbol.kernel = storage.kernel() != null;
        symbol.overloadable = AttributeChecker.has(attributes, "overloadable") || checker.pragmas.makesOverloadable();
        symbol.defined = hasBody;
        checkRedeclaration(symbol, damaged);
        if (hasBody) {
            checker.info.function = symbol;
            requireComplete(parameters);
        }
        if (name.text().equals("main")) {
            checker.report(INVALID_DECLARATION, name, "no function may be called `main`");
        }
        if (type.variadic()
                && !name.text().equals("printf")
                && !name.text().startsWith("__")
                && !checker.pragmas.enables("__cl_clang_variadic_functions")) {
            checker.report(INVALID_DECLARATION, name, "OpenCL C has no functions with `...`");
        }
        if (storage.kernel() != null) {
            checkKernel(parameters);
        }
        for (EvaluatedAttribute attribute : attributes) {
            if (!symbol.kernel && !damaged && KERNEL_ATTRIBUTES.contains(attribute.name())) {
                checker.report(INVALID_ATTRIBUTE, name, "`" + attribute.name() + "` applies only to a kernel");
            }
        }
    }

    private void checkRedeclaration(Symbol symbol, boolean damaged) {
        boolean sharesBuiltinName = checker.dialect.builtins.function(name.text()) != null;
        int others = 0;
        for (Symbol earlier = symbol.previous; earlier != null; earlier = earlier.previous) {
            if (earlier.kind() != Symbol.Kind.FUNCTION || !(earlier.type instanceof Type.Function other)) {
                if (earlier.depth == symbol.depth && !TypeRules.isUnknown(earlier.type)) {
                    checker.reportRedefinition(name, name.quoted() + " is already declared as something else", earlier);
                }
                return;
            }
            boolean overloads = symbol.overloadable || earlier.overloadable || sharesBuiltinName;
            if (overloads
                    && (!TypeRules.haveCompatibleParameters(type, other)
                            || hasUnknownParameter(type)
                            || hasUnknownParameter(other))) {
                symbol.overloadable |= earlier.overloadable;
                if (++others >= MAX_OVERLOADS) {
                    checker.report(
                            NESTING_LIMIT, name, name.quoted() + " has more than 2,048 overloads, which is the limit");
                    return;
                }
                continue;
            }
            if (!TypeRules.areCompatible(type, other)) {
                if (!damaged && !hasUnknownParameter(other)) {
                    checker.reportRedefinition(
                            name, name.quoted() + " was declared as `" + other.display(name.text()) + "`", earlier);
                }
                return;
            }
            inherit(symbol, earlier);
            return;
        }
    }

    private static boolean hasUnknownParameter(Type.Function function) {
        return function.parameters().stream().anyMatch(TypeRules::isUnknown);
    }

    private void inherit(Symbol symbol, Symbol earlier) {
        symbol.canonical = earlier.canonical;
        symbol.kernel |= earlier.kernel;
        symbol.overloadable |= earlier.overloadable;
        if (!earlier.attributes.isEmpty()) {
            List<EvaluatedAttribute> all = new ArrayList<>(symbol.attributes);
            all.addAll(earlier.attributes);
            symbol.attributes = all;
        }
        for (Symbol one = earlier; one != null && symbol.defined; one = one.previous) {
            if (one.defined && one.canonical == symbol.canonical) {
                checker.reportRedefinition(name, name.quoted() + " is already defined", one);
                return;
            }
        }
    }

    private void requireComplete(List<Symbol> parameters) {
        if (TypeRules.isIncomplete(type.result()) && !TypeRules.isVoid(type.result())) {
            checker.reportIncomplete(name, type.result());
        }
        for (Symbol parameter : parameters) {
            if (TypeRules.isIncomplete(parameter.type)) {
                parameter.type = checker.reportIncomplete(new Word(parameter.token(), ""), parameter.type);
            }
        }
    }

    private void checkKernel(List<Symbol> parameters) {
        if (!TypeRules.isVoid(type.result()) && !TypeRules.isUnknown(type.result())) {
            checker.report(
                    KERNEL_SIGNATURE, name, "a kernel must return `void`\nwrite its result to a `global` buffer");
        }
        if (storage.isStatic()) {
            checker.report(KERNEL_SIGNATURE, name, "a kernel cannot be `static`");
        }
        List<Type> earlier = new ArrayList<>();
        for (Symbol parameter : parameters) {
            String fault = parameter.type.canonical() instanceof Type.Pointer pointer
                    ? pointerParameterError(pointer)
                    : valueParameterError(parameter.type, earlier, new HashSet<>());
            if (parameter.type.canonical() instanceof Type.Pointer) {
                earlier.add(parameter.type.canonical());
            }
            if (fault != null) {
                checker.report(KERNEL_SIGNATURE, parameter.token(), "a kernel's parameter " + fault);
            }
        }
    }

    private @Nullable String pointerParameterError(Type.Pointer pointer) {
        if (pointer.space() == AddressSpace.PRIVATE || pointer.space() == AddressSpace.GENERIC) {
            return "must point to `global`, `constant` or `local` memory";
        }
        if (pointer.pointee().canonical() instanceof Type.Pointer inner) {
            return checker.dialect.version() < 200 && !isLenient()
                    ? "that points to a pointer needs OpenCL C 2.0 or later"
                    : pointerParameterError(inner);
        }
        return null;
    }

    private @Nullable String valueParameterError(Type value, List<Type> earlier, Set<StructType> entered) {
        Type element = TypeRules.innermostElement(value);
        Type plain = element.canonical();
        if (TypeRules.isOpaque(plain, "event_t") || TypeRules.isOpaque(plain, "reserve_id_t")) {
            return "cannot be " + plain.quoted();
        }
        if (isLenient()) {
            return null;
        }
        if (plain == Scalar.BOOL || isAddressSized(element)) {
            return (entered.isEmpty() ? "cannot be a " : "cannot hold a ") + "`"
                    + element.unqualified().display()
                    + "`, whose size the host cannot know\nuse a type of fixed size, such as `"
                    + (plain == Scalar.BOOL ? "int" : "ulong") + "`";
        }
        if (plain instanceof Type.Pointer && checker.dialect.version() < 200) {
            // Compilers built on clang let a type pass that they have seen as a parameter, and real code relies on it.
            return earlier.stream().anyMatch(seen -> TypeRules.areCompatible(seen, plain))
                    ? null
                    : "that holds a pointer needs OpenCL C 2.0 or later";
        }
        for (StructType.Field field : plain instanceof StructType struct && entered.add(struct)
                ? struct.fields()
                : List.<StructType.Field>of()) {
            String fault = valueParameterError(field.type(), earlier, entered);
            if (fault != null) {
                return fault;
            }
        }
        return null;
    }

    private static boolean isAddressSized(Type type) {
        if (type instanceof Type.Qualified qualified) {
            return isAddressSized(qualified.base());
        }
        return type instanceof Type.Alias alias
                && (TypeRules.ADDRESS_SIZED.contains(alias.name()) || isAddressSized(alias.target()));
    }

    private boolean isLenient() {
        return checker.pragmas.enables("__cl_clang_non_portable_kernel_param_types");
    }
}
