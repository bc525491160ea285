package dev.clide.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.RealDrivers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code clide run} and {@code clide test}, through the launcher and real drivers. */
@Needs({Need.POCL, Need.OCLGRIND, Need.INTEL, Need.NUMPY})
class RunIT {
    private static final Path EXAMPLES = Launcher.REPOSITORY.resolve("src/examples");
    private static final String SAXPY = EXAMPLES.resolve("saxpy.cl").toString();

    private Launcher clide;

    @BeforeEach
    void start(@TempDir Path folder) {
        clide = Launcher.in(folder);
    }

    @Test
    void saxpyFromFlagsAsJson() throws Exception {
        clide.write("y values.csv", "10\n20\n30\n40\n");
        Launcher.Result result = clide.run(
                "run",
                SAXPY,
                "--device",
                "pocl",
                "--global",
                "4",
                "--arg",
                "a=2",
                "--arg",
                "1=[1, 2, 3, 4]",
                "--arg",
                "y=@y values.csv",
                "--arg",
                "n=2 * 2",
                "--format",
                "json");
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        JsonObject run = result.list("runs").get(0);
        assertThat(run.getAsJsonObject("outputs").getAsJsonObject("y").get("values"))
                .hasToString("[12.0,24.0,36.0,48.0]");
        assertThat(run.getAsJsonObject("timing").get("samples").getAsInt()).isGreaterThan(1);
    }

    @Test
    void aReductionInLocalMemoryAsText() throws Exception {
        Launcher.Result result = clide.run(
                "run",
                EXAMPLES.resolve("reduce.cl").toString(),
                "--device",
                "pocl",
                "--global",
                "8",
                "--local",
                "4",
                "--arg",
                "values=[1, 2, 3, 4, 5, 6]",
                "--arg",
                "sums={ length = 2 }",
                "--arg",
                "partial={ length = 4 }",
                "--arg",
                "n=6");
        assertThat(result.status()).as(result.err()).isZero();
        assertThat(result.out())
                .contains("passed reduce", "sums float[2]\n    10.0, 11.0\n", "min 10.0, max 11.0, mean 10.5");
    }

    @Test
    void theExamplesPassOnPoclAndOnIntelsRuntime() throws Exception {
        Launcher.Result result = RealDrivers.configure(clide)
                .run("test", EXAMPLES.toString(), "--device", "pocl", "--device", "intel", "-o", "results.json");
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        List<JsonObject> runs =
                new Launcher.Result(0, Files.readString(clide.folder().resolve("results.json")), "").list("runs");
        assertThat(runs)
                .hasSizeGreaterThanOrEqualTo(18)
                .allMatch(run -> run.get("status").getAsString().equals("passed"));
        List<JsonObject> onIntel = runs.stream()
                .filter(run -> run.get("deviceId").getAsString().contains("intel"))
                .toList();
        assertThat(onIntel).hasSize(runs.size() / 2);
        assertThat(onIntel.toString()).contains("\"clock\":\"host\"", "vectorized");
    }

    @Test
    void everyKindOfArgumentAndStepWorksOnIntelsRuntimeAndPocl() throws Exception {
        Launcher.Result result = RealDrivers.configure(clide)
                .run("test", Launcher.RESOURCES.resolve("runs").toString(), "--device", "pocl", "--device", "intel");
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        assertThat(result.err()).contains("30 runs on 2 devices: 30 passed");
    }

    @Test
    void oneBrokenRunOrFileDoesNotLoseTheOthers() throws Exception {
        String run =
                "[[run]]\nname = '%s'\nglobal = [1]\nargs = { a = 2, x = [1], y = { values = [1], expect = [%d] }, n = 1 }\n";
        clide.write(
                "a.run.toml", "source = '" + SAXPY + "'\n" + run.formatted("wrong <b>", 4) + run.formatted("right", 3));
        clide.write("deep/b.run.toml", "[[run]\n");
        Launcher.Result result = clide.run("test", "--device", "pocl", "-o", "results.xml");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.out())
                .contains(
                        "failed a.run.toml: wrong <b>",
                        "y[0] is 3.0, expected 4.0",
                        "passed a.run.toml: right",
                        "b.run.toml:1:");
        assertThat(clide.folder().resolve("results.xml"))
                .content()
                .contains("tests=\"3\" failures=\"1\" errors=\"1\"", "wrong &lt;b&gt;");
    }

    @Test
    void inspectSaysWhatTheCompilerMadeAndSavesTheBinary() throws Exception {
        String matmul = EXAMPLES.resolve("matmul.cl").toString();
        Launcher.Result result = RealDrivers.configure(clide)
                .run("inspect", matmul, "-DTILE=8", "--device", "intel", "--binary", "out/m.bin", "--format", "json");
        assertThat(result.status()).as(result.err()).isZero();
        JsonObject tiled =
                result.list("builds").get(0).getAsJsonArray("compiled").get(1).getAsJsonObject();
        assertThat(tiled.get("kernel").getAsString()).isEqualTo("matmul");
        assertThat(tiled.get("localBytes").getAsInt()).isEqualTo(2 * 8 * 8 * 4);
        assertThat(tiled.get("remarks").toString()).contains("vectorized");
        assertThat(Files.readAllBytes(clide.folder().resolve("out/m.bin"))).startsWith(0x7F, 'E', 'L', 'F');

        Launcher.Result absent =
                RealDrivers.configure(clide).run("inspect", matmul, "--device", "intel", "--kernel", "matmull");
        assertThat(absent.status()).isEqualTo(2);
        assertThat(absent.err()).contains("did you mean `matmul`?");
    }

    @Test
    void aBufferFarLargerThanTheCommandsMemoryIsComparedAndSaved() throws Exception {
        clide.write("k.cl", "kernel void k(global ulong *x) { x[get_global_id(0)] += 1; }");
        clide.write("k.run.toml", """
                [[run]]
                global = ["1 << 24"]
                args.x = { length = "1 << 24", fill = "range", expect.formula = "x[i] + 1", save = "x.bin" }
                """);
        Launcher.Result result = clide.with("CLIDE_JAVA_OPTS", "-Xmx48m -XX:MaxDirectMemorySize=8m")
                .run("test", "--device", "pocl");
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        assertThat(clide.folder().resolve("x.bin")).hasSize(128 << 20);
    }

    @Test
    void npyFilesRoundTripWithNumPy() throws Exception {
        clide.write("k.cl", """
                typedef struct { char tag; float3 at; } Body;
                kernel void k(global float3 *points, global ulong *grid, global half *small, global Body *bodies) {
                    size_t i = get_global_id(0);
                    points[i] *= 2.0f;
                    grid[i] += 1;
                    vstore_half(-vload_half(i, small), i, small);
                    bodies[i].at.z += bodies[i].tag;
                }
                """);
        clide.write(
                "k.run.toml",
                "[[run]]\nglobal = [6]\n[run.args]\n"
                        + String.join(
                                "",
                                List.of("points", "grid", "small", "bodies").stream()
                                        .map("%1$s = { file = '%1$s.npy', save = 'new-%1$s.npy' }\n"::formatted)
                                        .toList()));
        String arrays = """
                import numpy as np
                points = np.arange(18, dtype='>f4').reshape(6, 3)
                grid = np.asfortranarray(np.arange(6, dtype=np.uint64).reshape(2, 3) + np.uint64(2**63))
                small = np.linspace(-1, 1, 6).astype(np.float16)
                bodies = np.array([(i, [i, 0, 0.5]) for i in range(6)], dtype=[('tag', 'i1'), ('at', 'f4', 3)])
                """;
        python(arrays + "for name in ['points', 'grid', 'small', 'bodies']: np.save(name, globals()[name])");
        Launcher.Result result = clide.run("test", "--device", "pocl");
        assertThat(result.status()).as(result.out()).isZero();
        python(arrays + """
                for name, expected in dict(points=2 * points, grid=grid + np.uint64(1), small=-small).items():
                    found = np.load(f'new-{name}.npy')
                    assert found.dtype == expected.dtype and np.array_equal(found, expected), found
                found = np.load('new-bodies.npy')
                assert np.array_equal(found['tag'], bodies['tag']), found
                assert np.array_equal(found['at'][:, 2], bodies['tag'] + 0.5), found
                """);
    }

    private void python(String script) throws Exception {
        Launcher.run(new ProcessBuilder("/usr/bin/python3", "-c", script)
                        .directory(clide.folder().toFile()))
                .succeeded();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run absent.cl             | absent.cl: no such file
            run k.cl --arg n          | `--arg n` is not NAME=VALUE
            run k.cl --arg n=[1,      | this is not valid TOML
            run k.run.toml --run none | has no run named `none`
            test k.cl                 | k.cl is not a run file
            """)
    void aWrongRequestGivesOneDocumentAndStatus2(String command, String words) throws Exception {
        clide.write("k.cl", "kernel void k(int n) {}");
        clide.write("k.run.toml", "[[run]]\ntask = true");
        Launcher.Result result = clide.run((command + " --format json").split(" "));
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.list("errors").get(0).get("message").getAsString()).contains(words);
    }
}
