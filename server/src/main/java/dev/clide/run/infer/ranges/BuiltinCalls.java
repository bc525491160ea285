package dev.clide.run.infer.ranges;

import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The built-in functions that know the launch or touch memory. */
final class BuiltinCalls {
    private static final Pattern VECTOR_ACCESS = Pattern.compile("v(load|store)(a?)(_half)?(\\d*)(_rt.)?");
    private static final Pattern ATOMIC = Pattern.compile("atom(?:ic)?_(?:fetch_)?([a-z]+).*");
    private static final Map<String, Integer> IDS =
            Map.of("get_global_id", State.GLOBAL_ID, "get_local_id", State.LOCAL_ID, "get_group_id", State.GROUP_ID);

    private final Machine machine;

    BuiltinCalls(Machine machine) {
        this.machine = machine;
    }

    /** Where the state holds the id that a call asks for, if it does. */
    int idSlot(Expr.Call call) {
        Integer first = call.callee().bare() instanceof Expr.Name name ? IDS.get(name.name()) : null;
        Range dimension = first == null || call.arguments().isEmpty()
                ? null
                : machine.frame.latest.get(call.arguments().get(0).bare().at());
        return first != null && dimension != null && dimension.isExact() && dimension.low() >= 0 && dimension.low() < 3
                ? first + (int) dimension.low()
                : Memory.NONE;
    }

    Range[] call(String name, Expr.Call call) {
        List<Range[]> arguments =
                call.arguments().stream().map(machine.expressions::value).toList();
        if (name.contains("_image")) {
            return new ImageCalls(machine, call, arguments).call(name);
        }
        if (name.startsWith("get_")) {
            return new Range[] {
                workItem(
                        name,
                        arguments.isEmpty() ? Range.of(0, 2, 0) : arguments.get(0)[0])
            };
        }
        if (name.contains("barrier") || name.contains("group")) {
            machine.watcher.grouped(0);
        }
        if (arguments.stream().noneMatch(argument -> argument[0].isPointer())) {
            return new MathCalls(machine, call, arguments).call(name);
        }
        Matcher vector = VECTOR_ACCESS.matcher(name);
        if (vector.matches()) {
            return vectorAccess(vector, call, arguments);
        }
        Matcher atomic = ATOMIC.matcher(name);
        if (atomic.matches()) {
            return atomic(atomic.group(1), call, arguments);
        }
        if (name.startsWith("async_work_group_") && arguments.size() >= 4) {
            copy(call, arguments);
        } else if (name.matches("to_(global|local|private)")) {
            return arguments.get(0);
        } else if (!name.matches("printf|prefetch|wait_group_events")) {
            writeResults(call, arguments);
        }
        return name.equals("fract")
                ? Range.repeated(Range.of(0, 1, Origins.DATA), arguments.get(0).length)
                : new Range[0];
    }

    private Range workItem(String name, Range dimension) {
        Geometry launch = machine.simulation.launch;
        if (name.endsWith("linear_id") || name.contains("sub_group")) {
            machine.watcher.identified(0);
            return linear(name, launch);
        }
        if (name.equals("get_work_dim")) {
            return Range.exactly(launch.global().size());
        }
        Range found = null;
        for (int d = 0; d <= 3; d++) {
            if (d < 3 ? dimension.mayBe(d) : dimension.high() >= 3) {
                Range value =
                        d < 3 ? inDimension(name, d, launch) : name.matches(".*(size|groups)") ? Range.ONE : Range.ZERO;
                found = found == null ? value : found.join(value);
            }
        }
        return found == null ? Range.ANY : found;
    }

    private Range inDimension(String name, int d, Geometry launch) {
        if (!name.startsWith("get_global")) {
            machine.watcher.grouped(name.equals("get_local_id") ? 1 << d : 0);
        }
        Integer first = IDS.get(name);
        if (first != null) {
            machine.watcher.identified(d);
            return id(first + d);
        }
        return switch (name) {
            case "get_global_size" -> Range.exactly((double) launch.global(d));
            case "get_local_size", "get_enqueued_local_size" -> Range.exactly((double) launch.local(d));
            case "get_num_groups" -> Range.exactly((double) launch.groups(d));
            case "get_global_offset" -> Range.exactly((double) launch.offset(d));
            default -> Range.ANY;
        };
    }

    private Range id(int slot) {
        Range[] id = machine.state.get(slot);
        return id.length == 0 ? Range.ZERO : id[0];
    }

    /** The size of a sub-group is the driver's choice, so all that is known is that it fits in a work-group. */
    private Range linear(String name, Geometry launch) {
        boolean global = name.equals("get_global_linear_id");
        if (!global) {
            machine.watcher.grouped(1);
        }
        if (name.contains("sub_group")) {
            double items = (double) launch.groupItems();
            return name.endsWith("_id") ? Range.of(0, items - 1, Origins.DATA) : Range.of(1, items, Origins.DATA);
        }
        Range sum = Range.ZERO;
        for (int d = launch.global().size() - 1; d >= 0; d--) {
            Range id = Arithmetic.plus(
                    id((global ? State.GLOBAL_ID : State.LOCAL_ID) + d),
                    Range.exactly(global ? (double) -launch.offset(d) : 0));
            sum = Arithmetic.plus(
                    Arithmetic.times(sum, Range.exactly((double) (global ? launch.global(d) : launch.local(d)))), id);
        }
        return sum;
    }

    private Type pointee(Expr.Call call, int argument) {
        Type pointee = Machine.pointee(machine.typeOf(call.arguments().get(argument)));
        return pointee == null ? Scalar.UCHAR : pointee;
    }

    private Range count(Expr.Call call, List<Range[]> arguments, int argument) {
        return Arithmetic.index(
                arguments.get(argument)[0],
                Machine.laneOf(machine.typeOf(call.arguments().get(argument))));
    }

    private Range[] vectorAccess(Matcher name, Expr.Call call, List<Range[]> arguments) {
        int last = arguments.size() - 1;
        int width = name.group(4).isEmpty() ? 1 : Integer.parseInt(name.group(4));
        Scalar lane = Machine.laneOf(pointee(call, last));
        long step = (width == 3 && !name.group(2).isEmpty() ? 4L : width) * lane.bytes();
        Range start = arguments.get(last)[0].moved(count(call, arguments, Math.max(0, last - 1)), step);
        Places.Place place = new Places.Place(start, new Type.Array(lane, width));
        if (name.group(1).equals("load")) {
            return machine.accesses.read(place, call);
        }
        machine.accesses.write(place, arguments.get(0), call);
        return new Range[0];
    }

    private Range[] atomic(String operation, Expr.Call call, List<Range[]> arguments) {
        Scalar type = Machine.laneOf(pointee(call, 0));
        Places.Place place = new Places.Place(arguments.get(0)[0], type);
        int last = Math.min(operation.matches("cmpxchg|compare") ? 2 : 1, arguments.size() - 1);
        Range operand = last == 0
                ? Range.ONE
                : machine.expressions
                        .convert(
                                arguments.get(last),
                                machine.typeOf(call.arguments().get(last)),
                                type)[0];
        if (operation.matches("add|inc|sub|dec") && !operand.is(0)) {
            Range amount = Arithmetic.settled(operand, type);
            return new Range[] {
                machine.accesses.add(place, operation.matches("add|inc") ? amount : amount.negated(), call)
            };
        }
        Range[] old = machine.accesses.read(place, call);
        if (!operation.matches("load|add|sub")) {
            boolean keepsAnOperand = operation.matches("xchg|exchange|cmpxchg|compare|store|init|min|max");
            machine.accesses.write(
                    place, new Range[] {keepsAnOperand ? operand : Range.anyFrom(operand.origins())}, call);
        }
        if (operation.equals("compare") && arguments.size() > 1) {
            machine.accesses.write(new Places.Place(arguments.get(1)[0], type), old, call);
        }
        return operation.matches("compare|flag") ? new Range[0] : old;
    }

    private void copy(Expr.Call call, List<Range[]> arguments) {
        Type element = pointee(call, 0);
        long bytes = machine.cells(element).bytes;
        Range length = count(call, arguments, 2);
        Range indexes = length.within(0, Math.max(0, length.high() - 1));
        Range strided = arguments.size() > 4 ? Arithmetic.times(indexes, count(call, arguments, 3)) : indexes;
        boolean gathers = element.qualifiers().space() == AddressSpace.LOCAL;
        machine.watcher.compared(Range.ZERO, length, true);
        Range from = arguments.get(1)[0].moved(gathers ? strided : indexes, bytes);
        Range to = arguments.get(0)[0].moved(gathers ? indexes : strided, bytes);
        machine.accesses.write(
                new Places.Place(to, element), machine.accesses.read(new Places.Place(from, element), call), call);
    }

    /** As {@code sincos} and {@code frexp} do. */
    private void writeResults(Expr.Call call, List<Range[]> arguments) {
        for (int index = 0; index < arguments.size(); index++) {
            if (Machine.pointee(machine.typeOf(call.arguments().get(index))) != null) {
                Type type = pointee(call, index);
                machine.accesses.write(
                        new Places.Place(arguments.get(index)[0], type), machine.expressions.unknown(type, 0), call);
            }
        }
    }
}
