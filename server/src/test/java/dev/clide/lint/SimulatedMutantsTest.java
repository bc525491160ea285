package dev.clide.lint;

import static dev.clide.lint.OclgrindOracle.ELEMENTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Type;
import dev.clide.project.LanguageVersion;
import dev.clide.simulator.Budget;
import dev.clide.simulator.KernelArgument;
import dev.clide.simulator.SimulatedKernel;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Gives the simulator the mutants of {@link BarrierMutantsTest}, with the launches and the numbers that Oclgrind gets. */
@Needs(Need.OCLGRIND)
class SimulatedMutantsTest {
    private static final boolean FULL = Boolean.getBoolean("clide.full");

    /** Without {@code clide.full}, Oclgrind judges one mutant in this many. */
    private static final int SAMPLE = 19;

    private static final Set<DiagnosticCode> CODES =
            Set.of(DiagnosticCode.MISSING_BARRIER, DiagnosticCode.DIVERGENT_BARRIER, DiagnosticCode.DATA_RACE);

    private static List<Diagnostic> simulate(String source) {
        Map<String, List<Long>> given = OclgrindOracle.given(source);
        Symbol function = LintedSource.of(source).analysis().kernels().get(0).function();
        SimulatedKernel kernel =
                new SimulatedKernel("#define " + function.name() + " k\n" + source, LanguageVersion.CL1_2, ELEMENTS);
        Random random = new Random(1);
        for (int index = 0; index < function.parameters().size(); index++) {
            Symbol parameter = function.parameters().get(index);
            if (!(parameter.type().canonical() instanceof Type.Pointer pointer)) {
                kernel.with(
                        index,
                        new KernelArgument.Word(given.get(parameter.name()).get(0)));
            } else if (pointer.space() != AddressSpace.LOCAL) {
                ByteBuffer bytes = kernel.buffer(parameter.name());
                boolean isReal = pointer.pointee().lane().isFloating();
                random.ints(ELEMENTS, 0, 256)
                        .forEach(each -> bytes.putInt(isReal ? Float.floatToIntBits((float) each) : each));
            }
        }
        try {
            kernel.run(given.get("global"), given.get("local"));
        } catch (Budget.Exhausted endless) {
            assertThat(kernel.diagnostics()).as("the cause of an endless loop").isNotEmpty();
        }
        return kernel.diagnostics();
    }

    private static boolean isFlagged(BarrierMutant mutant) {
        return simulate(mutant.source()).stream().anyMatch(found -> CODES.contains(found.code()));
    }

    private static List<BarrierMutant> mutants() throws IOException {
        List<BarrierMutant> mutants = new ArrayList<>();
        for (Path file : LintedSource.resources("kernels")) {
            mutants.addAll(BarrierMutant.all(LintedSource.of(Files.readString(file))));
        }
        return mutants;
    }

    @Test
    void theOriginalsHaveNoFinding() throws IOException {
        assertThat(LintedSource.resources("kernels"))
                .hasSize(36)
                .allSatisfy(file -> assertThat(simulate(Files.readString(file))).isEmpty());
    }

    @Test
    void asManyAreFlaggedAsAreFaulty() throws IOException {
        assertThat(mutants().stream().filter(SimulatedMutantsTest::isFlagged).count())
                .isEqualTo(385);
    }

    @Test
    void eachVerdictIsOclgrinds(@TempDir Path folder) throws Exception {
        List<BarrierMutant> mutants = mutants();
        List<String> disagreements = new ArrayList<>();
        for (int index = 0; index < mutants.size(); index += FULL ? 1 : SAMPLE) {
            BarrierMutant mutant = mutants.get(index);
            String report = OclgrindOracle.judge(LintedSource.of(mutant.source()), folder);
            if (report.isEmpty() == isFlagged(mutant)) {
                disagreements.add(mutant + report + simulate(mutant.source()));
            }
        }
        assertThat(mutants).hasSize(418);
        assertThat(disagreements).isEmpty();
    }
}
