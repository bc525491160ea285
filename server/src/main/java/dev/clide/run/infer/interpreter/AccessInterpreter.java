package dev.clide.run.infer.interpreter;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.run.infer.interval.CellLayout;
import dev.clide.run.infer.interval.Interval;
import dev.clide.run.infer.interval.IntervalArithmetic;
import dev.clide.run.infer.interval.IntervalMemory;
import dev.clide.run.infer.interval.ValueOrigins;
import dev.clide.run.planning.LaunchSizes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Reads and writes memory, and notes how far that reaches. */
final class AccessInterpreter {
    private final IntervalInterpreter interpreter;

    /** What one work-item has added to each memory with atomic functions. */
    private final IdentityHashMap<IntervalMemory, Interval> added = new IdentityHashMap<>();

    AccessInterpreter(IntervalInterpreter interpreter) {
        this.interpreter = interpreter;
    }

    Interval[] read(Interval pointer, Type type, Node site) {
        CellLayout cells = interpreter.cells(type);
        recordAccess(pointer, cells.bytes, site, use -> use.read = true);
        Interval[] value = new Interval[cells.count()];
        Arrays.setAll(value, cell -> load(pointer, cells.offsets[cell], cells.types[cell]));
        if (interpreter.widenedLoops > 0) {
            checkLinks(pointer, site);
        }
        return value;
    }

    private void checkLinks(Interval pointer, Node site) {
        for (IntervalMemory memory : pointer.targets()) {
            long links = memory.links & pointer.origins() & interpreter.footprint.conditionOrigins;
            if (links != 0) {
                interpreter.reportFault(
                        PossibleFault.Kind.CYCLE, site, memory.name, Interval.unbounded(links), IntervalMemory.NONE);
            }
        }
    }

    private Interval load(Interval pointer, int offset, Scalar type) {
        Interval found = null;
        for (IntervalMemory memory : pointer.targets()) {
            Interval[] held = contentsOf(memory);
            Interval value = held.length == 0 ? Interval.ZERO : memory.load(held, pointer, offset, type);
            if (!memory.counted.is(0)) {
                value = IntervalArithmetic.plus(value, memory.counted);
            }
            if (memory.array && !memory.local) {
                value = value.withOriginsOf(pointer);
            }
            found = found == null ? value : found.join(value);
        }
        return found == null ? Interval.ANY : found;
    }

    private Interval[] contentsOf(IntervalMemory memory) {
        if (memory.slot != IntervalMemory.NONE) {
            return interpreter.state.get(memory.slot);
        }
        return memory.contents == null ? new Interval[0] : memory.contents;
    }

    void write(Interval pointer, Type type, Interval[] value, Node site) {
        CellLayout cells = interpreter.cells(type);
        boolean storesNonZero = Arrays.stream(value).anyMatch(lane -> !lane.is(0));
        recordAccess(pointer, cells.bytes, site, use -> {
            use.written = true;
            use.storesNonZero |= storesNonZero;
        });
        List<IntervalMemory> targets = interpreter.state.isReachable() ? pointer.targets() : List.of();
        for (IntervalMemory memory : targets) {
            Interval[] held = contentsOf(memory);
            Interval[] changed =
                    held.length == 0 ? Interval.repeated(Interval.ZERO, memory.cells.count()) : held.clone();
            for (int cell = 0; cell < Math.min(value.length, cells.count()); cell++) {
                memory.store(
                        changed, pointer, cells.offsets[cell], cells.types[cell], value[cell], targets.size() == 1);
            }
            setContents(memory, changed);
        }
    }

    private void setContents(IntervalMemory memory, Interval[] contents) {
        if (memory.slot != IntervalMemory.NONE) {
            interpreter.state.set(memory.slot, contents);
        } else {
            interpreter.footprint.written |= memory.parameter != IntervalMemory.NONE && !memory.local;
            interpreter.analysis.joinShared(memory, contents);
        }
    }

    /**
     * Hands values to code that cannot be followed. It may write all that they lead to, so no length can be chosen for that.
     * Returns their origins.
     */
    long escape(List<Interval[]> values, Node site) {
        List<Interval> lanes =
                new ArrayList<>(values.stream().flatMap(Arrays::stream).toList());
        Set<IntervalMemory> seen = new HashSet<>();
        for (int next = 0; next < lanes.size() && interpreter.state.isReachable(); next++) {
            for (IntervalMemory memory :
                    lanes.get(next).targets().stream().filter(seen::add).toList()) {
                lanes.addAll(Arrays.asList(contentsOf(memory)));
                setContents(memory, Interval.repeated(Interval.ANY, memory.cells.count()));
                if (memory.parameter != IntervalMemory.NONE
                        && !interpreter.analysis.inputs.get(memory.parameter).fixed()) {
                    interpreter.reportFault(
                            PossibleFault.Kind.NOT_FOLLOWED, site, memory.name, Interval.ANY, IntervalMemory.NONE);
                }
            }
        }
        return Interval.originsOf(lanes.toArray(Interval[]::new));
    }

    /** An atomic addition. It returns what was there before: at most what all the others have added. */
    Interval atomicAdd(Interval pointer, Scalar type, Interval amount, Node site) {
        recordAccess(pointer, interpreter.cells(type).bytes, site, use -> {
            use.atomic = true;
            use.written = true;
            use.storesNonZero = true;
        });
        Interval step = amount.join(Interval.ZERO);
        LaunchSizes launch = interpreter.analysis.launch;
        for (IntervalMemory memory : interpreter.state.isReachable() ? pointer.targets() : List.<IntervalMemory>of()) {
            Interval own = added.merge(memory, step, IntervalArithmetic::plus);
            double times = interpreter.widenedLoops > 0
                    ? Interval.ENDLESS
                    : (double) (memory.local ? launch.groupItems() : launch.items());
            interpreter.analysis.addToCounter(
                    memory, IntervalArithmetic.times(own, Interval.of(times, times, ValueOrigins.DATA)));
            interpreter.footprint.written |= memory.parameter != IntervalMemory.NONE && !memory.local;
        }
        Interval after = load(pointer, 0, type);
        return after.withBounds(after.low() - Math.min(0, amount.high()), after.high() - Math.max(0, amount.low()));
    }

    private void recordAccess(Interval pointer, long bytes, Node site, Consumer<AccessFootprint.Use> note) {
        if (!interpreter.state.isReachable()) {
            return;
        }
        interpreter.footprint.addressOrigins |= pointer.origins();
        if (!pointer.isPointer()) {
            interpreter.reportFault(PossibleFault.Kind.WILD_POINTER, site, "", pointer, IntervalMemory.NONE);
        }
        double end = pointer.high() + (double) bytes;
        if (site instanceof Expr.Member member
                && interpreter.frame.code.typeOf(member.base()).canonical() instanceof Type.Vector vector
                && pointer.targets().stream()
                        .anyMatch(memory -> memory.parameter != IntervalMemory.NONE
                                && interpreter.cells(vector).bytes % memory.elementBytes == 0)) {
            // A compiler may move the whole vector for the sake of one lane.
            double whole = (double) interpreter.cells(vector).bytes;
            end = Math.ceil(end / whole) * whole;
        }
        for (IntervalMemory memory : pointer.targets()) {
            if (pointer.low() < 0 || end > (double) memory.limit) {
                double size = (double) memory.elementBytes;
                Interval elements = pointer.withBounds(Math.floor(pointer.low() / size), Math.ceil(end / size) - 1);
                long length =
                        memory.bytes == IntervalMemory.NONE ? IntervalMemory.NONE : memory.bytes / memory.elementBytes;
                interpreter.reportFault(PossibleFault.Kind.OUTSIDE, site, memory.name, elements, length);
            }
            if (memory.parameter != IntervalMemory.NONE) {
                AccessFootprint.Use use = interpreter.footprint.use(memory.parameter);
                note.accept(use);
                recordExtent(use, 0, Math.min(end, (double) memory.limit), site);
            }
        }
    }

    void recordExtent(AccessFootprint.Use use, int axis, double end, Node site) {
        if (end > (double) use.reach[axis]) {
            use.reach[axis] = (long) end;
            use.furthest = interpreter.frame.code.span(site);
        }
    }
}
