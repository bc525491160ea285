package dev.clide.debug.trace;

import dev.clide.debug.replay.GroupStack;
import dev.clide.debug.replay.Moment;
import dev.clide.debug.replay.MoveListener;
import dev.clide.debug.replay.ReversibleRun;
import dev.clide.debug.value.Evaluator;
import dev.clide.debug.value.ShownValue;
import dev.clide.debug.value.ValueFormatter;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.simulator.StatementSite;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.Mask;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Follows one work-item from its first statement to the kernel's end, and notes each line and what it writes. */
final class StepRecorder implements MoveListener {
    private static final int MOST_KEPT = 100_000;
    private static final int MOST_FOLLOWED = 10_000_000;

    /** The line that the work-item is at in one of its calls. */
    private record OpenStep(List<StatementSite> place, Map<String, String> values) {}

    private final ReversibleRun replay;
    private final int lane;
    private final Moment entry;
    private final BooleanSupplier isOverdue;
    private final LoopFolder folder = new LoopFolder();

    /** From the kernel inwards. A line goes on once the functions that it called have returned. */
    private final List<OpenStep> open = new ArrayList<>();

    private long followed;
    private boolean hasFinished;
    private @Nullable String unfinished;

    /** The run is held at the work-item's first statement. */
    StepRecorder(ReversibleRun replay, int lane, BooleanSupplier isOverdue) {
        this.replay = replay;
        this.lane = lane;
        this.isOverdue = isOverdue;
        entry = replay.now();
        reached(replay.stack().siteOf(lane));
    }

    WorkItemTrace trace(List<Long> workItem) {
        return new WorkItemTrace(workItem, folder.steps(), unfinished);
    }

    @Override
    public boolean reached(StatementSite site) {
        hasFinished |= !replay.now().isInTurnOf(entry);
        if (!hasFinished && replay.stack().isActive(lane)) {
            record(site);
        }
        if (hasFinished) {
            return true;
        } else if (folder.size() >= MOST_KEPT || followed >= MOST_FOLLOWED) {
            unfinished = "the work-item has taken " + followed + " steps, and goes on";
        } else if (isOverdue.getAsBoolean()) {
            unfinished = "the time of `--timeout` has passed";
        }
        return unfinished != null;
    }

    private void record(StatementSite site) {
        GroupStack stack = replay.stack();
        int depth = stack.depth(lane);
        open.subList(Math.min(depth, open.size()), open.size()).clear();
        if (site.kind == StatementSite.Kind.END) {
            hasFinished = depth == 1;
            open.subList(Math.min(depth - 1, open.size()), open.size()).clear();
        } else if (site.kind == StatementSite.Kind.START && stack.startsVisit(lane)) {
            Map<String, String> values = new LinkedHashMap<>();
            if (open.size() == depth) {
                open.remove(depth - 1);
            } else if (depth > 1) {
                Evaluator.locals(replay.group(), stack.activeFrame(lane))
                        .forEach(parameter -> values.put(parameter.name(), parameter.text()));
            }
            List<StatementSite> place =
                    new ArrayList<>(open.isEmpty() ? List.of() : innermost().place());
            place.add(site);
            open.add(new OpenStep(place, values));
            folder.add(place, new WorkItemTrace.Step(site.span, depth - 1, values, 0));
            followed++;
        }
    }

    private OpenStep innermost() {
        return open.get(open.size() - 1);
    }

    /** False while a call's arguments go into its parameters, before its first line. */
    private boolean isInALine() {
        return !hasFinished && open.size() == replay.stack().depth(lane);
    }

    @Override
    public void assigned(IrStmt.Assign assignment) {
        Mask mask = replay.group().mask;
        Symbol variable = assignment.variable().symbol();
        if (variable != null && Arrays.binarySearch(mask.lanes, 0, mask.count, lane) >= 0 && isInALine()) {
            ShownValue value = new ValueFormatter(replay.group(), lane)
                    .variable(replay.stack().activeFrame(lane).activation(), assignment.variable());
            innermost().values().put(value.name(), value.text());
        }
    }

    @Override
    public void accessed(Access access) {
        if (access.site().kind().writes() && !access.isByCopy()) {
            int entry = Arrays.binarySearch(access.lanes, 0, access.count, lane);
            if (entry >= 0 && isInALine()) {
                long start = access.positions[entry] - access.allocation().position(lane, 0);
                new WrittenValues(
                                replay.group(),
                                lane,
                                access.allocation(),
                                innermost().values())
                        .add(start, start + access.site().bytes());
            }
        }
    }
}
