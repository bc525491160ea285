package dev.clide.run.infer.ranges;

import dev.clide.semantics.Swizzle;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.type.StructType;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out where an expression's value is kept. */
final class Places {
    /**
     * @param type that of the whole value at the pointer
     * @param lanes the lanes of that vector which a swizzle picks; empty for the whole value
     */
    record Place(Range pointer, Type type, List<Integer> lanes) {
        Place(Range pointer, Type type) {
            this(pointer, type, List.of());
        }
    }

    private final Machine machine;

    Places(Machine machine) {
        this.machine = machine;
    }

    Place find(Expr expression) {
        return find(expression, false);
    }

    /** The address of the element after an array's last may be taken. */
    Range addressOf(Expr expression) {
        return find(expression, true).pointer();
    }

    void spoil(Expr target) {
        Cells cells = machine.cells(machine.typeOf(target));
        machine.accesses.write(find(target), Range.repeated(Range.ANY, cells.count()), target);
    }

    /** Null unless the name is that of a variable. */
    @Nullable
    Memory variable(Expr.Name name) {
        Symbol symbol = machine.frame.code.symbolAt(name.first());
        Memory memory = symbol == null ? null : machine.frame.variables.get(symbol);
        return memory == null && symbol != null && symbol.kind() == Symbol.Kind.VARIABLE && symbol.isFileScope()
                ? new Variables(machine).atFileScope(symbol)
                : memory;
    }

    private Place find(Expr written, boolean mayBePastEnd) {
        Expr expression = written.bare();
        Type type = machine.typeOf(expression);
        if (expression instanceof Expr.Name name) {
            Memory memory = variable(name);
            return memory == null
                    ? temporary(Range.repeated(Range.ANY, machine.cells(type).count()), type)
                    : new Place(Range.startOf(memory), type);
        }
        if (expression instanceof Expr.Index index) {
            return element(index, type, mayBePastEnd);
        }
        if (expression instanceof Expr.Member member) {
            return member(member, type);
        }
        if (expression instanceof Expr.Unary unary && unary.operator() == Operator.DEREFERENCE) {
            return new Place(machine.expressions.number(unary.operand()), type);
        }
        return temporary(
                expression instanceof Expr.CompoundLiteral literal
                        ? new Variables(machine).initial(type, literal.value())
                        : machine.expressions.value(expression),
                type);
    }

    Place temporary(Range[] value, Type type) {
        Memory memory = machine.simulation.newMemory("", type);
        memory.contents =
                value.length == memory.cells.count() ? value : Range.repeated(Range.ANY, memory.cells.count());
        return new Place(Range.startOf(memory), type);
    }

    private Place element(Expr.Index access, Type type, boolean mayBePastEnd) {
        boolean reversed = Machine.pointee(machine.typeOf(access.index())) != null;
        Expr base = reversed ? access.index() : access.base();
        Expr position = reversed ? access.base() : access.index();
        Type baseType = machine.typeOf(base).plain();
        Range start = baseType instanceof Type.Vector ? find(base).pointer() : machine.expressions.number(base);
        Range index = Arithmetic.index(machine.expressions.number(position), Machine.laneOf(machine.typeOf(position)));
        if (baseType instanceof Type.Array array && array.length() > 0 && start.isPointer()) {
            Memory memory = start.targets().get(0);
            if (memory.local) {
                machine.watcher.indexedLocal(array.length(), index);
            }
            if (index.low() < 0 || index.high() >= (double) (array.length() + (mayBePastEnd ? 1 : 0))) {
                machine.fault(Fault.Kind.OUTSIDE, access, memory.name, index, array.length());
            }
        }
        return new Place(start.moved(index, machine.cells(type).bytes), type);
    }

    private Place member(Expr.Member member, Type type) {
        Type baseType = machine.typeOf(member.base());
        Type pointee = Machine.pointee(baseType);
        Place base = member.arrow() && pointee != null
                ? new Place(machine.expressions.number(member.base()), pointee)
                : find(member.base());
        Type holder = (member.arrow() && pointee != null ? pointee : baseType).plain();
        String name = member.name().text();
        if (holder instanceof Type.Vector vector) {
            List<Integer> lanes = swizzle(name, vector.width());
            return new Place(
                    base.pointer(),
                    base.type(),
                    base.lanes().isEmpty()
                            ? lanes
                            : lanes.stream()
                                    .map(lane -> base.lanes()
                                            .get(Math.min(lane, base.lanes().size() - 1)))
                                    .toList());
        }
        StructType.Field field = holder instanceof StructType struct ? struct.field(name) : null;
        if (field == null) {
            throw machine.giveUp(member);
        }
        return new Place(base.pointer().moved(Range.exactly((double) field.offset()), 1), type);
    }

    /** The lane that pads a 3-vector counts as its last. */
    static List<Integer> swizzle(String name, int width) {
        List<Integer> lanes = Swizzle.of(name, width).lanes();
        return lanes.isEmpty()
                ? List.of(0)
                : lanes.stream().map(lane -> Math.min(lane, width - 1)).toList();
    }
}
