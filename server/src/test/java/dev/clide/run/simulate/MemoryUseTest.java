package dev.clide.run.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.semantics.Analysis;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.source.Diagnostic;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryUseTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "y[0] = x[0];",
                "vstore2(vload2(0, x), 0, y);",
                "atomic_add(y, x[0]);",
                "local uint t[2]; event_t e = async_work_group_copy(t, x, 2, 0); async_work_group_copy(y, t, 2, e);",
                "intel_sub_group_block_write(y, intel_sub_group_block_read(x));"
            })
    void everyWayToWriteMarksItsTargetAlone(String body, @TempDir Path folder) throws Exception {
        PreparedRun run = SimulatedRun.prepare(
                folder,
                "kernel void k(global uint *x, global uint *y) { " + body + " }",
                "global = 1\nargs = { x = [0, 0], y = [0, 0] }");
        Analysis analysis = run.sources().get(0).analysis();
        assertThat(analysis.allDiagnostics()).noneMatch(Diagnostic::isError);
        assertThat(MemoryUse.of(analysis, "k")).extracting(MemoryUse::isWritten).containsExactly(false, true);
    }
}
