package dev.clide.report;

import static dev.clide.testing.ScriptedEditor.objects;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.clide.testing.BrokenEnvironments;
import dev.clide.testing.HostFixture;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.RealDrivers;
import dev.clide.testing.ScriptedEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the fields of each JSON document, and their types, to the lists in {@code resources/json}, which began as what
 * release 0.1.0 wrote. A field may be added to them, and never removed or changed.
 */
@Needs({Need.POCL, Need.OCLGRIND, Need.GCC})
class JsonFieldsIT {
    private static final Path RESOURCES = Launcher.RESOURCES.resolve("json");

    /** Their keys are the user's names. */
    private static final Set<String> MAPS = Set.of("outputs", "define", "unchecked");

    @TempDir
    Path folder;

    private Launcher clide;
    private final StringBuilder found = new StringBuilder();

    @BeforeEach
    void project() throws IOException {
        for (Path from : List.of(Launcher.REPOSITORY.resolve("src/examples"), RESOURCES.resolve("project"))) {
            try (Stream<Path> files = Files.list(from)) {
                for (Path file : files.toList()) {
                    Files.copy(file, folder.resolve(file.getFileName().toString()));
                }
            }
        }
        clide = Launcher.in(folder).with("OCL_ICD_VENDORS", BrokenEnvironments.vendors(folder, RealDrivers.pocl()));
    }

    @Test
    void commands() throws Exception {
        for (String line : List.of(
                "check saxpy.cl blur.cl faulty.cl",
                "run gemm.run.toml --run naive --time 0.01",
                "run saxpy.cl --time 0",
                "test blur.run.toml heat.run.toml fill.run.toml",
                "profile gemm.run.toml --run naive --time 0.01 --no-sanitize",
                "tune saxpy.run.toml --local 64",
                "tune fill.run.toml",
                "inspect saxpy.cl",
                "devices --verbose")) {
            add(line, run(line));
        }
        addOclgrind();
        for (String line : List.of("devices", "run fill.run.toml --run differ --device all --time 0")) {
            add(line, run(line));
        }
        for (String command : List.of("check", "run", "test", "tune", "inspect", "devices", "doctor")) {
            add(command + " --bogus", run(command + " --bogus"));
        }
        // Without a driver a check has a remedy, whatever else the machine has.
        clide = Launcher.in(folder.resolve("empty")).with("OCL_ICD_VENDORS", BrokenEnvironments.vendors(folder));
        Files.createDirectory(clide.folder());
        add("doctor", run("doctor"));
        assertFoundIs("commands.txt");
    }

    @Test
    void capture() throws Exception {
        HostFixture hosts = HostFixture.in(folder);
        String host = hosts.compileText("""
                #include "host.h"
                int main(void) {
                    start(0);
                    const char *source = "kernel void list(global int *y, global int *n) { y[atomic_inc(n)] = get_global_id(0); }";
                    cl_kernel list = kernel_of(build(source, ""), "list");
                    SET(list, 0, (cl_mem){counting(0, 4)});
                    SET(list, 1, (cl_mem){counting(0, 1)});
                    OK(clEnqueueNDRangeKernel(queue, list, 1, NULL, &(size_t){4}, &(size_t){2}, 0, NULL, NULL));
                    cl_kernel add = adder(counting(0, 1 << 20), 1);
                    OK(launch(add, 4));
                    OK(clFinish(queue));
                    return clSetKernelArg(add, 1, 8, &(cl_long){1}) != CL_SUCCESS;
                }
                """);
        for (String flags : List.of("--max-data 1 -- " + host, "-- no-such-host")) {
            Path report = folder.resolve("report.json");
            clide.run(("capture --format json --output " + report + " " + flags).split(" "));
            add("capture " + flags.replace(host, "host"), JsonParser.parseString(Files.readString(report)));
        }
        assertFoundIs("capture.txt");
    }

    @Test
    void languageServer() throws IOException {
        addOclgrind();
        try (ScriptedEditor editor = ScriptedEditor.packaged(clide)) {
            editor.start("{experimental: {clide: {runView: true, inactiveRegions: true}}}", "{}");
            add("listDevices", editor.command("clide.listDevices", "verbose", true));
            add("selectDevice", editor.command("clide.selectDevice", "device", "pocl"));
            editor.open("saxpy.cl").open("fill.cl").open("fill.run.toml");
            addNotification(editor, "clide/didBuild", "\"buildNs\"");
            addNotification(editor, "clide/status", "\"deviceId\"");
            addNotification(editor, "clide/inactiveRegions", "\"start\"");
            add("codeLens", editor.ask("codeLens", editor.document("fill.run.toml")));
            String runs = editor.uri("fill.run.toml");
            String saxpy = editor.uri("saxpy.cl");
            add("listRuns", editor.command("clide.listRuns", "uri", runs));
            add("describeRun of a run", editor.command("clide.describeRun", "uri", runs, "run", "wrong"));
            add("describeRun of a kernel", editor.command("clide.describeRun", "uri", saxpy));
            add("showBinary", editor.command("clide.showBinary", "uri", saxpy));
            add("runKernel of a pipeline", editor.command("clide.runKernel", "uri", editor.uri("heat.run.toml")));
            add(
                    "runKernel on all devices",
                    editor.command("clide.runKernel", "uri", runs, "run", "differ", "device", "all", "time", 0));
            JsonElement wrong = editor.command("clide.runKernel", "uri", runs, "run", "wrong", "time", 0);
            add("runKernel", wrong);
            addNotification(editor, "clide/didLaunch", "\"run\":\"wrong\"");
            JsonObject outputs =
                    objects(wrong.getAsJsonObject().get("runs")).get(0).getAsJsonObject("outputs");
            for (String command : List.of("readValues", "readSeries", "readHistogram", "readTile")) {
                JsonElement data = outputs.getAsJsonObject("grid").get("data");
                add(command, editor.command("clide." + command, "data", data));
            }
            JsonElement tuned = editor.command("clide.tuneRun", "uri", runs, "run", "search");
            add("tuneRun", tuned);
            assertThat(editor.client.take("clide/didTune", any -> true).params())
                    .isEqualTo(tuned);
            add("saveRun", editor.command("clide.saveRun", "uri", saxpy));
        }
        assertFoundIs("lsp.txt");
    }

    private void addOclgrind() throws IOException {
        clide.write(".config/clide/config.toml", "drivers.oclgrind.library = '" + BrokenEnvironments.OCLGRIND + "'");
    }

    private JsonElement run(String line) throws Exception {
        return JsonParser.parseString(
                clide.run((line + " --format json").split(" ")).out());
    }

    private void addNotification(ScriptedEditor editor, String method, String holding) {
        add(
                method,
                editor.client
                        .take(method, params -> params.toString().contains(holding))
                        .params());
    }

    /** A line for each path to an object, with its fields and the types that each had. */
    private void add(String title, JsonElement document) {
        Map<String, Map<String, Set<String>>> objects = new TreeMap<>();
        describe("$", document, objects);
        found.append("# " + title + "\n");
        objects.forEach((path, fields) -> found.append(fields.entrySet().stream()
                .map(field -> field.getKey() + ":" + String.join("|", field.getValue()))
                .collect(Collectors.joining(" ", path + " ", "\n"))));
    }

    /** Returns the value's types, as in {@code number[]}. */
    private static Set<String> describe(String path, JsonElement value, Map<String, Map<String, Set<String>>> objects) {
        if (value instanceof JsonObject object) {
            boolean map = MAPS.contains(path.substring(path.lastIndexOf('.') + 1));
            object.asMap().forEach((name, member) -> {
                String key = map ? "*" : name;
                Set<String> types = describe(path + "." + key, member, objects);
                objects.computeIfAbsent(path, first -> new TreeMap<>())
                        .computeIfAbsent(key, first -> new TreeSet<>())
                        .addAll(types);
            });
            return Set.of("object");
        }
        if (value instanceof JsonArray array) {
            return array.isEmpty()
                    ? Set.of("[]")
                    : array.asList().stream()
                            .flatMap(item -> describe(path + "[]", item, objects).stream())
                            .map(type -> type + "[]")
                            .collect(Collectors.toSet());
        }
        if (value instanceof JsonPrimitive primitive) {
            return Set.of(primitive.isNumber() ? "number" : primitive.isString() ? "string" : "boolean");
        }
        return Set.of("null");
    }

    private void assertFoundIs(String list) throws IOException {
        Path actual = Files.writeString(Launcher.REPOSITORY.resolve("target/json-" + list), found);
        assertThat(actual)
                .as("if fields were only added, copy %s over %s", actual, RESOURCES.resolve(list))
                .hasSameTextualContentAs(RESOURCES.resolve(list));
    }
}
