package dev.clide.tune;

import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.run.Runner;
import dev.clide.run.watch.Sanitized;
import dev.clide.status.ExitStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Has the simulator watch a search's winner, since a variant with a race or a stray read can give right outputs by luck,
 * and be the faster for it. Trials are not watched, as that would take the cores from their timings.
 */
final class WinnerCheck {
    private static final String NOT_WATCHED = "the simulator did not watch the best variant: ";

    private WinnerCheck() {}

    /** A winner with a fault gives way to the next. {@code watched} launches once, with the simulator watching. */
    static TuneReport of(TuneReport searched, Runner watched) {
        TuningResult tuning = searched.tunings().get(0);
        List<VariantResult> ranked = new ArrayList<>(tuning.variants());
        List<String> notes = new ArrayList<>(tuning.notes());
        List<RunResult> faulty = new ArrayList<>();
        while (!ranked.isEmpty() && ranked.get(0).passed()) {
            VariantResult best = ranked.get(0);
            RunResult run;
            try {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                run = watched.run(best.variant().applyTo(tuning.spec()), tuning.device());
            } catch (InterruptedException | CancellationException cancelled) {
                Thread.currentThread().interrupt();
                notes.add(NOT_WATCHED + "run it once");
                break;
            }
            if (run.exitStatus() != ExitStatus.KERNEL) {
                notes.addAll(whyNotWatched(run));
                break;
            }
            faulty.add(run);
            ranked.set(0, best.withRepeat(VariantResult.of(best.variant(), best.order(), run, null)));
            ranked.sort(VariantResult.RANKING);
        }
        if (!faulty.isEmpty()) {
            notes.add((faulty.size() == 1 ? "the fastest variant" : "the " + faulty.size() + " fastest variants")
                    + " gave right outputs, but failed when the simulator watched");
        }
        TuningResult checked = tuning.withRanking(ranked, notes);
        RunReport problems = searched.problems();
        if (checked.best() == null && !faulty.isEmpty()) {
            problems = problems.merge(new RunReport(List.of(faulty.get(0)), List.of(), List.of()));
        }
        return new TuneReport(List.of(checked), problems);
    }

    private static List<String> whyNotWatched(RunResult run) {
        if (run.exitStatus() != ExitStatus.OK) {
            return List.of(NOT_WATCHED + run.message());
        }
        Sanitized seen = run.sanitized();
        if (seen == null || seen.reason() == null) {
            return List.of();
        }
        return List.of(
                seen.groups() == 0
                        ? NOT_WATCHED + seen.reason()
                        : "the simulator watched only " + seen.groups() + " of the best variant's " + seen.totalGroups()
                                + " work-groups: " + seen.reason());
    }
}
