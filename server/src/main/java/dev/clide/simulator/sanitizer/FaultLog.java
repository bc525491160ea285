package dev.clide.simulator.sanitizer;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.NdRange;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.source.Diagnostic;
import dev.clide.source.Span;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Groups faults by their place in the source. The first at each place is described, and the rest are counted. */
final class FaultLog {
    private static final int MOST_COUNTED = 1 << 14;
    private static final int MOST_LISTED = 4;

    private record Key(Class<?> kind, Set<Span> places) {}

    private record WorkItem(long group, int lane) {}

    /** {@code involved} is by linear id, and holds work-items of the first launch that met the fault. */
    private record Entry(
            Object first, Diagnostic diagnostic, NdRange range, Taint taints, TreeMap<Long, WorkItem> involved) {
        void involve(WorkGroup current, long group, int lane) {
            if (involved.size() < MOST_COUNTED && lane >= 0 && range.equals(current.range())) {
                involved.putIfAbsent(range.linearId(group, lane), new WorkItem(group, lane));
            }
        }
    }

    private final Map<Key, Entry> entries = new LinkedHashMap<>();

    private final Consumer<FaultOccurrence> listener;

    FaultLog(Consumer<FaultOccurrence> listener) {
        this.listener = listener;
    }

    void add(WorkGroup group, int lane, Fault met) {
        // A quotient by zero is one fault at its division, however many uses it has.
        Fault fault = met instanceof Fault.TaintedUse use && Taint.isQuotient(use.taint())
                ? new Fault.DivisionByZero(group.taints.origin(use.taint()).span(), use.span())
                : met;
        Key key = new Key(fault.getClass(), Set.of(fault.span()));
        Entry entry = entry(
                key,
                group,
                fault,
                () -> new FaultOccurrence(key, FaultMessages.describe(group, lane, fault), lane, null));
        if (!(fault instanceof Fault.Divergence)) {
            entry.involve(group, group.index(), lane);
        }
    }

    void add(WorkGroup group, RaceDetector.Race race) {
        Span earlier = race.earlier().site().span();
        Span later = race.later().site().span();
        Key key = new Key(race.getClass(), earlier.equals(later) ? Set.of(later) : Set.of(earlier, later));
        Entry entry = entry(
                key,
                group,
                race,
                () -> new FaultOccurrence(
                        key,
                        FaultMessages.describe(group.range(), race),
                        race.later().lane(),
                        new FaultOccurrence.EarlierAccess(
                                earlier,
                                race.earlier().group(),
                                race.earlier().lane(),
                                race.allocation(),
                                race.offset())));
        entry.involve(group, race.earlier().group(), race.earlier().lane());
        entry.involve(group, race.later().group(), race.later().lane());
    }

    private Entry entry(Key key, WorkGroup group, Object fault, Supplier<FaultOccurrence> description) {
        return entries.computeIfAbsent(key, first -> {
            FaultOccurrence occurrence = description.get();
            listener.accept(occurrence);
            return new Entry(fault, occurrence.diagnostic(), group.range(), group.taints, new TreeMap<>());
        });
    }

    List<Diagnostic> diagnostics() {
        return entries.values().stream()
                .filter(entry -> entries.values().stream().noneMatch(other -> explains(other, entry)))
                .map(FaultLog::withCount)
                .sorted(Comparator.comparing(
                                (Diagnostic one) -> one.span().file().path())
                        .thenComparing(one -> one.span().start()))
                .toList();
    }

    /** Whether a fault says the same as another, or may only be its consequence. */
    private static boolean explains(Entry cause, Entry effect) {
        if (effect.first() instanceof Fault.IndexOutOfRange index) {
            return cause.first() instanceof Fault.OutOfBounds access
                    && access.span().contains(index.span());
        }
        if (effect.first() instanceof Fault.DivisionByZero) {
            // Not a race, which may be anywhere in the kernel, and which its author may have silenced.
            return cause.first() instanceof Fault.OfAccess access
                    && access.site().kind() == AccessSite.Kind.READ;
        }
        return effect.first() instanceof Fault.TaintedUse use
                && Taint.isUnset(use.taint())
                && cause.first() instanceof RaceDetector.Race race
                && race.allocation().space() == AddressSpace.LOCAL
                && race.allocation()
                        .name()
                        .equals(effect.taints().origin(use.taint()).name());
    }

    private static Diagnostic withCount(Entry entry) {
        Diagnostic first = entry.diagnostic();
        int count = entry.involved().size();
        if (count <= (entry.first() instanceof RaceDetector.Race ? 2 : 1)) {
            return first;
        }
        List<WorkItem> items = List.copyOf(entry.involved().values());
        Stream<String> ids = items.stream().map(item -> FaultMessages.id(entry.range(), item.group(), item.lane()));
        WorkItem last = items.get(count - 1);
        String end = count == MOST_COUNTED ? "" : ", " + FaultMessages.id(entry.range(), last.group(), last.lane());
        String listed = count <= MOST_LISTED
                ? ids.collect(Collectors.joining(", "))
                : ids.limit(MOST_LISTED - 1).collect(Collectors.joining(", ", "", ", ..." + end));
        String line = (count == MOST_COUNTED ? "at least " : "") + count + " work-items are involved: " + listed;
        return first.withAdvice(line);
    }
}
