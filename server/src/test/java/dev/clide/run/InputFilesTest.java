package dev.clide.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.status.ExitStatus;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Data files as people have them, as a kernel gets them. */
@Needs({Need.POCL, Need.NUMPY})
class InputFilesTest {
    private static final String KERNELS = """
            typedef struct { float x; float y; } P;
            typedef struct { int id; P at[2]; union { uint bits; short low; }; } Track;
            kernel void f(global float *x) {}
            kernel void f2(global float2 *x) {}
            kernel void f3(global float3 *x) {}
            kernel void i(global int *x) {}
            kernel void p(global P *x) {}
            kernel void track(global Track *x) {}
            kernel void value(P v, global float *x) { x[0] = v.x; }
            kernel void pixel(read_only image2d_t in, global float4 *x) { x[0] = read_imagef(in, (int2) (1, 0)); }
            """;

    @TempDir
    static Path folder;

    private static RunFixture scene;

    @BeforeAll
    static void saveWithNumPy() throws Exception {
        scene = RunFixture.of(folder, KERNELS);
        Launcher.Result saved =
                Launcher.run(new ProcessBuilder("/usr/bin/python3", "-c", """
                        import numpy as np
                        def item(name, values, *fields): np.save(name, np.array([values], list(fields)))
                        np.save('f64', np.array([0.1, 2]))
                        np.save('i64', np.array([1, -2]))
                        np.save('big', np.array([1, 2**31]))
                        np.save('huge', np.array([1e300]))
                        np.save('complex', np.array([1 + 2j]))
                        np.save('grid', np.arange(6.).reshape(2, 3))
                        item('yx', (1, 2), ('y', 'f4'), ('x', 'f4'))
                        item('upper', (1, 2, 3), ('Y', '>i2'), ('mass', 'f8'), ('X', 'f8'))
                        item('unnamed', (1, 2), ('f0', 'f4'), ('f1', 'f4'))
                        item('yz', (1, 2), ('y', 'f4'), ('z', 'f4'))
                        item('cl3', (1, 2, 3, 9), (('x', 's0'), 'f4'), (('y', 's1'), 'f4'), (('z', 's2'), 'f4'), ('padding0', 'f4'))
                        item('track', (5, [(1, 2), (3, 4)], 7), ('bits', 'i8'), ('at', [('y', 'f8'), ('x', 'f8')], 2), ('id', 'u1'))
                        np.savez('one', np.array([1., 2.]))
                        np.savez_compressed('two', w=np.array([1, 2]), x=np.array([3, 4]))
                        np.savez('others', a=[1], b=[2])
                        open('flipped.npz', 'wb').write(open('one.npz', 'rb').read().replace(b'\\xf0\\x3f', b'\\xf1\\x3f'))
                        """).directory(folder.toFile()));
        assertThat(saved.err()).isEmpty();
    }

    private static RunFixture.Ran run(String kernel, String keys) throws Exception {
        return scene.run("kernel = '" + kernel + "'\ntask = true\nargs.x = { " + keys + " }");
    }

    private static void gives(RunFixture.Ran ran, String values, String words) {
        if (values == null) {
            ran.ends(ExitStatus.REQUEST, words);
            return;
        }
        assertThat(ran.values("x")).isEqualTo(values);
        if (words == null) {
            assertThat(ran.result().notes()).isEmpty();
        } else {
            ran.ends(ExitStatus.OK, words);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            f     | 'f64.npy'     | [0.1,2.0]       | f64.npy: float64 was converted to float
            i     | 'i64.npy'     | [1,-2]          | int64 was converted to int
            i     | 'big.npy'     |                 | big.npy at [1]: 2147483648 does not fit in int
            i     | 'f64.npy'     |                 | at [0]: 0.1 is not a whole number
            f     | 'huge.npy'    |                 | is too large for float
            f2    | 'complex.npy' | [1.0,2.0]       | float64 was converted
            p     | 'yx.npy'      | [{x:2.0,y:1.0}] |
            f2    | 'yx.npy'      | [2.0,1.0]       |
            p     | 'upper.npy'   | [{x:3.0,y:1.0}] | the field `mass` was left out
            p     | 'unnamed.npy' | [{x:1.0,y:2.0}] | the fields (f0, f1) were taken in order for (x, y) of P
            p     | 'yz.npy'      |                 | has the fields (y, z), and P has (x, y)
            f     | 'yx.npy'      |                 | has 2 numbers for each float
            f3    | 'cl3.npy'     | [1.0,2.0,3.0]   |
            track | 'track.npy'   | [{id:7,at:[{x:2.0,y:1.0},{x:4.0,y:3.0}],bits:5}] | uint8 was converted to int
            i     | 'grid.npy', size = [3, 2]  | [0,1,2,3,4,5] | converted
            i     | 'grid.npy', length = 6     | [0,1,2,3,4,5] | converted
            i     | 'grid.npy', size = [2, 3]  |           | has the shape (2, 3), and the size [2, 3] needs (3, 2)
            f     | 'one.npz'                  | [1.0,2.0] | converted
            i     | 'two.npz'                  | [3,4]     | of its 2 arrays, `x` was read
            i     | 'two.npz', array = 'w'     | [1,2]     | converted
            i     | 'others.npz'               |           | has no array `x`, only a, b
            f     | 'flipped.npz'              |           | flipped.npz is damaged
            f     | 'f64.npy', array = 'w'     |           | `array` means nothing for a file such as f64.npy
            f     | 'one.npz', save = 'y.npz'  |           | y.npz has no extension that names a format that clide writes
            """)
    void arrays(String kernel, String file, String values, String words) throws Exception {
        gives(run(kernel, "file = " + file), values, words);
    }

    /** A slash stands for a line break. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            f  | 0,125/0,0625/0,5   |                 |                     | line 1: `0,125` may be one number or 2
            f  | Wert/1,5/2,05/3,25 |                 |                     | write `decimal = ","` for one number a row, or `columns = 2`
            f  | 2/1,5              |                 |                     | line 2: `1,5` may be one number or 2
            f  | 0,125/0,0625/0,5   | , length = 3    | [0.125,0.0625,0.5]  |
            f  | 1,5/2,5            | , length = 4    | [1.0,5.0,2.0,5.0]   |
            f  | 1,5/2/1.000,25     | , decimal = ',' | [1.5,2.0,1000.25]   |
            f  | 1,5/2,5            | , decimal = '.' | [1.0,5.0,2.0,5.0]   |
            f  | 1,5/2,5            | , columns = 2   | [1.0,5.0,2.0,5.0]   |
            f  | 1,5/2,5            | , columns = 3   |                     | line 1 has 2 values, and `columns` is 3
            f  | a,b/1,5            |                 | [1.0,5.0]           | `a,b` was passed over
            p  | Y;X/1,5;2/3;4      |                 | [{x:2.0,y:1.5},{x:4.0,y:3.0}] | `Y;X` was matched by name
            f2 | "y","x"/1,5        |                 | [5.0,1.0]           | was matched by name
            f  | price/$1.5/2       |                 |                     | line 2, value 1: `$1.5` is not a number
            f2 | 1,5/2,5            |                 | [1.0,5.0,2.0,5.0]   | `1,5` was read as the 2 numbers of one float2
            i  | 1,5/2,5            |                 | [1,5,2,5]           |
            i  | 1,000/2,500        |                 |                     | write `columns = 1` for one number a row
            i  | 1,000/2,500        | , length = 2    |                     | the comma of `1,000` may be a decimal mark or group thousands
            i  | 1,000/2,500        | , length = 2, decimal = '.' | [1000,2500] |
            f  | 1 000/2 000        |                 |                     | `1 000` may be one number or 2, as the space
            f  | 1 000/2 000        | , columns = 1   | [1000.0,2000.0]     |
            f  | 1 000/2 000        | , length = 4    | [1.0,0.0,2.0,0.0]   |
            f  | 1 000,5;2/1.234,5;3 |                | [1000.5,2.0,1234.5,3.0] |
            f  | 1,5 200,5          |                 |                     | if the commas are decimal marks
            f  | 1,5 200,5          | , decimal = ',' | [1.5,200.5]         |
            f  | 1.5;2              | , decimal = ',' |                     | `1.5` is not a number with `decimal = ","`
            f  | 1//3/4/5           |                 |                     | line 2 is empty, which in a single column may be a missing value
            f  | 1//3/4/5           | , length = 5    |                     | line 2 is empty
            f  | 1//3/4/5           | , length = 4    | [1.0,3.0,4.0,5.0]   |
            f  | 1/# two/3//        |                 | [1.0,3.0]           |
            i  | 0,1,2/3,4,5        | , size = [2, 3] |                     | has the shape (2, 3), and the size [2, 3] needs (3, 2)
            f2 | 0,1,2,3/4,5,6,7/8,9,8,7 | , size = [3, 2] |                | has the shape (3, 4), and the size [3, 2] needs (2, 3, 2)
            i  | 0,1/2,3/4,5/6,7    | , size = [2, 2, 2] | [0,1,2,3,4,5,6,7] |
            """)
    void tables(String kernel, String rows, String keys, String values, String words) throws Exception {
        scene.write("x.csv", rows.replace("/", "\r\n"));
        gives(run(kernel, "file = 'x.csv'" + (keys == null ? "" : keys)), values, words);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            f | values = [0.1, 2], expect = 'f64.npy'                         | OK      | float64 was converted to float
            p | values = [{ x = 1, y = 2 }], expect = 'yx.npy'                | KERNEL  | not as expected
            i | values = [1, 2], expect = { file = 'two.npz', array = 'w' }   | OK      | int64 was converted to int
            i | size = [2, 3], fill = 'range', expect = 'grid.npy'            | REQUEST | grid.npy has the shape (2, 3)
            f | values = [0.5, 1.5], expect = 'halves.csv'                    | OK      | passed
            """)
    void anExpectationIsReadAsAnInputIs(String kernel, String keys, ExitStatus status, String words) throws Exception {
        scene.write("halves.csv", "0,5\n1,5\n");
        run(kernel, keys).ends(status, words);
    }

    @Test
    void aStructThatWasSavedReadsBack() throws Exception {
        String saved =
                run("track", "length = 2, fill = 'range', save = 'tracks.npy'").values("x");
        gives(run("track", "file = 'tracks.npy'"), saved, null);
    }

    @Test
    void aValueIsConvertedAndMatchedByName() throws Exception {
        RunFixture.Ran ran = scene.run("kernel = 'value'\ntask = true\nargs = { v.file = 'upper.npy', x.length = 1 }");
        gives(ran, "[3.0]", "int16 was converted to float");
    }

    @Test
    void anImageTakesItsSizeAndTypeFromAnyPicture() throws Exception {
        Files.writeString(folder.resolve("in.ppm"), "P3 2 1 255 0 0 0 255 0 255\n");
        RunFixture.Ran ran = scene.run("kernel = 'pixel'\ntask = true\nargs = { in.file = 'in.ppm', x.length = 1 }");
        gives(ran, "[1.0,0.0,1.0,1.0]", null);
    }

    @Test
    void aPictureIsScaledForFloatsWithANote() throws Exception {
        Files.writeString(folder.resolve("in.pgm"), "P2 2 1 4 1 4\n");
        gives(run("f", "file = 'in.pgm'"), "[0.25,1.0]", "in.pgm: samples of 0 to 4 were scaled to [0, 1]");
    }

    @Test
    void aRunSaysThatItsSizesAreNotThoseOfItsPicture() throws Exception {
        scene.write("wide.pgm", "P2 3 2 255 1 2 3 4 5 6\n");
        String keys = "kernel = 'f'\nargs.x.file = 'wide.pgm'\nglobal = ";
        assertThat(scene.run(keys + "[2, 2]").passed().text()).contains("wide.pgm is 3 × 2, but the launch is 2 × 2");
        assertThat(scene.run(keys + "[3, 2]").passed().text()).doesNotContain("but the launch is");
    }

    @Test
    void aRunSaysThatAPictureClampedWhatItSaved() throws Exception {
        String keys = "kernel = 'f'\ntask = true\nargs.x = { size = [2, 1], values = [0, %s], save = '%s' }";
        assertThat(scene.run(keys.formatted(2, "bright.png")).passed().text())
                .contains("`x` has values outside [0, 1], which were clamped in bright.png");
        assertThat(scene.run(keys.formatted(1, "fitting.png")).passed().text()).doesNotContain("clamped");
        assertThat(scene.run(keys.formatted(2, "bright.npy")).passed().text()).doesNotContain("clamped");
    }
}
