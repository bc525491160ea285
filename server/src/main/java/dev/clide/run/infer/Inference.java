package dev.clide.run.infer;

import dev.clide.driver.Device;
import dev.clide.run.infer.ranges.Fault;
import dev.clide.run.infer.ranges.Origins;
import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.Given;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.toml.Invalid;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fills in what a single launch leaves out. */
public final class Inference {
    private Inference() {}

    /** An {@link dev.clide.run.planning.Assumer}. It needs a large stack. */
    public static List<Assumption> assume(Given given, Analysis analysis, @Nullable Device device) {
        Symbol symbol = analysis.global(given.kernel().name());
        TopLevel kernel = symbol == null ? null : analysis.definitionOf(symbol);
        if (kernel == null || kernel.body() == null) {
            return List.of();
        }
        Puzzle puzzle = new Puzzle(given, analysis, kernel, device);
        Survey survey = new Survey(puzzle);
        if (puzzle.parameters.isEmpty()
                && survey.dimensions == 0
                && given.sizes().local().isEmpty()
                && given.sizes().offset().isEmpty()
                && given.kernel().requiredSize().isEmpty()) {
            // Nothing is guessed, so there is nothing to prove.
            return List.of(new Assumption("global", "[1]", Grids.SINGLE_TASK));
        }
        Proof proof = Search.of(puzzle, survey);
        Proof.Witness witness = proof.witness();
        if (witness != null && !(puzzle.isSimulated() && isPlainBug(witness))) {
            throw Needs.of(proof, witness);
        }
        Invalid idle = witness == null && proof.activity() == 0 ? Needs.ofIdle(proof) : null;
        if (idle != null) {
            throw idle;
        }
        return Assumptions.of(proof);
    }

    /** An overrun that owes nothing to data, and that no guess avoids, is what a simulator is there to show. */
    private static boolean isPlainBug(Proof.Witness witness) {
        Fault fault = witness.fault();
        return fault.kind() == Fault.Kind.OUTSIDE
                && fault.index().isExact()
                && (fault.index().origins() & Origins.DATA) == 0;
    }
}
