package dev.clide.run.infer;

import dev.clide.run.infer.ranges.Origins;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Looks for a guess that is safe and makes the kernel write: first among launches, then by changing one blank at a time. */
final class Search {
    private static final long MOST_STEPS = 8_000_000;

    /** Setting a proof up costs about as much as this many steps. */
    private static final long OVERHEAD = 2_000;

    private final Puzzle puzzle;
    private final Survey survey;
    private long steps;

    private Search(Puzzle puzzle, Survey survey) {
        this.puzzle = puzzle;
        this.survey = survey;
    }

    /** The best that was found, which may be neither. */
    static Proof of(Puzzle puzzle, Survey survey) {
        Search search = new Search(puzzle, survey);
        return search.enliven(search.run());
    }

    private Proof run() {
        Grids grids = new Grids(puzzle, survey);
        List<Proof> tried = new ArrayList<>();
        List<List<Grid>> all = grids.all();
        for (List<Grid> alike : all) {
            Proof proof = bestOf(alike);
            tried.add(proof);
            if (proof.isGood() && (!proof.isCostly() || grids.followBuffers())) {
                return proof;
            }
            if (isSpent() || !(grids.followBuffers() || mayBeTooLarge(proof))) {
                break;
            }
        }
        Proof best = tried.stream().reduce(Search::better).orElseThrow();
        for (int size = tried.indexOf(best); size < all.size(); size++) {
            Proof improved = improve(size < tried.size() ? tried.get(size) : bestOf(all.get(size)));
            best = better(best, improved);
            if (isSpent() || !(improved.isUndecided() || (improved.witness() == null && improved.isCostly()))) {
                break;
            }
        }
        return best;
    }

    /** Changes settings that would switch part of the kernel off, and leave one of its buffers unused. */
    private Proof enliven(Proof found) {
        long budget = steps + MOST_STEPS / 16;
        Proof best = found;
        for (Blank blank : found.isGood() ? found.guess.open() : List.<Blank>of()) {
            Role role = found.guess.role(blank);
            if ((role != Role.SETTING && role != Role.REAL) || (found.decisive() & blank.bit()) == 0) {
                continue;
            }
            for (double value : found.guess.alternatives(blank)) {
                if (best.unused() > 0 && steps < budget) {
                    Proof next = prove(best.guess.with(blank, value));
                    best = next.isGood() && !next.isCostly() && next.unused() < best.unused() ? next : best;
                }
            }
        }
        return best;
    }

    /** Of two that are as good, the earlier, unless it is too much work. */
    private static Proof better(Proof earlier, Proof later) {
        boolean cheaper = later.merit() == earlier.merit() && earlier.witness() == null && earlier.isCostly();
        return later.merit() > earlier.merit() || cheaper ? later : earlier;
    }

    private static boolean mayBeTooLarge(Proof proof) {
        Proof.Witness witness = proof.witness();
        return witness == null
                ? proof.isCostly()
                : proof.isUndecided()
                        || proof.isCostly()
                        || (witness.fault().index().low() >= 0
                                && (witness.fault().index().origins() & Origins.DATA) == 0);
    }

    private Proof bestOf(List<Grid> grids) {
        Proof best = prove(new Guess(puzzle, survey, grids.get(0), Map.of()));
        for (int index = 1; index < grids.size() && !best.isGood() && !isSpent(); index++) {
            Proof next = prove(new Guess(puzzle, survey, grids.get(index), Map.of()));
            best = next.merit() > best.merit() ? next : best;
        }
        return best;
    }

    private Proof improve(Proof start) {
        Proof best = start;
        for (Proof next = step(best); next != null; next = step(best)) {
            best = next;
        }
        return best;
    }

    /** The best change of one blank, or null if none helps. The blanks that a fault was computed from are tried first. */
    private @Nullable Proof step(Proof from) {
        Proof.Witness witness = from.witness();
        long causes = witness == null ? 0 : witness.fault().index().origins();
        List<Blank> suspects = from.guess.open().stream()
                .filter(blank -> ((causes | from.decisive()) & blank.bit()) != 0)
                .sorted(Comparator.comparing((Blank blank) -> (causes & blank.bit()) == 0)
                        .thenComparing(blank -> from.guess.role(blank) == Role.SIZE))
                .toList();
        Proof best = from;
        for (Blank blank : suspects) {
            for (double value : from.guess.alternatives(blank)) {
                if (!best.isGood() && !isSpent() && value != from.guess.value(blank)) {
                    Proof next = prove(from.guess.with(blank, value));
                    best = next.merit() > best.merit() ? next : best;
                }
            }
        }
        return best == from ? null : best;
    }

    private Proof prove(Guess guess) {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException();
        }
        Proof proof = new Proof(guess);
        steps += proof.steps() + OVERHEAD;
        return proof;
    }

    private boolean isSpent() {
        return steps > MOST_STEPS;
    }
}
