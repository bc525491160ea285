package dev.clide.ide.session;

import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.language.syntax.Parser;
import dev.clide.project.BuildSettings;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import java.nio.file.Path;

/** Loads the front end, for a process that is still waiting for its editor or its device. */
public final class FrontEndWarmUp {
    private static final String SAMPLE = """
            #define AT(p, i) p[i]
            kernel void k(global float4 *a, read_only image2d_t b, sampler_t s) {
                const int i = get_global_id(0);
                AT(a, i).x += fmax(read_imagef(b, s, (int2)(i, 0)).x, 1.0f);
            }
            """;

    private FrontEndWarmUp() {}

    public static void run() {
        Parser.warmUp();
        SourceFile sample = new SourceFile(Path.of("/sample.cl"), SAMPLE);
        Analysis.of(sample, BuildSettings.NONE, Target.generic(BuildSettings.NONE), new FileView(), null)
                .diagnostics();
    }
}
