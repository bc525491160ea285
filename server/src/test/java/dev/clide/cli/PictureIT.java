package dev.clide.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Needs(Need.POCL)
class PictureIT {
    /** Each of these files needs a plug-in, and the plug-ins' lists of readers have one name. */
    @Test
    void theJarFindsEveryPlugIn(@TempDir Path folder) throws Exception {
        Launcher clide = Launcher.in(folder);
        clide.write("k.cl", "kernel void k(global const int *a, global int *b) { b[0] += a[0]; }");
        clide.write("a.pgm", "P2 1 1 255 7\n");
        Path tiff = Launcher.RESOURCES.resolve("pictures/predictor.tif");
        Launcher.Result result =
                clide.run("run", "k.cl", "--device=pocl", "--global=1", "--arg=a=@a.pgm", "--arg=b=@" + tiff);
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        assertThat(result.out()).contains("265, 65535");
    }
}
