package dev.clide.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.FileView;
import dev.clide.source.Severity;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectTest {
    private static final String FULL = """
            version = 1
            std = "CL1.2"
            include = ["kernels"]
            define = { TILE = 16, REAL = "float" }
            options = "-cl-fast-relaxed-math -DEXTRA"
            exclude = ["third_party/**"]

            [[files]]
            match = "kernels/solver/*.cl"
            prelude = ["kernels/types.cl"]
            std = "CL2.0"
            rules = { data-race = "error" }

            [[files]]
            match = ["**/step.cl", "host/*.cpp"]
            std = "CL3.0"

            [configurations.double]
            define = { REAL = "double" }

            [rules]
            double-literal = "off"
            """;

    @TempDir
    Path root;

    private final FileView view = new FileView();

    private Path write(String name, String text) throws IOException {
        return Launcher.in(root).write(name, text);
    }

    private BuildSettings settings(String source) {
        return Project.of(root.resolve(source), view).settings(root.resolve(source), null);
    }

    private static List<String> defines(BuildSettings settings) {
        return settings.defines().stream()
                .map(each -> each.name() + "=" + each.value())
                .toList();
    }

    private List<String> names(SourceTree tree) {
        return tree.files().stream()
                .map(path -> root.relativize(path).toString())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"'', '\n'", "\uFEFF, '\r\n'"})
    void layersApplyInOrder(String mark, String lineBreak) throws IOException {
        write("clide.toml", mark + FULL.replace("\n", lineBreak));
        Path types = write("kernels/types.cl", "");
        Path step = root.resolve("kernels/solver/step.cl");
        Project project = Project.of(step, view);

        assertThat(project.diagnostics()).isEmpty();
        assertThat(project.configurations()).containsExactly("double");
        BuildSettings settings = project.settings(step, "double");
        assertThat(settings.std()).isEqualTo(LanguageVersion.CL3_0);
        assertThat(settings.includes()).containsExactly(root.resolve("kernels"));
        assertThat(settings.preludes()).containsExactly(types);
        assertThat(settings.options()).containsExactly("-cl-fast-relaxed-math");
        assertThat(defines(settings)).containsExactly("EXTRA=1", "TILE=16", "REAL=float", "REAL=double");
        assertThat(settings("kernels/solver/deep/other.cl").std()).isEqualTo(LanguageVersion.CL1_2);
    }

    @Test
    void rulesChangeOrDropDiagnostics() throws IOException {
        write("clide.toml", FULL);
        Path source = root.resolve("kernels/solver/a.cl");
        Span span = new SourceFile(source, "").span(0, 0);
        List<Diagnostic> found = List.of("double-literal", "data-race", "strided-access").stream()
                .map(code -> Diagnostic.of(span, Severity.WARNING, DiagnosticCode.withId(code), code))
                .toList();
        assertThat(Project.of(source, view).rules(source, null).apply(found))
                .extracting(Diagnostic::severity)
                .containsExactly(Severity.ERROR, Severity.WARNING);
    }

    @Test
    void unsavedEditsCountAndNothingIsReadTwice() throws IOException {
        Path file = write("clide.toml", "std = 'CL2.0'");
        Path source = root.resolve("a.cl");
        assertThat(Project.of(source, view)).isSameAs(Project.of(source, view));
        FileView edited = view.withBuffer(new SourceFile(file, "std = 'CL3.0'"));
        assertThat(Project.of(source, edited).settings(source, null).std()).isEqualTo(LanguageVersion.CL3_0);
        Files.delete(file);
        assertThat(Project.of(source, view).file()).isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            inclde = ["a"]                       | inclde     | did you mean `include`
            std = "CL1.3"                        | "CL1.3"    | use one of
            include = [3]                        | 3          | expected a string
            include = ["gone"]                   | "gone"     | there is no folder
            prelude = "gone.cl"                  | "gone.cl"  | there is no file
            options = "-load x"                  | "-load x"  | refused
            device = "gpu"                       | device     | clide devices --use
            exclude = ["a/{b"]                   | "a/{b"     | never closed
            rules = { data-race = "warn" }       | "warn"     | did you mean "warning"
            files = [{ mach = "a" }]             | mach       | did you mean `match`
            files = [{}]                         | {}         | no `match`
            configurations = { fast = 1 }        | 1          | expected a table
            """)
    void oneMistakeIsOneDiagnosticAndKeepsTheRest(String line, String place, String message) throws IOException {
        write("clide.toml", "define = { A = 1 }\n" + line + "\n");
        assertThat(Project.ofFolder(root, view).diagnostics()).singleElement().satisfies(found -> {
            assertThat(found.span().text()).isEqualTo(place);
            assertThat(found.message()).contains(message);
        });
        assertThat(defines(settings("a.cl"))).containsExactly("A=1");
    }

    @Test
    void aNewerVersionIsNotGuessedAt() throws IOException {
        write("clide.toml", "version = 2\nnovel = 1\nstd = 'CL3.0'\n");
        assertThat(Project.ofFolder(root, view).diagnostics())
                .singleElement()
                .asString()
                .contains("update clide");
        assertThat(settings("a.cl").std()).isNull();
    }

    @Test
    void compileFlagsGiveWhatMattersToADriver() throws IOException {
        write(
                "compile_flags.txt",
                String.join(
                        "\r\n",
                        "\uFEFF-xcl",
                        "-cl-std=CL2.0",
                        "-Xclang",
                        "-finclude-default-header",
                        "-include",
                        "opencl-c.h",
                        "-I",
                        "my headers",
                        "-I other",
                        "-DA=1 + 2",
                        "-DB -DC",
                        "-Xclang",
                        "-load",
                        "-D9",
                        ""));
        BuildSettings settings = settings("deep/a.cl");
        assertThat(settings.std()).isEqualTo(LanguageVersion.CL2_0);
        assertThat(settings.includes()).containsExactly(root.resolve("my headers"), root.resolve("other"));
        assertThat(defines(settings)).containsExactly("A=1 + 2", "B=1", "C=1");
        assertThat(settings.preludes()).isEmpty();
        assertThat(settings.options()).isEmpty();
        assertThat(Project.ofFolder(root, view).diagnostics())
                .singleElement()
                .asString()
                .startsWith("compile_flags.txt:14:1");
    }

    @Test
    void compileCommandsServeNeighboursButHostFlagsDoNot() throws IOException {
        write("build/compile_commands.json", """
                [{"directory": "..", "file": "main.cpp", "command": "c++ -DHOST -c main.cpp"},
                 {"directory": "..", "file": "a/one.cl", "command": "clang -DN=1 \\"-Ia b\\" -o one.o -c a/one.cl"},
                 {"directory": "..", "file": "b/two.cl", "arguments": ["clang", "-D", "N=2", "b/two.cl"]}]
                """);
        assertThat(settings("a/one.cl").includes()).containsExactly(root.resolve("a b"));
        assertThat(defines(settings("b/three.cl"))).containsExactly("N=2");
        assertThat(defines(settings("main.cpp"))).containsExactly("N=1");

        write("clide.toml", "");
        assertThat(settings("a/one.cl").defines()).isEmpty();
    }

    @Test
    void aCutOffDatabaseIsReported() throws IOException {
        write("compile_commands.json", "[\n{\"file\": \"a.cl\", ");
        assertThat(Project.ofFolder(root, view).diagnostics())
                .singleElement()
                .asString()
                .startsWith("compile_commands.json:2:");
    }

    @Test
    void aWalkLeavesOutWhatIsExcludedOrIgnored() throws IOException {
        write("clide.toml", FULL);
        write(".git/HEAD", "");
        write(".gitignore", "# output\nbuild/\n*.gen.cl\n!keep.gen.cl\n/top.cl\n");
        write("third_party/clide.toml", "");
        for (String name : List.of(
                "a.cl",
                "top.cl",
                "k/top.cl",
                "k/b.ocl",
                "k/c.gen.cl",
                "k/keep.gen.cl",
                "k/d.h",
                "build/e.cl",
                "third_party/x/f.cl",
                ".hidden/g.cl",
                "host/main.cpp",
                "other.cpp")) {
            write(name, "");
        }
        Files.createSymbolicLink(root.resolve("k/loop"), root);

        assertThat(names(SourceTree.kernels(root, view)))
                .containsExactly("a.cl", "host/main.cpp", "k/b.ocl", "k/keep.gen.cl", "k/top.cl");
        assertThat(names(SourceTree.kernels(root.resolve("k"), view)))
                .containsExactly("k/b.ocl", "k/keep.gen.cl", "k/top.cl");
        assertThat(names(SourceTree.kernels(root.resolve("build"), view))).containsExactly("build/e.cl");
    }
}
