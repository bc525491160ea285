package dev.clide.debug;

import dev.clide.debug.replay.Moment;
import dev.clide.debug.replay.MoveListener;
import dev.clide.debug.replay.ReversibleRun;
import dev.clide.debug.value.DataLocation;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.sanitizer.FaultOccurrence;
import java.util.Objects;

/** Follows a work-group up to a race, to find the access that came first. */
abstract class EarlierAccessSearch implements MoveListener {
    private final ReversibleRun replay;
    private final StopPoint later;
    private final FaultOccurrence.EarlierAccess earlier;
    private final DataLocation.InMemory cell;
    private final int racer;
    private Moment found;

    /** The run is held at the later access. */
    EarlierAccessSearch(ReversibleRun replay, StopPoint later) {
        this.replay = replay;
        this.later = later;
        earlier = Objects.requireNonNull(later.earlier());
        cell = new DataLocation.InMemory(earlier.allocation(), earlier.position(), Scalar.UCHAR, 1, earlier.group(), 0);
        racer = Math.max(earlier.lane(), 0);
        Moment end = later.moment();
        found = new Moment(end.launch(), earlier.group() == replay.group().index() ? end.turn() : earlier.group(), 1);
    }

    boolean isOver() {
        return later.moment().isBefore(replay.now())
                || found.withTick(Long.MAX_VALUE).isBefore(replay.now());
    }

    @Override
    public void accessed(Access access) {
        if (replay.now().isInTurnOf(found)
                && access.site().span().equals(earlier.span())
                && cell.isTouchedBy(access, earlier.group(), racer)) {
            found = replay.lastMomentOf(racer);
        }
    }

    /** Before the search, the start of the turn in which to look. */
    StopPoint result() {
        return StopPoint.of(found, racer, later.stop());
    }
}
