package dev.clide.language.ir;

import dev.clide.language.ir.IrExpr.Reason;
import dev.clide.language.ir.IrVariable.Storage;
import dev.clide.language.preprocess.token.QuotedLiterals;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.EnumType;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Swizzle;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import java.util.List;
import java.util.Objects;

/** Finds the objects that expressions name, and reads and writes them. */
final class LvalueLowering {
    private final FunctionLowering function;
    private final TopLevelDeclaration declaration;

    LvalueLowering(FunctionLowering function) {
        this.function = function;
        declaration = function.declaration;
    }

    Lvalue of(IrVariable variable, Node source) {
        return variable.storage() == Storage.REGISTER ? new Lvalue.Register(variable) : memory(variable, source);
    }

    Lvalue.Memory memory(IrVariable variable, Node source) {
        IrExpr address = new IrExpr.Address(function.pointerTo(variable.type()), variable, source);
        return new Lvalue.Memory(variable.type(), address, variable.alignment());
    }

    Lvalue of(Expr expression) {
        return of(expression, true);
    }

    /** For a struct, an array, or what has its address taken. */
    Lvalue.Memory inMemory(Expr expression, boolean accessed) {
        if (of(expression, accessed) instanceof Lvalue.Memory memory) {
            return memory;
        }
        throw new NotLowerable(Reason.ERROR, expression);
    }

    /** One that is not {@code accessed} may lie just past the end of its array. */
    private Lvalue of(Expr written, boolean accessed) {
        Expr expression = function.chosen(written);
        Type type = function.typeOf(expression);
        if (expression instanceof Expr.Name name) {
            return named(name, type);
        } else if (expression instanceof Expr.Index index) {
            return element(index, type, accessed);
        } else if (expression instanceof Expr.Member member) {
            return member(member, type, accessed);
        } else if (expression instanceof Expr.Unary unary && unary.operator() == Operator.DEREFERENCE) {
            return pointee(function.expressions.value(unary.operand()), type);
        } else if (expression instanceof Expr.StringLiteral string) {
            return string(QuotedLiterals.bytes(string.parts()), type, string);
        } else if (expression instanceof Expr.CompoundLiteral literal) {
            return function.variables.compoundLiteral(literal, type);
        }
        return function.aggregates.value(expression, type);
    }

    private Lvalue named(Expr.Name name, Type type) {
        Symbol symbol = declaration.symbolAt(name.at());
        if (symbol == null) {
            return string(function.owner.name(), type, name);
        }
        IrVariable variable = function.variableOf(symbol);
        if (variable != null) {
            return of(variable, name);
        }
        AddressSpace space = type.qualifiers().space();
        if (space != AddressSpace.GLOBAL && space != AddressSpace.CONSTANT) {
            // Its declaration had no IR, and this finds out why.
            IrTypes.layout(IrTypes.stored(type, name), name);
            throw new NotLowerable(Reason.ERROR, name);
        }
        Lvalue.Memory global = pointee(new IrExpr.GlobalAddress(function.pointerTo(type), symbol, name), type);
        return symbol.alignment() == 0 ? global : new Lvalue.Memory(type, global.address(), symbol.alignment());
    }

    private Lvalue string(String bytes, Type type, Node source) {
        return new Lvalue.Memory(type, new IrExpr.StringAddress(function.pointerTo(type), bytes, source), 1);
    }

    Lvalue.Memory pointee(IrExpr address, Type type) {
        Layout layout = Layout.inMemory(TypeRules.innermostElement(type));
        return new Lvalue.Memory(type, address, layout == null ? 1 : layout.alignment());
    }

    private Lvalue element(Expr.Index index, Type type, boolean accessed) {
        boolean swapped = function.typeOf(index.base()).canonical() instanceof Scalar
                || function.typeOf(index.base()).canonical() instanceof EnumType;
        Expr base = swapped ? index.index() : index.base();
        Type whole = function.typeOf(base).canonical();
        IrExpr position = IrValues.index(function.expressions.value(swapped ? index.base() : index.index()));
        long size = IrTypes.layout(type, index).size();
        if (whole instanceof Type.Vector vector) {
            return component(of(base), vector, position, index);
        } else if (whole instanceof Type.Array array) {
            Lvalue.Memory memory = inMemory(base, accessed);
            // A last member of one element often stands for more.
            boolean open = array.length() < 0 || (array.length() <= 1 && base.withoutParens() instanceof Expr.Member);
            long length = accessed && !open ? array.length() : -1;
            IrExpr address =
                    new IrExpr.Offset(pointerInto(memory, type), memory.address(), position, size, length, index);
            return new Lvalue.Memory(type, address, IrTypes.alignmentAt(memory.alignment(), size));
        }
        return pointee(
                new IrExpr.Offset(
                        function.pointerTo(type), function.expressions.value(base), position, size, -1, index),
                type);
    }

    /** {@link AddressedVariables} has put a vector in memory whose index is no constant. */
    private Lvalue component(Lvalue vector, Type.Vector type, IrExpr position, Node source) {
        if (position instanceof IrExpr.Literal literal && literal.bits() >= 0 && literal.bits() < type.width()) {
            return components(vector, List.of((int) literal.bits()), source);
        }
        IrExpr index = position;
        Lvalue whole = vector;
        if (vector instanceof Lvalue.Components swizzle) {
            // Looks the component up in a number that holds the swizzle, four bits for each.
            long table = 0;
            for (int i = 0; i < swizzle.components().size(); i++) {
                table |= (long) swizzle.components().get(i) << (4 * i);
            }
            IrExpr shift = ulong(Operator.MULTIPLY, position, IrValues.integer(4, source));
            index = ulong(
                    Operator.BIT_AND,
                    ulong(Operator.SHIFT_RIGHT, IrValues.integer(table, source), shift),
                    IrValues.integer(15, source));
            whole = swizzle.vector();
        }
        if (!(whole instanceof Lvalue.Memory memory)) {
            throw new NotLowerable(Reason.ERROR, source);
        }
        int size = type.element().bytes();
        int width = ((Type.Vector) memory.type().canonical()).width();
        IrExpr address =
                new IrExpr.Offset(pointerInto(memory, type.element()), memory.address(), index, size, width, source);
        return new Lvalue.Memory(type.element(), address, IrTypes.alignmentAt(memory.alignment(), size));
    }

    private static IrExpr ulong(Operator operator, IrExpr left, IrExpr right) {
        return new IrExpr.Binary(
                Scalar.ULONG,
                operator,
                IrValues.convert(left, Scalar.ULONG),
                IrValues.convert(right, Scalar.ULONG),
                left.source());
    }

    private Lvalue member(Expr.Member member, Type type, boolean accessed) {
        Type base = function.typeOf(member.base());
        Lvalue whole = member.arrow()
                ? pointee(
                        function.expressions.value(member.base()),
                        base.canonical() instanceof Type.Array array
                                ? array.element()
                                : ((Type.Pointer) base.canonical()).pointee())
                : of(member.base(), accessed);
        if (whole.type().canonical() instanceof Type.Vector vector) {
            return components(
                    whole, Swizzle.of(member.name().text(), vector.width()).lanes(), member);
        }
        IrTypes.layout(whole.type(), member);
        StructType.Field field =
                ((StructType) whole.type().canonical()).field(member.name().text());
        return part((Lvalue.Memory) whole, type, Objects.requireNonNull(field).offset(), member);
    }

    private Lvalue components(Lvalue vector, List<Integer> picked, Node source) {
        if (vector instanceof Lvalue.Components outer) {
            List<Integer> inner = outer.components();
            // The padding of a swizzle of three is nowhere in the vector.
            if (picked.stream().anyMatch(component -> component >= inner.size())) {
                throw new NotLowerable(Reason.ERROR, source);
            }
            return components(outer.vector(), picked.stream().map(inner::get).toList(), source);
        }
        Scalar element = ((Type.Vector) vector.type().canonical()).element();
        return vector instanceof Lvalue.Memory memory && picked.size() == 1
                ? part(memory, element, (long) picked.get(0) * element.bytes(), source)
                : new Lvalue.Components(element.withWidth(picked.size()), vector, List.copyOf(picked));
    }

    Lvalue.Memory part(Lvalue.Memory whole, Type type, long offset, Node source) {
        Type.Pointer pointer = pointerInto(whole, type);
        IrExpr address = offset == 0
                ? IrValues.convert(whole.address(), pointer)
                : new IrExpr.Offset(pointer, whole.address(), IrValues.integer(offset, source), 1, -1, source);
        return new Lvalue.Memory(type, address, IrTypes.alignmentAt(whole.alignment(), offset));
    }

    private Type.Pointer pointerInto(Lvalue.Memory whole, Type part) {
        return function.pointerTo(
                part.with(((Type.Pointer) whole.address().type()).pointee().qualifiers()));
    }

    /** The same object, with its address worked out once, so that it can be used again. */
    Lvalue pinned(Lvalue lvalue, List<IrStmt> out) {
        if (lvalue instanceof Lvalue.Memory memory) {
            return pinned(memory, out);
        }
        return lvalue instanceof Lvalue.Components swizzle
                ? new Lvalue.Components(swizzle.type(), pinned(swizzle.vector(), out), swizzle.components())
                : lvalue;
    }

    Lvalue.Memory pinned(Lvalue.Memory memory, List<IrStmt> out) {
        return new Lvalue.Memory(memory.type(), function.saved(memory.address(), out), memory.alignment());
    }

    IrExpr read(Lvalue lvalue, Node source) {
        Type type = IrTypes.stored(lvalue.type(), source);
        if (lvalue instanceof Lvalue.Memory memory) {
            return new IrExpr.Load(type, memory.address(), alignment(memory, source), source);
        }
        return lvalue instanceof Lvalue.Components swizzle
                ? new IrExpr.Shuffle(type, read(swizzle.vector(), source), swizzle.components(), source)
                : new IrExpr.Read(((Lvalue.Register) lvalue).variable(), source);
    }

    void write(Lvalue lvalue, IrExpr given, Node source, List<IrStmt> out) {
        IrExpr value = IrValues.convert(given, IrTypes.stored(lvalue.type(), source));
        if (lvalue instanceof Lvalue.Memory memory) {
            out.add(new IrStmt.Store(memory.address(), value, alignment(memory, source), source));
        } else if (lvalue instanceof Lvalue.Register register) {
            out.add(new IrStmt.Assign(register.variable(), List.of(), value, source));
        } else {
            writeComponents((Lvalue.Components) lvalue, value, source, out);
        }
    }

    private void writeComponents(Lvalue.Components swizzle, IrExpr value, Node source, List<IrStmt> out) {
        if (swizzle.vector() instanceof Lvalue.Register register) {
            out.add(new IrStmt.Assign(register.variable(), swizzle.components(), value, source));
            return;
        }
        IrExpr saved = function.saved(value, out);
        Lvalue vector = pinned(swizzle.vector(), out);
        Type.Vector type = (Type.Vector) vector.type().canonical();
        for (int i = 0; i < swizzle.components().size(); i++) {
            int component = swizzle.components().get(i);
            if (component < type.width()) {
                write(
                        components(vector, List.of(component), source),
                        new IrExpr.Shuffle(type.element(), saved, List.of(i), source),
                        source,
                        out);
            }
        }
    }

    void copy(Lvalue.Memory to, Lvalue.Memory from, Node source, List<IrStmt> out) {
        long bytes = IrTypes.layout(to.type(), source).size();
        out.add(new IrStmt.Copy(
                to.address(), from.address(), bytes, Math.min(alignment(to, source), alignment(from, source)), source));
    }

    private static int alignment(Lvalue.Memory memory, Node source) {
        return Math.min(
                memory.alignment(),
                IrTypes.layout(memory.type().canonical(), source).alignment());
    }
}
