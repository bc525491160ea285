package dev.clide.debug.replay;

import dev.clide.language.semantics.Analysis;
import dev.clide.run.plan.Plan;
import dev.clide.run.simulate.GroupScheduler;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.sanitizer.FaultOccurrence;
import dev.clide.source.Diagnostic;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/**
 * A run on the simulator that can be taken to any {@link Moment}. Forwards it runs on. Backwards it runs a work-group again
 * from a checkpoint, or where there is none, the whole plan. One thread may use it at a time.
 */
public final class ReversibleRun implements AutoCloseable {
    /** Hears each thing once, however often it is replayed. */
    public interface Listener {
        void printed(String text);

        void found(Diagnostic fault);
    }

    private final Supplier<PlanPass> passes;
    private final Listener listener;
    private final Set<Object> found = new HashSet<>();
    private final InputStamps inputs;
    private PlanPass pass;
    private boolean hasFoundRace;
    private int previewedLaunch;
    private long previewedGroup;

    /** @param sources by the plan's program indexes */
    public ReversibleRun(Plan plan, List<Analysis> sources, Map<String, Path> inputFiles, Listener listener) {
        this.listener = listener;
        inputs = new InputStamps(inputFiles.values());
        PrintedOnce printed = new PrintedOnce(listener::printed);
        passes = () -> new PlanPass(this, plan, sources, inputFiles, printed);
        pass = passes.get();
    }

    /**
     * From the next start of this launch, has a group run ahead of all others, so that nobody waits for those. It is then
     * undone, so the launch still ends as it would have. One launch has a preview at a time, and group 0 needs none.
     */
    public void preview(int launch, long group) {
        previewedLaunch = launch;
        previewedGroup = group;
    }

    /** 0 if the launch has no preview. */
    public long previewedGroup(int launch) {
        return launch == previewedLaunch ? previewedGroup : 0;
    }

    void faultFound(FaultOccurrence occurrence) {
        hasFoundRace |= occurrence.earlier() != null;
        if (found.add(occurrence.key())) {
            listener.found(occurrence.diagnostic());
        }
    }

    public boolean hasFoundRace() {
        return hasFoundRace;
    }

    public boolean hasFoundFaults() {
        return !found.isEmpty();
    }

    /** Runs on until the move's listener holds it. Returns false if the run ended first. */
    public boolean run(MoveListener move) throws Failure {
        return pass.run(move);
    }

    /** Has the next {@link #run} start no later than this moment's turn does. Until then there is nothing to look at. */
    public void rewind(Moment moment) throws InputStamps.Changed {
        if (moment.withTick(0).isBefore(now()) && !pass.rewind(moment)) {
            inputs.requireUnchanged();
            pass.abandon();
            pass = passes.get();
        }
    }

    public Moment now() {
        return pass.now();
    }

    /** The current one, or the last. */
    public GroupScheduler.ReadyLaunch launch() {
        return pass.launch();
    }

    public WorkGroup group() {
        return pass.group();
    }

    public GroupStack stack() {
        return pass.stack();
    }

    /** The latest moment at which a work-item of the executing group reached a place. Any does for a negative lane. */
    public Moment lastMomentOf(int lane) {
        return now().withTick(Math.max(1, stack().lastTick(lane < 0 ? group().mask.first : lane)));
    }

    @Override
    public void close() {
        pass.abandon();
    }
}
