package dev.clide.run.infer.interpreter;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.semantics.builtin.BuiltinEffect;
import dev.clide.language.semantics.builtin.BuiltinFunction;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Node;
import dev.clide.run.infer.interval.Interval;
import dev.clide.run.infer.interval.IntervalArithmetic;
import dev.clide.run.infer.interval.IntervalState;
import dev.clide.run.infer.interval.ValueOrigins;
import dev.clide.run.planning.LaunchSizes;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The built-in functions that know the launch or touch memory. */
final class BuiltinInterpreter {
    private static final Pattern ATOMIC_OPERATION = Pattern.compile("atom(?:ic)?_(?:fetch_)?([a-z]+).*");

    /** Where a state holds each id's first dimension. */
    static final Map<String, Integer> IDS = Map.of(
            "get_global_id",
            IntervalState.GLOBAL_ID,
            "get_local_id",
            IntervalState.LOCAL_ID,
            "get_group_id",
            IntervalState.GROUP_ID);

    private final IntervalInterpreter interpreter;

    BuiltinInterpreter(IntervalInterpreter interpreter) {
        this.interpreter = interpreter;
    }

    /** An empty result may be anything. */
    Interval[] call(IrExpr.BuiltinCall call, List<Interval[]> arguments) {
        BuiltinFunction function = call.function();
        if (function.synchronises()) {
            interpreter.listener.groupSizeQueried(0);
        }
        return switch (function.operation()) {
            case WORK_ITEM ->
                Interval.repeated(
                        workItem(
                                function.name(),
                                arguments.isEmpty() ? Interval.ZERO : arguments.get(0)[0]),
                        call.type().width());
            case IMAGE_READ, IMAGE_WRITE, IMAGE_QUERY ->
                new ImageCallInterpreter(interpreter, call, arguments).result();
            case VECTOR_LOAD, VECTOR_STORE -> vectorAccess(call, arguments);
            case ATOMIC -> atomic(call, arguments);
            case ASYNC_COPY -> arguments.size() > 5 ? unfollowed(call, arguments) : copy(call, arguments);
            case ADDRESS_SPACE -> call.type() instanceof Type.Pointer ? arguments.get(0) : new Interval[0];
            case PRINTF, PREFETCH, WAIT, BARRIER, FENCE -> new Interval[0];
            case SUB_GROUP_BLOCK, PIPE, ENQUEUE -> unfollowed(call, arguments);
            default ->
                function.effects().contains(BuiltinEffect.WRITES)
                        ? withSecondResult(call, arguments)
                        : new MathCallInterpreter(interpreter, call, arguments).result();
        };
    }

    private Interval[] unfollowed(IrExpr.BuiltinCall call, List<Interval[]> arguments) {
        return interpreter.expressions.unknown(call.type(), interpreter.accesses.escape(arguments, call.source()));
    }

    private Interval workItem(String name, Interval dimension) {
        LaunchSizes launch = interpreter.analysis.launch;
        if (name.endsWith("linear_id") || name.contains("sub_group")) {
            interpreter.listener.idQueried(0);
            return linear(name, launch);
        }
        if (name.equals("get_work_dim")) {
            return Interval.exactly(launch.global().size());
        }
        Interval found = null;
        for (int d = 0; d <= 3; d++) {
            if (d < 3 ? dimension.mayBe(d) : dimension.high() >= 3) {
                Interval value = d < 3
                        ? inDimension(name, d, launch)
                        : name.matches(".*(size|groups)") ? Interval.ONE : Interval.ZERO;
                found = found == null ? value : found.join(value);
            }
        }
        return found == null ? Interval.ANY : found;
    }

    private Interval inDimension(String name, int d, LaunchSizes launch) {
        if (!name.startsWith("get_global")) {
            interpreter.listener.groupSizeQueried(name.equals("get_local_id") ? 1 << d : 0);
        }
        Integer first = IDS.get(name);
        if (first != null) {
            interpreter.listener.idQueried(d);
            return id(first + d);
        }
        return switch (name) {
            case "get_global_size" -> Interval.exactly((double) launch.global(d));
            case "get_local_size", "get_enqueued_local_size" -> Interval.exactly((double) launch.local(d));
            case "get_num_groups" -> Interval.exactly((double) launch.groups(d));
            case "get_global_offset" -> Interval.exactly((double) launch.offset(d));
            default -> Interval.ANY;
        };
    }

    private Interval id(int slot) {
        Interval[] id = interpreter.state.get(slot);
        return id.length == 0 ? Interval.ZERO : id[0];
    }

    /** The size of a sub-group is the driver's choice, so all that is known is that it fits in a work-group. */
    private Interval linear(String name, LaunchSizes launch) {
        boolean global = name.equals("get_global_linear_id");
        if (!global) {
            interpreter.listener.groupSizeQueried(1);
        }
        if (name.contains("sub_group")) {
            double items = (double) launch.groupItems();
            return name.endsWith("_mask")
                    ? Interval.ANY
                    : name.endsWith("_id")
                            ? Interval.of(0, items - 1, ValueOrigins.DATA)
                            : Interval.of(1, items, ValueOrigins.DATA);
        }
        Interval sum = Interval.ZERO;
        for (int d = launch.global().size() - 1; d >= 0; d--) {
            Interval id = IntervalArithmetic.plus(
                    id((global ? IntervalState.GLOBAL_ID : IntervalState.LOCAL_ID) + d),
                    Interval.exactly(global ? (double) -launch.offset(d) : 0));
            sum = IntervalArithmetic.plus(
                    IntervalArithmetic.times(
                            sum, Interval.exactly((double) (global ? launch.global(d) : launch.local(d)))),
                    id);
        }
        return sum;
    }

    private static Interval count(IrExpr.BuiltinCall call, List<Interval[]> arguments, int argument) {
        return IntervalArithmetic.asOffset(
                arguments.get(argument)[0],
                IntervalInterpreter.laneOf(call.arguments().get(argument).type()));
    }

    private Interval[] vectorAccess(IrExpr.BuiltinCall call, List<Interval[]> arguments) {
        int last = arguments.size() - 1;
        boolean loads = call.function().operation() == BuiltinOperation.VECTOR_LOAD;
        int width = loads ? call.type().width() : arguments.get(0).length;
        Scalar lane = IntervalInterpreter.laneOf(
                IntervalInterpreter.pointee(call.arguments().get(last)));
        long step = (width == 3 && call.function().name().contains("a_half") ? 4L : width) * lane.bytes();
        Interval start = arguments.get(last)[0].offsetBy(count(call, arguments, last - 1), step);
        if (loads) {
            return interpreter.accesses.read(start, new Type.Array(lane, width), call.source());
        }
        interpreter.accesses.write(start, new Type.Array(lane, width), arguments.get(0), call.source());
        return new Interval[0];
    }

    private Interval[] atomic(IrExpr.BuiltinCall call, List<Interval[]> arguments) {
        String operation = ATOMIC_OPERATION.matcher(call.function().name()).replaceFirst("$1");
        Scalar type = IntervalInterpreter.laneOf(
                IntervalInterpreter.pointee(call.arguments().get(0)));
        Interval object = arguments.get(0)[0];
        Node site = call.source();
        int last = Math.min(operation.matches("cmpxchg|compare") ? 2 : 1, arguments.size() - 1);
        Interval operand = last == 0 ? Interval.ONE : arguments.get(last)[0];
        if (operation.matches("add|inc|sub|dec") && !operand.is(0)) {
            Interval amount = IntervalArithmetic.wrapToType(operand, type);
            return new Interval[] {
                interpreter.accesses.atomicAdd(
                        object, type, operation.matches("add|inc") ? amount : amount.negated(), site)
            };
        }
        Interval[] old = interpreter.accesses.read(object, type, site);
        if (!operation.matches("load|add|sub")) {
            boolean keepsAnOperand = operation.matches("xchg|exchange|cmpxchg|compare|store|init|min|max");
            interpreter.accesses.write(
                    object,
                    type,
                    new Interval[] {keepsAnOperand ? operand : Interval.unbounded(operand.origins())},
                    site);
        }
        if (operation.equals("compare")) {
            interpreter.accesses.write(arguments.get(1)[0], type, old, site);
        }
        return operation.matches("compare|flag") ? new Interval[0] : old;
    }

    private Interval[] copy(IrExpr.BuiltinCall call, List<Interval[]> arguments) {
        Type element = IntervalInterpreter.pointee(call.arguments().get(0));
        long bytes = interpreter.cells(element).bytes;
        Interval length = count(call, arguments, 2);
        Interval indexes = length.withBounds(0, Math.max(0, length.high() - 1));
        Interval strided =
                arguments.size() > 4 ? IntervalArithmetic.times(indexes, count(call, arguments, 3)) : indexes;
        boolean gathers = element.qualifiers().space() == AddressSpace.LOCAL;
        interpreter.listener.compared(Interval.ZERO, length, true);
        Interval from = arguments.get(1)[0].offsetBy(gathers ? strided : indexes, bytes);
        Interval to = arguments.get(0)[0].offsetBy(gathers ? indexes : strided, bytes);
        interpreter.accesses.write(to, element, interpreter.accesses.read(from, element, call.source()), call.source());
        return new Interval[0];
    }

    /** As {@code sincos} and {@code frexp} have. */
    private Interval[] withSecondResult(IrExpr.BuiltinCall call, List<Interval[]> arguments) {
        int last = arguments.size() - 1;
        Type type = IntervalInterpreter.pointee(call.arguments().get(last)).canonical();
        interpreter.accesses.write(
                arguments.get(last)[0], type, interpreter.expressions.unknown(type, 0), call.source());
        return call.function().name().equals("fract")
                ? Interval.repeated(Interval.of(0, 1, ValueOrigins.DATA), arguments.get(0).length)
                : new Interval[0];
    }
}
