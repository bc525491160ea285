package dev.clide.run.infer.interpreter;

import dev.clide.language.ir.IrFunction;
import dev.clide.language.ir.IrProgram;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Node;
import dev.clide.run.infer.interval.CellLayout;
import dev.clide.run.infer.interval.Interval;
import dev.clide.run.infer.interval.IntervalMemory;
import dev.clide.run.infer.interval.ValueOrigins;
import dev.clide.run.planning.LaunchSizes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A kernel with its launch and its inputs, ready to be followed for any box of its work-items. */
public final class IntervalAnalysis {
    /** After this many steps in one box, loops are no longer followed pass by pass. */
    public static final long STEP_BUDGET = 200_000;

    private static final int PLAIN_ROUNDS = 2;

    /** @param slot {@link IntervalMemory#NONE} for a local or static variable */
    record Place(IrVariable variable, int slot) {}

    final IrProgram program;
    final IrFunction kernel;
    final LaunchSizes launch;
    final List<ParameterInput> inputs;
    final UsageListener listener;
    final long stepBudget;

    /** The values that the kernel's parameters start with. */
    final List<Interval[]> arguments = new ArrayList<>();

    /** Each place has one memory in all calls and rounds. Were it made anew, a kept address of it would never settle. */
    final Map<Place, IntervalMemory> memories = new HashMap<>();

    /** The addresses of strings, and of variables that another unit defines. */
    final IdentityHashMap<Node, Interval[]> literals = new IdentityHashMap<>();

    /** The {@link WorkEstimate} of each statement and arm that has been reached. */
    final IdentityHashMap<Object, Long> work = new IdentityHashMap<>();

    private final Map<Type, CellLayout> cells = new HashMap<>();
    private boolean widens;
    private boolean changed;

    private IntervalAnalysis(
            Analysis analysis,
            TopLevelDeclaration kernel,
            LaunchSizes launch,
            List<ParameterInput> inputs,
            UsageListener listener,
            long stepBudget) {
        Symbol function = Objects.requireNonNull(kernel.function());
        program = new IrProgram(analysis);
        this.kernel = Objects.requireNonNull(program.function(function));
        this.launch = launch;
        this.inputs = inputs;
        this.listener = listener;
        this.stepBudget = stepBudget;
        function.parameters().forEach(parameter -> arguments.add(argument(arguments.size(), parameter)));
    }

    public static IntervalAnalysis of(
            Analysis analysis, TopLevelDeclaration kernel, LaunchSizes launch, List<ParameterInput> inputs) {
        return new IntervalAnalysis(analysis, kernel, launch, inputs, UsageListener.NONE, STEP_BUDGET);
    }

    /** Goes through the kernel once, quickly and roughly, to tell a listener how it uses its values. */
    public static AccessFootprint scanUsage(
            Analysis analysis,
            TopLevelDeclaration kernel,
            LaunchSizes launch,
            List<ParameterInput> inputs,
            UsageListener listener) {
        return new IntervalAnalysis(analysis, kernel, launch, inputs, listener, 0).analyze(WorkItemBox.whole(launch));
    }

    /** It sees only those stores of other work-items that have been followed before. */
    public AccessFootprint analyze(WorkItemBox box) {
        return new IntervalInterpreter(this, box).run();
    }

    /** Follows all work-items until what they store in shared memory has nothing new in it. Later boxes see it all. */
    public AccessFootprint analyzeToFixpoint() {
        long steps = 0;
        for (int round = 0; ; round++) {
            widens = round >= PLAIN_ROUNDS;
            changed = false;
            AccessFootprint footprint = analyze(WorkItemBox.whole(launch));
            steps += footprint.steps;
            if (!changed) {
                footprint.steps = steps;
                return footprint;
            }
        }
    }

    CellLayout cells(Type type) {
        return cells.computeIfAbsent(type.canonical(), CellLayout::of);
    }

    /** Adds to what shared memory may hold. */
    void joinShared(IntervalMemory memory, Interval[] more) {
        Interval[] before = memory.contents;
        memory.contents =
                before == null ? more : Interval.join(before, more, widens ? Interval::widen : Interval::join);
        changed |= memory.contents != before;
    }

    void addToCounter(IntervalMemory memory, Interval total) {
        Interval before = memory.counted;
        memory.counted = widens ? before.widen(total) : before.join(total);
        changed |= !memory.counted.equals(before);
    }

    IntervalMemory newMemory(String name, Type type) {
        Type element = TypeRules.innermostElement(type);
        boolean repeats = !CellLayout.areTracked(type) && type.canonical() instanceof Type.Array;
        Layout layout = Layout.of(type);
        long bytes = layout != null ? layout.size() : repeats ? IntervalMemory.NONE : cells(type).bytes;
        IntervalMemory memory =
                new IntervalMemory(name, cells(repeats ? element : type), repeats, bytes, cells(element).bytes);
        memory.array = type.canonical() instanceof Type.Array;
        return memory;
    }

    /** The address of something that holds these values from the start. */
    Interval[] addressOf(Type type, Interval[] contents) {
        IntervalMemory memory = newMemory("", type);
        memory.contents = fitToLayout(contents, memory.cells);
        return new Interval[] {Interval.startOf(memory)};
    }

    private Interval[] argument(int index, Symbol parameter) {
        ParameterInput input = inputs.get(index);
        Interval[] given = input.cells().toArray(Interval[]::new);
        Type type = parameter.type().canonical();
        if (!(type instanceof Type.Pointer || type instanceof Type.Image)) {
            return type instanceof StructType ? addressOf(type, given) : fitToLayout(given, cells(type));
        }
        Type target = type instanceof Type.Pointer pointer ? pointer.pointee() : Scalar.VOID;
        target = target.canonical() == Scalar.VOID ? Scalar.UCHAR : target;
        CellLayout element = cells(TypeRules.innermostElement(target));
        long bytes =
                input.fixed() && type instanceof Type.Pointer ? input.size().get(0) : IntervalMemory.NONE;
        IntervalMemory memory = new IntervalMemory(parameter.name(), element, true, bytes, cells(target).bytes);
        memory.parameter = index;
        memory.links = Interval.originsOf(given) & ValueOrigins.INPUTS;
        memory.limit = input.size().get(0);
        memory.local = type instanceof Type.Pointer pointer && pointer.space() == AddressSpace.LOCAL;
        memory.contents = given.length == 0 ? null : fitToLayout(given, element);
        return new Interval[] {Interval.startOf(memory)};
    }

    private static Interval[] fitToLayout(Interval[] given, CellLayout cells) {
        return given.length == cells.count() ? given : Interval.repeated(Interval.ANY, cells.count());
    }
}
