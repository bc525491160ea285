package dev.clide.debug.replay;

import dev.clide.simulator.machine.Observer;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.sanitizer.FaultOccurrence;
import dev.clide.simulator.sanitizer.Sanitizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The sanitizer for one launch whose groups are run again and again. It cannot forget, so it hears each event only the
 * first time, and what it found then is told again at the same event.
 */
final class ReplayedSanitizer {
    private record Event(long turn, long number) {}

    private final WorkGroup group;
    private final Consumer<FaultOccurrence> listener;
    private final Sanitizer sanitizer;
    private final Map<Event, List<FaultOccurrence>> occurrences = new HashMap<>();
    private long turn;
    private long events;
    private long furthestTurn = Moment.PREVIEW;
    private long furthestEvent;

    ReplayedSanitizer(WorkGroup group, Consumer<FaultOccurrence> listener) {
        this.group = group;
        this.listener = listener;
        sanitizer = new Sanitizer(occurrence -> occurrences
                .computeIfAbsent(new Event(turn, events), first -> new ArrayList<>())
                .add(occurrence));
        sanitizer.launchStarted(group);
    }

    void groupStarted() {
        turn = group.index();
        events = 0;
        tell(Observer::groupStarted);
    }

    void tell(Consumer<Observer> event) {
        events++;
        if (turn > furthestTurn || (turn == furthestTurn && events > furthestEvent)) {
            furthestTurn = turn;
            furthestEvent = events;
            event.accept(sanitizer);
        }
        if (!occurrences.isEmpty()) {
            occurrences.getOrDefault(new Event(turn, events), List.of()).forEach(listener);
        }
    }
}
