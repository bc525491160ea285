package dev.clide.simulator.builtin.arithmetic;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.operation.Comparisons;
import dev.clide.simulator.operation.Components;

/** Comparisons, classes of floating numbers, and selection. What is not selected leaves no taint. */
public final class RelationalFunctions {
    private RelationalFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        Scalar type = call.componentType(0);
        boolean isVector = Components.count(call.type()) > 1;
        long truth = isVector ? -1 : 1;
        long sign = Components.signBit(type);
        return switch (call.name()) {
            case "isequal" -> compare(call, Operator.EQUAL, truth);
            case "isnotequal" -> compare(call, Operator.NOT_EQUAL, truth);
            case "isgreater" -> compare(call, Operator.GREATER, truth);
            case "isgreaterequal" -> compare(call, Operator.GREATER_EQUAL, truth);
            case "isless" -> compare(call, Operator.LESS, truth);
            case "islessequal" -> compare(call, Operator.LESS_EQUAL, truth);
            case "islessgreater" ->
                call.map((x, y) -> Math.abs(FloatBits.value(type, x) - FloatBits.value(type, y)) > 0 ? truth : 0);
            case "isordered" -> call.map((x, y) -> isNaN(type, x) || isNaN(type, y) ? 0 : truth);
            case "isunordered" -> call.map((x, y) -> isNaN(type, x) || isNaN(type, y) ? truth : 0);
            case "isnan" -> call.map(x -> isNaN(type, x) ? truth : 0);
            case "isinf" -> call.map(x -> Double.isInfinite(FloatBits.value(type, x)) ? truth : 0);
            case "isfinite" -> call.map(x -> Double.isFinite(FloatBits.value(type, x)) ? truth : 0);
            case "isnormal" -> {
                long exponent = FloatBits.bits(type, Double.POSITIVE_INFINITY);
                yield call.map(x -> (x & exponent) != 0 && (x & exponent) != exponent ? truth : 0);
            }
            case "signbit" -> call.map(x -> (x & sign) != 0 ? truth : 0);
            case "any", "all" -> anyOrAll(call, call.name().equals("any"));
            case "select" ->
                call.each(i -> call.emitter()
                        .select(
                                call.component(2, i),
                                isVector ? sign : -1,
                                call.component(1, i),
                                call.component(0, i)));
            case "bitselect" ->
                call.each(i -> bitselect(call, call.component(0, i), call.component(1, i), call.component(2, i)));
            default -> throw call.refusal();
        };
    }

    private static boolean isNaN(Scalar type, long bits) {
        return Double.isNaN(FloatBits.value(type, bits));
    }

    private static Register[] compare(BuiltinInvocation call, Operator operator, long truth) {
        return call.each(i -> Comparisons.emit(
                call.emitter(), operator, call.componentType(0), call.component(0, i), call.component(1, i), truth));
    }

    /** One clean component can decide the answer, whatever the others hold. */
    private static Register[] anyOrAll(BuiltinInvocation call, boolean any) {
        Register[] vector = call.arguments().get(0);
        Register result = call.emitter().temporary();
        Mask mask = call.group().mask;
        call.emitter().emit(() -> {
            result.inherit(mask, vector);
            for (int k = 0; k < mask.count; k++) {
                int lane = mask.lanes[k];
                boolean decided = false;
                for (Register component : vector) {
                    if (component.bits[lane] < 0 == any) {
                        decided = true;
                        if (component.taint(lane) == Taint.CLEAN) {
                            result.setTaint(lane, Taint.CLEAN);
                        }
                    }
                }
                result.bits[lane] = decided == any ? 1 : 0;
            }
        });
        return new Register[] {result};
    }

    static Register bitselect(BuiltinInvocation call, Register a, Register b, Register choice) {
        Register result = call.emitter().temporary();
        Mask mask = call.group().mask;
        long all = Components.allBits(call.resultType());
        call.emitter().emit(() -> {
            for (int lane = mask.first, end = mask.end; lane < end; lane++) {
                result.bits[lane] = (a.bits[lane] & ~choice.bits[lane]) | (b.bits[lane] & choice.bits[lane]);
            }
            result.inherit(mask, choice);
            for (int k = 0; (a.isTainted() || b.isTainted()) && k < mask.count; k++) {
                int lane = mask.lanes[k];
                long chosen = choice.bits[lane] & all;
                result.addTaint(lane, chosen == 0 ? a.taint(lane) : chosen == all ? b.taint(lane) : mixed(a, b, lane));
            }
        });
        return result;
    }

    /** The taint of some bits of each. Those that are left out may have been the bad ones. */
    private static char mixed(Register a, Register b, int lane) {
        char first = Taint.masked(a.taint(lane));
        char second = Taint.masked(b.taint(lane));
        char worst = Taint.worse(first, second);
        return first == Taint.CLEAN || second == Taint.CLEAN ? Taint.partial(worst) : worst;
    }
}
