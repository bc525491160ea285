package dev.clide.run.tune;

import dev.clide.run.RunReport;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.util.List;

/**
 * All that one command or request tuned.
 *
 * @param troubles what kept a tuning from starting or going on, and the first trial of each that has no winner
 */
public record TuneReport(List<Tuning> tunings, RunReport troubles) {
    public TuneReport and(Failure failure) {
        return new TuneReport(tunings, troubles.and(RunReport.of(failure)));
    }

    public ExitStatus status() {
        ExitStatus status = troubles.status();
        boolean unwon = tunings.stream().anyMatch(tuning -> tuning.best() == null);
        return unwon ? status.worst(ExitStatus.KERNEL) : status;
    }
}
