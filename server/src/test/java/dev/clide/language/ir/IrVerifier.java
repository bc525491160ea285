package dev.clide.language.ir;

import dev.clide.language.ir.IrVariable.Storage;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Holds a function to what the nodes' documentation promises. */
final class IrVerifier {
    private static final Set<Operator> ARITHMETIC =
            Set.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE);
    private static final Set<Operator> ON_INTEGERS = Set.of(
            Operator.REMAINDER,
            Operator.SHIFT_LEFT,
            Operator.SHIFT_RIGHT,
            Operator.BIT_AND,
            Operator.BIT_OR,
            Operator.BIT_XOR);

    final List<String> faults = new ArrayList<>();
    final List<String> unsupported = new ArrayList<>();

    private final IrProgram program;
    private final Set<IrFunction> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private IrFunction function;

    private IrVerifier(IrProgram program) {
        this.program = program;
    }

    /** Lowers and verifies every function and program-scope variable. */
    static IrVerifier of(Analysis analysis) {
        IrVerifier verifier = new IrVerifier(new IrProgram(analysis));
        analysis.declarations().forEach(verifier::verify);
        return verifier;
    }

    private void verify(TopLevelDeclaration declaration) {
        for (Symbol symbol : declaration.symbols()) {
            if (symbol == declaration.function()
                    || (symbol.kind() == Symbol.Kind.VARIABLE && symbol.type().canonical() instanceof Type.Block)) {
                verify(program.function(symbol));
            } else if (symbol.kind() == Symbol.Kind.VARIABLE && program.variable(symbol) != null) {
                verify(program.variable(symbol).initializer());
            }
        }
    }

    private void verify(IrFunction next) {
        if (next == null || !seen.add(next)) {
            return;
        }
        IrFunction outer = function;
        function = next;
        Set<String> labels = new HashSet<>();
        Set<String> jumps = new HashSet<>();
        IrNodes.walk(
                next.body(),
                statement -> {
                    if (statement instanceof IrStmt.Goto jump) {
                        jumps.add(jump.label());
                    }
                    if (!holds(statement) || (statement instanceof IrStmt.Label label && !labels.add(label.name()))) {
                        fault(statement.source(), IrPrinter.print(statement));
                    }
                },
                value -> {
                    if (!isValueType(value.type()) || !holds(value)) {
                        fault(value.source(), IrPrinter.print(value));
                    }
                });
        if (!labels.containsAll(jumps) || next.hasGoto() == jumps.isEmpty()) {
            fault(next.body().source(), "jumps to " + jumps);
        }
        function = outer;
    }

    private void fault(Node source, String what) {
        faults.add(place(source) + ": " + what);
    }

    private String place(Node source) {
        Span span = program.span(function, source);
        return span.file().name() + ":" + (span.line() + 1);
    }

    private static boolean isValueType(Type type) {
        return IrTypes.same(type, IrTypes.of(type))
                && !TypeRules.isAggregate(type)
                && !IrTypes.isWide(type)
                && !(type instanceof Type.Unknown || type instanceof Type.Block || type instanceof Type.Function);
    }

    private boolean holds(IrStmt statement) {
        if (statement instanceof IrStmt.Assign assign) {
            Type type = assign.variable().type();
            return isRegister(assign.variable())
                    && (assign.components().isEmpty()
                            ? has(assign.value(), type)
                            : picks(type, assign.components(), assign.value().type()));
        } else if (statement instanceof IrStmt.Store store) {
            return accesses(store.address(), store.value().type(), store.alignment());
        } else if (statement instanceof IrStmt.Copy || statement instanceof IrStmt.Zero) {
            return IrNodes.operands(statement).stream()
                    .allMatch(address ->
                            address.type() instanceof Type.Pointer pointer && TypeRules.isAggregate(pointer.pointee()));
        } else if (statement instanceof IrStmt.If || statement instanceof IrStmt.Loop) {
            return has(IrNodes.operands(statement).get(0), Scalar.BOOL);
        } else if (statement instanceof IrStmt.Switch choice) {
            return choice.subject().type() instanceof Scalar type && type.isInteger() && type == type.promoted();
        } else if (statement instanceof IrStmt.Return exit) {
            return exit.value() == null ? function.result() == Scalar.VOID : has(exit.value(), function.result());
        } else if (statement instanceof IrStmt.Declare declare) {
            return owns(declare.variable());
        } else if (statement instanceof IrStmt.Block block) {
            block.variables().forEach(variable -> verify(variable.initializer()));
        }
        return true;
    }

    private boolean holds(IrExpr value) {
        Type type = value.type();
        List<IrExpr> operands = IrNodes.operands(value);
        Type first = operands.isEmpty() ? Scalar.VOID : operands.get(0).type();
        if (value instanceof IrExpr.Literal literal) {
            return type instanceof Scalar scalar
                    ? !scalar.isInteger() || scalar.wrap(literal.bits()) == literal.bits()
                    : !(type instanceof Type.Vector);
        } else if (value instanceof IrExpr.Read read) {
            return isRegister(read.variable());
        } else if (value instanceof IrExpr.Address address) {
            IrVariable variable = address.variable();
            verify(variable.initializer());
            return (variable.storage() == Storage.STATIC || (owns(variable) && !isRegister(variable)))
                    && address.type().space() == variable.type().qualifiers().space();
        } else if (value instanceof IrExpr.Offset offset) {
            return first instanceof Type.Pointer base
                    && base.space() == offset.type().space()
                    && offset.index().type() instanceof Scalar index
                    && index.isInteger()
                    && index != Scalar.BOOL;
        } else if (value instanceof IrExpr.Load load) {
            return accesses(load.address(), type, load.alignment());
        } else if (value instanceof IrExpr.Unary unary) {
            return IrTypes.same(first, type)
                    && (unary.operator() == Operator.NOT
                            ? type == Scalar.BOOL
                            : isPromoted(type)
                                    && (unary.operator() == Operator.NEGATE
                                            || type.lane().isInteger()));
        } else if (value instanceof IrExpr.Binary binary) {
            return allHave(operands, type)
                    && isPromoted(type)
                    && (ARITHMETIC.contains(binary.operator())
                            || (ON_INTEGERS.contains(binary.operator())
                                    && type.lane().isInteger()));
        } else if (value instanceof IrExpr.Compare comparison) {
            return comparison.operator().isComparison()
                    && allHave(operands, first)
                    && type.equals(IrTypes.truthOf(first));
        } else if (value instanceof IrExpr.Convert) {
            return converts(first, type);
        } else if (value instanceof IrExpr.Reinterpret) {
            return first.lane() != null
                    && Layout.of(first).size() == Layout.of(type).size();
        } else if (value instanceof IrExpr.Splat) {
            return first == type.lane();
        } else if (value instanceof IrExpr.Compose) {
            return operands.stream().allMatch(part -> part.type().lane() == type.lane())
                    && operands.stream().mapToInt(part -> width(part.type())).sum() == width(type);
        } else if (value instanceof IrExpr.Shuffle shuffle) {
            return picks(first, shuffle.components(), type);
        } else if (value instanceof IrExpr.Conditional || value instanceof IrExpr.Select) {
            boolean chooses = value instanceof IrExpr.Select
                    ? width(first) == width(type)
                            && first.lane().bytes() == type.lane().bytes()
                    : first == Scalar.BOOL;
            return chooses && allHave(operands.subList(1, 3), type);
        } else if (value instanceof IrExpr.Call call) {
            return calls(call);
        } else if (value instanceof IrExpr.BuiltinCall call) {
            return call.function().hasCustomTyping()
                    || call.function().overloads().stream()
                            .anyMatch(overload -> IrTypes.same(IrTypes.of(overload.result()), type)
                                    && takes(
                                            overload.parameters(),
                                            overload.variadic()
                                                    ? operands.subList(
                                                            0,
                                                            overload.parameters()
                                                                    .size())
                                                    : operands));
        } else if (value instanceof IrExpr.Unsupported gap) {
            unsupported.add(gap.reason() + " " + place(gap.source()));
        }
        return true;
    }

    private boolean calls(IrExpr.Call call) {
        IrFunction callee = program.function(call.callee());
        if (call.callee() instanceof IrExpr.Callee.Block) {
            verify(callee);
        }
        return callee == null
                || (IrTypes.same(callee.result(), call.type())
                        && takes(
                                callee.parameters().stream()
                                        .map(IrVariable::type)
                                        .toList(),
                                call.arguments()));
    }

    private static boolean takes(List<Type> parameters, List<IrExpr> arguments) {
        boolean fits = parameters.size() == arguments.size();
        for (int i = 0; fits && i < parameters.size(); i++) {
            fits = has(arguments.get(i), IrTypes.of(parameters.get(i)));
        }
        return fits;
    }

    private static boolean converts(Type from, Type to) {
        if (from instanceof Type.Pointer || to instanceof Type.Pointer || to instanceof Type.Opaque) {
            return Stream.of(from, to)
                            .allMatch(type -> type instanceof Scalar scalar ? scalar.isInteger() : type.lane() == null)
                    && to != Scalar.BOOL;
        }
        return from.lane() != null && to.lane() != null && to != Scalar.BOOL && width(from) == width(to);
    }

    private static boolean accesses(IrExpr address, Type value, int alignment) {
        return address.type() instanceof Type.Pointer pointer
                && IrTypes.same(IrTypes.of(pointer.pointee()), value)
                && Integer.bitCount(alignment) == 1;
    }

    private static boolean picks(Type from, List<Integer> components, Type result) {
        return from instanceof Type.Vector vector
                && result.equals(vector.element().withWidth(components.size()))
                && components.stream().allMatch(component -> component < (vector.width() == 3 ? 4 : vector.width()));
    }

    private static boolean isPromoted(Type type) {
        return type instanceof Type.Vector || (type instanceof Scalar scalar && scalar == scalar.promoted());
    }

    private static int width(Type type) {
        return type instanceof Type.Vector vector ? vector.width() : 1;
    }

    private static boolean has(IrExpr value, Type type) {
        return IrTypes.same(value.type(), type);
    }

    private static boolean allHave(List<IrExpr> values, Type type) {
        return values.stream().allMatch(value -> has(value, type));
    }

    private boolean owns(IrVariable variable) {
        return variable.index() >= 0
                && variable.index() < function.variables().size()
                && function.variables().get(variable.index()) == variable;
    }

    private boolean isRegister(IrVariable variable) {
        return variable.storage() == Storage.REGISTER && owns(variable);
    }
}
