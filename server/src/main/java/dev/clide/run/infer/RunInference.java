package dev.clide.run.infer;

import dev.clide.device.driver.Device;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.run.infer.interpreter.PossibleFault;
import dev.clide.run.infer.interval.ValueOrigins;
import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.PartialLaunch;
import dev.clide.toml.TomlException;
import dev.clide.toml.Value;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills in what a single launch leaves out. */
public final class RunInference {
    private RunInference() {}

    /** An {@link dev.clide.run.infer.InferenceStrategy}. It needs a large stack. */
    public static Inference assume(PartialLaunch given, Analysis analysis, @Nullable Device device) {
        TopLevelDeclaration kernel = null;
        for (TopLevelDeclaration definition : analysis.kernels()) {
            Symbol function = definition.function();
            kernel = function != null && function.name().equals(given.kernel().name()) ? definition : kernel;
        }
        if (kernel == null || kernel.body() == null) {
            return Inference.of(List.of());
        }
        InferenceProblem problem = new InferenceProblem(given, analysis, kernel, device);
        KernelUsage usage = new KernelUsage(problem);
        if (problem.parameters.isEmpty()
                && usage.dimensions == 0
                && given.sizes().local().isEmpty()
                && given.sizes().offset().isEmpty()
                && given.kernel().requiredSize().isEmpty()) {
            // Nothing is guessed, so there is nothing to prove.
            return Inference.of(
                    List.of(Assumption.global(Value.of(List.of(Value.of(1))), LaunchCandidates.SINGLE_TASK)));
        }
        GuessSearch.Outcome found = GuessSearch.of(problem, usage);
        for (SafetyProof unsafe : found.rejected()) {
            if (unsafe.isEvidentLaunch()) {
                return Inference.of(AssumptionWriter.of(unsafe, new SizeProbes(unsafe.guess)));
            }
        }
        SafetyProof proof = found.best();
        SafetyProof.Witness witness = proof.witness();
        if (witness != null && !(device != null && device.isBuiltin() && isUnavoidableOverrun(witness))) {
            throw InferenceErrors.of(proof, witness);
        }
        TomlException idle = witness == null && proof.activity() == 0 ? InferenceErrors.ofNoWrites(proof) : null;
        if (idle != null) {
            throw idle;
        }
        SizeProbes sizes = new SizeProbes(proof.guess);
        List<Assumption> assumptions = AssumptionWriter.of(proof, sizes);
        return witness != null
                ? Inference.of(assumptions)
                : new Inference(
                        assumptions,
                        () -> Stream.concat(
                                        new AdjustedSizes(proof, found.rejected(), sizes, assumptions)
                                                .usualSizes().stream(),
                                        new OddSizes(proof.guess, sizes, assumptions).all().stream())
                                .toList());
    }

    /** An overrun that owes nothing to data, and that no guess avoids, is what a simulator is there to show. */
    private static boolean isUnavoidableOverrun(SafetyProof.Witness witness) {
        PossibleFault fault = witness.fault();
        return fault.kind() == PossibleFault.Kind.OUTSIDE
                && fault.index().isExact()
                && (fault.index().origins() & ValueOrigins.DATA) == 0;
    }
}
