package dev.clide.debug;

import dev.clide.debug.replay.MoveListener;
import dev.clide.debug.replay.ReversibleRun;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.run.simulate.GroupScheduler;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.Allocation;
import dev.clide.status.Failure;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows a run in its true order, to find the store that last wrote an element. */
abstract class LastWriterSearch implements MoveListener {
    private final ReversibleRun replay;
    private final ElementChoice element;
    private final StepChoice steps;

    /** Swaps and copies decide only later which memory it is, so the same bytes are followed in all. */
    private final IdentityHashMap<Allocation, StopPoint> writers = new IdentityHashMap<>();

    private final Set<Allocation> setByStep = Collections.newSetFromMap(new IdentityHashMap<>());
    private @Nullable Allocation inChosenLaunch;
    private @Nullable StopPoint afterChosenLaunch;
    private boolean hasChosenLaunch;

    LastWriterSearch(ReversibleRun replay, ElementChoice element, StepChoice steps) {
        this.replay = replay;
        this.element = element;
        this.steps = steps;
    }

    @Override
    public void launchStarted(GroupScheduler.ReadyLaunch launch) {
        inChosenLaunch = steps.takes(launch) ? launch.memories().apply(element.memory()) : null;
        if (inChosenLaunch != null) {
            hasChosenLaunch = true;
            afterChosenLaunch = writers.get(inChosenLaunch);
        }
    }

    @Override
    public void accessed(Access access) {
        Allocation memory = access.allocation();
        if (!access.site().kind().writes() || memory.space() != AddressSpace.GLOBAL) {
            return;
        }
        int bytes = access.site().bytes();
        for (int k = access.count - 1; k >= 0; k--) {
            boolean hasOnlyRead = access.site().kind().isAtomic() && !access.changed[k] && writers.containsKey(memory);
            if (access.positions[k] < element.offset() + element.bytes()
                    && element.offset() < access.positions[k] + bytes
                    && !hasOnlyRead) {
                int lane = access.isByCopy() ? replay.group().mask.first : access.lanes[k];
                Stop stop = Stop.of(Stop.Reason.CHOSEN, "this is the last store to `" + element.text() + "`");
                writers.put(memory, StopPoint.of(replay.lastMomentOf(lane), lane, stop));
                afterChosenLaunch = memory == inChosenLaunch ? writers.get(memory) : afterChosenLaunch;
                return;
            }
        }
    }

    @Override
    public void overwritten(Allocation memory, @Nullable Allocation from) {
        StopPoint copied = from == null ? null : writers.get(from);
        writers.compute(memory, (any, old) -> copied);
        setByStep.add(memory);
    }

    /** After the run's end. Throws if no kernel wrote it. */
    StopPoint result() throws Failure {
        if (!hasChosenLaunch) {
            throw steps.missing();
        }
        Allocation memory = replay.launch().memories().apply(element.memory());
        StopPoint writer = steps.isNarrow() ? afterChosenLaunch : writers.get(memory);
        if (writer == null) {
            throw Failure.request(
                    setByStep.contains(memory)
                            ? "no kernel wrote `" + element.text()
                                    + "`\nit holds what a step filled, wrote or copied there"
                            : "nothing wrote `" + element.text() + "`\nit still holds its first value");
        }
        return writer;
    }
}
