package dev.clide.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clide.device.DeviceService;
import dev.clide.device.program.DriverProgram;
import dev.clide.init.ProjectScan;
import dev.clide.project.BuildOptions;
import dev.clide.project.BuildSettings;
import dev.clide.project.Project;
import dev.clide.report.CheckReport;
import dev.clide.report.TerminalStyle;
import dev.clide.source.FileView;
import dev.clide.source.Severity;
import dev.clide.status.ExitStatus;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.RealDrivers;
import dev.clide.testing.ScriptedEditor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Nothing of a file that is neither the project's nor a source reaches a report or a driver. */
@Needs(Need.POCL)
class OutsideIncludeTest {
    private static final String SECRET = "PRIVATE_WORD";

    static DeviceService drivers;

    @TempDir
    Path folder;

    Launcher project;
    BuildSettings flags = BuildSettings.NONE;
    CheckRequest.Mode mode = new CheckRequest.FrontEndOnly();

    @BeforeAll
    static void start() {
        drivers = RealDrivers.service();
    }

    @AfterAll
    static void stop() {
        drivers.close();
    }

    @BeforeEach
    void layOut() throws IOException {
        project = Launcher.in(folder.resolve("project"));
        project.write("clide.toml", "version = 1");
        Launcher.in(folder).write("diary.txt", SECRET + " belongs in no log;\n");
    }

    private CheckResult check(String opening) throws Exception {
        project.write("k.cl", opening.replace("OUT", folder.toString()) + "\n" + CheckRunnerTest.CLEAN);
        CheckResult result = CheckFixture.check(project.folder().toString(), mode, flags, List.of());
        assertThat(CheckReport.text(result, true, TerminalStyle.PLAIN) + CheckReport.json(result))
                .doesNotContain(SECRET);
        return result;
    }

    private List<String> codes(String opening) throws Exception {
        CheckResult result = check(opening);
        assertThat(result.failures()).isEmpty();
        return result.findings().stream()
                .map(found -> found.diagnostic().code().id())
                .toList();
    }

    private void useDriver() {
        mode = CheckFixture.onPocl(drivers);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#include \"../diary.txt\"",
                "#include \"../absent.txt\"",
                "#include <OUT/diary.txt>",
                "#import \"OUT/diary.txt\"",
                "#include_next \"OUT/diary.txt\"",
                "#define WHERE \"OUT/diary.txt\"\n#include WHERE",
                "#include \"link.h\"",
                "#include \"up/diary.txt\"",
                "#include \".git/config\""
            })
    void theIncludeIsRefused(String opening) throws Exception {
        Files.createSymbolicLink(project.folder().resolve("link.h"), folder.resolve("diary.txt"));
        Files.createSymbolicLink(project.folder().resolve("up"), folder);
        project.write(".git/config", SECRET + " belongs in no log;\n");
        useDriver();
        assertThat(codes(opening)).containsExactly("outside-include");
    }

    /** The front end takes none of these for an active include, and clang takes each. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "#if __has_builtin(__builtin_ia32_pause) || __has_builtin(__builtin_arm_yield)\n#include \"OUT/diary.txt\"\n#endif",
                "#define WHERE \"OUT/diary.txt\"\n#if __has_builtin(__builtin_ia32_pause) || __has_builtin(__builtin_arm_yield)\n#include WHERE\n#endif",
                "#warning /*\n#include \"OUT/diary.txt\"\n// */",
                "#warning /*\n%: /* */ inc\\\nlude \"OUT/diary.txt\"\n",
                "#warning /*\n??=include \"OUT/diary.txt\"\n// */"
            })
    void theDriverCannotFollowItEither(String opening) throws Exception {
        useDriver();
        assertThat(check(opening).builds())
                .singleElement()
                .matches(built -> built.build().status().label().equals("failed"));
    }

    @Test
    void noPathIsSentAndAFilesNameIsNotGivenAway() throws Exception {
        assertThat(check("#include \"../diary.tx\"").findings().get(0).message())
                .doesNotContain("diary.txt");
        assertThat(codes("#if __has_include(\"OUT/diary.txt\")\n#error there\n#endif"))
                .isEmpty();
        FileView view = new FileView();
        DriverProgram program = DriverProgram.of(view.read(project.folder().resolve("k.cl")), BuildSettings.NONE, view);
        assertThat(program.text().headers().toString()).contains("#error there").doesNotContain(folder.toString());
    }

    /** Only the driver takes the outer branch. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "#if __has_include(\"OUT/diary.txt\")",
                "#define HAS __has_include\n#if HAS(\"OUT/diary.txt\")",
                "#define HAS(file) __has_include_next(file)\n#if HAS(<OUT/diary.txt>)",
                "#define WHERE \"OUT/diary.txt\"\n#if __has_include(WHERE)",
                "#define JOIN(a, b) a ## b\n#if JOIN(__has_inc, lude)(\"OUT/diary.txt\")",
                "#ifndef __has_embed\n#define __has_embed(file) 0\n#endif\n#if __has_embed(\"OUT/diary.txt\")"
            })
    void theDriverDoesNotTellWhetherAFileExists(String probe) throws Exception {
        useDriver();
        assertThat(codes("#if __has_builtin(__builtin_ia32_pause) || __has_builtin(__builtin_arm_yield)\n" + probe
                        + "\n#error there\n#endif\n#endif"))
                .isEmpty();
    }

    @Test
    void aProjectsOwnFoldersOpenNothingButTheUsersDo() throws Exception {
        Launcher.in(folder).write("table.txt", "constant int table = 1;");
        project.write("clide.toml", "include = '..'");
        assertThat(codes("#include <table.txt>")).containsExactly("outside-include");
        flags = BuildOptions.parse("-I.", folder).asUsersOwn();
        assertThat(codes("#include <table.txt>")).isEmpty();
    }

    @Test
    void sourcesOutsideAndAnyFileInsideAreRead() throws Exception {
        Launcher.in(folder).write("shared.hpp", "#define A 1");
        project.write("data/table.txt", "#define B 2");
        project.write("sub/deep.cl", "#include \"../data/table.txt\"\nconstant int b = B;");
        useDriver();
        assertThat(codes("#include \"../shared.hpp\"\n#include \"data/table.txt\"\nconstant int n = A + B;"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"prelude = '../diary.txt'", "options = '-include ../diary.txt'"})
    void aPreludeIsRefusedEverywhere(String setting) throws Exception {
        project.write("clide.toml", setting);
        assertThat(check("").failures())
                .singleElement()
                .matches(failure -> failure.getMessage().contains("is refused"));
        FileView view = new FileView();
        Path kernel = project.folder().resolve("k.cl");
        assertThatThrownBy(() -> DriverProgram.of(
                        view.read(kernel), Project.of(kernel, view).settings(kernel, null), view))
                .hasMessageContaining("is refused");
        try (ScriptedEditor editor = ScriptedEditor.frontEnd(project.folder())) {
            assertThat(editor.open("k.cl").errors("k.cl")).containsExactly("1:1 outside-include");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"linked.cl", "clide.toml"})
    void aKernelOrProjectFileThatIsALinkIsRefused(String name) throws Exception {
        Files.deleteIfExists(project.folder().resolve(name));
        Files.createSymbolicLink(project.folder().resolve(name), folder.resolve("diary.txt"));
        assertThat(check("").status(Severity.ERROR)).isEqualTo(ExitStatus.REQUEST);
        assertThat(ProjectScan.of(project.folder(), BuildSettings.NONE, file -> {})
                        .text())
                .doesNotContain(SECRET);
    }
}
