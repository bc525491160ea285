package dev.clide.language.ir;

import dev.clide.language.ir.IrExpr.Reason;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.builtin.BuiltinEffect;
import dev.clide.language.semantics.builtin.BuiltinFunction;
import dev.clide.language.semantics.builtin.BuiltinType;
import dev.clide.language.semantics.builtin.Overload;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Lowers calls of the user's functions, of blocks and of built-ins. */
final class CallLowering {
    private final FunctionLowering function;
    private final TopLevelDeclaration declaration;

    CallLowering(FunctionLowering function) {
        this.function = function;
        declaration = function.declaration;
    }

    /** {@code result} is the address for a struct that it returns. */
    IrExpr call(Expr.Call call, @Nullable IrExpr result) {
        BuiltinFunction builtin = builtinOf(call);
        if (builtin != null) {
            return builtin(call, builtin);
        }
        Symbol symbol =
                call.callee().withoutParens() instanceof Expr.Name name ? declaration.symbolAt(name.at()) : null;
        if (symbol == null && call.callee().withoutParens() instanceof Expr.Name name) {
            return intrinsic(call, name.name());
        }
        List<IrStmt> out = new ArrayList<>(0);
        boolean named = symbol != null && symbol.kind() == Symbol.Kind.FUNCTION;
        BlockLowering.Closure closure = symbol != null && named
                ? new BlockLowering.Closure(new IrExpr.Callee.Named(symbol), List.of())
                : function.blocks.closure(call.callee(), out);
        Type.Function type = Objects.requireNonNull(
                TypeRules.callable(function.typeOf(call.callee().withoutParens())));
        if (type.variadic() || type.parameters().size() != call.arguments().size()) {
            throw new NotLowerable(type.variadic() ? Reason.VARIADIC : Reason.ERROR, call);
        }
        List<IrExpr> arguments = new ArrayList<>();
        if (result != null) {
            arguments.add(result);
        }
        for (int i = 0; i < call.arguments().size(); i++) {
            arguments.add(argument(call.arguments().get(i), type.parameters().get(i)));
        }
        for (IrVariable captured : closure.captured()) {
            Lvalue lvalue = function.lvalues.of(captured, call);
            arguments.add(
                    lvalue instanceof Lvalue.Memory memory && TypeRules.isAggregate(captured.type())
                            ? memory.address()
                            : function.lvalues.read(lvalue, call));
        }
        Type returned = result == null ? IrTypes.stored(type.result(), call) : Scalar.VOID;
        return IrValues.after(out, new IrExpr.Call(returned, closure.callee(), arguments, call), call);
    }

    private IrExpr argument(Expr argument, Type parameter) {
        if (!TypeRules.isAggregate(parameter)) {
            return function.expressions.as(IrTypes.stored(parameter, argument), argument);
        }
        Lvalue.Memory given = function.lvalues.inMemory(argument, true);
        if (((Type.Pointer) given.address().type()).space() == AddressSpace.PRIVATE
                && given.alignment()
                        >= IrTypes.layout(parameter.canonical(), argument).alignment()) {
            return given.address();
        }
        List<IrStmt> out = new ArrayList<>();
        Lvalue.Memory copy = function.temporaryInMemory(parameter, argument);
        function.lvalues.copy(copy, given, argument, out);
        return IrValues.after(out, copy.address(), argument);
    }

    boolean mayWrite(Expr.Call call) {
        BuiltinFunction builtin = builtinOf(call);
        return builtin == null || builtin.effects().contains(BuiltinEffect.WRITES);
    }

    private @Nullable BuiltinFunction builtinOf(Expr.Call call) {
        return call.callee().withoutParens() instanceof Expr.Name name
                        && (declaration.overloadOf(call) != null || declaration.symbolAt(name.at()) == null)
                ? function.builtins.function(name.name())
                : null;
    }

    private IrExpr builtin(Expr.Call call, BuiltinFunction builtin) {
        Type type = IrTypes.stored(function.typeOf(call), call);
        if (builtin.reinterprets()) {
            return reinterpret(call.arguments().get(0), type, call);
        }
        Overload overload = declaration.overloadOf(call);
        List<IrExpr> arguments = new ArrayList<>(call.arguments().size());
        for (Expr argument : call.arguments()) {
            IrExpr value = function.expressions.value(argument);
            boolean listed =
                    overload != null && arguments.size() < overload.parameters().size();
            arguments.add(
                    overload != null && listed
                            ? IrValues.convert(value, overload.parameters().get(arguments.size()))
                            : promoted(value));
        }
        if (overload == null && !builtin.hasCustomTyping()) {
            throw new NotLowerable(Reason.ERROR, call);
        }
        return new IrExpr.BuiltinCall(type, builtin, arguments, call);
    }

    /** The default argument promotions. */
    private IrExpr promoted(IrExpr value) {
        Type type = IrTypes.stored(value.type(), value.source());
        if (TypeRules.isAggregate(type)) {
            throw new NotLowerable(Reason.ERROR, value.source());
        }
        if (!(type instanceof Scalar scalar)) {
            return value;
        }
        BuiltinType doubles = function.builtins.type("double2");
        Scalar real = doubles != null && doubles.missingRequirement() == null ? Scalar.DOUBLE : Scalar.FLOAT;
        return IrValues.convert(value, scalar.isFloating() ? real : scalar.promoted());
    }

    private IrExpr reinterpret(Expr operand, Type type, Node source) {
        if (TypeRules.isAggregate(function.expressions.typeOfValue(operand))) {
            return function.lvalues.read(
                    function.lvalues.part(function.lvalues.inMemory(operand, true), type, 0, source), source);
        }
        IrExpr value = function.expressions.value(operand);
        Type from = IrTypes.stored(value.type(), source);
        if (from instanceof Type.Pointer || from == Scalar.BOOL) {
            value = IrValues.convert(
                    value,
                    from instanceof Type.Pointer pointer ? Scalar.integer(pointer.bytes(), false) : Scalar.UCHAR);
        }
        return IrTypes.same(value.type(), type) ? value : new IrExpr.Reinterpret(type, value, source);
    }

    /** The few that the checker gives a type. */
    private IrExpr intrinsic(Expr.Call call, String name) {
        Type type = IrTypes.stored(function.typeOf(call), call);
        if (call.arguments().size() != 2 || name.equals("__builtin_offsetof")) {
            throw new NotLowerable(Reason.INTRINSIC, call);
        }
        Expr operand = call.arguments().get(0);
        return name.equals("__builtin_astype")
                ? reinterpret(operand, type, call)
                : function.expressions.as(type, operand);
    }
}
