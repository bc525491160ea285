package dev.clide.lsp;

import static dev.clide.testing.LspClient.object;
import static dev.clide.testing.ScriptedEditor.objects;
import static dev.clide.testing.ScriptedEditor.strings;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.ScriptedEditor;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs in the packaged server, over real pipes, on a real driver. The tests share one server. */
@Needs(Need.POCL)
class EditorRunsIT {
    private static final String RAMP = """
            kernel void ramp(global int *out, int slope) {
                int i = get_global_id(0);
                out[i] = slope * i;
            }
            """;

    @TempDir
    static Path folder;

    private static ScriptedEditor editor;

    @BeforeAll
    static void start() throws IOException {
        for (String name : List.of("saxpy.cl", "reduce.cl", "reduce.run.toml")) {
            Files.copy(Launcher.REPOSITORY.resolve("src/examples").resolve(name), folder.resolve(name));
        }
        editor = ScriptedEditor.packaged(Launcher.in(folder).with("POCL_DEVICES", "pthread basic"))
                .start(ScriptedEditor.CAPABLE, "{driverDelay: 50}");
    }

    @AfterAll
    static void stop() {
        editor.close();
    }

    @BeforeEach
    void forgetMessages() {
        editor.client.drain();
    }

    private static JsonObject ask(String command, String file, String json) {
        return editor.client.response(send(command, file, json)).result().getAsJsonObject();
    }

    private static int send(String command, String file, String json) {
        JsonObject argument = JsonParser.parseString(json).getAsJsonObject();
        argument.addProperty("uri", editor.uri(file));
        return editor.client.send(
                "workspace/executeCommand", object("command", command, "arguments", List.of(argument)));
    }

    private static JsonObject run(String file, String json) {
        return ask("clide.runKernel", file, json);
    }

    private static JsonObject output(JsonObject report, String name) {
        JsonObject run = objects(report.get("runs")).get(0);
        assertThat(run.get("status").getAsString()).as(report.toString()).isEqualTo("passed");
        return run.getAsJsonObject("outputs").getAsJsonObject(name);
    }

    private static List<Double> values(JsonObject report, String name) {
        return output(report, name).getAsJsonArray("values").asList().stream()
                .map(JsonElement::getAsDouble)
                .toList();
    }

    /** Asks for a file's lenses again after each hint from the server, until one's title fits a pattern. */
    private static JsonObject lens(String file, String part) {
        while (true) {
            for (JsonObject lens : objects(editor.ask("codeLens", editor.document(file)))) {
                if (lens.getAsJsonObject("command").get("title").getAsString().matches(part)) {
                    return lens.getAsJsonObject("command");
                }
            }
            editor.client.take(message -> message.method().equals("workspace/codeLens/refresh"));
        }
    }

    private static JsonObject click(JsonObject command) {
        return editor.client.request("workspace/executeCommand", command).getAsJsonObject();
    }

    @Test
    void aProfileIsAReportAndItsAdviceADiagnosticUntilAnEdit() {
        editor.write(
                        "cube.cl",
                        "kernel void cube(global float *x) {\nx[get_global_id(0)] = pow(x[get_global_id(0)], 3.0f); }")
                .open("cube.cl");
        JsonObject profile =
                objects(click(lens("cube.cl", "Profile")).get("profiles")).get(0);
        assertThat(profile.getAsJsonObject("uris").asMap().values())
                .map(JsonElement::getAsString)
                .containsExactly(editor.uri("cube.cl"));
        assertThat(editor.shownDocument())
                .contains("# cube: profile", "advice for a CPU", "multiply instead: x * x * x");

        JsonObject advice =
                editor.awaitDiagnostics("cube.cl", shown -> !shown.isEmpty()).get(0);
        assertThat(advice.get("code").getAsString()).isEqualTo("profile-advice");
        assertThat(ScriptedEditor.offset(editor.file("cube.cl"), advice, "start"))
                .isEqualTo(editor.file("cube.cl").text().indexOf("pow"));
        editor.replace("cube.cl", "3.0f", "3.5f").awaitDiagnostics("cube.cl", List::isEmpty);
    }

    @Test
    void saxpyGivesTheRightNumbersFromTheUnsavedBuffer() {
        String launch = "{kernel: saxpy, global: [4], args: {a: 2.5, x: [1, 2, 3, 4], y: [10, 20, 30, 40], n: 3}}";
        assertThat(values(run("saxpy.cl", launch), "y")).containsExactly(12.5, 25.0, 37.5, 40.0);
        assertThat(editor.shownDocument()).contains("# saxpy: passed", "37.5");
        editor.client.take("$/progress", params -> params.toString().contains("saxpy: "));

        editor.open("saxpy.cl").replace("saxpy.cl", "x[i] + y", "x[i] - y");
        assertThat(values(run("saxpy.cl", launch), "y")).containsExactly(-7.5, -15.0, -22.5, 40.0);
    }

    @Test
    void aReductionGivesTheRightNumbers() {
        String launch = "{global: [8], local: [4], args: [[1, 2, 3, 4, 5, 6, 7, 8], {length: 2}, {length: 4}, 7]}";
        assertThat(values(run("reduce.cl", launch), "sums")).containsExactly(10.0, 18.0);

        editor.open("reduce.cl");
        JsonObject saved = lens("reduce.cl", "Run \"a short last group\"");
        assertThat(values(click(saved), "sums")).containsExactly(10.0, 11.0);
        assertThat(strings(objects(run("reduce.run.toml", "{}").get("runs")), "status"))
                .containsExactly("passed", "passed");
        assertThat(values(run("reduce.cl", "{run: 'a short last group', time: 0}"), "sums"))
                .containsExactly(10.0, 11.0);
    }

    @Test
    void mistakesSayWhereTheyAre() {
        editor.write("wrong.cl", RAMP)
                .write(
                        "wrong.run.toml",
                        "[[run]]\nglobal = [2]\nargs.slope = 3\nargs.out = { length = 2, expect = [0, 4] }\n");
        JsonObject failed = objects(run("wrong.run.toml", "{}").get("problems")).get(0);
        assertThat(failed.get("message").getAsString()).contains("out[1] is 3, expected 4");
        assertThat(failed.getAsJsonObject("location").toString()).contains("wrong.run.toml", "\"line\":3");

        JsonObject typed = objects(run("wrong.run.toml", "{toml: true, args: {slope: '1.5'}}")
                        .get("problems"))
                .get(0);
        assertThat(typed.get("message").getAsString()).startsWith("slope: ").contains("1.5");
        assertThat(typed.toString()).doesNotContain("uri");
        assertThat(editor.refusal(send("clide.runKernel", "wrong.cl", "{time: -1}")))
                .contains("`time` is -1");
        assertThat(editor.refusal(send("clide.runKernel", "wrong.cl", "{sanitize: yes}")))
                .contains("`sanitize` is \"yes\"");
        assertThat(editor.refusal(send("clide.runKernel", "wrong.cl", "{device: abacus}")))
                .contains("no device matches");
    }

    @Test
    void anOutputIsReadUntilItsRunIsMadeAgain() {
        editor.write("read.cl", RAMP);
        String launch = "{toml: true, global: '100 * 100', args: {out: '{ size = [100, 100] }', slope: '1 + 2'}}";
        JsonObject out = output(run("read.cl", launch), "out");
        String data = out.get("data").getAsString();
        assertThat(out.get("width").getAsInt()).isEqualTo(100);
        assertThat(editor.command("clide.readValues", "data", data, "start", 9998, "count", 5)
                        .toString())
                .contains("[[\"29994\"],[\"29997\"]]");
        assertThat(editor.command("clide.readSeries", "data", data, "points", 2).toString())
                .contains("14997", "15000");
        assertThat(editor.command("clide.readHistogram", "data", data, "bins", 2)
                        .toString())
                .contains("[5000,5000]");
        assertThat(editor.command("clide.readTile", "data", data, "columns", 4, "rows", 4)
                        .toString())
                .contains("iVBOR");

        editor.write("later.cl", RAMP);
        run("later.cl", launch);
        assertThat(editor.command("clide.readValues", "data", data, "start", 1, "count", 1)
                        .toString())
                .contains("[[\"3\"]]");

        run("read.cl", launch);
        assertThat(editor.refusal(editor.sendCommand("clide.readValues", "data", data)))
                .contains("no longer kept");
    }

    @Test
    void inputsAreReadAndOutputsExportedWithTheRowsOfTheLaunch() throws IOException {
        editor.write(
                        "twice.cl",
                        "kernel void twice(global int *a) { a[get_global_id(1) * 3 + get_global_id(0)] *= 2; }")
                .write("twice.csv", "1\n2\n3\n4\n5\n6\n");
        JsonObject report = run("twice.cl", "{global: [3, 2], args: {a: {file: 'twice.csv'}}}");
        JsonElement before =
                report.getAsJsonObject("inputs").getAsJsonObject("a").get("data");
        JsonElement after = output(report, "a").get("data");
        assertThat(editor.command("clide.readValues", "data", before, "start", 5)
                        .toString())
                .contains("[[\"6\"]]");

        editor.command("clide.exportOutput", "data", after, "uri", editor.uri("doubled.csv"));
        assertThat(Files.readAllLines(folder.resolve("doubled.csv"))).containsExactly("2,4,6", "8,10,12");
        for (String precious : List.of("twice.csv", "twice.cl")) {
            String text = Files.readString(folder.resolve(precious));
            assertThat(editor.refusal(
                            editor.sendCommand("clide.exportOutput", "data", after, "uri", editor.uri(precious))))
                    .contains(precious);
            assertThat(folder.resolve(precious)).hasContent(text);
        }
    }

    @Test
    void aPictureOfAnotherSizeIsNoticedAndSizesAreOfferedThatFit() throws IOException {
        ImageIO.write(
                new BufferedImage(30, 20, BufferedImage.TYPE_BYTE_GRAY),
                "png",
                folder.resolve("photo.png").toFile());
        editor.write("lift.cl", """
                kernel void lift(global const uchar *in, global uchar *out, int width, int height, int by) {
                    int x = get_global_id(0), y = get_global_id(1);
                    if (x < width && y < height) out[y * width + x] = in[y * width + x] + by;
                }
                """);
        String launch =
                "{global: [%d, %d], args: {in: {file: 'photo.png'}, out: {size: [%1$d, %2$d]}, width: %1$d, height: %2$d, by: 16}}";
        assertThat(ask("clide.describeRun", "lift.cl", launch.formatted(16, 16)).get("fit"))
                .isEqualTo(JsonParser.parseString("""
                        {message: 'photo.png is 30 × 20, but the launch is 16 × 16', global: '[30, 20]',
                         numbers: {width: 30, height: 20}, sizes: {out: [30, 20]}}"""));
        assertThat(ask("clide.describeRun", "lift.cl", launch.formatted(30, 20)).toString())
                .doesNotContain("the launch is");
    }

    @Test
    void aVariantIsSavedWithTheValuesThatItWasTimedWith() throws IOException {
        editor.write("typed.cl", RAMP)
                .write(
                        "typed.run.toml",
                        "[[run]]\nglobal = [4]\nlocal = [4]\nargs = { out = { length = 4 }, slope = 1 }\ntune.local = [3]\n");
        ask("clide.tuneRun", "typed.run.toml", "{global: [6], args: {out: {length: 6}}}");
        ask("clide.applyVariant", "typed.run.toml", "{}");
        assertThat(Files.readString(folder.resolve("typed.run.toml")))
                .contains("global = [6]\nlocal = [3]", "length = 6");
    }

    @Test
    void aRunThatStartsDuringAReadLeavesNoOlderOutputToBeRead() {
        editor.write("again.cl", RAMP);
        String launch = "{time: 0, global: [4000000], args: {out: {length: 4000000}, slope: %d}}";
        JsonElement old = output(run("again.cl", launch.formatted(1)), "out").get("data");
        int slowRead = editor.sendCommand("clide.readHistogram", "data", old);
        JsonElement data = output(run("again.cl", launch.formatted(5)), "out").get("data");
        editor.client.response(slowRead);
        for (int reads = 0; reads < 2; reads++) {
            assertThat(editor.command("clide.readValues", "data", data, "start", 1, "count", 1)
                            .toString())
                    .contains("[[\"5\"]]");
        }
    }

    @Test
    void aLensShowsTheLastTimeAndAHoverWhatTheCompilerMade() throws IOException {
        editor.write(
                        "timed.cl",
                        RAMP.replace(
                                "out[i] = slope * i;",
                                "local int l[64]; l[i % 64] = i; barrier(CLK_LOCAL_MEM_FENCE); out[i] = l[slope];"))
                .open("timed.cl");
        while (!editor.ask("hover", editor.at("timed.cl", "ra^mp")).toString().contains("As compiled")) {
            editor.client.take(message -> message.method().equals("workspace/codeLens/refresh"));
        }
        assertThat(editor.ask("codeLens", editor.document("timed.cl")).toString())
                .doesNotContain("local 256");
        JsonObject binary = click(objects(editor.ask("codeAction", editor.at("timed.cl", "ra^mp"))).stream()
                .filter(action -> action.get("title").getAsString().equals("Show the binary of ramp"))
                .findFirst()
                .orElseThrow()
                .getAsJsonObject("command"));
        assertThat(Path.of(binary.get("path").getAsString())).isNotEmptyFile();
        assertThat(editor.ask("hover", editor.at("timed.cl", "ra^mp")).toString())
                .contains("As compiled", "local 256");
        assertThat(editor.message("saved as")).contains("timed.cl.bin");

        String launch = "{global: [64], local: [64], args: {out: {length: 64}, slope: 2}}";
        run("timed.cl", launch);
        lens("timed.cl", "[\\d.]+ .?s");
        run("timed.cl", launch);
        lens("timed.cl", "[\\d.]+ .?s, (no change|.* time|.* times as .*)");
    }

    @Test
    void whatSanitizingFindsIsADiagnosticUntilTheFileIsEdited() {
        editor.open("over.cl", RAMP.replace("out[i]", "out[i + slope]"));
        JsonObject report = run("over.cl", "{sanitize: true, global: [4], args: {out: {length: 4}, slope: 1}}");
        assertThat(strings(objects(report.get("runs")), "status")).containsExactly("failed");
        List<JsonObject> shown = editor.awaitDiagnostics(
                "over.cl", found -> !ScriptedEditor.errors(found).isEmpty());
        assertThat(ScriptedEditor.errors(shown))
                .singleElement()
                .asString()
                .startsWith("3:")
                .endsWith("out-of-bounds");
        editor.replace("over.cl", "i + slope", "i");
        assertThat(editor.awaitDiagnostics("over.cl", found -> true)).isEmpty();
    }

    @Test
    void whatSanitizingFindsEndsWhenAClosedFileChangesOnDisk() {
        editor.write("closed.cl", RAMP.replace("out[i]", "out[i + slope]"));
        run("closed.cl", "{sanitize: true, global: [4], args: {out: {length: 4}, slope: 1}}");
        editor.awaitDiagnostics("closed.cl", found -> !found.isEmpty());
        editor.write("closed.cl", RAMP);
        assertThat(editor.awaitDiagnostics("closed.cl", found -> true)).isEmpty();
    }

    @Test
    void theBestCorrectVariantIsApplied() throws IOException {
        editor.write("tuned.cl", "kernel void tuned(global int *out) { out[0] = 4 * FACTOR; }")
                .write("tuned.run.toml", """
                        [[run]]
                        global = [1]
                        define = { FACTOR = 1 } # to be tuned
                        args.out = { length = 1, expect = [8] }
                        tune.define.FACTOR = [1, 2]
                        """);
        assertThat(editor.refusal(send("clide.applyVariant", "tuned.run.toml", "{}")))
                .contains("tune it first");
        editor.open("tuned.run.toml");
        click(lens("tuned.run.toml", "Tune"));
        assertThat(editor.shownDocument()).contains("FACTOR=2", "wrong");
        assertThat(editor.refusal(send("clide.applyVariant", "tuned.run.toml", "{order: 1}")))
                .contains("no correct variant 1");

        JsonObject apply = lens("tuned.run.toml", "Apply FACTOR=2.*");
        editor.close("tuned.run.toml");
        click(apply);
        assertThat(Files.readString(folder.resolve("tuned.run.toml")))
                .contains("define = { FACTOR = 2 } # to be tuned");
    }

    @Test
    void aSearchThatIsCancelledStillShowsWhatItFound() throws IOException {
        editor.write("long.cl", RAMP);
        int search = send("clide.tuneRun", "long.cl", "{global: [5040], args: {out: {length: 5040}, slope: 1}}");
        editor.client.take("$/progress", params -> params.toString().contains(", best "));
        editor.client.notify("$/cancelRequest", object("id", search));
        assertThat(editor.shownDocument()).contains("ramp", "local");

        ask("clide.applyVariant", "long.cl", "{}");
        assertThat(Files.readString(folder.resolve("long.run.toml"))).contains("global = [5040]", "slope = 1");
        assertThat(ask("clide.applyVariant", "long.run.toml", "{}").get("run").getAsString())
                .isEqualTo("ramp");
    }

    @Test
    void devicesAreCompared() {
        editor.write("both.cl", RAMP);
        JsonObject report = run("both.cl", "{device: all, time: 0, global: [4], args: {out: {length: 4}, slope: 2}}");
        assertThat(objects(objects(report.get("comparisons")).get(0).get("devices")))
                .hasSizeGreaterThan(1);
        assertThat(editor.shownDocument()).contains("the base", "out is the same");
    }

    @Test
    void aRunEndsWhenItIsCancelledOrAskedForAgain() throws Exception {
        editor.open("spin.cl", "kernel void spin(volatile global int *go) { while (*go) {} }");
        String endless = "{global: [1], args: {go: [1]}}";
        int cancelled = send("clide.runKernel", "spin.cl", endless);
        JsonElement token = editor.client
                .take("$/progress", params -> params.toString().contains("spin: running"))
                .params()
                .get("token");
        editor.client.notify("window/workDoneProgress/cancel", object("token", token));
        assertThat(editor.client.response(cancelled).json().toString()).contains("-32800");

        int superseded = send("clide.runKernel", "spin.cl", endless);
        editor.client.take(
                "$/progress",
                params -> params.toString().contains("spin: ")
                        && !params.get("token").equals(token));
        assertThat(values(run("spin.cl", "{global: [1], args: {go: [0]}}"), "go"))
                .containsExactly(0.0);
        assertThat(editor.client.response(superseded).json().toString()).contains("-32800");
    }
}
