package dev.clide.ide.runs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.project.BuildSettings;
import dev.clide.run.Prepared;
import dev.clide.run.RunOptions;
import dev.clide.run.Sources;
import dev.clide.run.file.RunSpec;
import dev.clide.run.planning.Assumer;
import dev.clide.source.FileView;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecentAssumptionsTest {
    private final RecentAssumptions recent = new RecentAssumptions();
    private final Sources sources = new Sources(new FileView(), BuildSettings.NONE, null);
    private int inferences;

    @Test
    void aKernelIsInferredAgainOnlyWhenItOrAHeaderChanges(@TempDir Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("k.cl"), """
                #include "stride.h"
                typedef struct { float mass; } Body;
                kernel void k(global Body *x) { x[STRIDE * get_global_id(0)].mass = 1; }
                """);
        Files.writeString(folder.resolve("stride.h"), "#define STRIDE 1");
        FileView files = new FileView();
        long length = length(source, files);
        assertThat(length(source, files)).isEqualTo(length);
        assertThat(inferences).isEqualTo(1);

        Files.writeString(folder.resolve("stride.h"), "#define STRIDE 16");
        assertThat(length(source, new FileView())).isGreaterThan(length);
    }

    private long length(Path source, FileView files) throws IOException {
        Assumer counted = (given, analysis, device) -> {
            inferences++;
            return RunOptions.DEFAULT.assumer().assume(given, analysis, device);
        };
        RunOptions options = RunOptions.DEFAULT.withAssumer(recent.before(counted, files));
        return Prepared.of(RunSpec.of(files.read(source)), sources.next(files, BuildSettings.NONE, null), null, options)
                .plan()
                .memories()
                .get(0)
                .shape()
                .length();
    }
}
