package dev.clide.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.driver.Device;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.BuildOptions;
import dev.clide.project.BuildSettings;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.RealDrivers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Needs({Need.POCL, Need.OCLGRIND})
class CompilerTargetsTest {
    @TempDir
    static Path folder;

    static Map<String, String> environment;
    static DeviceService drivers;
    static Device pocl;

    @BeforeAll
    static void start() throws Exception {
        environment =
                Launcher.in(folder).with("XDG_CACHE_HOME", folder.toString()).environment();
        drivers = DeviceService.forCommand(environment);
        pocl = drivers.devices().selectOne("pocl");
    }

    @AfterAll
    static void stop() {
        drivers.close();
    }

    static BuildSettings settings(String options) throws Exception {
        return BuildOptions.parse(options, folder);
    }

    static Target ask(Device device, String options, String... tested) throws Exception {
        return drivers.targets().resolve(device, settings(options), List.of(tested));
    }

    @Test
    void theCompilerSaysWhatItDefines() throws Exception {
        Target target = ask(pocl, "-w -Werror");
        assertThat(target.version()).isEqualTo(120);
        assertThat(target.macros())
                .containsKeys("cl_khr_fp64", "__clang_major__")
                .containsEntry("POCL_DEVICE_ADDRESS_BITS", "64")
                .doesNotContainKeys("cl_amd_media_ops", "__NV_CL_C_VERSION");
        assertThat(target.device().localMemoryBytes()).isEqualTo(pocl.longProperty("CL_DEVICE_LOCAL_MEM_SIZE"));
        assertThat(ask(pocl, "-cl-std=driver").version()).isEqualTo(300);
    }

    @Test
    void aTestedNameIsLearntAndNothingElseMakesANewTarget() throws Exception {
        String options = "-cl-fast-relaxed-math";
        Target first = ask(pocl, options);
        assertThat(ask(pocl, options, "USE_TILES")).isSameAs(first);
        assertThat(ask(pocl, options, "__FAST_RELAXED_MATH__", "clamp", "__VERSION__")
                        .macros())
                .containsEntry("__FAST_RELAXED_MATH__", "1")
                .containsEntry("clamp", "clamp")
                .hasEntrySatisfying("__VERSION__", value -> assertThat(value).matches("\".*Clang.*\""));
    }

    @Test
    void theFrontEndTakesTheDriversBranchesAndKnowsWhatItLacks() throws Exception {
        SourceFile source = new SourceFile(folder.resolve("k.cl"), """
                #if defined __FLT_RADIX__
                #if __DBL_DIG__ == 15
                #warning both
                #endif
                #endif
                kernel void k(global half *h, global float *f) {
                    f[0] = vload_half(0, h);
                    f[1] = h[0] * h[1];
                }
                """);
        assertThat(pocl.hasExtension("cl_khr_fp16")).isFalse();
        assertThat(drivers.targets()
                        .analyse(source, settings(""), pocl, new FileView(), null)
                        .diagnostics())
                .map(found -> found.span().line() + 1 + " " + found.severity().label())
                .containsOnly("3 warning", "8 error");
    }

    @Test
    void answersLastUntilTheDriverChanges() throws Exception {
        Target asked = ask(pocl, "", "USE_TILES");
        Map<String, String> upgraded = new HashMap<>(pocl.properties());
        upgraded.put("CL_DRIVER_VERSION", "99");
        DeviceService later = DeviceService.forCommand(environment);
        // Once closed, it can start no worker.
        later.close();
        assertThat(later.targets().resolve(pocl, settings(""), List.of("USE_TILES")))
                .isEqualTo(asked);
        assertThat(later.targets()
                        .cached(new Device(0, pocl.id(), pocl.driver(), pocl.address(), upgraded), settings("")))
                .isNull();
    }

    @Test
    void otherCompilersAnswerToo() throws Exception {
        Device oclgrind = drivers.devicesOf(RealDrivers.oclgrind()).selectOne("0");
        assertThat(ask(oclgrind, "").macros()).containsKey("__SPIR__").doesNotContainKey("POCL_DEVICE_ADDRESS_BITS");
    }

    @Test
    void whereTheOptionsAreRefusedTheDevicesListsDecide() throws Exception {
        assertThat(ask(pocl, "-cl-std=CL3.0 -cl-no-such-option").macros())
                .containsKeys("cl_khr_fp64", "__opencl_c_fp64")
                .doesNotContainKeys("cl_amd_media_ops", "__opencl_c_pipes", "__clang__");
    }
}
