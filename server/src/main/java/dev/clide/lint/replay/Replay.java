package dev.clide.lint.replay;

import dev.clide.lint.flow.Region;
import dev.clide.lint.flow.Step;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Trace;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks a trace for the sample work-items of a launch, in lockstep. At a branch that data decide, a work-item takes both
 * sides "perhaps"; at one that cannot be worked out, it takes both "unsure". Long loops are followed for a few passes.
 */
public final class Replay {
    private static final int GEOMETRIC_PASSES = 16;
    private static final int OUTER_PASSES = 6;
    private static final int INNER_PASSES = 4;

    /** For a loop of a fixed length that work-items may leave at different times. */
    private static final int UNEVEN_PASSES = 130;

    /** After this many operations loops make two passes, and after twice as many the replay ends. */
    private static final int WORK = 6000;

    /** What a rule wants to be told. */
    public interface Observer {
        /** Which accesses: {@link Step#LOCAL}, {@link Step#GLOBAL} or neither. */
        int interest();

        /** The work-items in {@code lanes} make an access; those in {@code perhaps} only for some data. */
        default void access(Step.Access access, Lanes address, long lanes, long perhaps, Replay replay) {}

        /** Some work-items reach a barrier or its like. */
        default void sync(Step.Sync sync, Replay replay) {}

        /** Barriers may have been skipped, so earlier accesses say nothing about later ones. */
        default void forget() {}
    }

    /** A region being run, and the work-items that have left it or may have. */
    private static final class Frame {
        final Region region;
        long left;
        long perhapsLeft;
        long unsureLeft;
        int passBegan;

        Frame(Region region) {
            this.region = region;
        }
    }

    private final Evaluator evaluator;
    private final Fingerprints fingerprints;
    private final Observer observer;
    private final int interest;
    private final List<Frame> frames = new ArrayList<>();
    private long active;
    private long perhaps;
    private long unsure;
    private Step.@Nullable Branch split;
    private int loops;
    private int syncs;
    private int effort;
    private int charged;
    private boolean stopped;

    private Replay(Trace trace, Launch launch, Observer observer) {
        this.evaluator = new Evaluator(trace, launch);
        this.fingerprints = new Fingerprints(trace, evaluator);
        this.observer = observer;
        this.interest = observer.interest() | Step.SYNC | Step.EXIT;
        this.active = evaluator.everyone();
    }

    public static void run(Trace trace, Launch launch, Observer observer) {
        new Replay(trace, launch, observer).region(trace.root());
    }

    public void stop() {
        stopped = true;
    }

    public Lanes evaluate(Term term) {
        return evaluator.evaluate(term);
    }

    long[] fingerprints(Term term) {
        return fingerprints.of(term);
    }

    /** Counts an observer's own work against the limit. */
    void charge() {
        charged++;
    }

    /** Rises with each step. */
    int time() {
        return effort;
    }

    /** Whether the current pass of a region that is being run began after some time. */
    public boolean beganPassAfter(Region region, int time) {
        return frames.stream().anyMatch(frame -> frame.region == region && frame.passBegan > time);
    }

    /** The work-items that are, or may be, at the current step. */
    public long active() {
        return active;
    }

    /** Those that are not. */
    public long absent() {
        return evaluator.everyone() & ~active;
    }

    /** Those that are here only for some data. */
    public long perhaps() {
        long all = perhaps;
        for (Frame frame : frames) {
            all |= frame.perhapsLeft;
        }
        return all & active;
    }

    /** Those of which nothing can be said. */
    public long unsure() {
        long all = unsure;
        for (Frame frame : frames) {
            all |= frame.unsureLeft;
        }
        return all & active;
    }

    /** The branch at which the work-items last parted without meeting again. */
    public Step.@Nullable Branch split() {
        return split;
    }

    private void steps(List<Step> steps) {
        for (int i = 0; i < steps.size() && active != 0 && !stopped; i++) {
            Step step = steps.get(i);
            if ((step.contents() & (interest | Step.REGISTERS)) == 0) {
                continue;
            }
            stopped = ++effort + evaluator.work() + charged / 8 > 2 * WORK;
            if (step instanceof Step.Access access) {
                Lanes address = evaluator.evaluate(access.address());
                long lanes = active & ~unsure() & ~address.unknown();
                if (lanes != 0) {
                    observer.access(access, address, lanes, lanes & perhaps(), this);
                }
            } else if (step instanceof Step.Sync sync) {
                syncs++;
                observer.sync(sync, this);
            } else if (step instanceof Step.Branch branch) {
                branch(branch);
            } else if (step instanceof Step.Exit exit) {
                exit(exit);
            } else {
                region((Region) step);
            }
        }
    }

    private void branch(Step.Branch branch) {
        Lanes condition = evaluator.evaluate(branch.condition());
        long entered = active;
        long doubtful = entered & ~condition.certain();
        long then = entered & (condition.nonZero() | doubtful);
        long otherwise = entered & (~condition.nonZero() | doubtful);
        long outerPerhaps = perhaps;
        long outerUnsure = unsure;
        long wasPerhaps = perhaps();
        Step.Branch outerSplit = split;
        perhaps |= entered & condition.example();
        unsure |= entered & condition.unknown();
        if (then != 0 && otherwise != 0) {
            split = branch;
        }
        active = then;
        steps(branch.then());
        long survivors = active;
        active = otherwise;
        steps(branch.otherwise());
        active |= survivors;
        perhaps = outerPerhaps;
        unsure = outerUnsure;
        if (active == entered && perhaps() == wasPerhaps) {
            split = outerSplit;
        }
    }

    private void exit(Step.Exit exit) {
        long maybe = perhaps();
        long unknown = unsure();
        evaluator.assign(exit.target().registers(), exit.values(), active, maybe, unknown);
        for (Frame frame : frames) {
            if (frame.region == exit.target()) {
                frame.left |= active;
                frame.perhapsLeft |= maybe;
                frame.unsureLeft |= unknown;
            }
        }
        active = 0;
    }

    private void region(Region region) {
        long entered = active;
        long wasPerhaps = perhaps();
        Step.Branch outerSplit = split;
        evaluator.assign(region.registers(), region.initial(), entered, 0, 0);
        Frame frame = new Frame(region);
        frames.add(frame);
        int passes = passes(region);
        int syncsBefore = syncs;
        loops += region.repeats() ? 1 : 0;
        for (int pass = 0; pass < passes && active != 0 && !stopped; pass++) {
            frame.passBegan = ++effort;
            steps(region.body());
            if (active != 0) {
                evaluator.assign(region.registers(), region.next(), active, frame.perhapsLeft, frame.unsureLeft);
            }
            if (pass > 0 && (frame.unsureLeft != 0 || effort + evaluator.work() > WORK)) {
                break;
            }
        }
        loops -= region.repeats() ? 1 : 0;
        if (region.repeats() && active != 0) {
            evaluator.lose(region.registers(), active);
            if (syncs > syncsBefore) {
                observer.forget();
            }
        }
        frames.remove(frames.size() - 1);
        active |= frame.left;
        if (active == entered && perhaps() == wasPerhaps) {
            split = outerSplit;
        }
    }

    private int passes(Region region) {
        if (!region.repeats()) {
            return 1;
        }
        if (region.isGeometric()) {
            return GEOMETRIC_PASSES;
        }
        Term test = region.onlyTest();
        boolean uneven = test != null && test.dependsOn(Term.ITEM) && !test.dependsOn(Term.ARGUMENT | Term.DATA);
        if (uneven && (region.contents() & Step.SYNC) != 0) {
            return UNEVEN_PASSES;
        }
        return (region.contents() & interest) == 0 ? 0 : loops == 0 ? OUTER_PASSES : INNER_PASSES;
    }
}
