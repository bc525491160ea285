package dev.clide.run.infer.ranges;

import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.StructType;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Declaration;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Initializer;
import dev.clide.syntax.Stmt;
import dev.clide.syntax.Word;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings variables into being, with the values of their initializers. */
record Variables(Machine machine) {
    void declare(Declaration.Item item) {
        Symbol variable = declaredBy(machine.frame.code, item);
        if (variable == null || variable.kind() != Symbol.Kind.VARIABLE) {
            return;
        }
        Type type = variable.type();
        if (type.qualifiers().space() == AddressSpace.LOCAL) {
            Memory memory = machine.simulation.shared.computeIfAbsent(
                    variable, symbol -> machine.simulation.newMemory(symbol.name(), type));
            memory.local = true;
            machine.frame.variables.put(variable, memory);
            machine.watcher.grouped(0);
        } else {
            machine.declare(variable, initial(type, item.initializer()));
        }
    }

    private static @Nullable Symbol declaredBy(TopLevel code, Declaration.Item item) {
        Word name = item.declarator().name();
        return name == null ? null : code.symbolAt(name.at());
    }

    Memory atFileScope(Symbol variable) {
        Memory memory = machine.simulation.shared.get(variable.canonical());
        if (memory != null) {
            return memory;
        }
        memory = machine.simulation.newMemory(variable.name(), variable.type());
        machine.simulation.shared.put(variable.canonical(), memory);
        memory.contents = Range.repeated(Range.ANY, memory.cells.count());
        TopLevel code = machine.simulation.analysis.declarationOf(variable);
        for (Stmt statement : code.head()) {
            for (Declaration.Item item :
                    statement instanceof Declaration all ? all.items() : List.<Declaration.Item>of()) {
                if (item.initializer() != null && declaredBy(code, item) == variable) {
                    memory.contents = machine.within(code, () -> initial(variable.type(), item.initializer()));
                }
            }
        }
        return memory;
    }

    /** A kernel must not read what it has not set, so any value serves for that, and zero hides the least. */
    Range[] initial(Type type, @Nullable Initializer initializer) {
        if (initializer instanceof Expr value && !(type.plain() instanceof Type.Array)) {
            return machine.expressions.valueAs(value, type);
        }
        Memory memory = machine.simulation.newMemory("", type);
        Range[] cells = Range.repeated(Range.ZERO, memory.cells.count());
        if (initializer != null) {
            fill(memory, cells, 0, type, new ArrayDeque<>(List.of(new Initializer.Item(List.of(), initializer))));
        }
        return cells;
    }

    /** Fills one part of a variable from the front of the items: from one, or from several where braces were left out. */
    private void fill(Memory memory, Range[] cells, long offset, Type type, Deque<Initializer.Item> items) {
        Initializer next = items.element().value();
        if (next instanceof Initializer.Braces braces) {
            items.remove();
            fillParts(memory, cells, offset, type, new ArrayDeque<>(braces.items()), true);
        } else if (next instanceof Expr.StringLiteral && type.plain() instanceof Type.Array) {
            items.remove();
            Arrays.fill(cells, Range.ANY);
        } else if (next instanceof Expr value && isOneValue(type, machine.typeOf(value))) {
            items.remove();
            Range[] lanes = machine.expressions.valueAs(value, type);
            Cells layout = machine.cells(type);
            for (int lane = 0; lane < lanes.length; lane++) {
                memory.store(
                        cells,
                        Range.exactly((double) offset),
                        layout.offsets[lane],
                        layout.types[lane],
                        lanes[lane],
                        true);
            }
        } else {
            fillParts(memory, cells, offset, type, items, false);
        }
    }

    private static boolean isOneValue(Type wanted, Type given) {
        return !(wanted.plain() instanceof Type.Array)
                && (!(wanted.plain() instanceof StructType) || wanted.plain().equals(given.plain()));
    }

    private void fillParts(
            Memory memory, Range[] cells, long offset, Type type, Deque<Initializer.Item> items, boolean braced) {
        Type plain = type.plain();
        for (int index = 0; !items.isEmpty(); index++) {
            List<Initializer.Designator> designators = items.element().designators();
            if (!designators.isEmpty() && !braced && index > 0) {
                return;
            }
            if (!designators.isEmpty() && braced) {
                index = designators.size() == 1 ? position(plain, designators.get(0)) : -1;
            }
            if (index < 0) {
                Arrays.fill(cells, Range.ANY);
                return;
            } else if (plain instanceof StructType struct
                    && index < struct.fields().size()) {
                StructType.Field field = struct.fields().get(index);
                fill(memory, cells, offset + field.offset(), field.type(), items);
            } else if (plain instanceof Type.Array array && (index < array.length() || array.length() < 0)) {
                fill(memory, cells, offset + index * machine.cells(array.element()).bytes, array.element(), items);
            } else if (plain instanceof Type.Vector vector && index < vector.width()) {
                fill(memory, cells, offset + (long) index * vector.element().bytes(), vector.element(), items);
            } else if (index == 0 && isOneValue(plain, Scalar.INT)) {
                fill(memory, cells, offset, type, items);
            } else {
                return;
            }
        }
    }

    /** Negative for a designator that is not followed. */
    private int position(Type type, Initializer.Designator designator) {
        if (designator instanceof Initializer.Field field && type instanceof StructType struct) {
            return struct.fields().stream()
                    .map(StructType.Field::name)
                    .toList()
                    .indexOf(field.name().text());
        }
        return designator instanceof Initializer.Element element && element.through() == null
                ? (int) machine.expressions.number(element.index()).low()
                : -1;
    }
}
