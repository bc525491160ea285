package dev.clide.semantics;

import static dev.clide.semantics.type.Type.Unknown.UNKNOWN;

import dev.clide.semantics.builtin.BuiltinFunction;
import dev.clide.semantics.builtin.BuiltinType;
import dev.clide.semantics.builtin.Form;
import dev.clide.semantics.builtin.Overload;
import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Layout;
import dev.clide.semantics.type.Qualifiers;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;
import java.util.List;
import java.util.Locale;

/** The built-ins that no list of overloads can describe: those that reinterpret bits, or take pipes, blocks or any pointer. */
final class SpecialCalls {
    private final Checker checker;
    private final Expr.Call call;
    private final BuiltinFunction function;
    private final List<Type> types;

    SpecialCalls(Checker checker, Expr.Call call, BuiltinFunction function, List<Type> types) {
        this.checker = checker;
        this.call = call;
        this.function = function;
        this.types = types;
    }

    Type check() {
        for (Form form : function.forms()) {
            int named = form.parameterNames().size();
            if (types.size() == named || (types.size() > named && form.variadic())) {
                if (function.reinterprets()) {
                    return reinterpret();
                }
                if (fits(form)) {
                    return result(form);
                }
            }
        }
        return checker.report(
                Fault.NO_MATCHING_OVERLOAD,
                call.callee(),
                "no form of `" + function.name() + "` takes " + Calls.list(types) + "\nthere is `"
                        + function.forms().get(0).signature() + "`");
    }

    private Type reinterpret() {
        Type result = function.overloads().get(0).result();
        Layout to = Layout.of(result);
        Layout from = Layout.of(types.get(0));
        if (to != null && from != null && to.size() != from.size()) {
            checker.report(
                    Fault.NO_MATCHING_OVERLOAD,
                    call.callee(),
                    "`" + function.name() + "` reinterprets " + to.size() + " bytes, but " + Types.quote(types.get(0))
                            + " has " + from.size());
        }
        for (Overload overload : function.overloads()) {
            if (Types.match(overload.parameters().get(0), types.get(0))) {
                checker.out.setMeaning(call.at(), overload);
                break;
            }
        }
        return result;
    }

    private boolean fits(Form form) {
        for (int i = 0; i < form.parameterNames().size(); i++) {
            if (!Types.isUnknown(types.get(i)) && !fits(form.parameters().get(i), i)) {
                return false;
            }
        }
        return true;
    }

    private boolean fits(String parameter, int argument) {
        Type type = types.get(argument).plain();
        if (parameter.contains("pipe ")) {
            return type instanceof Type.Pipe pipe
                    && (parameter.startsWith("pipe")
                            || parameter.startsWith(pipe.access().keyword()));
        }
        if (parameter.contains("*")) {
            if (!(type instanceof Type.Pointer pointer)) {
                return checker.conversions.isNullPointer(call.arguments().get(argument));
            }
            return types.get(0).plain() instanceof Type.Pipe pipe
                    ? Types.match(pipe.element(), pointer.pointee())
                    : pointer.space() != AddressSpace.CONSTANT;
        }
        if (parameter.startsWith("block_t")) {
            return type instanceof Type.Block block
                    && block.function().parameters().stream().allMatch(SpecialCalls::isLocalMemory);
        }
        Type wanted = named(parameter.substring(0, parameter.indexOf(' ')));
        return checker.conversions.judge(wanted, call.arguments().get(argument), type) == Conversions.Verdict.FINE;
    }

    /** All that the device can pass to a block that it launches. */
    private static boolean isLocalMemory(Type parameter) {
        return Types.isUnknown(parameter)
                || (parameter.plain() instanceof Type.Pointer pointer
                        && pointer.space() == AddressSpace.LOCAL
                        && Types.isVoid(pointer.pointee()));
    }

    private Type result(Form form) {
        if (!form.result().endsWith("*")) {
            return named(form.result());
        }
        String space = form.result().substring(0, form.result().indexOf(' ')).toUpperCase(Locale.ROOT);
        return types.get(0).plain() instanceof Type.Pointer pointer
                ? checker.dialect.pointerTo(pointer.pointee().with(Qualifiers.in(AddressSpace.valueOf(space))))
                : UNKNOWN;
    }

    private Type named(String name) {
        BuiltinType type = checker.dialect.builtins.type(name);
        return type != null ? type.type() : name.equals("void") ? Scalar.VOID : Scalar.INT;
    }
}
