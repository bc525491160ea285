package dev.clide.simulator;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.simulator.builtin.BuiltinLibrary;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.NotSimulated;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.operation.Casts;
import dev.clide.simulator.operation.Comparisons;
import dev.clide.simulator.operation.Components;
import dev.clide.simulator.operation.FloatArithmetic;
import dev.clide.simulator.operation.IntegerArithmetic;
import dev.clide.simulator.operation.MemoryOperations;
import dev.clide.source.Span;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns an expression into instructions, and returns the registers that will hold its components. Swizzles, splats and
 * vector literals only choose registers, and so cost nothing when the kernel runs.
 */
final class ExpressionCompiler {
    private static final Set<String> QUICK_MATHS =
            Set.of("mad", "fma", "fabs", "fmin", "fmax", "floor", "ceil", "sqrt", "rsqrt");

    private final CodeBuilder code;
    private final Consumer<List<IrStmt>> statements;

    /** The variable whose initial value is being compiled. */
    private @Nullable IrVariable uninitialized;

    ExpressionCompiler(CodeBuilder code, Consumer<List<IrStmt>> statements) {
        this.code = code;
        this.statements = statements;
    }

    Register scalar(IrExpr expression) {
        return compile(expression)[0];
    }

    /** The value of a variable's first assignment, in which the variable itself is unset. */
    Register[] initial(IrStmt.Assign assign) {
        uninitialized = assign.variable();
        Register[] value = compile(assign.value());
        uninitialized = null;
        return value;
    }

    Register[] compile(IrExpr expression) {
        Register[] value = translate(expression);
        if (code.probes != null) {
            code.probes.computed(expression, value);
        }
        return value;
    }

    private Register[] translate(IrExpr expression) {
        if (expression instanceof IrExpr.Read read) {
            Symbol symbol = read.variable().symbol();
            return read.variable() == uninitialized && symbol != null
                    ? each(
                            read,
                            index -> code.unset(symbol.name(), read.variable().source()))
                    : code.registers(read.variable());
        } else if (expression instanceof IrExpr.Literal literal) {
            Scalar type = Components.type(literal.type());
            return constant(literal, type.isFloating() ? FloatBits.bits(type, literal.real()) : literal.bits());
        } else if (expression instanceof IrExpr.Binary binary) {
            Register[] left = compile(binary.left());
            Register[] right = compile(binary.right());
            return each(binary, index -> arithmetic(binary, binary.operator(), left[index], right[index]));
        } else if (expression instanceof IrExpr.Compare compare) {
            return compare(compare);
        } else if (expression instanceof IrExpr.Unary unary) {
            Register[] operand = compile(unary.operand());
            return each(unary, index -> unary(unary, operand[index]));
        } else if (expression instanceof IrExpr.Convert convert) {
            Register[] operand = compile(convert.operand());
            Scalar from = Components.type(convert.operand().type());
            return each(convert, index -> Casts.convert(code, from, Components.type(convert.type()), operand[index]));
        } else if (expression instanceof IrExpr.Reinterpret cast) {
            return Casts.reinterpret(code, cast.operand().type(), cast.type(), compile(cast.operand()));
        } else if (expression instanceof IrExpr.Conditional conditional) {
            return conditional(conditional);
        } else if (expression instanceof IrExpr.Sequence sequence) {
            IrVariable outer = uninitialized;
            uninitialized = null;
            statements.accept(sequence.statements());
            uninitialized = outer;
            return compile(sequence.value());
        } else if (expression instanceof IrExpr.Call call) {
            return call(call);
        } else if (expression instanceof IrExpr.BuiltinCall call) {
            return builtin(call);
        } else if (expression instanceof IrExpr.Unsupported unsupported) {
            return refuse(unsupported, "it has " + unsupported.reason().description());
        }
        Register[] vector = vector(expression);
        return vector != null ? vector : memory(expression);
    }

    private Register @Nullable [] vector(IrExpr expression) {
        if (expression instanceof IrExpr.Splat splat) {
            Register operand = scalar(splat.operand());
            return each(splat, index -> operand);
        } else if (expression instanceof IrExpr.Compose compose) {
            return all(compose.parts()).stream().flatMap(Arrays::stream).toArray(Register[]::new);
        } else if (expression instanceof IrExpr.Shuffle shuffle) {
            Register[] vector = compile(shuffle.vector());
            return shuffle.components().stream()
                    .map(index -> index < vector.length ? vector[index] : code.constant(0))
                    .toArray(Register[]::new);
        } else if (expression instanceof IrExpr.Select select) {
            List<Register[]> operands = all(List.of(select.mask(), select.then(), select.otherwise()));
            long top = Components.signBit(Components.type(select.mask().type()));
            return each(
                    select,
                    index -> code.select(operands.get(0)[index], top, operands.get(1)[index], operands.get(2)[index]));
        }
        return null;
    }

    private Register[] memory(IrExpr expression) {
        if (expression instanceof IrExpr.Address address) {
            return constant(address, code.allocation(address.variable()).address());
        } else if (expression instanceof IrExpr.GlobalAddress address) {
            return constant(address, code.program.statics.address(address.variable(), code.span(address.source())));
        } else if (expression instanceof IrExpr.StringAddress address) {
            return constant(address, code.program.statics.address(address.bytes()));
        } else if (expression instanceof IrExpr.Offset offset) {
            return new Register[] {offset(offset)};
        }
        IrExpr.Load load = (IrExpr.Load) expression;
        Scalar type = Components.type(load.type());
        long bytes = (long) Components.count(load.type()) * type.bytes();
        AccessSite site = site(load.source(), AccessSite.Kind.READ, load.address(), bytes, load.alignment());
        return MemoryOperations.load(code, site, type, scalar(load.address()));
    }

    AccessSite site(Node source, AccessSite.Kind kind, IrExpr address, long bytes, int alignment) {
        boolean isVolatile = address.type() instanceof Type.Pointer pointer
                && pointer.pointee().qualifiers().isVolatile();
        return new AccessSite(code.span(source), kind, Math.toIntExact(bytes), alignment, isVolatile);
    }

    private Register offset(IrExpr.Offset offset) {
        Register base = scalar(offset.base());
        Register index = scalar(offset.index());
        long length = offset.length();
        // An array of one element at the end of a struct is the old way to write a flexible one.
        boolean isChecked = length > 1
                && !(offset.index() instanceof IrExpr.Literal known && known.bits() >= 0 && known.bits() < length);
        if (isChecked) {
            WorkGroup group = code.group();
            Mask mask = group.mask;
            Span span = code.span(offset.source());
            Span array = code.span(
                    offset.source() instanceof Expr.Index element
                            ? element.base()
                            : offset.base().source());
            code.emit(() -> {
                for (int k = 0; k < mask.count; k++) {
                    int lane = mask.lanes[k];
                    long value = index.bits[lane];
                    if ((value < 0 || value >= length) && index.taint(lane) == Taint.CLEAN) {
                        group.observer.faulted(lane, new Fault.IndexOutOfRange(span, array, value, length));
                    }
                }
            });
        }
        return MemoryOperations.offset(code, base, index, Math.toIntExact(offset.scale()));
    }

    private Register arithmetic(IrExpr expression, Operator operator, Register left, Register right) {
        Scalar type = Components.type(expression.type());
        if (type == Scalar.FLOAT && code.program.flushesDenormals) {
            return FloatArithmetic.emitFlushing(code, operator, left, right);
        }
        boolean isScalar = expression.type() instanceof Scalar;
        return type.isFloating()
                ? FloatArithmetic.emit(code, operator, type, left, right)
                : IntegerArithmetic.emit(code, operator, type, isScalar, left, right, code.span(expression.source()));
    }

    private Register unary(IrExpr.Unary unary, Register operand) {
        Scalar type = Components.type(unary.type());
        if (unary.operator() == Operator.NEGATE && type.isInteger()) {
            return arithmetic(unary, Operator.SUBTRACT, code.constant(0), operand);
        }
        long flipped = type.isFloating() ? Components.signBit(type) : type.wrap(-1);
        return code.map(bits -> bits ^ flipped, operand);
    }

    private Register[] compare(IrExpr.Compare compare) {
        Register[] left = compile(compare.left());
        Register[] right = compile(compare.right());
        Scalar type = Components.type(compare.left().type());
        long truth = compare.type() == Scalar.BOOL ? 1 : -1;
        return each(
                compare, index -> Comparisons.emit(code, compare.operator(), type, left[index], right[index], truth));
    }

    private Register[] conditional(IrExpr.Conditional conditional) {
        Register[] result = code.temporaries(conditional.type());
        BasicBlock otherwise = new BasicBlock();
        BasicBlock end = new BasicBlock();
        otherwise.isWithinStatement = true;
        end.isWithinStatement = true;
        code.withTemporaries(() -> code.jumpUnless(
                scalar(conditional.condition()),
                otherwise,
                conditional.condition().source()));
        code.withTemporaries(() -> code.assign(result, compile(conditional.then())));
        code.jump(end);
        code.fallInto(otherwise);
        code.withTemporaries(() -> code.assign(result, compile(conditional.otherwise())));
        code.fallInto(end);
        return result;
    }

    private Register[] call(IrExpr.Call call) {
        Register[] result = code.temporaries(call.type());
        code.withTemporaries(() -> code.emit(new FunctionCall(
                code.program, call.callee(), all(call.arguments()), result, code.span(call.source()))));
        return result;
    }

    private Register[] builtin(IrExpr.BuiltinCall call) {
        List<Type> types = call.arguments().stream().map(IrExpr::type).toList();
        List<Register[]> arguments = all(call.arguments());
        code.charge(extraSteps(call));
        try {
            return BuiltinLibrary.compile(new BuiltinInvocation(
                    call.function(), call.type(), types, arguments, code.span(call.source()), code));
        } catch (NotSimulated refused) {
            return refuse(call, String.valueOf(refused.getMessage()));
        }
    }

    private static long extraSteps(IrExpr.BuiltinCall call) {
        return switch (call.function().operation()) {
            case MATH -> QUICK_MATHS.contains(call.function().name()) ? 0 : 20L * Components.count(call.type());
            case IMAGE_READ, IMAGE_WRITE -> 50;
            case PRINTF -> 500;
            default -> 0;
        };
    }

    /** Code that no work-item reaches need not be understood. */
    private Register[] refuse(IrExpr expression, String reason) {
        Span span = code.span(expression.source());
        code.emit(() -> {
            throw new NotSimulated(span, reason);
        });
        return constant(expression, 0);
    }

    private List<Register[]> all(List<IrExpr> expressions) {
        return expressions.stream().map(this::compile).toList();
    }

    private Register[] constant(IrExpr expression, long bits) {
        return each(expression, index -> code.constant(bits));
    }

    private static Register[] each(IrExpr expression, IntFunction<Register> component) {
        return Components.each(expression.type(), component);
    }
}
