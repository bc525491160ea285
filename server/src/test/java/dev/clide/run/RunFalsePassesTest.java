package dev.clide.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.driver.Device;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.spec.RunFile;
import dev.clide.source.SourceFile;
import dev.clide.status.ExitStatus;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Run files that would pass, or be skipped, without checking what they were written to check. */
@Needs(Need.POCL)
class RunFalsePassesTest {
    @TempDir
    Path folder;

    @Test
    void aWrongOperandShowsWithoutSeeds() throws Exception {
        RunFixture.of(folder, """
                        kernel void add(global const float *a, global const float *b, global float *c) {
                            int i = get_global_id(0);
                            c[i] = a[i] + a[i];
                        }
                        """).run("""
                        global = [64]
                        args.a = { length = 64, fill = "random" }
                        args.b = { length = 64, fill = "random" }
                        args.c = { length = 64, expect = { formula = "a[i] + b[i]" } }
                        """).ends(ExitStatus.KERNEL);
    }

    @Test
    void defaultSeedsFollowTheParametersAndPassOverGivenOnes() throws Exception {
        RunFixture scene = RunFixture.of(folder, "kernel void k(global int *a, global int *b, global int *c) {}");
        String keys = """
                task = true
                args.c = { length = 8, fill = "random" %s }
                args.b = { length = 8, fill = "random", seed = 1 }
                args.a = { length = 8, fill = "random" %s }
                """;
        RunFixture.Ran unseeded = scene.run(keys.formatted("", ""));
        RunFixture.Ran seeded = scene.run(keys.formatted(", seed = 4294967296", ", seed = 0"));
        assertThat(unseeded.values("a")).isEqualTo(seeded.values("a"));
        assertThat(unseeded.values("c"))
                .isEqualTo(seeded.values("c"))
                .isNotIn(unseeded.values("a"), unseeded.values("b"));
    }

    @Test
    void valuesThatWereMadeFromEqualInputsFailWithTheCause() throws Exception {
        RunFixture scene =
                RunFixture.of(folder, "kernel void k(global int *a, global int *b, global int *c) { *c = *a - *b; }");
        String keys = """
                task = true
                args.a = { length = 1, fill = "random" }
                args.b = { length = 1, fill = "random" %s }
                args.c = { length = 1, expect = [0] }
                """;
        scene.run(keys.formatted("")).ends(ExitStatus.KERNEL, "`a`, `b` have no `seed`", "give each `seed = 0`");
        scene.run(keys.formatted(", seed = 0")).passed();
    }

    private RunFile requiring(String name) {
        return RunFile.read(new SourceFile(folder.resolve("k.run.toml"), "[[run]]\nrequires = ['" + name + "']"));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            cl_khr_fp46,        did you mean `cl_khr_fp64`?
            CL_KHR_FP64,        did you mean `cl_khr_fp64`?
            cl_kkr_subgroups,   did you mean `cl_khr_subgroups`?
            cl_intel_subgroup,  did you mean `cl_intel_subgroups`?
            __opencl_c_image,   did you mean `__opencl_c_images`?
            fp64,               did you mean `cl_khr_fp64`?
            cl_khr_teleporting, name one such as
            """)
    void anUnknownRequirementIsAMistake(String name, String advice) {
        RunFile file = requiring(name);
        assertThat(file.runs()).isEmpty();
        assertThat(file.problems().get(0).message()).contains("`" + name + "` is not an OpenCL extension", advice);
        assertThat(file.problems().get(0).span().text()).contains(name);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cl_khr_d3d11_sharing",
                "cl_ext_image_from_buffer",
                "cl_intel_subgroup_buffer_prefetch",
                "cl_qcom_ml_ops",
                "__opencl_c_ext_fp32_local_atomic_add"
            })
    void aRealRequirementIsLeftToTheDevice(String name) {
        assertThat(requiring(name).runs().get(0).requires()).containsExactly(name);
    }

    @Test
    void whatThisDeviceHasCanBeRequired() throws Exception {
        Device device = RunFixture.DRIVERS.select(List.of("pocl")).get(0);
        assertThat(device.listProperty("CL_DEVICE_EXTENSIONS"))
                .isNotEmpty()
                .allSatisfy(name -> assertThat(requiring(name).problems()).isEmpty());
    }

    @Test
    void aLaneOf128BitsIsRefused() throws Exception {
        RunFixture.of(folder, "typedef struct { int a; long long b; } P; kernel void k(global P *p) {}")
                .run("task = true\nargs.p = { length = 1 }")
                .ends(ExitStatus.REQUEST, "`long long` is reserved in OpenCL C", "use `long`");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            i = -2      | i = -1    | is -2, expected -1
            i = 5       | i = 9     | is 5, expected 9
            i = -1      | i = -1    |
            f = 1.0001f | f = 1     |
            f = 1e-9f   | f = 0     |
            f = -NAN    | f = nan   |
            i = 0x7FC00000 | i = -4194304   |
            i = -4194304   | i = 0x7FFFFFFF |
            i = -1         | i = -4194304   | is -1, expected -4194304
            """)
    void aUnionsIntegerIsNotComparedAsTheFloatOverIt(String written, String expected, String fault) throws Exception {
        RunFixture.Ran ran = RunFixture.of(folder, """
                typedef struct { float scale; union { float f; int i; } cells[2]; } Row;
                kernel void k(global Row *x) { x->cells[1].%s; }
                """.formatted(written)).run("""
                task = true
                [run.args.x]
                length = 1
                tolerance.abs = 0.001
                expect = [{ scale = 0, cells = [{ f = 0 }, { %s }] }]
                """.formatted(expected));
        if (fault == null) {
            ran.passed();
        } else {
            ran.ends(ExitStatus.KERNEL, fault);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"length = 1, expect = [7]", "length = 1, save = 'spare.npy'", "buffer = 'x', expect = [7]"})
    void aReferenceKernelsArgumentTakesNoExpectation(String keys) throws Exception {
        RunFixture.of(folder, "kernel void k(global int *x) {} kernel void same(global int *x, global int *spare) {}")
                .run("kernel = 'k'\ntask = true\nargs.x = { length = 1, expect = { kernel = 'same', args.spare = { "
                        + keys + " } } }")
                .ends(ExitStatus.REQUEST, "take no `expect` or `save`");
    }

    @Test
    void aUnionsIntegerIsRecordedBitForBit() throws Exception {
        String source = "typedef union { float f; int i; } Cell; kernel void k(global Cell *x) { x->i = %d; }";
        RunFixture scene = RunFixture.of(folder, source.formatted(-1));
        scene.with(scene.options().with(RunOptions.Action.RECORD, true))
                .run("task = true\nargs.x.length = 2")
                .passed();
        scene.runAgain().passed();
        scene.write("k.cl", source.formatted(-2));
        scene.runAgain().ends(ExitStatus.KERNEL, "is -2, expected -1");
    }
}
