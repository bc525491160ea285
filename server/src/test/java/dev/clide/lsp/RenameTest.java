package dev.clide.lsp;

import static dev.clide.testing.ScriptedEditor.objects;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.clide.testing.Launcher;
import dev.clide.testing.ScriptedEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RenameTest {
    @TempDir
    Path folder;

    private void check(String newName, String workspace) {
        try (WorkspaceFixture fixture = new WorkspaceFixture(folder, workspace)) {
            fixture.editor.applyWorkspaceEdit(fixture.ask("rename", "newName", newName));
            fixture.assertMarksBecame(newName);
        }
    }

    private void refused(String newName, String workspace, String reason) {
        try (WorkspaceFixture fixture = new WorkspaceFixture(folder, workspace)) {
            int request = fixture.editor.client.send("textDocument/rename", fixture.params("newName", newName));
            assertThat(fixture.editor.refusal(request)).contains(reason);
        }
    }

    @Test
    void renamesInMacroArgumentsAndBodies() {
        check("total", "#define ADD(to, v) to += v + v\nint f(int «^s») { ADD(«s», «s»); return «s»; }");
        check("amount", "#define ADD(to, «v») to += «^v» + «v»\nint f(int v) { ADD(v, 1); return v; }");
        check("helper", "int «^f»(void);\n#define UNUSED «f»()\n#define OTHER(f) f\n");
    }

    @Test
    void renamesAllThatOneMacroBodyTiesTogether() {
        check(
                "id",
                "#define NEXT («i» + 1)\nint f(int «^i») { return NEXT; } int g(int «i») { return NEXT; } int h(int i) { return i; }");
    }

    @Test
    void renamesInBranchesThatAreNotCompiled() {
        check("sum", """
                int f(int2 v) {
                #ifdef WIDE
                  long «x» = v.x;
                #else
                  int «^x» = 0;
                #endif
                #if 0
                  «x» += 1;
                #endif
                  return «x»;
                }
                #if 0
                int g(int x) { return x; }
                #endif
                """);
    }

    @Test
    void renamesFromAHeaderIntoItsIncludersAndPreludeUsers() {
        check("Body", """
                //- types.h
                typedef struct { float mass; } «^Particle»;
                //- a.cl
                #include "types.h"
                kernel void a(global «Particle» *p) { p->mass = sizeof(«Particle»); }
                //- solver/b.cl
                kernel void b(global «Particle» *p) { p->mass = 0; }
                //- c.cl
                typedef int Particle;
                kernel void c(global Particle *p) { *p = 0; }
                //- clide.toml
                [[files]]
                match = "solver/*.cl"
                prelude = ["types.h"]
                """);
    }

    private static final String BODIES = """
            typedef struct { REAL %1$s; REAL %2$s; } Body;
            typedef struct { REAL mass; } Cell;
            kernel void weigh(global Body *b, global Cell *c, float2 v) {
                size_t i = get_global_id(0);
                c[i].mass = b[i].%2$s * b[i].%1$s;
            #ifdef USE_DOUBLE
                b[i].%1$s += b[i].%2$s + c[i].mass + v.x;
            #endif
            }
            //- clide.toml
            [configurations.float]
            define = { REAL = "float" }
            """;

    @Test
    void renamesAFieldInBranchesThatAnyConfigurationOrNoneCompiles() {
        for (String more : List.of("", "[configurations.double]\ndefine = { REAL = \"double\", USE_DOUBLE = true }")) {
            check("weight", BODIES.formatted("x", "«mass»").replaceFirst("«", "«^") + more);
            check("at", BODIES.formatted("«x»", "mass").replaceFirst("«", "«^") + more);
        }
        check("weight", "struct S {\n#ifndef WIDE\nfloat «^mass»;\n#else\ndouble «mass»;\n#endif\n};");
    }

    @Test
    void renamesInTheArgumentsOfAMacroThatDropsThem() {
        check("total", "#define LOG(v)\nint f(int «^s») { LOG(«s»); return «s»; }");
    }

    @Test
    void refusesWhereAUseIsInDoubt() {
        refused(
                "at",
                "struct S { int ^x; };\n#if 0\nint f(Other o) { return o.x; }\n#endif",
                "whether main.cl:3:27 means it");
        refused(
                "weight",
                "#ifdef WIDE\nstruct S { double mass; };\n#else\nstruct S { float ^mass; };\n#endif",
                "main.cl:2:19");
        refused("g", """
                //- lib/a.h
                int ^f(void) { return 1; }
                //- a.cl
                #include "lib/a.h"
                //- b.cl
                #include "a.h"
                kernel void k(global int *o) { *o = f(); }
                """, "b.cl:2:37");
    }

    @Test
    void triesEveryConfiguration() {
        String project = "\n//- clide.toml\n[configurations.one]\n[configurations.two]\ndefine = { N = 2 }";
        refused("g", "int ^f(void);\n#ifdef N\nconstant int g = 1;\n#endif" + project, "`g`");
        refused("M", "#ifndef N\n#define ^N 1\n#endif" + project, "build options");
    }

    @Test
    void renamesInEveryProgramThatHasASource() {
        check("scale", """
                //- fast.cl
                int «^gain»(void) { return 1; }
                //- exact.cl
                int «gain»(void) { return 2; }
                //- a.cl
                kernel void a(global int *o) { *o = «gain»(); }
                //- b.cl
                kernel void b(global int *o) { *o = «gain»(); }
                //- clide.toml
                program = [{ name = "fast", sources = ["fast.cl", "a.cl"] }, { name = "exact", sources = ["exact.cl", "a.cl"] },
                           { name = "b", sources = ["exact.cl", "b.cl"] }]
                """);
    }

    @Test
    void renamesThroughLinksAndEditsEachFileOnce() throws IOException {
        Path workspace = Files.createDirectory(folder.resolve("workspace"));
        String kernel = "#include \"%s\"\nkernel void k(global float *y) { y[0] = twice(1); }\n";
        Launcher.in(folder).write("elsewhere/d.cl", kernel.formatted(workspace.resolve("lib/h.h")));
        try (ScriptedEditor editor = ScriptedEditor.frontEnd(workspace)) {
            editor.write("lib/h.h", "inline float twice(float v) { return 2 * v; }");
            Files.createSymbolicLink(workspace.resolve("include"), Path.of("lib"));
            Files.createSymbolicLink(workspace.resolve("alias.h"), Path.of("lib/h.h"));
            Files.createSymbolicLink(workspace.resolve("more"), Path.of("../elsewhere"));
            editor.write(".gitignore", "made/").write("made/all.h", "#include \"../lib/h.h\"");
            editor.write("a.cl", kernel.formatted("lib/h.h")).write("b.cl", kernel.formatted("include/h.h"));
            editor.write("c.cl", kernel.formatted("alias.h")).write("e.cl", kernel.formatted("made/all.h"));
            editor.open("a.cl").open("lib/h.h").edit("lib/h.h", 0, 0, "// Not saved.\n");

            JsonElement edit = editor.ask("rename", editor.at("a.cl", "^twice", "newName", "doubled"));

            assertThat(edit.getAsJsonObject().getAsJsonObject("changes").keySet())
                    .map(editor::name)
                    .containsExactlyInAnyOrder("lib/h.h", "a.cl", "b.cl", "c.cl", "more/d.cl", "e.cl");
            assertThat(editor.applyWorkspaceEdit(edit).file("lib/h.h").text()).contains("float doubled(float");
        }
    }

    @Test
    void renamesInTheStringsOfHostsThatAreNotOpen() {
        check("doubled", """
                //- h.h
                float «^twice»(__global float *v) { return 2 * *v; }
                //- host.py
                twice = 2
                SOURCE = \"""#include "h.h"
                kernel void a(global float *y) { y[0] = «twice»(y); }\"""
                //- host.c
                int twice;
                const char *source = "#include \\"h.h\\"\\n"
                    "kernel void b(global float *y) { y[0] = «twice»(y); }";
                """);
    }

    @Test
    void renamesAKernelWhereItsHostsAskForIt() {
        check("sum", """
                kernel void «^add»(global float *y) {}
                //- host.py
                import operator as op
                program = cl.Program(context, open("main.cl").read()).build()
                program.«add»(queue, op.add(1, 2))
                //- host.c
                void f(void) { load("main.cl"); clCreateKernel(program, "«add»", 0); }
                //- other.cl
                kernel void add(global int *y) {}
                //- other.c
                void f(void) { load("other.cl"); clCreateKernel(program, "add", 0); }
                """);
        refused("sum", "kernel void ^add(void) {}\n//- host.c\nchar *names[] = {\"main.cl\", \"add\"};", "host.c:1:30");
    }

    @Test
    void followsAHostThroughAFileThatIncludesTheKernel() {
        check("sum", """
                kernel void «^add»(global float *y) {}
                //- all.cl
                #include "main.cl"
                //- host.c
                void f(void) { load("all.cl"); clCreateKernel(program, "«add»", 0); }
                //- pasted.cl
                #define KERNEL(a, b) kernel void a##b(void) {}
                KERNEL(ad, d)
                //- pasted.c
                void f(void) { load("pasted.cl"); clCreateKernel(program, "add", 0); }
                //- own.c
                const char *source = "kernel void add(global int *y) { y[get_global_id(0)] = 1; }";
                void f(void) { clCreateKernel(program, "add", 0); }
                """);
    }

    @Test
    void refusesWhereAHostAsksForTheKernelAndNamesOnlyFilesWithoutIt() {
        refused("sum", """
                kernel void ^add(global float *y) {}
                //- scale.cl
                kernel void scale(global float *y) {}
                //- host.c
                void f(char **argv) { load("scale.cl"); load(argv[1]); clCreateKernel(program, "add", 0); }
                """, "the host may ask for the kernel");
    }

    @Test
    void leavesAHostThatLoadsAnotherFileOfTheSameName() {
        check("sum", """
                kernel void k(void) {}
                //- a/kernel.cl
                kernel void «^add»(global float *y) {}
                //- a/host.c
                void f(void) { load("kernel.cl"); clCreateKernel(program, "«add»", 0); }
                //- b/kernel.cl
                kernel void add(global int *y) {}
                //- b/host.c
                void f(void) { load("kernel.cl"); clCreateKernel(program, "add", 0); }
                """);
    }

    @Test
    void refusesWhereAHostMayLoadEitherOfTwoKernelsOfOneName() {
        String workspace = """
                kernel void k(void) {}
                //- a/kernel.cl
                kernel void ^add(global float *y) {}
                //- b/kernel.cl
                kernel void add(global int *y) {}
                //- b/host.c
                void f(void) { load(%s); clCreateKernel(program, "add", 0); }
                """;
        refused("sum", workspace.formatted("\"../a/kernel.cl\""), "the host may ask for the kernel");
        refused("sum", """
                kernel void ^add(global float *y) {}
                //- ints.cl
                kernel void add(global int *y) {}
                //- both.c
                void f(int n) { load(n ? "main.cl" : "ints.cl"); clCreateKernel(program, "add", 0); }
                """, "both.c:1:");
    }

    @Test
    void refusesWhatAHostUsesFromASharedHeader() {
        String workspace = """
                #include "body.h"
                kernel void k(global Body *b) { b->«^mass» = 0; }
                //- body.h
                typedef struct { float «mass»; } Body;
                //- host.c
                #include "body.h"
                float f(Body b, float mass) { return %s; } // b.mass
                """;
        check("weight", workspace.formatted("mass"));
        refused("weight", workspace.formatted("b.mass"), "host.c:2:40");
    }

    @Test
    void renamesInRunFiles() {
        String workspace = """
                typedef struct { float mass; } Body;
                enum Colour { RED };
                kernel void scale(global float *ys, float gain, Body body, enum Colour colour) { ys[0] = gain * body.mass * colour; }
                //- main.run.toml
                [[run]]
                name = "first"
                kernel = "scale"
                global = [1]
                args = { ys = { length = 1, expect = { formula = "gain * ys[i]" } }, gain = 2, body = { mass = 1 }, colour = "RED" }
                [[run]]
                [[run.step]]
                kernel = "scale"
                global = ["(int) gain"]
                args.ys.length = 2
                args.ys.fill = 1
                args.gain = 2
                args.body.mass = 1
                args.colour = 0
                """;
        String unrelated = """
                //- other.cl
                kernel void scale(float gain) {}
                //- other.run.toml
                run = [{ kernel = "scale", global = [1], args = { gain = 1 } }]
                """;
        for (String name : List.of("scale", "ys", "gain", "mass", "RED")) {
            check("renamed", workspace.replace(name, "«" + name + "»").replaceFirst("«", "«^") + unrelated);
        }
    }

    @Test
    void refusesWhatWouldChangeARun() {
        String kernels = """
                #define N 1
                kernel void a(global int *y, int n) {}
                kernel void b(global int *y, int n) {}
                //- main.run.toml
                [[run]]
                kernel = "a"
                global = [1]
                """;
        String parameter = kernels.replaceFirst("int n", "int ^n");
        refused(
                "i",
                parameter + "args = { n = 1, y = { length = 1, expect = { formula = \"n\" } } }",
                "means something else");
        refused(
                "m",
                parameter + "args = { n = 1, y = { length = 1, expect = { kernel = \"b\" } } }",
                "reference kernel");
        refused("m", parameter + "args = { n = ", "has a mistake");
        refused("M", kernels.replace("N", "^N") + "tune.define.N = [1, 2]", "build option");
    }

    @Test
    void allowsShadowingThatChangesNothing() {
        check("n", "constant int n = 1; int f(int «^a») { return «a»; }");
        check("length", "int f(int «^a») { return «a»; }");
    }

    @Test
    void refusesAClash() {
        refused("b", "int f(int ^a, int b) { return a + b; }", "`b`");
        refused("n", "constant int n = 1; int f(int ^a) { return a + n; }", "clash with the `n` at main.cl:1:47");
        refused("i", "int f(int ^a) { for (int i = 0; i < 2; i++) { a += 1; } return a; }", "clash");
        refused("N", "#define N 4\nint f(int ^a) { return a; }", "clash");
        refused("a", "#define ^N 4\nint f(int a) { return N; }", "clash");
        refused("sin", "float f(float ^a) { return sin(a); }", "clash");
        refused("y", "struct S { int ^x, y; };", "`y`");
    }

    @Test
    void refusesAClashInAFileThatIsNotOpen() {
        refused("g", """
                #include "a.h"
                kernel void k(global int *o) { *o = ^f(); }
                //- a.h
                int f(void) { return 1; }
                //- other.cl
                #include "a.h"
                int g(void) { return 2; }
                kernel void k(global int *o) { *o = g(); }
                """, "other.cl:2");
    }

    @Test
    void refusesWhatCannotBeAName() {
        String source = "int ^f(void) { return 1; }";
        refused("2x", source, "not a valid name");
        refused("local", source, "reserved");
        refused("float4", source, "reserved");
        refused("clamp", source, "built-in");
    }

    @Test
    void refusesWhatIsNotTheUsersToRename() {
        refused("a", "float f(float x) { return ^sin(x); }", "built in");
        refused("a", "constant float x = ^M_PI_F;", "built in");
        refused("a", "constant int x = ^TILE;\n//- clide.toml\ndefine = { TILE = 4 }", "build options");
        refused(
                "a",
                "#define GET(t) get_##t()\nint ^get_int(void) { return 1; } int f(void) { return GET(int); }",
                "put together");
        refused("a", "// ^word", "no name here");
    }

    @Test
    void namesTheVersionsOfOpenFilesForEditorsThatCheckThem() {
        try (ScriptedEditor editor = ScriptedEditor.inProcess(Launcher.in(folder))
                .start("{workspace: {workspaceEdit: {documentChanges: true}}}", "{driver: false}")) {
            editor.write("a.h", "int f(void);").open("k.cl", "#include \"a.h\"\nint f(void) { return 1; }");
            List<JsonObject> changes = objects(editor.ask("rename", editor.at("k.cl", "^f(", "newName", "g"))
                    .getAsJsonObject()
                    .get("documentChanges"));
            assertThat(changes)
                    .extracting(change -> change.getAsJsonObject("textDocument")
                            .get("version")
                            .toString())
                    .containsExactly("null", "1");
        }
    }
}
