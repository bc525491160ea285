package dev.clide.debug;

import dev.clide.debug.replay.InputStamps;
import dev.clide.debug.replay.Moment;
import dev.clide.debug.replay.MoveListener;
import dev.clide.debug.replay.ReversibleRun;
import dev.clide.debug.value.Evaluator;
import dev.clide.debug.value.WorkItemIds;
import dev.clide.language.syntax.ast.Node;
import dev.clide.run.simulate.GroupScheduler;
import dev.clide.simulator.StatementSite;
import dev.clide.source.DiagnosticCode;
import dev.clide.status.Failure;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes a run to where a move ends, and knows which work-item is chosen. Each move returns null if the run ended.
 *
 * <p>A fault or a write is noticed while its statement executes. The run is then replayed to the start of that statement,
 * so that every stop has the state in which the statement found things.
 */
final class Navigator {
    /** Unwinds a move of several passes. */
    private static final class Paused extends Exception {
        private static final long serialVersionUID = 1;
    }

    private interface Search {
        @Nullable
        StopPoint find() throws Failure, Paused;
    }

    private final ReversibleRun replay;
    private final Evaluator evaluator;
    private final Consumer<String> log;

    /** What the user has been shown, and when. Going back forgets what is later. */
    private final Map<Object, Moment> shown = new HashMap<>();

    private final HitCounts hits = new HitCounts();

    volatile Breakpoints breakpoints = Breakpoints.NONE;
    volatile boolean isPausing;

    private List<Long> chosen;
    private int lane;

    /** Those before it only prepare the memory. */
    private int firstLaunch;

    /** Where the run is held, and if that is one side of a race, the other once it is known. */
    private @Nullable StopPoint current;

    private @Nullable StopPoint otherSide;

    Navigator(ReversibleRun replay, Evaluator evaluator, Consumer<String> log, List<Long> chosen) {
        this.replay = replay;
        this.evaluator = evaluator;
        this.log = log;
        this.chosen = chosen;
    }

    int lane() {
        return lane;
    }

    /** Chooses a work-item of the group that is held. */
    void choose(int other) {
        lane = other;
        chosen = replay.launch().range().globalId(replay.group().index(), lane);
    }

    private WorkItemIds ids() {
        return new WorkItemIds(replay.launch().range());
    }

    private int chosenLane() {
        WorkItemIds.GroupLane place = ids().locate(chosen);
        return place != null && place.group() == replay.group().index() ? place.lane() : -1;
    }

    private boolean isChosenActive() {
        int own = chosenLane();
        return own >= 0 && replay.stack().isActive(own);
    }

    /** Runs up to the first launch that is taken and has the chosen work-item, and in that as {@code stopOnEntry} says. */
    @Nullable
    Stop start(StepChoice steps, boolean stopOnEntry) throws Failure {
        firstLaunch = Integer.MAX_VALUE;
        return settle(() -> {
            Failure[] outside = {null};
            UnmetBreakpoints unmet = new UnmetBreakpoints();
            StopPoint first = new Forward(site -> stopOnEntry && isChosenActive(), Stop.Reason.ENTRY) {
                @Override
                void match(LineBreakpoint breakpoint) {
                    if (!isSilent(Stop.Reason.BREAKPOINT)) {
                        unmet.reached(breakpoint, replay.group(), isChosenActive());
                    }
                    super.match(breakpoint);
                }

                @Override
                public void launchStarted(GroupScheduler.ReadyLaunch launch) {
                    if (firstLaunch == Integer.MAX_VALUE && steps.takes(launch)) {
                        WorkItemIds.GroupLane place = ids().locate(chosen);
                        if (place == null) {
                            outside[0] = ids().outside(chosen);
                        } else {
                            firstLaunch = replay.now().launch();
                            preview(place.group());
                        }
                    }
                }
            }.find();
            if (firstLaunch == Integer.MAX_VALUE) {
                throw outside[0] != null ? outside[0] : steps.missing();
            }
            if (first == null) {
                unmet.explain(log);
            }
            return first;
        });
    }

    @Nullable
    Stop startAt(ElementChoice element, StepChoice steps) throws Failure {
        LastWriterSearch search = new LastWriterSearch(replay, element, steps) {
            @Override
            public boolean reached(StatementSite site) {
                return isPausing;
            }
        };
        return settle(() -> {
            run(search);
            return search.result();
        });
    }

    /** Returns the turn in which the group will first run. */
    private long preview(long group) {
        boolean runsAhead = group > 0 && !replay.hasFoundRace() && !GroupOrder.matters(replay.launch());
        replay.preview(replay.now().launch(), runsAhead ? group : 0);
        return runsAhead ? Moment.PREVIEW : group;
    }

    @Nullable
    Stop move(Move move) throws Failure {
        Moment from = replay.now();
        return settle(() -> switch (move) {
            case CONTINUE -> new Forward(site -> false, Stop.Reason.STEP).find();
            case STEP_IN, STEP_OVER, STEP_OUT -> {
                StepGoal goal = new StepGoal(replay, move, lane);
                yield new Forward(site -> isChosenActive() && goal.isAt(site, chosenLane()), Stop.Reason.STEP).find();
            }
            case STEP_BACK, REVERSE_CONTINUE -> {
                try {
                    yield back(move == Move.STEP_BACK ? stepBack(from) : reverse(from));
                } catch (InputStamps.Changed changed) {
                    yield StopPoint.of(from, lane, Stop.of(Stop.Reason.STEP, changed.getMessage()));
                }
            }
            case TO_ENTRY -> back(entry(from));
        });
    }

    private StopPoint entry(Moment within) {
        return StopPoint.of(within.withTick(1), lane, Stop.of(Stop.Reason.ENTRY));
    }

    private StopPoint back(StopPoint point) {
        shown.values().removeIf(point.moment()::isBefore);
        firstLaunch = Math.min(firstLaunch, point.moment().launch());
        return point;
    }

    /** From its first statement, a work-item goes to its end in the last launch that had it. */
    private StopPoint stepBack(Moment from) throws Failure, Paused {
        long tick = replay.stack().previousVisit(lane);
        if (tick > 0) {
            return StopPoint.of(from.withTick(tick), lane, Stop.of(Stop.Reason.STEP));
        }
        StopPoint[] last = {entry(from)};
        if (from.launch() > 0) {
            replay.rewind(Moment.START);
            run(site -> {
                Moment now = replay.now();
                if (now.launch() < from.launch()
                        && site.kind == StatementSite.Kind.END
                        && isChosenActive()
                        && !repeatsPreview()) {
                    last[0] = StopPoint.of(now, chosenLane(), Stop.of(Stop.Reason.STEP));
                }
                return isPausing || now.launch() == from.launch();
            });
        }
        return last[0];
    }

    private boolean repeatsPreview() {
        Moment now = replay.now();
        return now.turn() > 0 && now.turn() == replay.previewedGroup(now.launch());
    }

    /** Goes to a work-item of another group: to the statement that is shown now if it comes there, else to its first. */
    @Nullable
    Stop select(WorkItemIds.GroupLane place) throws Failure {
        Node statement = replay.stack().frames(lane).get(0).statement().source;
        int launch = replay.now().launch();
        Moment begin = new Moment(launch, preview(place.group()), 1);
        Stop stop = Stop.of(Stop.Reason.CHOSEN);
        return settle(() -> {
            replay.rewind(begin.isBefore(replay.now()) ? begin : replay.now());
            run(site -> isPausing
                    || (!replay.now().isBefore(begin)
                            && replay.stack().isActive(place.lane())
                            && (site.source == statement || replay.stack().hasFinished(place.lane()))));
            Moment found = replay.stack().siteOf(place.lane()).source == statement ? replay.now() : begin;
            return back(StopPoint.of(found, place.lane(), stop));
        });
    }

    /** Whether it is held where only some work-items have come to a barrier. */
    boolean isAtDivergence() {
        return current != null && current.stop().code() == DiagnosticCode.DIVERGENT_BARRIER;
    }

    boolean isAtRace() {
        return otherSide != null || (current != null && current.earlier() != null);
    }

    /** Goes from one access of a race to the other. */
    @Nullable
    Stop crossRace() throws Failure {
        StopPoint here = Objects.requireNonNull(current);
        StopPoint known = otherSide;
        Stop stop = settle(() -> known != null ? known : earlierAccess(here));
        otherSide = stop != null && stop.reason() == Stop.Reason.FINDING ? here : null;
        return stop;
    }

    private StopPoint earlierAccess(StopPoint later) throws Failure, Paused {
        EarlierAccessSearch search = new EarlierAccessSearch(replay, later) {
            @Override
            public boolean reached(StatementSite site) {
                return isPausing || isOver();
            }
        };
        replay.rewind(search.result().moment());
        run(search);
        return search.result();
    }

    /** The latest stop before a moment: in its group if there is one, which is quick to find. Else the first statement. */
    private StopPoint reverse(Moment from) throws Failure, Paused {
        StopPoint entry = entry(from);

        StopPoint found = new Backward(from, from.withTick(0), from).find();
        if (found == null) {
            found = new Backward(from, Moment.START, from.withTick(0)).find();
        }
        return found != null ? found : entry;
    }

    /** Looks for a stop, and goes there. */
    private @Nullable Stop settle(Search search) throws Failure {
        otherSide = null;
        try {
            current = search.find();
            if (current != null && !current.moment().equals(replay.now())) {
                Moment goal = current.moment();
                if (goal.isBefore(replay.now())) {
                    replay.rewind(goal);
                }
                run(site -> isPausing || !replay.now().isBefore(goal));
            }
        } catch (Paused paused) {
            firstLaunch = Math.min(firstLaunch, replay.now().launch());
            int own = chosenLane();
            current = StopPoint.of(
                    replay.now(), isChosenActive() ? own : replay.group().mask.first, Stop.of(Stop.Reason.PAUSE));
        }
        if (current == null) {
            return null;
        }
        choose(current.lane());
        if (current.stop().reason() != Stop.Reason.STEP) {
            shown.put(current.key(), current.moment());
        }
        return current.stop();
    }

    private void run(MoveListener listener) throws Failure, Paused {
        if (replay.run(listener) && isPausing) {
            throw new Paused();
        }
    }

    private abstract class Scan extends BreakpointMatcher {
        final Moment from;

        Scan(Moment from) {
            super(replay, evaluator, hits, () -> breakpoints);
            this.from = from;
        }

        @Override
        int chosenLane() {
            return Navigator.this.chosenLane();
        }

        @Override
        boolean countsHits() {
            return replay.now().launch() >= firstLaunch && !repeatsPreview();
        }

        /** Where the chosen work-item does again what it did in a preview. */
        boolean isSilent(Stop.Reason reason) {
            return reason != Stop.Reason.FINDING
                    && repeatsPreview()
                    && !replay.now().isInTurnOf(from)
                    && chosenLane() >= 0;
        }
    }

    private class Forward extends Scan {
        private final Predicate<StatementSite> goal;
        private final Stop.Reason atGoal;
        private final List<StopPoint> found = new ArrayList<>();
        private boolean isAtNewPlace;

        Forward(Predicate<StatementSite> goal, Stop.Reason atGoal) {
            super(replay.now());
            this.goal = goal;
            this.atGoal = atGoal;
        }

        /** Also in the launches that only prepare the memory. */
        @Override
        boolean isSilent(Stop.Reason reason) {
            return replay.now().launch() < firstLaunch || super.isSilent(reason);
        }

        @Nullable
        StopPoint find() throws Failure, Paused {
            if (breakpoints.countHits()) {
                replay.rewind(from);
            }
            run(this);
            StopPoint first =
                    found.stream().min(Comparator.comparing(StopPoint::moment)).orElse(null);
            if (first == null) {
                return null;
            }
            // One mistake may be two faults, as an index outside an array is. The later says more.
            for (StopPoint other : found) {
                if (other.moment().equals(first.moment())
                        && other.stop().reason() == first.stop().reason()
                        && other.stop().code() == first.stop().code()
                        && other.lane() == first.lane()) {
                    shown.put(first.key(), first.moment());
                    first = other;
                }
            }
            return first;
        }

        @Override
        public boolean reached(StatementSite site) {
            if (isPausing || !found.isEmpty()) {
                return true;
            }
            isAtNewPlace = from.isBefore(replay.now());
            matchLines(site);
            if (found.isEmpty() && isAtNewPlace && !isSilent(atGoal) && goal.test(site)) {
                found.add(StopPoint.of(replay.now(), chosenLane(), Stop.of(atGoal)));
            }
            return !found.isEmpty();
        }

        @Override
        void matched(StopPoint point) {
            Stop.Reason reason = point.stop().reason();
            boolean isAhead = reason == Stop.Reason.BREAKPOINT
                    ? isAtNewPlace
                    : !replay.now().isBefore(from);
            if (isAhead && !isSilent(reason) && !shown.containsKey(point.key())) {
                found.add(point);
            }
        }

        @Override
        void logged(String line) {
            if (isAtNewPlace && !isSilent(Stop.Reason.BREAKPOINT)) {
                log.accept(line);
            }
        }
    }

    private final class Backward extends Scan {
        private final Moment first;
        private final Moment end;
        private final Set<Object> seen = new HashSet<>();
        private @Nullable StopPoint latest;

        Backward(Moment from, Moment first, Moment end) {
            super(from);
            this.first = first;
            this.end = end;
        }

        @Nullable
        StopPoint find() throws Failure, Paused {
            replay.rewind(first);
            run(this);
            return latest;
        }

        @Override
        public boolean reached(StatementSite site) {
            if (isPausing || !replay.now().isBefore(end)) {
                return true;
            }
            matchLines(site);
            return false;
        }

        @Override
        void matched(StopPoint point) {
            if (!point.moment().isBefore(first)
                    && !isSilent(point.stop().reason())
                    && seen.add(point.key())
                    && (latest == null || !point.moment().isBefore(latest.moment()))) {
                latest = point;
            }
        }

        @Override
        void logged(String line) {}
    }
}
