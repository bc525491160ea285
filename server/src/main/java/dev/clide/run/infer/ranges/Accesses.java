package dev.clide.run.infer.ranges;

import dev.clide.semantics.type.Scalar;
import dev.clide.syntax.Node;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;

/** Reads and writes memory, and notes how far that reaches. */
final class Accesses {
    private final Machine machine;

    /** What one work-item has added to each memory with atomic functions. */
    private final IdentityHashMap<Memory, Range> added = new IdentityHashMap<>();

    Accesses(Machine machine) {
        this.machine = machine;
    }

    Range[] read(Places.Place place, Node site) {
        Cells cells = machine.cells(place.type());
        touch(place.pointer(), cells.bytes, site, use -> use.read = true);
        Range[] value = new Range
                [place.lanes().isEmpty() ? cells.count() : place.lanes().size()];
        for (int lane = 0; lane < value.length; lane++) {
            int cell = place.lanes().isEmpty() ? lane : place.lanes().get(lane);
            value[lane] = load(place.pointer(), cells.offsets[cell], cells.types[cell]);
        }
        if (machine.widenedLoops > 0) {
            checkLinks(place.pointer(), site);
        }
        return value;
    }

    private void checkLinks(Range pointer, Node site) {
        for (Memory memory : pointer.targets()) {
            long links = memory.links & pointer.origins() & machine.footprint.decisive;
            if (links != 0) {
                machine.fault(Fault.Kind.CYCLE, site, memory.name, Range.anyFrom(links), Memory.NONE);
            }
        }
    }

    private Range load(Range pointer, int offset, Scalar type) {
        Range found = null;
        for (Memory memory : pointer.targets()) {
            Range[] held = held(memory);
            Range value = held.length == 0 ? Range.ZERO : memory.load(held, pointer, offset, type);
            if (!memory.counted.is(0)) {
                value = Arithmetic.plus(value, memory.counted);
            }
            if (memory.array && !memory.local) {
                value = value.and(pointer);
            }
            found = found == null ? value : found.join(value);
        }
        return found == null ? Range.ANY : found;
    }

    private Range[] held(Memory memory) {
        if (memory.slot != Memory.NONE) {
            return machine.state.get(memory.slot);
        }
        return memory.contents == null ? new Range[0] : memory.contents;
    }

    void write(Places.Place place, Range[] value, Node site) {
        Cells cells = machine.cells(place.type());
        boolean marks = Arrays.stream(value).anyMatch(lane -> !lane.is(0));
        touch(place.pointer(), cells.bytes, site, use -> {
            use.written = true;
            use.marked |= marks;
        });
        List<Memory> targets = machine.state.isReachable() ? place.pointer().targets() : List.of();
        for (Memory memory : targets) {
            Range[] held = held(memory);
            Range[] changed = held.length == 0 ? Range.repeated(Range.ZERO, memory.cells.count()) : held.clone();
            for (int lane = 0; lane < Math.min(value.length, cells.count()); lane++) {
                int cell = lane < place.lanes().size() ? place.lanes().get(lane) : lane;
                memory.store(
                        changed,
                        place.pointer(),
                        cells.offsets[cell],
                        cells.types[cell],
                        value[lane],
                        targets.size() == 1);
            }
            if (memory.slot != Memory.NONE) {
                machine.state.set(memory.slot, changed);
            } else {
                machine.footprint.written |= memory.parameter != Memory.NONE && !memory.local;
                machine.simulation.share(memory, changed);
            }
        }
    }

    /** An atomic addition. It returns what was there before: at most what all the others have added. */
    Range add(Places.Place place, Range amount, Node site) {
        touch(place.pointer(), machine.cells(place.type()).bytes, site, use -> {
            use.atomic = true;
            use.written = true;
            use.marked = true;
        });
        Range step = amount.join(Range.ZERO);
        Geometry launch = machine.simulation.launch;
        for (Memory memory : machine.state.isReachable() ? place.pointer().targets() : List.<Memory>of()) {
            Range own = added.merge(memory, step, Arithmetic::plus);
            double times = machine.widenedLoops > 0
                    ? Range.ENDLESS
                    : (double) (memory.local ? launch.groupItems() : launch.items());
            machine.simulation.count(memory, Arithmetic.times(own, Range.of(times, times, Origins.DATA)));
            machine.footprint.written |= memory.parameter != Memory.NONE && !memory.local;
        }
        Range after = load(place.pointer(), 0, Machine.laneOf(place.type()));
        return after.within(after.low() - Math.min(0, amount.high()), after.high() - Math.max(0, amount.low()));
    }

    private void touch(Range pointer, long bytes, Node site, Consumer<Footprint.Use> note) {
        if (!machine.state.isReachable()) {
            return;
        }
        machine.footprint.indexing |= pointer.origins();
        if (!pointer.isPointer()) {
            machine.fault(Fault.Kind.WILD_POINTER, site, "", pointer, Memory.NONE);
        }
        double end = pointer.high() + (double) bytes;
        for (Memory memory : pointer.targets()) {
            if (pointer.low() < 0 || end > (double) memory.limit) {
                double size = (double) memory.elementBytes;
                Range elements = pointer.within(Math.floor(pointer.low() / size), Math.ceil(end / size) - 1);
                long length = memory.bytes == Memory.NONE ? Memory.NONE : memory.bytes / memory.elementBytes;
                machine.fault(Fault.Kind.OUTSIDE, site, memory.name, elements, length);
            }
            if (memory.parameter != Memory.NONE) {
                Footprint.Use use = machine.footprint.use(memory.parameter);
                note.accept(use);
                reach(use, 0, Math.min(end, (double) memory.limit), site);
            }
        }
    }

    void reach(Footprint.Use use, int axis, double end, Node site) {
        if (end > (double) use.reach[axis]) {
            use.reach[axis] = (long) end;
            use.furthest = machine.frame.code.span(site);
        }
    }
}
