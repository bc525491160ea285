package dev.clide.debug.replay;

import dev.clide.language.ir.IrStmt;
import dev.clide.language.semantics.Analysis;
import dev.clide.run.plan.Plan;
import dev.clide.run.simulate.GroupScheduler;
import dev.clide.simulator.Activation;
import dev.clide.simulator.StatementObserver;
import dev.clide.simulator.StatementSite;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.Observer;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.sanitizer.FaultOccurrence;
import dev.clide.source.Span;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * One execution of a plan from its start, held at a statement between moves. Within the current launch it goes back by
 * restoring a checkpoint and running that work-group again.
 */
final class PlanPass implements GroupScheduler, StatementObserver {
    /** Unwinds the simulator from the statement at which it was held. */
    private static final class Rewind extends RuntimeException {
        private static final long serialVersionUID = 1;

        Rewind() {
            super(null, null, false, false);
        }
    }

    private final ReversibleRun replay;
    private final PrintedOnce printed;
    private final Coroutine coroutine;
    private MoveListener listener = site -> true;
    private int launches;
    private @Nullable ReadyLaunch launch;
    private @Nullable WorkGroup group;
    private @Nullable GroupStack stack;
    private @Nullable Checkpoints checkpoints;
    private @Nullable ReplayedSanitizer inTurn;
    private @Nullable ReplayedSanitizer sanitizer;
    private long turn = Moment.PREVIEW;
    private @Nullable Long rewindTo;
    private boolean hasEnded;

    PlanPass(
            ReversibleRun replay,
            Plan plan,
            List<Analysis> sources,
            Map<String, Path> inputFiles,
            PrintedOnce printed) {
        this.replay = replay;
        this.printed = printed;
        coroutine = new Coroutine(() -> {
            execute(plan, sources, inputFiles, this);
            serveRewindsAtEnd();
        });
    }

    private void serveRewindsAtEnd() {
        while (true) {
            hasEnded = true;
            coroutine.suspend();
            if (rewindTo != null) {
                hasEnded = false;
                runFrom(restore());
            }
        }
    }

    /** Returns false if the plan ended before the move's listener held it. */
    boolean run(MoveListener next) throws Failure {
        listener = next;
        coroutine.resume();
        return !hasEnded;
    }

    /** Has the next run begin with this turn of the current launch. Returns false if no checkpoint reaches it. */
    boolean rewind(Moment moment) {
        if (moment.launch() != launches - 1
                || checkpoints == null
                || !checkpoints.reaches(Math.max(moment.turn(), 0))) {
            return false;
        }
        rewindTo = moment.turn();
        return true;
    }

    void abandon() {
        coroutine.abandon();
    }

    Moment now() {
        if (rewindTo != null) {
            return new Moment(launches - 1, rewindTo, 0);
        }
        return hasEnded ? Moment.END : new Moment(Math.max(0, launches - 1), turn, stack == null ? 0 : stack.tick());
    }

    ReadyLaunch launch() {
        return Objects.requireNonNull(launch);
    }

    WorkGroup group() {
        return Objects.requireNonNull(group);
    }

    GroupStack stack() {
        return Objects.requireNonNull(stack);
    }

    @Override
    public void launch(ReadyLaunch ready) {
        launch = ready;
        launches++;
        turn = Moment.PREVIEW;
        stack = null;
        inTurn = null;
        checkpoints = new Checkpoints();
        listener.launchStarted(ready);
        runFrom(Moment.PREVIEW);
    }

    private void runFrom(long firstTurn) {
        long first = firstTurn;
        while (true) {
            try {
                long previewed = replay.previewedGroup(launches - 1);
                if (first == Moment.PREVIEW && previewed > 0) {
                    turn = Moment.PREVIEW;
                    launch().runner().accept(LongStream.of(previewed).iterator());
                    Objects.requireNonNull(checkpoints).restore(0, group());
                }
                turn = Math.max(first, 0);
                launch().runner()
                        .accept(LongStream.range(turn, launch().range().groupCount())
                                .iterator());
                return;
            } catch (Rewind asked) {
                first = restore();
            }
        }
    }

    private long restore() {
        long first = Objects.requireNonNull(rewindTo);
        rewindTo = null;
        Objects.requireNonNull(checkpoints).restore(Math.max(first, 0), group());
        return first;
    }

    @Override
    public void overwritten(Allocation memory, @Nullable Allocation from) {
        checkpoints = null;
        listener.overwritten(memory, from);
    }

    @Override
    public void launchStarted(WorkGroup executing) {
        group = executing;
        stack = new GroupStack(executing);
        if (turn != Moment.PREVIEW && inTurn == null) {
            inTurn = new ReplayedSanitizer(executing, this::faultFound);
        }
        sanitizer = turn == Moment.PREVIEW ? new ReplayedSanitizer(executing, this::faultFound) : inTurn;
    }

    private void faultFound(FaultOccurrence occurrence) {
        replay.faultFound(occurrence);
        listener.faultFound(occurrence);
    }

    private ReplayedSanitizer sanitizer() {
        return Objects.requireNonNull(sanitizer);
    }

    @Override
    public void groupStarted() {
        turn = turn == Moment.PREVIEW ? turn : group().index();
        Objects.requireNonNull(checkpoints).groupStarted(Math.max(turn, 0), group());
        stack().groupStarted();
        printed.groupStarted(launches - 1, group().index());
        sanitizer().groupStarted();
        listener.groupStarted();
    }

    @Override
    public void groupFinished() {
        takePrinted();
        sanitizer().tell(Observer::groupFinished);
    }

    private void takePrinted() {
        group().printed.flush();
        printed.take(launch().printed(), stack().tick());
    }

    @Override
    public void reached(StatementSite site) {
        stack().reached(site);
        if (printed.isReplaying(stack().tick())) {
            takePrinted();
        }
        if (listener.reached(site)) {
            takePrinted();
            coroutine.suspend();
            if (rewindTo != null) {
                throw new Rewind();
            }
        }
    }

    @Override
    public void entered(Activation function) {
        stack().entered(function);
    }

    @Override
    public void left() {
        stack().left();
    }

    @Override
    public void assigned(IrStmt.Assign assignment) {
        listener.assigned(assignment);
    }

    @Override
    public void becameNonFinite(int lane, Span operation, double value) {
        listener.becameNonFinite(lane, operation, value);
    }

    @Override
    public void aboutToWrite(Access access) {
        Objects.requireNonNull(checkpoints).aboutToWrite(access);
        listener.aboutToWrite(access);
    }

    @Override
    public void accessed(Access access) {
        sanitizer().tell(observer -> observer.accessed(access));
        listener.accessed(access);
    }

    @Override
    public void barrier(int fences, boolean ofSubGroup) {
        sanitizer().tell(observer -> observer.barrier(fences, ofSubGroup));
    }

    @Override
    public void fence(int fences) {
        sanitizer().tell(observer -> observer.fence(fences));
    }

    @Override
    public void copyStarted(Span call, long event) {
        sanitizer().tell(observer -> observer.copyStarted(call, event));
    }

    @Override
    public void copyAwaited(long event) {
        sanitizer().tell(observer -> observer.copyAwaited(event));
    }

    @Override
    public void faulted(int lane, Fault fault) {
        sanitizer().tell(observer -> observer.faulted(lane, fault));
    }
}
