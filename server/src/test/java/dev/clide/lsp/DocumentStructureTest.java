package dev.clide.lsp;

import static dev.clide.testing.LspClient.object;
import static dev.clide.testing.ScriptedEditor.objects;
import static dev.clide.testing.ScriptedEditor.strings;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.clide.source.SourceFile;
import dev.clide.testing.Launcher;
import dev.clide.testing.ScriptedEditor;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.lsp4j.SymbolKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DocumentStructureTest {
    private static final String DECLARATIONS = """
            #define TILE(n) (n * 4)
            typedef struct { float mass; struct Inner { int a; } inner; } Body;
            enum Mode { FAST, EXACT = 2 };
            typedef float real;
            constant int table[2] = { 1, 2 }, other = 3;
            __attribute__((reqd_work_group_size(8, 1, 1))) kernel void step(global Body *bodies) { int hidden; }
            """;

    @TempDir
    Path folder;

    @Test
    void outlineNestsMembers() {
        try (WorkspaceFixture fixture = new WorkspaceFixture(folder, DECLARATIONS)) {
            JsonElement outline = fixture.ask("documentSymbol");
            assertThat(tree(outline))
                    .isEqualTo("Constant TILE, Struct Body (Field mass, Struct Inner (Field a), Field inner), "
                            + "Enum Mode (EnumMember FAST, EnumMember EXACT), Class real, Variable table, Variable other, "
                            + "Function step");
            assertThat(strings(objects(outline), "detail").get(6))
                    .startsWith("kernel void")
                    .contains("global Body *");
        }
    }

    private static String tree(JsonElement symbols) {
        return objects(symbols).stream()
                .map(symbol -> {
                    String children = symbol.has("children") ? tree(symbol.get("children")) : "";
                    return SymbolKind.forValue(symbol.get("kind").getAsInt()) + " "
                            + symbol.get("name").getAsString() + (children.isEmpty() ? "" : " (" + children + ")");
                })
                .collect(Collectors.joining(", "));
    }

    @Test
    void anOldEditorGetsAFlatOutlineOfOldKinds() {
        try (ScriptedEditor editor =
                ScriptedEditor.inProcess(Launcher.in(folder)).start("{}", "{driver: false}")) {
            JsonElement outline =
                    editor.open("k.cl", "struct S { int a; };").ask("documentSymbol", editor.document("k.cl"));
            assertThat(tree(outline)).isEqualTo("Class S, Field a");
            assertThat(objects(outline).get(1).get("containerName").getAsString())
                    .isEqualTo("S");
        }
    }

    @Test
    void workspaceSymbolsComeFromEveryFileAndBranch() {
        try (WorkspaceFixture fixture =
                new WorkspaceFixture(folder, "int f(void);\n//- deep/a.h\n" + DECLARATIONS + """
                #ifdef A
                DECLSPEC int «blur_rows»(int a) {
                #else
                DECLSPEC int «blur_rows»(long a) {
                #endif
                  int blur_local; }
                void «big_\\
                lure»(void) {}
                """)) {
            assertThat(tree(symbols(fixture, "")).split(", ", -1))
                    .containsExactlyInAnyOrder(
                            "Constant TILE",
                            "Class Body",
                            "Enum Mode",
                            "Constant FAST",
                            "Constant EXACT",
                            "Class real",
                            "Variable table",
                            "Variable other",
                            "Function step",
                            "Function blur_rows",
                            "Function blur_rows",
                            "Function big_lure");
            JsonArray places = new JsonArray();
            objects(symbols(fixture, "BLUR")).forEach(symbol -> places.add(symbol.get("location")));
            fixture.assertMarked(places);

            fixture.editor.replace("main.cl", "int f(void);", "int blur(void) { return 0; }");
            assertThat(strings(objects(symbols(fixture, "blur")), "name"))
                    .containsExactly("blur", "blur_rows", "blur_rows", "big_lure");
        }
    }

    private static JsonElement symbols(WorkspaceFixture fixture, String query) {
        return fixture.editor.client.request("workspace/symbol", object("query", query));
    }

    @Test
    void foldsBlocksCommentsIncludesAndBranches() {
        try (WorkspaceFixture fixture = new WorkspaceFixture(folder, """
                // one
                // two
                #include "a.h"
                #include "b.h"
                #define LONG \\
                  1
                /* a
                   b */
                void f(int a) {
                #if 0
                  if (a) {
                #else
                  if (!a) {
                #endif
                    a++;
                  } else {
                    a--;
                  }
                }
                """)) {
            assertThat(objects(fixture.ask("foldingRange")))
                    .extracting(fold -> fold.get("startLine") + "-" + fold.get("endLine")
                            + (fold.has("kind") ? " " + fold.get("kind").getAsString() : ""))
                    .containsExactly(
                            "0-1 comment",
                            "2-3 imports",
                            "4-5",
                            "6-7 comment",
                            "8-17",
                            "9-10 region",
                            "11-12 region",
                            "12-14",
                            "15-16");
        }
    }

    @Test
    void selectionGrowsAlongTheSyntax() {
        try (WorkspaceFixture fixture = new WorkspaceFixture(folder, "int f(int a) { return (^a + 1) * 2; }")) {
            SourceFile file = fixture.editor.file("main.cl");
            List<String> steps = new ArrayList<>();
            JsonElement chains = fixture.ask(
                    "selectionRange", "positions", List.of(fixture.params().get("position")));
            for (JsonObject step = objects(chains).get(0); step != null; step = step.getAsJsonObject("parent")) {
                steps.add(file.text()
                        .substring(
                                ScriptedEditor.offset(file, step, "start"), ScriptedEditor.offset(file, step, "end")));
            }
            assertThat(steps)
                    .containsExactly(
                            "a",
                            "a + 1",
                            "(a + 1)",
                            "(a + 1) * 2",
                            "return (a + 1) * 2;",
                            "{ return (a + 1) * 2; }",
                            file.text());
        }
    }

    @Test
    void coloursNamesWithTheirAddressSpaces() {
        try (WorkspaceFixture fixture = new WorkspaceFixture(folder, """
                #define TWICE(v) (v + 1)
                kernel void k(global float4 *out, constant int *in) {
                  local int tile[4];
                #if 0
                  skipped
                #endif
                  /* 😀 */ const int i = TWICE(get_local_id(0));
                  out[i].x = M_PI_F + tile[*in];
                }
                """)) {
            assertThat(colours(fixture.editor, fixture.ask("semanticTokens/full")))
                    .containsExactly(
                            "TWICE macro declaration",
                            "v parameter",
                            "v parameter",
                            "k function declaration kernel",
                            "float4 type defaultLibrary",
                            "out parameter declaration global",
                            "in parameter declaration constant",
                            "tile variable declaration local",
                            "  skipped comment",
                            "i variable declaration readonly private",
                            "TWICE macro",
                            "get_local_id function defaultLibrary",
                            "out parameter global",
                            "i variable readonly private",
                            "x property defaultLibrary",
                            "M_PI_F macro defaultLibrary",
                            "tile variable local",
                            "in parameter constant");
            JsonObject third = fixture.editor.document(
                    "main.cl",
                    "range",
                    object("start", object("line", 2, "character", 0), "end", object("line", 3, "character", 0)));
            assertThat(colours(fixture.editor, fixture.editor.ask("semanticTokens/range", third)))
                    .containsExactly("tile variable declaration local");
        }
    }

    @Test
    void anEditorThatDimsByItselfIsToldTheInactiveRegions() {
        try (ScriptedEditor editor = ScriptedEditor.inProcess(Launcher.in(folder))
                .start("{experimental: {clide: {inactiveRegions: true}}}", "{driver: false}")) {
            editor.open("main.cl", "#if 0\nskipped\n#endif\n");
            JsonObject told =
                    editor.client.take("clide/inactiveRegions", params -> true).params();
            assertThat(objects(told.get("ranges")))
                    .extracting(
                            range -> range.getAsJsonObject("start").get("line").getAsInt())
                    .containsExactly(1);
            assertThat(colours(editor, editor.ask("semanticTokens/full", editor.document("main.cl"))))
                    .isEmpty();
        }
    }

    private static List<String> colours(ScriptedEditor editor, JsonElement reply) {
        JsonObject legend =
                editor.offered().getAsJsonObject("semanticTokensProvider").getAsJsonObject("legend");
        int[] data = reply.getAsJsonObject().getAsJsonArray("data").asList().stream()
                .mapToInt(JsonElement::getAsInt)
                .toArray();
        List<String> colours = new ArrayList<>();
        for (int at = 0, line = 0, column = 0; at < data.length; at += 5) {
            line += data[at];
            column = data[at + 1] + (data[at] == 0 ? column : 0);
            StringBuilder colour =
                    new StringBuilder(editor.file("main.cl").lineText(line).substring(column, column + data[at + 2]));
            colour.append(' ')
                    .append(legend.getAsJsonArray("tokenTypes")
                            .get(data[at + 3])
                            .getAsString());
            for (int bit = 0; bit < Integer.SIZE; bit++) {
                if ((data[at + 4] >> bit & 1) != 0) {
                    colour.append(' ')
                            .append(legend.getAsJsonArray("tokenModifiers")
                                    .get(bit)
                                    .getAsString());
                }
            }
            colours.add(colour.toString());
        }
        return colours;
    }
}
