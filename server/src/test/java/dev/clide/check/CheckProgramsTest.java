package dev.clide.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.finding.Finding;
import dev.clide.project.BuildSettings;
import dev.clide.source.Severity;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a check makes of {@code [[program]]} entries. */
class CheckProgramsTest {
    private static final String TWO_PROGRAMS = """
            [[program]]
            name = "single"
            sources = ["k/common.opencl", "k/scale.opencl"]
            define = { PRECISION = 32 }

            [[program]]
            name = "double"
            sources = ["k/common.opencl", "k/scale.opencl"]
            define = { PRECISION = 64 }
            """;

    @TempDir
    Path folder;

    private CheckRequest.Mode mode = new CheckRequest.FrontEndOnly();

    private void write(String name, String text) throws IOException {
        Launcher.in(folder).write(name, text);
    }

    private void writeTwoPrograms() throws IOException {
        write("clide.toml", TWO_PROGRAMS);
        write("k/common.opencl", "#if PRECISION == 32\ntypedef float real;\n#else\ntypedef double real;\n#endif\n");
        write("k/scale.opencl", "kernel void scale(global real *a) { a[get_global_id(0)] *= PRECISION; }\n");
    }

    private CheckResult check(String path, String... programs) throws InterruptedException {
        return CheckFixture.check(folder + "/" + path, mode, BuildSettings.NONE, List.of(programs));
    }

    private static List<String> findings(CheckResult result) {
        return result.findings().stream().map(CheckProgramsTest::brief).toList();
    }

    private static String brief(Finding finding) {
        var span = finding.diagnostic().span();
        return span.file().name() + " " + span.text() + (finding.only() == null ? "" : " " + finding.only());
    }

    private static List<String> failures(CheckResult result) {
        return result.failures().stream().map(Failure::getMessage).toList();
    }

    @ParameterizedTest
    @CsvSource({".", "k", "k/common.opencl", "k/scale.opencl", "k/c*"})
    void aSourceIsBuiltInEachOfItsProgramsAndNeverAlone(String path) throws Exception {
        writeTwoPrograms();
        assertThat(check(path).status(Severity.HINT)).isEqualTo(ExitStatus.OK);
        assertThat(check(path).files()).hasSize(2);

        write("k/common.opencl", "typedef float real;\nint f(void) { return lost; }\n");
        write("k/scale.opencl", "#if PRECISION == 64\nkernel void scale(global real *a) { *a = gone; }\n#endif\n");
        assertThat(findings(check(path)))
                .containsExactly(
                        "common.opencl lost in the programs `single`, `double`",
                        "scale.opencl gone only in the program `double`");
    }

    @Test
    void aProgramCanBeNamed() throws Exception {
        writeTwoPrograms();
        write("other.cl", "broken");
        write("k/scale.opencl", "#if PRECISION == 64\nkernel void scale(global real *a) { *a = gone; }\n#endif\n");
        assertThat(check(".", "single").status(Severity.HINT)).isEqualTo(ExitStatus.OK);
        assertThat(findings(check(".", "double"))).containsExactly("scale.opencl gone in the program `double`");
        assertThat(failures(check(".", "dobule")))
                .containsExactly("there is no program `dobule`\ndid you mean `double`?");
    }

    @Test
    void whatAProgramIncludesIsBuiltThroughItAndOtherFilesAlone() throws Exception {
        write("clide.toml", "[[program]]\nname = 'p'\nsources = 'main.cl'\ndefine = { N = 1 }\n");
        write("main.cl", "#include \"part.cl\"\n");
        write("part.cl", "kernel void k(global int *a) { *a = N; }\n");
        write("other.cl", "kernel void k(global int *a) { *a = N; }\n");
        assertThat(findings(check("."))).containsExactly("other.cl N");
        assertThat(findings(check("part.cl"))).isEmpty();
    }

    @Test
    void aProgramGoesOverTheProjectsSettingsUnlessItInheritsNone() throws Exception {
        write("clide.toml", """
                define = { TOP = 1, OWN = 1 }
                [[program]]
                name = "inherits"
                sources = "k.cl"
                define = { OWN = 2 }
                rules = { unused-name = "off" }
                [[program]]
                name = "apart"
                sources = "k.cl"
                inherit = false
                [configurations.a]
                [configurations.b]
                define = { B = 1 }
                """);
        write("k.cl", """
                kernel void k(global int *a) {
                    int spare;
                #if TOP && OWN == 2 && B
                    *a = layered;
                #elif !TOP && !OWN && !B
                    *a = bare;
                #endif
                }
                """);
        assertThat(findings(check(".")))
                .contains(
                        "k.cl layered only in the program `inherits`; only with B=1 (configuration `b`)",
                        "k.cl bare only in the program `apart`")
                .noneMatch(found -> found.contains("spare") && found.contains("inherits"));
    }

    @Test
    void anEntryPicksOneOfAHostsStringsAndTheOthersAreStillChecked() throws Exception {
        write("clide.toml", "[[program]]\nname = 'p'\nsources = 'host.py'\nkernel = 'one'\ndefine = { N = 1 }\n");
        write("host.py", """
                A = "kernel void one(global int *a) { *a = N; }"
                B = "kernel void two(global int *a) { *a = N + 1; }"
                """);
        assertThat(findings(check("."))).isEmpty();
        assertThat(check("host.py").findings())
                .extracting(found -> found.diagnostic().span().line())
                .containsExactly(1);

        write("host.py", "A = 'kernel void uno(global int *a) {}'\n");
        assertThat(failures(check("."))).singleElement().asString().contains("holds the program `p`");
    }

    @Test
    void aProjectWithItsSourcesElsewhereIsCheckedButACaptureOnlyWhenNamed() throws Exception {
        write("k.cl", "kernel void k(global int *a) {\n#ifdef BAD\n*a = lost;\n#endif\n}\n");
        write("inner/clide.toml", "[[program]]\nname = 'p'\nsources = '../k.cl'\ndefine = ['BAD']\n");
        assertThat(findings(check("inner"))).containsExactly("k.cl lost in the program `p`");
        assertThat(findings(check("."))).hasSize(1);
        write("inner/.clide-capture", "");
        assertThat(findings(check("."))).isEmpty();
        assertThat(findings(check("inner"))).hasSize(1);
    }

    @Test
    void aProgramCannotMakeAnotherFolderItsOwn() throws Exception {
        write("home/notes.txt", "private words");
        write("home/any.cl", "");
        write("p/first.cl", "#include \"../home/notes.txt\"\n");
        write("p/clide.toml", "[[program]]\nname = 'p'\nsources = ['first.cl', '../home/any.cl']\n");
        assertThat(check("p").findings())
                .extracting(found -> found.diagnostic().code().id())
                .containsExactly("outside-include");
    }

    @Test
    void aBaselineCannotHideTheErrorThatFailsAProgramInAnEarlierSource() throws Exception {
        writeTwoPrograms();
        write("k/common.opencl", "typedef float real;\nint f(void) { return lost; }\n");
        write("build.log", "<source>:2:22: error: use of undeclared identifier 'lost'\n");
        mode = new CheckRequest.FromLog(folder.resolve("build.log"));
        assertThat(failures(check("k/scale.opencl"))).singleElement().asString().contains("--program");
        assertThat(check("k/scale.opencl", "single").buildErrors())
                .extracting(CheckProgramsTest::brief)
                .containsExactly("common.opencl lost in the program `single`");
    }

    @Test
    void aMissingSourceFailsItsProgramAlone() throws Exception {
        write("clide.toml", "[[program]]\nname = 'p'\nsources = 'gone.cl'\n[[program]]\nname = 'q'\nsources = 'k.cl'");
        write("k.cl", CheckRunnerTest.CLEAN);
        CheckResult result = check(".");
        assertThat(findings(result)).containsExactly("clide.toml 'gone.cl'");
        assertThat(failures(result)).singleElement().asString().endsWith("gone.cl: no such file");
        assertThat(result.files()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            name = 'p'; source = 'k.cl'                      | source        | sources
            name = ''; sources = 'k.cl'                      | ''            | has no name
            name = 3; sources = 'k.cl'                       | 3             | expected a string
            name = 'p'; sources = []                         | []            | has no sources
            name = 'p'; sources = ['k.cl', './k.cl']         | './k.cl'      | twice
            name = 'p'; sources = ['h.py', 'k.cl']           | 'h.py'        | last source
            name = 'p'; sources = ['../notes.txt']           | '../notes.txt'| refused
            name = 'p'; sources = ['.env']                   | '.env'        | refused
            name = 'p'; sources = 'k.cl'; options = '-Xclang'| '-Xclang'     | refused
            name = 'p'; sources = 'k.cl'; inherit = 'no'     | 'no'          | true or false
            name = "p"; sources = 'k.cl'; [[program]]; name = 'p'; sources = 'k.cl' | 'p' | already
            """)
    void aMistakeIsShownAtItsPlace(String keys, String place, String words) throws Exception {
        write("clide.toml", "[[program]]\n" + keys.replace("; ", "\n") + "\n");
        write("k.cl", CheckRunnerTest.CLEAN);
        CheckResult result = check(".");
        assertThat(findings(result)).containsExactly("clide.toml " + place);
        assertThat(result.findings().get(0).message()).contains(words);
        assertThat(result.status(Severity.ERROR).code()).isEqualTo(2);
    }
}
