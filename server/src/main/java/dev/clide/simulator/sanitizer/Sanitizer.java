package dev.clide.simulator.sanitizer;

import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.Observer;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.source.Diagnostic;
import dev.clide.source.Span;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Watches the launches of one run for undefined behaviour. */
public final class Sanitizer implements Observer {
    private record Launch(WorkGroup group, HappensBefore order, RaceDetector races) {}

    private final FaultLog log;
    private final Map<Long, Span> unawaitedCopies = new LinkedHashMap<>();
    private @Nullable Launch launch;

    public Sanitizer() {
        this(occurrence -> {});
    }

    /** The listener hears of each fault in the source as it is first met. It must not throw. */
    public Sanitizer(Consumer<FaultOccurrence> listener) {
        log = new FaultLog(listener);
    }

    /** One error for each fault in the source, however many work-items met it. */
    public List<Diagnostic> diagnostics() {
        return log.diagnostics();
    }

    private Launch launch() {
        return Objects.requireNonNull(launch);
    }

    @Override
    public void launchStarted(WorkGroup group) {
        HappensBefore order = new HappensBefore(group);
        launch = new Launch(group, order, new RaceDetector(group, order, race -> log.add(group, race)));
    }

    @Override
    public void groupStarted() {
        launch().order().startGroup();
    }

    @Override
    public void groupFinished() {
        unawaitedCopies
                .values()
                .forEach(call -> faulted(
                        0,
                        new Fault.InvalidOperation(
                                call, "ends without waiting for this copy\npass its event to `wait_group_events`")));
        unawaitedCopies.clear();
    }

    @Override
    public void accessed(Access access) {
        Launch current = launch();
        AccessSite.Kind kind = access.site().kind();
        boolean isAtomic = kind.isAtomic() || current.order().isFlagStore(access);
        current.races().check(access, isAtomic);
        if (isAtomic || (!kind.writes() && HappensBefore.isVolatileWord(access))) {
            current.order().atomic(access);
        }
    }

    @Override
    public void barrier(int fences, boolean ofSubGroup) {
        launch().order().barrier(fences, ofSubGroup);
    }

    @Override
    public void fence(int fences) {
        launch().order().fence(fences);
    }

    @Override
    public void copyStarted(Span call, long event) {
        unawaitedCopies.putIfAbsent(event, call);
        launch().order().startCopy(event);
    }

    @Override
    public void copyAwaited(long event) {
        unawaitedCopies.remove(event);
        launch().order().awaitCopy(event);
    }

    @Override
    public void faulted(int lane, Fault fault) {
        log.add(launch().group(), lane, fault);
    }
}
