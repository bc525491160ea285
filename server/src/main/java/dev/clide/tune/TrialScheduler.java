package dev.clide.tune;

import dev.clide.device.driver.Device;
import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.spec.RunSpec;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a tuning's threads share: the results so far, and from them what to try next. First it explores. Then the few
 * fastest are each tried twice more, because the least of many noisy times is likely to be a lucky one.
 */
final class TrialScheduler implements AutoCloseable {
    private static final int FINALISTS = 4;
    private static final double FINALIST_MARGIN = 1.1;
    private static final int REPEATS = 2;
    private static final int MAX_ALIKE_FAILURES = 40;
    private static final int MAX_MACHINE_FAULTS = 3;
    private static final long SCREENING_NANOS = 50_000_000;
    private static final Duration SHORTEST_TIMEOUT = Duration.ofSeconds(15);

    /** {@code position} is the variant's in the order of trying, and {@code issuedNanos} is by {@link System#nanoTime}. */
    record Assignment(int number, TuningVariant variant, int position, boolean repeat, long issuedNanos) {}

    private final SearchSpace space;
    private final VariantSearch search;
    private final long startNanos;
    private final long budgetNanos;
    private final Map<Integer, VariantResult> results = new HashMap<>();
    private final Map<Integer, Integer> repeats = new HashMap<>();
    private final List<Assignment> pending = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> reasons = new HashSet<>();
    private List<Integer> leaders = List.of();
    private @Nullable ReferenceOutputs reference;
    private int referenceNumber = -1;
    private @Nullable RunResult firstTrial;
    private @Nullable Failure failure;
    private TuningResult.@Nullable StopReason ending;
    private boolean exploring = true;
    private int explored;
    private int trials;
    private int machineFaults;
    private long trialNanos;
    private long longestNanos;

    /** The budget counts from {@code began}, and is null for no limit. */
    TrialScheduler(SearchSpace space, long seed, long began, @Nullable Duration budget) {
        this.space = space;
        this.search = new VariantSearch(space, seed);
        this.startNanos = began;
        this.budgetNanos = budget == null ? Long.MAX_VALUE : budget.toNanos();
    }

    /** Waits until there is something to try. Null once the tuning has ended. */
    synchronized @Nullable Assignment next() throws InterruptedException {
        while (ending == null) {
            exploring &= search.hasNext() && (explored == 0 || nanosLeft() > nanosForRepeats());
            Assignment assignment = exploring ? nextUntried() : nextRepeat();
            if (assignment != null) {
                pending.add(assignment);
                return assignment;
            }
            if (pending.isEmpty()) {
                end(TuningResult.StopReason.BUDGET);
            } else {
                wait();
            }
        }
        return null;
    }

    private long nanosLeft() {
        return budgetNanos - (System.nanoTime() - startNanos);
    }

    private long nanosForRepeats() {
        return Math.min(budgetNanos / 6, 3 * trialNanos / Math.max(1, trials));
    }

    private Assignment nextUntried() {
        int number = search.next();
        return new Assignment(number, space.variant(number), ++explored, false, System.nanoTime());
    }

    private @Nullable Assignment nextRepeat() {
        for (int round = 0; round < REPEATS && nanosLeft() > 0; round++) {
            for (int number : leaders) {
                VariantResult finalist = result(number);
                double limit = FINALIST_MARGIN * (double) result(leaders.get(0)).medianNs();
                if (repeats.getOrDefault(number, 0) == round && (double) finalist.medianNs() <= limit) {
                    repeats.put(number, round + 1);
                    return new Assignment(number, finalist.variant(), finalist.order(), true, System.nanoTime());
                }
            }
        }
        return null;
    }

    private VariantResult result(int number) {
        return Objects.requireNonNull(results.get(number));
    }

    /** {@code busyNanos} is how long its worker took, without the waits for its turn. */
    synchronized void record(Assignment assignment, VariantResult measured, RunResult run, long busyNanos) {
        pending.remove(assignment);
        notifyAll();
        if (ending != null) {
            return;
        }
        trials++;
        trialNanos += System.nanoTime() - assignment.issuedNanos();
        firstTrial = firstTrial == null || assignment.position() == 1 ? run : firstTrial;
        boolean isMachineFault = run.exitStatus().compareTo(ExitStatus.MACHINE) >= 0;
        machineFaults = isMachineFault ? machineFaults + 1 : 0;
        // A lost connection says nothing against a variant that has passed.
        if (!isMachineFault || !assignment.repeat()) {
            VariantResult merged = results.merge(assignment.number(), measured, VariantResult::withRepeat);
            search.observe(assignment.number(), merged.passed() ? 1e9 / (double) Math.max(1, merged.medianNs()) : 0);
            rank(assignment);
        }
        if (measured.passed()) {
            longestNanos = Math.max(longestNanos, busyNanos);
            notes.addAll(run.notes());
            noteUncheckedOutputs(run);
        }
        reasons.add(String.valueOf(measured.message()));
        if (run.exitStatus() == ExitStatus.INTERNAL || machineFaults >= MAX_MACHINE_FAULTS) {
            abort(new Failure(run.exitStatus(), String.valueOf(run.message())));
        } else if (leaders.isEmpty() && reasons.size() == 1 && trials >= MAX_ALIKE_FAILURES) {
            end(TuningResult.StopReason.ABANDONED);
        }
    }

    /** With no expectation at all, every output is compared with the first variant's. */
    private void noteUncheckedOutputs(RunResult run) {
        List<String> unchecked = run.outputs().stream()
                .filter(output -> output.comparison() == null)
                .map(PlanOutcome.Output::name)
                .toList();
        if (!unchecked.isEmpty() && unchecked.size() < run.outputs().size()) {
            notes.add("only outputs with an `expect` were checked, and not `" + String.join("`, `", unchecked) + "`");
        }
    }

    /** Only a repeat can move a leader down, and so let in a variant that was not among them. */
    private void rank(Assignment assignment) {
        leaders = (assignment.repeat()
                        ? results.keySet().stream()
                        : Stream.concat(leaders.stream(), Stream.of(assignment.number())))
                .filter(number -> result(number).passed())
                .sorted(Comparator.comparing(this::result, VariantResult.RANKING))
                .limit(FINALISTS)
                .toList();
    }

    /** Null if there is none and every earlier variant has failed, so that this one's outputs are to be kept. */
    synchronized @Nullable ReferenceOutputs awaitReference(Assignment assignment) throws InterruptedException {
        while (reference == null && !pending.get(0).equals(assignment)) {
            wait();
        }
        return reference;
    }

    synchronized void setReference(Assignment assignment, ReferenceOutputs outputs) {
        reference = outputs;
        referenceNumber = assignment.number();
    }

    /** How long to repeat a launch for. While exploring, it is just enough for a contender to be warmed up and repeated. */
    synchronized long timingNanos(Assignment assignment, long most) {
        return assignment.repeat() || leaders.isEmpty()
                ? most
                : Math.min(
                        most,
                        Math.max(SCREENING_NANOS, 4 * result(leaders.get(0)).medianNs()));
    }

    /** The deadline for a launch, going by the variants that have passed. */
    synchronized Duration launchTimeout(Duration most) {
        Duration enough = SHORTEST_TIMEOUT.plusSeconds(20 * longestNanos / 1_000_000_000);
        return longestNanos > 0 && enough.compareTo(most) < 0 ? enough : most;
    }

    synchronized void abort(Failure cause) {
        failure = ending == null ? cause : failure;
        end(TuningResult.StopReason.ABANDONED);
    }

    synchronized void end(TuningResult.StopReason why) {
        if (ending == null) {
            ending = why == TuningResult.StopReason.BUDGET && results.size() == space.size()
                    ? TuningResult.StopReason.COMPLETE
                    : why;
        }
        notifyAll();
    }

    /** Waits for a result, or a second. Null once the tuning has ended, which past the budget takes only a winner. */
    @SuppressWarnings("WaitNotInLoop") // Waking early only repeats the progress.
    synchronized Tuner.@Nullable Progress awaitProgress(String run) throws InterruptedException {
        if (ending == null && nanosLeft() <= 0 && !leaders.isEmpty()) {
            end(TuningResult.StopReason.BUDGET);
        }
        if (ending != null) {
            return null;
        }
        wait(nanosLeft() <= 0 ? 1000 : Math.min(1000, nanosLeft() / 1_000_000 + 1));
        double done = Math.max((double) results.size() / space.size(), 1 - (double) nanosLeft() / (double) budgetNanos);
        VariantResult best = leaders.isEmpty() ? null : result(leaders.get(0));
        return new Tuner.Progress(run, List.copyOf(results.values()), space.size(), Math.min(1, done), best);
    }

    /** Call it once the tuning has ended. */
    synchronized TuneReport report(RunSpec spec, String run, Device device) {
        List<VariantResult> ranked =
                results.values().stream().sorted(VariantResult.RANKING).toList();
        long wrong = ranked.stream()
                .filter(each -> each.status() == VariantResult.Status.WRONG)
                .count();
        long right = ranked.stream().filter(VariantResult::passed).count();
        if (reference != null && wrong > right) {
            notes.add("most variants disagree with the first, which may itself be wrong: give the run an `expect`");
        }
        PlannedRun plan = firstTrial == null ? null : firstTrial.plan();
        TuningResult tuning = new TuningResult(
                spec,
                run,
                device,
                space.size(),
                ranked,
                results.get(referenceNumber),
                plan == null ? null : plan.work().operations(),
                Objects.requireNonNull(ending),
                System.nanoTime() - startNanos,
                List.copyOf(notes));
        RunResult explanation = right == 0 ? firstTrial : null;
        RunReport problems = failure != null
                ? RunReport.of(failure)
                : explanation != null ? new RunReport(List.of(explanation), List.of(), List.of()) : RunReport.EMPTY;
        return new TuneReport(List.of(tuning), problems);
    }

    @Override
    public synchronized void close() {
        if (reference != null) {
            reference.close();
        }
    }
}
