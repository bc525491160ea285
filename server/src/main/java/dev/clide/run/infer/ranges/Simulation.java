package dev.clide.run.infer.ranges;

import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Layout;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** A kernel with its launch and its inputs, ready to be followed for any box of its work-items. */
public final class Simulation {
    /** After this many steps in one box, loops are no longer followed pass by pass. */
    public static final long PATIENCE = 200_000;

    private static final int PLAIN_ROUNDS = 2;

    final Analysis analysis;
    final Geometry launch;
    final List<Input> inputs;
    final Watcher watcher;
    final long patience;

    /** Buffers, images, local arrays and variables at file scope. */
    final IdentityHashMap<Symbol, Memory> shared = new IdentityHashMap<>();

    private final TopLevel kernel;
    private final Map<Type, Cells> cells = new HashMap<>();
    private boolean widens;
    private boolean changed;

    private Simulation(
            Analysis analysis, TopLevel kernel, Geometry launch, List<Input> inputs, Watcher watcher, long patience) {
        this.analysis = analysis;
        this.kernel = kernel;
        this.launch = launch;
        this.inputs = inputs;
        this.watcher = watcher;
        this.patience = patience;
    }

    public static Simulation of(Analysis analysis, TopLevel kernel, Geometry launch, List<Input> inputs) {
        return new Simulation(analysis, kernel, launch, inputs, Watcher.NOBODY, PATIENCE);
    }

    /** Goes through the kernel once, quickly and roughly, for someone to watch. */
    public static Footprint survey(
            Analysis analysis, TopLevel kernel, Geometry launch, List<Input> inputs, Watcher watcher) {
        return new Simulation(analysis, kernel, launch, inputs, watcher, 0).follow(Box.whole(launch));
    }

    /** It sees only those stores of other work-items that have been followed before. */
    public Footprint follow(Box box) {
        return new Machine(this, kernel, box).run();
    }

    /** Follows all work-items until what they store in shared memory has nothing new in it. Later boxes see it all. */
    public Footprint followAll() {
        long steps = 0;
        for (int round = 0; ; round++) {
            widens = round >= PLAIN_ROUNDS;
            changed = false;
            Footprint footprint = follow(Box.whole(launch));
            steps += footprint.steps;
            if (!changed) {
                footprint.steps = steps;
                return footprint;
            }
        }
    }

    Cells cells(Type type) {
        return cells.computeIfAbsent(type.plain(), Cells::of);
    }

    /** Adds to what shared memory may hold. */
    void share(Memory memory, Range[] more) {
        Range[] before = memory.contents;
        memory.contents = before == null ? more : Range.join(before, more, widens ? Range::widen : Range::join);
        changed |= memory.contents != before;
    }

    void count(Memory memory, Range total) {
        Range before = memory.counted;
        memory.counted = widens ? before.widen(total) : before.join(total);
        changed |= !memory.counted.equals(before);
    }

    Memory newMemory(String name, Type type) {
        Type element = Cells.innermost(type);
        boolean repeats = !Cells.areTracked(type) && type.plain() instanceof Type.Array;
        Layout layout = Layout.of(type);
        long bytes = layout != null ? layout.size() : repeats ? Memory.NONE : cells(type).bytes;
        Memory memory = new Memory(name, cells(repeats ? element : type), repeats, bytes, cells(element).bytes);
        memory.array = type.plain() instanceof Type.Array;
        return memory;
    }

    /** The value that the kernel's parameter starts with. */
    Range[] argument(int index, Symbol parameter) {
        Input input = inputs.get(index);
        Range[] given = input.cells().toArray(Range[]::new);
        Type type = parameter.type().plain();
        if (!(type instanceof Type.Pointer || type instanceof Type.Image)) {
            return fitted(given, cells(type));
        }
        // The parameter's own variable is private, so its symbol is free to stand for what it points to.
        Memory memory = shared.get(parameter);
        if (memory == null) {
            Type target = type instanceof Type.Pointer pointer ? pointer.pointee() : Scalar.VOID;
            target = target.plain() == Scalar.VOID ? Scalar.UCHAR : target;
            Cells element = cells(Cells.innermost(target));
            long bytes =
                    input.fixed() && type instanceof Type.Pointer ? input.size().get(0) : Memory.NONE;
            memory = new Memory(parameter.name(), element, true, bytes, cells(target).bytes);
            memory.parameter = index;
            memory.links = Range.originsOf(given) & Origins.INPUTS;
            memory.limit = input.size().get(0);
            memory.local = type instanceof Type.Pointer pointer && pointer.space() == AddressSpace.LOCAL;
            memory.contents = given.length == 0 ? null : fitted(given, element);
            shared.put(parameter, memory);
        }
        return new Range[] {Range.startOf(memory)};
    }

    private static Range[] fitted(Range[] given, Cells cells) {
        return given.length == cells.count() ? given : Range.repeated(Range.ANY, cells.count());
    }
}
