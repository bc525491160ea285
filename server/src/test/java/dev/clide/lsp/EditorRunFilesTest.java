package dev.clide.lsp;

import static dev.clide.testing.LspClient.object;
import static dev.clide.testing.ScriptedEditor.objects;
import static dev.clide.testing.ScriptedEditor.strings;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.clide.testing.ScriptedEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All that an editor does with runs before it launches one, which needs no driver. */
class EditorRunFilesTest {
    private static final String KERNELS = """
            kernel void scale(float a, global float *y) {
                y[get_global_id(0)] *= a;
            }

            kernel void clear(global int *z) { *z = 0; }
            """;
    private static final String RUNS = """
            [[run]]
            name = "twice"
            kernel = "scale"
            global = [2]

            [run.args]
            a = 2.0 # the factor
            y = [1, 2]
            """;

    @TempDir
    Path folder;

    private ScriptedEditor editor;

    @BeforeEach
    void start() {
        editor = ScriptedEditor.frontEnd(folder).write("k.cl", KERNELS).write("k.run.toml", RUNS);
    }

    @AfterEach
    void stop() {
        editor.close();
    }

    private List<String> lensTitles(String file) {
        return objects(editor.ask("codeLens", editor.document(file))).stream()
                .map(lens -> ScriptedEditor.offset(editor.file(file), lens, "start") + " "
                        + lens.getAsJsonObject("command").get("title").getAsString())
                .toList();
    }

    private List<String> actions(String file, String place) {
        return strings(objects(editor.ask("codeAction", editor.at(file, place))), "title");
    }

    @Test
    void kernelsAndRunsHaveLensesAndActions() {
        editor.open("k.cl").open("k.run.toml");
        int clear = KERNELS.indexOf("kernel void clear");
        assertThat(lensTitles("k.cl"))
                .containsExactly(
                        "0 Run",
                        "0 Sanitize",
                        "0 Profile",
                        "0 Run \"twice\"",
                        clear + " Run",
                        clear + " Sanitize",
                        clear + " Profile");
        assertThat(lensTitles("k.run.toml"))
                .map(title -> title.split(" ")[1])
                .containsExactly("Run", "Sanitize", "Profile");
        assertThat(actions("k.cl", "*= ^a"))
                .contains("Run scale", "Sanitize scale", "Save a run of scale")
                .doesNotContain("Run clear");
        assertThat(actions("k.run.toml", "y = ^[1"))
                .containsExactly("Run twice", "Sanitize twice", "Profile twice", "Tune twice");
        assertThat(editor.refusal(editor.sendCommand("clide.runKernel", "uri", editor.uri("k.run.toml"))))
                .contains("the driver is turned off");
    }

    @Test
    void aRunFileIsCheckedAsItOrItsKernelIsTyped() {
        assertThat(editor.open("k.run.toml").errors("k.run.toml")).isEmpty();
        assertThat(editor.replace("k.run.toml", "2.0", "[2, 3]").errors("k.run.toml"))
                .containsExactly("7:5 invalid-run");
        assertThat(editor.open("k.cl").replace("k.cl", "float a", "float2 a").errors("k.run.toml"))
                .isEmpty();
        assertThat(strings(editor.replace("k.cl", "float2 a", "float2 b").diagnostics("k.run.toml"), "message"))
                .singleElement()
                .asString()
                .contains("`scale` has no parameter `a`");
    }

    @Test
    void aRunFileIsCompletedDescribedAndLeadsToItsKernel() {
        editor.open("k.run.toml").replace("k.run.toml", "y = [1, 2]\n", "\n# end");
        List<JsonObject> offered = objects(editor.ask("completion", editor.at("k.run.toml", "^\n# end")));
        assertThat(strings(offered, "label")).containsExactly("y");
        assertThat(offered.get(0).get("textEdit").toString()).contains("y = { length = 1024 }");
        assertThat(editor.ask("hover", editor.at("k.run.toml", "^a = 2")).toString())
                .contains("float a");
        JsonObject parameter = objects(editor.ask("definition", editor.at("k.run.toml", "^a = 2")))
                .get(0);
        assertThat(parameter.get("uri").getAsString()).isEqualTo(editor.uri("k.cl"));
        assertThat(ScriptedEditor.offset(editor.file("k.cl"), parameter, "start"))
                .isEqualTo(KERNELS.indexOf("a, global"));
    }

    @Test
    void aListedRunIsDescribedWithWhatTheRequestLaysOverIt() {
        JsonObject listed = objects(editor.command("clide.listRuns", "uri", editor.uri("k.run.toml"))
                        .getAsJsonObject()
                        .get("runs"))
                .get(0);
        assertThat(listed.get("target")).isEqualTo(object("uri", editor.uri("k.run.toml"), "run", "twice"));
        assertThat(ScriptedEditor.offset(editor.file("k.run.toml"), listed, "end"))
                .isEqualTo(RUNS.length() - 1);

        JsonObject form = editor.command(
                        "clide.describeRun",
                        "uri",
                        editor.uri("k.cl"),
                        "run",
                        "twice",
                        "toml",
                        true,
                        "local",
                        "1",
                        "args",
                        object("a", "1 / 4"))
                .getAsJsonObject();
        assertThat(strings(objects(form.get("sizes")), "value")).containsExactly("[2]", "[1]");
        assertThat(strings(objects(form.get("arguments")), "value")).containsExactly("\"1 / 4\"", "[1, 2]");
        assertThat(editor.refusal(editor.sendCommand("clide.describeRun", "uri", editor.uri("k.cl"))))
                .contains("has 2 kernels");
    }

    @Test
    void eachArgumentSaysWhichControlSuitsIt() {
        editor.write(
                "kinds.cl", "kernel void kinds(int n, float a, global int *b, local int *l, float2 v) { l[0] = n; }");
        JsonObject form = editor.command("clide.describeRun", "uri", editor.uri("kinds.cl"))
                .getAsJsonObject();
        assertThat(strings(objects(form.get("arguments")), "kind"))
                .containsExactly("integer", "real", "buffer", "local", "other");
    }

    @Test
    void aRunIsSavedOnDiskOrInTheOpenBuffer() throws IOException {
        editor.command(
                "clide.saveRun",
                "uri",
                editor.uri("k.cl"),
                "kernel",
                "clear",
                "global",
                List.of(1),
                "args",
                object("z", List.of(7)));
        String added = Files.readString(folder.resolve("k.run.toml"));
        assertThat(added).startsWith(RUNS).contains("kernel = \"clear\"", "z = [7]");

        editor.open("k.run.toml").client.answer("workspace/applyEdit", params -> object("applied", true));
        editor.command("clide.saveRun", "uri", editor.uri("k.run.toml"), "run", "twice", "args", object("a", 3));
        editor.applyWorkspaceEdit(editor.client
                .take("workspace/applyEdit", params -> true)
                .params()
                .get("edit"));
        assertThat(editor.file("k.run.toml").text()).isEqualTo(added.replace("2.0 #", "3 #"));

        int wrong = editor.sendCommand(
                "clide.saveRun", "uri", editor.uri("k.run.toml"), "run", "twice", "args", object("a", true));
        assertThat(editor.refusal(wrong)).contains("not saved");
        assertThat(folder.resolve("k.run.toml")).hasContent(added);
    }
}
