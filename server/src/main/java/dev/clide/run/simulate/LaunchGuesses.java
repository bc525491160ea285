package dev.clide.run.simulate;

import dev.clide.language.ir.IrFunction;
import dev.clide.language.ir.IrProgram;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.planning.Assumption;
import dev.clide.run.simulate.DependenceAnalysis.Place;
import dev.clide.run.simulate.Origins.IdLevel;
import dev.clide.simulator.operation.Components;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What nobody chose about one launch, and which of that a fault rests on: its assumptions, and a local size that it
 * leaves to the driver. A fault rests on a guess if another might have avoided it, short of not doing the work at all.
 */
public final class LaunchGuesses {
    public static final String GLOBAL = "global";
    public static final String LOCAL = "local";

    /**
     * What may have caused a fault.
     *
     * @param values any guess among them counts
     * @param conditions a guess among them counts unless it is only a size, since a size only says how much work there is
     */
    private record Causes(Origins values, Origins conditions, boolean global, boolean local) {}

    private final KernelLaunch launch;
    private final List<Assumption> assumptions;
    private final IrFunction kernel;
    private final DependenceAnalysis dependences;
    private final boolean guessesGlobal;
    private final boolean guessesLocal;

    private LaunchGuesses(
            KernelLaunch launch,
            List<PlanMemory> memories,
            List<Assumption> assumptions,
            IrProgram program,
            IrFunction kernel) {
        this.launch = launch;
        this.assumptions = assumptions;
        this.kernel = kernel;
        dependences = new DependenceAnalysis(program, kernel);
        guessesGlobal = isAssumed(GLOBAL) && !fitsWhatIsGiven(memories);
        guessesLocal = isAssumed(LOCAL) || launch.local().isEmpty();
    }

    /** Null if the simulator cannot have run it. It needs a large stack. */
    public static @Nullable LaunchGuesses of(
            KernelLaunch launch, List<PlanMemory> memories, List<Assumption> assumptions, Analysis analysis) {
        IrProgram program = new IrProgram(analysis);
        Symbol symbol = analysis.global(launch.kernel());
        IrFunction kernel = symbol == null ? null : program.function(symbol);
        return kernel == null
                        || kernel.parameters().size() != launch.arguments().size()
                ? null
                : new LaunchGuesses(launch, memories, assumptions, program, kernel);
    }

    /** The keys of the guesses, as in {@link Assumption#key}. There are none for a fault in code that it does not run. */
    public List<String> behind(Diagnostic fault) {
        Place place = dependences.at(fault.span());
        if (place == null) {
            return List.of();
        }
        Causes causes =
                switch (fault.code()) {
                    case DATA_RACE, MISSING_BARRIER -> ofRace(fault, place);
                    case DIVERGENT_BARRIER -> ofDivergence(place);
                    case UNINITIALIZED_READ -> ofUnsetValue(fault, place);
                    default -> ofOperands(fault, place);
                };
        List<String> keys = new ArrayList<>();
        for (int index = 0; index < launch.arguments().size(); index++) {
            Assumption assumed = assumptionOf(launch.arguments().get(index));
            IrVariable parameter = kernel.parameters().get(index);
            Origins value = dependences.valueOf(parameter);
            if (assumed != null
                    && (causes.values.meets(value.and(dependences.addressOf(parameter)))
                            || (assumed.affectsBehavior() && causes.conditions.meets(value)))) {
                keys.add(assumed.key());
            }
        }
        if (causes.global && guessesGlobal) {
            keys.add(GLOBAL);
        }
        if (causes.local && guessesLocal) {
            keys.add(LOCAL);
        }
        return keys;
    }

    /** No length or launch helps an access before a buffer's start. A size in a guard limits an index that ids move. */
    private static Causes ofOperands(Diagnostic fault, Place place) {
        Origins operands = place.operands();
        boolean local = operands.has(IdLevel.LOCAL) || operands.has(IdLevel.GROUP);
        if (fault.detail() instanceof Diagnostic.BeforeStart) {
            return new Causes(operands.withoutAddresses(), place.conditions(), false, local);
        }
        boolean global = operands.has(IdLevel.GLOBAL) || operands.has(IdLevel.GROUP);
        Origins values = fault.code() == DiagnosticCode.OUT_OF_BOUNDS ? operands : operands.withoutAddresses();
        return new Causes(global || local ? values.and(place.conditions()) : values, place.conditions(), global, local);
    }

    /**
     * Work-items that meet at two places do so in a launch of any size. Those that meet at one may only be more than its
     * index was made for, in a group or in a row.
     */
    private Causes ofRace(Diagnostic fault, Place own) {
        Place both = fault.notes().stream()
                .map(note -> dependences.at(note.span()))
                .filter(Objects::nonNull)
                .reduce(own, Place::and);
        Origins addresses = both.operands().withoutAddresses();
        boolean atOnePlace = fault.notes().isEmpty();
        boolean betweenGroups = fault.code() == DiagnosticCode.DATA_RACE && dependences.mayBeForOneGroup();
        return new Causes(
                addresses,
                both.conditions(),
                betweenGroups
                        || (atOnePlace
                                && addresses.has(IdLevel.GLOBAL)
                                && launch.global().size() > 1),
                betweenGroups || (atOnePlace && addresses.has(IdLevel.LOCAL)));
    }

    /** A condition on local ids and constants alone is meant to split the group. Another may do so only at these sizes. */
    private Causes ofDivergence(Place place) {
        Origins values = place.conditions().and(place.operands().withoutAddresses());
        boolean bySize = values.has(IdLevel.GLOBAL)
                || kernel.parameters().stream().map(dependences::valueOf).anyMatch(values::meets);
        return new Causes(values, Origins.NONE, values.has(IdLevel.GLOBAL), bySize);
    }

    private Causes ofUnsetValue(Diagnostic fault, Place use) {
        Origins setting = fault.notes().stream()
                .map(note -> dependences.definitionOf(note.span()))
                .filter(Objects::nonNull)
                .reduce(Origins.NONE, Origins::and);
        return new Causes(setting, use.conditions(), setting.has(IdLevel.GLOBAL), setting.has(IdLevel.LOCAL));
    }

    private boolean isAssumed(String key) {
        return assumptions.stream().anyMatch(assumed -> assumed.key().equals(key));
    }

    private @Nullable Assumption assumptionOf(KernelLaunch.Argument argument) {
        return assumptions.stream()
                .filter(assumed -> assumed.isArgument()
                        && assumed.name().equals(argument.parameter().name()))
                .findFirst()
                .orElse(null);
    }

    /** A work-item for each element of a buffer that the run gives, or sides that it gives as numbers, are no guess. */
    private boolean fitsWhatIsGiven(List<PlanMemory> memories) {
        Set<Long> lengths = new HashSet<>();
        Set<Long> numbers = new HashSet<>();
        for (KernelLaunch.Argument argument : launch.arguments()) {
            if (assumptionOf(argument) != null) {
                continue;
            }
            if (argument.value() instanceof KernelLaunch.InMemory given) {
                lengths.add(memories.get(given.memory()).shape().length());
            } else if (argument.value() instanceof KernelLaunch.Bytes given) {
                byte[] bytes = Base64.getDecoder().decode(given.base64());
                numbers.add(Components.littleEndian(ByteBuffer.wrap(bytes), 0, Math.min(bytes.length, Long.BYTES)));
            }
        }
        return lengths.contains(launch.global().stream().reduce(1L, (items, side) -> items * side))
                || launch.global().stream().allMatch(side -> side == 1 || numbers.contains(side));
    }
}
