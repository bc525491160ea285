package dev.clide.dap;

import static dev.clide.testing.DapClient.text;
import static dev.clide.testing.LspClient.object;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.clide.testing.DapClient;
import dev.clide.testing.Launcher;
import dev.clide.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

@Needs({})
class LaunchingIT extends DapFixture {
    private static final String SCALE = """
            #ifndef GAIN
            #define GAIN 2
            #endif
            kernel void scale(global float *x, int n) {
                int i = get_global_id(0);
                if (i < n)
                    x[i] *= GAIN;
            }
            """;
    private static final String SAVED = "name = 'saved'\nglobal = 4\nargs = { x = [1, 2, 3, 4], n = 4 }";

    @Test
    void aBareSourceRunsOnInferredArgumentsWithoutADriver() throws IOException {
        Files.writeString(kernel, SCALE);
        Launcher clide = Launcher.in(folder).with("OCL_ICD_VENDORS", folder.toString());
        try (DapClient fresh = new DapClient(clide, "linesStartAt1", false)) {
            assertThat(text(fresh.capabilities, "supportsStepBack")).isEqualTo("true");
            assertThat(fresh.refusal("next", "threadId", 1)).isEqualTo("nothing has been launched");
            assertThat(text(fresh.breakAt(kernel, 4).get(0), "reason")).isEqualTo("pending");
            fresh.request("launch", "file", "k.cl");
            assertThat(text(fresh.breakAt(kernel, 6).get(0), "verified")).isEqualTo("true");
            fresh.request("configurationDone");
            fresh.stopped();
            assertThat(fresh.output()).contains("assumed n = " + fresh.evaluate("n"));
            assertThat(fresh.line()).isEqualTo(6);
            assertThat(fresh.refusal("readMemory", "memoryReference", "0", "count", 1))
                    .contains("does not support");
            assertThat(fresh.refusal("vendor/unknown")).contains("does not support");
            assertThat(fresh.refusal("variables", "variablesReference", 12345)).contains("no value 12345");
            assertThat(fresh.refusal("next", "threadId", 99999)).contains("no thread 99999");
            assertThat(fresh.refusal("next", "threadId", "first")).isNotEmpty();
            fresh.pipes().write("{\"seq\": 900, \"type\": \"request\", \"command\": \"stackTrace\"}");
            assertThat(text(
                            fresh.pipes()
                                    .take(message ->
                                            text(message.json(), "request_seq").equals("900"))
                                    .json(),
                            "message"))
                    .contains("no thread");
            fresh.pipes().write("no JSON");
            assertThat(fresh.line()).isEqualTo(6);
            fresh.request("disconnect");
            assertThat(fresh.pipes().exitStatus()).isZero();
        }
    }

    @Test
    void aSavedRunTakesTheEditorsArgumentsAndSettings() throws IOException {
        write(SCALE, SAVED + "\n[[run]]\nname = 'other'");
        assertThat(dap.refusal("launch", "file", runFile.toString())).endsWith("name one with `run`: `saved`, `other`");
        dap.request(
                "launch",
                "file",
                kernel.toString(),
                "run",
                "saved",
                "args",
                object("n", 3),
                "local",
                List.of(2),
                "options",
                List.of("-D", "GAIN=5"),
                "device",
                "no such device",
                "stopOnEntry",
                true);
        dap.stopped();
        assertThat(dap.evaluate("(float4)(x[3], n, get_local_size(0), GAIN)")).isEqualTo("(4.0, 3.0, 2.0, 5.0)");
        assertThat(dap.output()).contains("assumed the built-in device's macros and limits");
    }

    @Test
    void aConfigurationChoosesTheMacros() throws IOException {
        write(SCALE, SAVED);
        Files.writeString(
                folder.resolve("clide.toml"),
                "[configurations.quiet]\ndefine = ['GAIN=1']\n[configurations.loud]\ndefine = ['GAIN=11']\n");
        launchAndStop("configuration", "loud", "stopOnEntry", true);
        assertThat(dap.evaluate("GAIN")).isEqualTo("11");
    }

    @Test
    void aBadLaunchGetsAMessageAndLeavesTheSessionAsItWas() throws IOException {
        write(SCALE, SAVED);
        launchAndStop("stopOnEntry", true);
        String file = runFile.toString();
        assertThat(dap.refusal("launch")).startsWith("the launch has no `file`");
        assertThat(dap.refusal("launch", "file", file + ".cl")).contains("no such file");
        assertThat(dap.refusal("launch", "file", file, "workItem", 4))
                .isEqualTo("work-item 4 is outside the launch\nits ids go from 0 to 3");
        assertThat(dap.refusal("launch", "file", file, "workItem", -1)).contains("is no work-item");
        assertThat(dap.refusal("launch", "file", file, "element", "x")).contains("names no element");
        assertThat(dap.refusal("launch", "file", file, "local", 3)).contains("does not divide");
        assertThat(dap.refusal("launch", "file", file, "options", List.of("-fplugin=a.so")))
                .contains("-fplugin");
        Files.writeString(kernel, SCALE.replace("i < n", "j < n"));
        assertThat(dap.refusal("restart"))
                .startsWith("the kernel does not build\n")
                .contains("k.cl:6:9");
        assertThat(linesAfter("next")).containsExactly(6);
        Files.writeString(kernel, SCALE);
        dap.request("restart");
        dap.stopped();
        assertThat(dap.line()).isEqualTo(5);
    }

    private static JsonObject shownSource() {
        return dap.frames().get(0).getAsJsonObject("source");
    }

    @Test
    void aFileThatChangesOnTheDiskIsShownAsItWasLaunched() throws IOException {
        write(SCALE, SAVED);
        launchAndStop("stopOnEntry", true);
        Files.writeString(kernel, "// Two more\n// lines.\n" + SCALE);
        assertThat(text(dap.breakAt(kernel, 9).get(0), "line")).isEqualTo("9");
        assertThat(text(dap.breakAt(kernel, 1, 9).get(0), "message")).contains("has changed since the launch");
        assertThat(linesAfter("continue")).containsExactly(7);
        assertThat(shownSource().has("path")).isFalse();
        assertThat(text(dap.request("source", "sourceReference", shownSource().get("sourceReference")), "content"))
                .isEqualTo(SCALE);
        dap.request("restart");
        dap.stopped();
        assertThat(linesAfter("continue")).containsExactly(9);
        assertThat(text(shownSource(), "path")).isEqualTo(kernel.toString());
    }

    @Test
    void unsavedTextIsDebuggedAndAnEditToItShowsNoWrongLine() throws IOException {
        write(SCALE, SAVED);
        JsonObject launch = object(
                "file", runFile.toString(), "stopOnEntry", true, "buffers", object(kernel.toString(), "\n" + SCALE));
        launchAndStop("stopOnEntry", true, "buffers", launch.get("buffers"));
        assertThat(List.of(dap.stack(), text(shownSource(), "path")))
                .containsExactly("scale k.cl:6", kernel.toString());
        dap.request("clide/edited", "path", kernel.toString(), "text", "\n\n" + SCALE);
        dap.event("invalidated");
        assertThat(shownSource().has("path")).isFalse();
        dap.request("restart", "arguments", launch);
        dap.stopped();
        assertThat(List.of(dap.stack(), text(shownSource(), "path")))
                .containsExactly("scale k.cl:7", kernel.toString());
    }

    @Test
    void dataThatChangesIsNotMixedIntoTheRun() throws IOException {
        Path data = Files.write(folder.resolve("x.bin"), new byte[16]);
        write(SCALE, """
                buffers.x = { file = "x.bin" }
                step = [{ kernel = "scale", global = 4, args = { x = "x", n = 4 }, repeat = 2 }]
                """);
        launchAndStop("repetition", 1, "stopOnEntry", true);
        Files.write(data, new byte[32]);
        assertThat(text(dap.move("stepBack"), "text")).contains("x.bin has changed since the launch");
        assertThat(linesAfter("next")).containsExactly(6);
    }
}
