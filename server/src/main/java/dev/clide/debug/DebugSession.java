package dev.clide.debug;

import dev.clide.debug.replay.GroupStack;
import dev.clide.debug.replay.ReversibleRun;
import dev.clide.debug.replay.WorkItemFrame;
import dev.clide.debug.value.DataLocation;
import dev.clide.debug.value.Evaluator;
import dev.clide.debug.value.GroupValues;
import dev.clide.debug.value.ShownValue;
import dev.clide.debug.value.WorkItemIds;
import dev.clide.simulator.StatementSite;
import dev.clide.simulator.machine.NdRange;
import dev.clide.source.Diagnostic;
import dev.clide.status.Failure;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run under the debugger. It is held between moves, each of which returns null if the run ended, and nothing may be
 * asked of it after that or after a move has failed. One thread with a large stack may use it at a time, but any may
 * {@link #pause} it and change what it {@link #stopAt stops at}.
 */
public final class DebugSession implements AutoCloseable {
    /** Hears what is to be shown besides the stops, during a move. */
    @FunctionalInterface
    public interface Listener {
        /** A log message, or a fault that the sanitizer has found. */
        void noted(String line);

        /** The kernel's own output. */
        default void printed(String text) {}
    }

    private final DebugStart start;
    private final StepChoice steps;
    private final @Nullable ElementChoice element;
    private final ReversibleRun replay;
    private final Evaluator evaluator = new Evaluator();
    private final Navigator navigator;

    /** Throws if the run has no such work-item, element or step. Nothing runs before {@link #start}. */
    public DebugSession(DebugTarget target, DebugStart start, Listener listener) throws Failure {
        this.start = start;
        steps = new StepChoice(target, start);
        element = start.element() == null ? null : ElementChoice.parse(start.element(), target);
        replay = new ReversibleRun(
                element == null ? target.plan() : element.plan(),
                target.sources(),
                target.inputFiles(),
                new ReversibleRun.Listener() {
                    @Override
                    public void printed(String text) {
                        listener.printed(text);
                    }

                    @Override
                    public void found(Diagnostic fault) {
                        listener.noted(fault.span() + ": error: " + fault.message());
                    }
                });
        navigator = new Navigator(
                replay, evaluator, listener::noted, Objects.requireNonNullElse(start.workItem(), List.of()));
    }

    public void stopAt(Breakpoints breakpoints) {
        navigator.breakpoints = breakpoints;
    }

    /** While this is set, a move stops at the next statement. */
    public void pause(boolean wanted) {
        navigator.isPausing = wanted;
    }

    /** The first move. Throws if nothing wrote the element. */
    public @Nullable Stop start() throws Failure {
        return element == null ? navigator.start(steps, start.stopOnEntry()) : navigator.startAt(element, steps);
    }

    public @Nullable Stop move(Move move) throws Failure {
        return navigator.move(move);
    }

    /** Throws if the current launch has no such work-item, and changes nothing. */
    public WorkItemIds.GroupLane find(List<Long> workItem) throws Failure {
        WorkItemIds.GroupLane place = ids().locate(workItem);
        if (place == null) {
            throw ids().outside(workItem);
        }
        return place;
    }

    /** Chooses a work-item. For one of another group this is a move, to the same statement or else its first. */
    public @Nullable Stop select(WorkItemIds.GroupLane place) throws Failure {
        if (place.group() != replay.group().index()) {
            return navigator.select(place);
        }
        choose(place.lane());
        return Stop.of(Stop.Reason.CHOSEN);
    }

    /** Chooses a work-item of the group that is held. */
    public void choose(int lane) {
        navigator.choose(lane);
    }

    /** Whether the sanitizer has found any so far. */
    public boolean hasFoundFaults() {
        return replay.hasFoundFaults();
    }

    public boolean isAtRace() {
        return navigator.isAtRace();
    }

    /** Moves from the access at which a race was found to the other work-item's, or back. */
    public @Nullable Stop crossRace() throws Failure {
        return navigator.crossRace();
    }

    /** The chosen work-item's. */
    public int lane() {
        return navigator.lane();
    }

    /** How many work-items the group has. */
    public int lanes() {
        return replay.group().size();
    }

    private WorkItemIds ids() {
        return new WorkItemIds(replay.launch().range());
    }

    /** The global id of the chosen work-item. */
    public List<Long> workItem() {
        return replay.launch().range().globalId(replay.group().index(), lane());
    }

    /** As in "(3, 1) waits at line 12". */
    public String describe(int lane) {
        GroupStack stack = replay.stack();
        StatementSite site = stack.siteOf(lane);

        String place = "line " + (site.line + 1)
                + (site.span
                                .file()
                                .isSameFile(replay.launch().program().analysis().main())
                        ? ""
                        : " of " + site.span.file().name());
        String state = navigator.isAtDivergence()
                ? (stack.isActive(lane) ? " waits for the others at " : " has left for ")
                : (stack.isActive(lane) ? " at " : " waits at ");
        return NdRange.text(replay.launch().range().globalId(replay.group().index(), lane))
                + (stack.hasFinished(lane) ? " has finished" : state + place);
    }

    /** Innermost first. */
    public List<WorkItemFrame> frames(int lane) {
        return replay.stack().frames(lane);
    }

    /** The parameters and variables in scope. */
    public List<ShownValue> locals(WorkItemFrame frame) {
        return Evaluator.locals(replay.group(), frame);
    }

    /** The variables at program scope that the function uses. */
    public List<ShownValue> globals(WorkItemFrame frame) {
        return Evaluator.globals(replay.group(), frame);
    }

    public List<ShownValue> ids(WorkItemFrame frame) {
        return ids().describe(replay.group().index(), frame.lane());
    }

    /** Throws what is wrong with the expression, and changes nothing. */
    public ShownValue evaluate(String expression, WorkItemFrame frame) throws Failure {
        return evaluator.evaluate(expression, frame, frame.lane()).value(frame.lane());
    }

    public GroupValues acrossGroup(String expression, WorkItemFrame frame) throws Failure {
        return GroupValues.of(expression, evaluator, replay, frame);
    }

    public DataLocation locate(String expression, WorkItemFrame frame) throws Failure {
        return evaluator.locate(expression, replay.group(), frame);
    }

    /** For a caller that follows the run by itself. Once it has moved it, the session can only be closed. */
    public ReversibleRun run() {
        return replay;
    }

    @Override
    public void close() {
        replay.close();
    }
}
