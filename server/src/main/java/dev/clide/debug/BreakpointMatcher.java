package dev.clide.debug;

import dev.clide.debug.replay.GroupStack;
import dev.clide.debug.replay.Moment;
import dev.clide.debug.replay.MoveListener;
import dev.clide.debug.replay.ReversibleRun;
import dev.clide.debug.value.DataLocation;
import dev.clide.debug.value.Evaluation;
import dev.clide.debug.value.Evaluator;
import dev.clide.debug.value.ShownValue;
import dev.clide.debug.value.ValueFormatter;
import dev.clide.language.ir.IrStmt;
import dev.clide.simulator.StatementSite;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.NdRange;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.sanitizer.FaultOccurrence;
import dev.clide.source.Diagnostic;
import dev.clide.source.Span;
import dev.clide.status.Failure;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the places at which breakpoints apply, as a run moves. */
abstract class BreakpointMatcher implements MoveListener {
    private final ReversibleRun replay;
    private final Evaluator evaluator;
    private final Supplier<Breakpoints> breakpoints;
    private final HitCounts hits;
    private final Map<Integer, String> overwritten = new HashMap<>();

    BreakpointMatcher(ReversibleRun replay, Evaluator evaluator, HitCounts hits, Supplier<Breakpoints> breakpoints) {
        this.hits = hits;
        this.replay = replay;
        this.evaluator = evaluator;
        this.breakpoints = breakpoints;
    }

    /** The lane of the chosen work-item, or -1 if it is not in the executing group. */
    abstract int chosenLane();

    /** Whether a hit at this moment counts towards a hit count. */
    abstract boolean countsHits();

    abstract void matched(StopPoint point);

    abstract void logged(String line);

    @Override
    public void groupStarted() {
        hits.groupStarted();
    }

    /** Call it at each place that the run reaches. */
    void matchLines(StatementSite site) {
        for (LineBreakpoint breakpoint : breakpoints.get().lines()) {
            if (site.kind != StatementSite.Kind.AFTER_CALL && breakpoint.statements.contains(site.source)) {
                match(breakpoint);
            }
        }
    }

    void match(LineBreakpoint breakpoint) {
        int chosen = chosenLane();
        Mask mask = replay.group().mask;
        int[] lanes = (breakpoint.condition != null ? Arrays.stream(mask.lanes, 0, mask.count) : IntStream.of(chosen))
                .filter(lane -> lane >= 0 && replay.stack().startsVisit(lane))
                .toArray();
        if (lanes.length == 0) {
            return;
        }
        String text = "";
        try {
            lanes = satisfying(breakpoint.condition, lanes);
            if (lanes.length == 0 || !counts(breakpoint.id, breakpoint.hits)) {
                return;
            }
        } catch (Failure refused) {
            text = refused.getMessage();
        }
        LogMessage message = breakpoint.message;
        if (message != null && text.isEmpty()) {
            for (int lane : lanes) {
                logged((breakpoint.condition == null ? "" : workItem(lane) + ": ")
                        + message.format(expression -> valueOf(expression, lane)));
            }
        } else {
            int lane = Arrays.binarySearch(lanes, chosen) >= 0 ? chosen : lanes[0];
            matchedBreakpoint(breakpoint.id, lane, Stop.Reason.BREAKPOINT, text);
        }
    }

    private int[] satisfying(@Nullable String condition, int[] lanes) throws Failure {
        if (condition == null) {
            return lanes;
        }
        GroupStack stack = replay.stack();
        if (stack.isInPrologue(lanes[0]) || !evaluator.isValid(condition, stack.activeFrame(lanes[0]))) {
            return new int[0];
        }
        Evaluation evaluation = evaluator.test(condition, stack.activeFrame(lanes[0]), lanes);
        return Arrays.stream(lanes).filter(evaluation::holds).toArray();
    }

    /** The work-items that come to a place together are one hit. */
    private boolean counts(int id, HitCondition condition) {
        return condition.equals(HitCondition.ALWAYS) || (countsHits() && condition.accepts(hits.add(id, replay.now())));
    }

    private String valueOf(String expression, int lane) {
        try {
            return evaluator
                    .evaluate(expression, replay.stack().activeFrame(lane), lane)
                    .value(lane)
                    .text();
        } catch (Failure wrong) {
            return "<" + wrong.getMessage() + ">";
        }
    }

    private void matchedBreakpoint(int id, int lane, Stop.Reason reason, String text) {
        Moment moment = replay.lastMomentOf(lane);
        Object key = List.of(id, moment.launch(), replay.group().index(), moment.tick());
        matched(new StopPoint(moment, lane, new Stop(reason, text, List.of(id), null), key, null));
    }

    @Override
    public void aboutToWrite(Access access) {
        for (Breakpoints.OnWrite watch : breakpoints.get().writes()) {
            if (watch.location() instanceof DataLocation.InMemory place
                    && place.entryIn(access, replay.group().index()) >= 0) {
                overwritten.put(watch.id(), contents(place, access));
            }
        }
    }

    @Override
    public void accessed(Access access) {
        for (Breakpoints.OnWrite watch :
                access.site().kind().writes() ? breakpoints.get().writes() : List.<Breakpoints.OnWrite>of()) {
            if (watch.location() instanceof DataLocation.InMemory place) {
                int entry = place.entryIn(access, replay.group().index());
                if (entry >= 0) {
                    int lane = access.isByCopy() ? replay.group().mask.first : access.lanes[entry];
                    written(watch, lane, "from " + overwritten.get(watch.id()) + " to " + contents(place, access));
                }
            }
        }
    }

    private String contents(DataLocation.InMemory place, Access access) {
        return new ValueFormatter(replay.group(), place.lane()).text(place, access.allocation());
    }

    @Override
    public void assigned(IrStmt.Assign assignment) {
        Mask mask = replay.group().mask;
        for (Breakpoints.OnWrite watch : breakpoints.get().writes()) {
            if (watch.location() instanceof DataLocation.InRegisters place
                    && place.variable() == assignment.variable()
                    && place.group() == replay.group().index()
                    && Arrays.binarySearch(mask.lanes, 0, mask.count, place.lane()) >= 0
                    && (place.component() < 0
                            || assignment.components().isEmpty()
                            || assignment.components().contains(place.component()))) {
                ShownValue value = new ValueFormatter(replay.group(), place.lane())
                        .variable(replay.stack().activeFrame(place.lane()).activation(), place.variable());
                boolean isPart = place.component() >= 0 && value.parts().count() > 0;
                written(
                        watch,
                        place.lane(),
                        "to " + (isPart ? value.parts().part().apply(place.component()) : value).text());
            }
        }
    }

    private void written(Breakpoints.OnWrite watch, int lane, String change) {
        try {
            if (satisfying(watch.condition(), new int[] {lane}).length > 0 && counts(watch.id(), watch.hits())) {
                String text = workItem(lane) + " is about to set `" + watch.name() + "` " + change;
                matchedBreakpoint(watch.id(), lane, Stop.Reason.WRITE, text);
            }
        } catch (Failure refused) {
            matchedBreakpoint(watch.id(), lane, Stop.Reason.WRITE, refused.getMessage());
        }
    }

    @Override
    public void becameNonFinite(int lane, Span operation, double value) {
        if (breakpoints.get().nonFinite()) {
            String text = "`" + operation.text() + "` gives " + value + " in " + workItem(lane);
            matched(new StopPoint(
                    replay.lastMomentOf(lane), lane, Stop.of(Stop.Reason.NON_FINITE, text), operation, null));
        }
    }

    @Override
    public void faultFound(FaultOccurrence occurrence) {
        if (breakpoints.get().findings()) {
            Diagnostic fault = occurrence.diagnostic();
            int lane = occurrence.lane() < 0 ? replay.group().mask.first : occurrence.lane();
            Stop stop = new Stop(Stop.Reason.FINDING, fault.message(), List.of(), fault.code());
            matched(new StopPoint(replay.lastMomentOf(lane), lane, stop, occurrence.key(), occurrence.earlier()));
        }
    }

    private String workItem(int lane) {
        WorkGroup group = replay.group();
        return "work-item " + NdRange.text(group.range().globalId(group.index(), lane));
    }
}
