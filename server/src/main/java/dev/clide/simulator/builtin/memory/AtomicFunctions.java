package dev.clide.simulator.builtin.memory;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.builtin.arithmetic.Reduction;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.AccessSite.Kind;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.Observer;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.operation.Components;
import dev.clide.simulator.operation.Emitter;
import dev.clide.simulator.operation.MemoryOperations;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** The atomics of OpenCL C 1.x and of 2.0. The active work-items take their turns in the order of their lanes. */
public final class AtomicFunctions {
    /** This {@code memory_order} and those after it release. */
    private static final int RELEASE = 3;

    private static final int SEQUENTIALLY_CONSISTENT = 5;

    private final BuiltinInvocation call;
    private final Emitter emitter;
    private final WorkGroup group;
    private final Scalar type;

    private AtomicFunctions(BuiltinInvocation call) {
        this.call = call;
        emitter = call.emitter();
        group = call.group();
        type = call.name().startsWith("atomic_flag")
                ? Scalar.INT
                : Components.type(((Type.Pointer) call.argumentTypes().get(0)).pointee());
    }

    public static Register[] compile(BuiltinInvocation call) {
        Register result = new AtomicFunctions(call).emit();
        return call.each(component -> result);
    }

    private Register emit() {
        String name = call.name().substring(call.name().indexOf('_') + 1).replace("_explicit", "");
        return switch (name) {
            case "init" -> {
                MemoryOperations.store(
                        emitter,
                        site(Kind.WRITE),
                        type,
                        call.scalar(0),
                        call.arguments().get(1));
                yield call.scalar(1);
            }
            case "load" -> MemoryOperations.load(emitter, site(Kind.ATOMIC_READ), type, call.scalar(0))[0];
            case "xchg" -> exchange(call.scalar(1), null);
            case "cmpxchg" -> exchange(call.scalar(2), call.scalar(1));
            case "store", "exchange" -> {
                release(2);
                yield exchange(call.scalar(1), null);
            }
            case "flag_clear", "flag_test_and_set" -> {
                release(1);
                Register old = exchange(emitter.constant(name.equals("flag_clear") ? 0 : 1), null);
                yield emitter.map(bits -> bits != 0 ? 1 : 0, old);
            }
            case "compare_exchange_strong", "compare_exchange_weak" -> compareExchange();
            case "inc", "dec" -> combine(name.equals("inc") ? "add" : "sub", emitter.constant(1));
            default -> {
                if (name.startsWith("fetch_")) {
                    release(2);
                }
                yield combine(name.replace("fetch_", ""), call.scalar(1));
            }
        };
    }

    /** Work-items are in step, so an order matters only to the observer, which lets every atomic acquire. */
    private void release(int argument) {
        Register order =
                argument < call.arguments().size() ? call.scalar(argument) : emitter.constant(SEQUENTIALLY_CONSISTENT);
        emitter.emit(() -> {
            if (order.bits[group.mask.first] >= RELEASE) {
                group.observer.fence(Observer.LOCAL_FENCE | Observer.GLOBAL_FENCE);
            }
        });
    }

    private Register combine(String operator, Register operand) {
        boolean idempotent = List.of("min", "max", "and", "or").contains(operator);
        Kind kind = idempotent ? Kind.ATOMIC_IDEMPOTENT : Kind.ATOMIC_ACCUMULATE;
        return update(kind, Reduction.of(call, operator, type).operator(), operand, null);
    }

    private Register exchange(Register desired, @Nullable Register expected) {
        return update(Kind.ATOMIC_EXCHANGE, (old, given) -> given, desired, expected);
    }

    /** Gives the old value. If something is {@code expected}, only an object with those very bits is updated. */
    private Register update(Kind kind, LongBinaryOperator operator, Register operand, @Nullable Register expected) {
        AccessSite site = site(kind);
        Register address = call.scalar(0);
        Register result = emitter.temporary();
        int bytes = type.bytes();
        emitter.emit(() -> {
            Arrays.fill(result.bits, group.mask.first, group.mask.end, 0);
            result.clean();
            for (Access access = group.access(site, address); access.next(); ) {
                Allocation memory = access.allocation();
                for (int k = 0; k < access.count; k++) {
                    int lane = access.lanes[k];
                    long position = access.positions[k];
                    long old = Components.fromBytes(type, memory.get(position, bytes));
                    char oldTaint = memory.taint(position, bytes);
                    result.bits[lane] = old;
                    result.setTaint(lane, oldTaint);
                    long updated = old;
                    if (expected == null || expected.bits[lane] == old) {
                        updated = operator.applyAsLong(old, operand.bits[lane]);
                        memory.put(position, bytes, updated);
                        char kept = kind == Kind.ATOMIC_EXCHANGE ? Taint.CLEAN : oldTaint;
                        storeTaint(access, k, Taint.worse(kept, operand.taint(lane)));
                    }
                    access.changed[k] = updated != old;
                }
            }
        });
        return result;
    }

    private void storeTaint(Access access, int k, char taint) {
        if (access.allocation().keepsTaints()) {
            access.allocation().setTaint(access.positions[k], type.bytes(), taint);
        } else if (Taint.isWhollyUnset(taint)) {
            group.observer.faulted(access.lanes[k], new Fault.TaintedUse(call.span(), Fault.Use.OUTPUT, taint));
        }
    }

    /** The weak form never fails without cause. */
    private Register compareExchange() {
        Register pointer = call.scalar(1);
        Register expected = MemoryOperations.load(emitter, site(Kind.READ), type, pointer)[0];
        release(3);
        Register old = exchange(call.scalar(2), expected);
        AccessSite site = site(Kind.WRITE);
        Mask failed = new Mask(group.capacity());
        emitter.emit(() -> {
            int count = 0;
            for (int k = 0; k < group.mask.count; k++) {
                int lane = group.mask.lanes[k];
                failed.lanes[count] = lane;
                count += old.bits[lane] != expected.bits[lane] ? 1 : 0;
            }
            failed.truncate(count);
            for (Access access = group.access(site, pointer, failed); access.next(); ) {
                for (int k = 0; k < access.count; k++) {
                    access.allocation().put(access.positions[k], type.bytes(), old.bits[access.lanes[k]]);
                    storeTaint(access, k, old.taint(access.lanes[k]));
                    access.changed[k] = true;
                }
            }
        });
        return emitter.map((found, wanted) -> found == wanted ? 1 : 0, old, expected);
    }

    private AccessSite site(Kind kind) {
        return new AccessSite(call.span(), kind, type.bytes(), type.bytes(), false);
    }
}
