package dev.clide.debug.replay;

import dev.clide.language.ir.IrStmt;
import dev.clide.run.simulate.GroupScheduler;
import dev.clide.simulator.StatementSite;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.sanitizer.FaultOccurrence;
import dev.clide.source.Span;
import org.jspecify.annotations.Nullable;

/** Hears what a {@link ReversibleRun} does during one move, on the simulation's thread, and says where to hold it. */
public interface MoveListener {
    /** Returns whether to hold the run here. */
    boolean reached(StatementSite site);

    /** It may still ask for a {@link ReversibleRun#preview} in this launch. */
    default void launchStarted(GroupScheduler.ReadyLaunch launch) {}

    default void groupStarted() {}

    default void aboutToWrite(Access access) {}

    default void accessed(Access access) {}

    default void assigned(IrStmt.Assign assignment) {}

    default void becameNonFinite(int lane, Span operation, double value) {}

    default void faultFound(FaultOccurrence occurrence) {}

    /** As {@link GroupScheduler#overwritten}. */
    default void overwritten(Allocation memory, @Nullable Allocation from) {}
}
