package dev.clide.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clide.device.DeviceService;
import dev.clide.device.finding.BuildRecord;
import dev.clide.device.finding.Finding;
import dev.clide.device.pool.CallOptions;
import dev.clide.init.ProjectScan;
import dev.clide.output.WriteGuard;
import dev.clide.project.BuildSettings;
import dev.clide.report.CheckReport;
import dev.clide.report.TerminalStyle;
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
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A check passes only what it has looked at, and says what it has not. */
@Needs({Need.POCL, Need.GIT})
class CheckFalsePassesTest {
    private static final String CLEAN = CheckRunnerTest.CLEAN;

    static DeviceService drivers;

    @TempDir
    Path folder;

    CheckRequest.Mode mode = new CheckRequest.FrontEndOnly();

    @BeforeAll
    static void start() {
        drivers = RealDrivers.service();
    }

    @AfterAll
    static void stop() {
        drivers.close();
    }

    private void write(String text, String... names) throws IOException {
        for (String name : names) {
            Launcher.in(folder).write(name, text);
        }
    }

    private void useDriver() {
        mode = CheckFixture.onPocl(drivers);
    }

    private CheckResult check() throws InterruptedException {
        return CheckFixture.check(folder.toString(), mode);
    }

    private List<String> files() throws InterruptedException {
        return check().files().stream()
                .map(file -> folder.relativize(file.file()).toString())
                .toList();
    }

    private static List<String> findings(CheckResult result) {
        return result.findings().stream()
                .map(Finding::diagnostic)
                .map(found -> found.span().file().name() + ":" + (found.span().line() + 1) + " " + found.code())
                .toList();
    }

    private void shell(String script) throws Exception {
        Launcher.run(new ProcessBuilder("sh", "-ec", script).directory(folder.toFile()))
                .succeeded();
    }

    @Test
    void openclFilesAreKernels() throws Exception {
        Launcher.in(folder).withCase("opencl-extension");
        assertThat(findings(check())).containsExactly("broken.opencl:1 undeclared-name");
        Files.delete(folder.resolve("clide.toml"));
        assertThat(findings(check())).containsExactly("broken.opencl:1 undeclared-name");
        assertThat(ProjectScan.of(folder, BuildSettings.NONE, file -> {}).programs())
                .isEqualTo(2);
    }

    @Test
    void whatAnEntryMatchesIsAKernelButNotAFoldersNotesAndData() throws Exception {
        write("[[files]]\nmatch = ['*.kern', 'gpu', 'more/*']\n", "clide.toml");
        write("int unused;", "a.kern");
        write(CLEAN, "gpu/blur.txt", "gpu/README.md", "more/sum", "unlisted.txt");
        write("all:\n", "gpu/Makefile", "more/x.csv");
        write("\0", "gpu/x.npy");
        assertThat(files()).containsExactly("a.kern", "gpu/blur.txt", "more/sum");
        assertThat(ProjectScan.of(folder, BuildSettings.NONE, file -> {}).programs())
                .isEqualTo(3);
    }

    @Test
    void theEditorReadsAHeaderThroughAKernelThatAnEntryMatches() throws Exception {
        write("[[files]]\nmatch = '*.kern'\n", "clide.toml");
        write("#define N 1\n#include \"n.h\"\n" + CLEAN, "a.kern");
        write("constant int n = N;\nconstant int m = nope;\n", "n.h");
        try (ScriptedEditor editor = ScriptedEditor.frontEnd(folder)) {
            assertThat(editor.open("n.h").errors("n.h")).containsExactly("2:18 undeclared-name");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'', true",
        "--object-format=sha256, true",
        "'', git update-index --index-version 4",
        "'', git update-index --skip-worktree gen/deep/kept.cl",
        "'', git update-index --split-index",
        "--separate-git-dir=.elsewhere, true"
    })
    void trackedKernelsAreCheckedAndTheRestCounted(String init, String then) throws Exception {
        write("gen/\n*.tmp.cl\n", ".gitignore");
        write("exclude = 'vendor/**'", "clide.toml");
        write(
                CLEAN,
                "a.cl",
                "b.tmp.cl",
                "é.tmp.cl",
                "gen/deep/kept.cl",
                "gen/deep/made.cl",
                "gen/sub/made.cl",
                "vendor/x/v.cl");
        shell("git init -q " + init + "; git add -f a.cl é.tmp.cl gen/deep/kept.cl vendor; " + then
                + "; git config core.fsmonitor 'touch ran'");
        assertThat(files()).containsExactly("a.cl", "gen/deep/kept.cl", "é.tmp.cl");
        assertThat(CheckReport.summary(check(), TerminalStyle.PLAIN))
                .endsWith("no errors; left out 3 files by .gitignore and 1 file by `exclude`");
        assertThat(folder.resolve("ran")).doesNotExist();
    }

    @Test
    void aDamagedIndexTracksNothing() throws Exception {
        write("b.cl", ".gitignore");
        write(CLEAN, "a.cl", "b.cl");
        write("DIRC\0\0\0\2\177\0\0\0short", ".git/index");
        assertThat(CheckReport.summary(check(), TerminalStyle.PLAIN)).endsWith("left out 1 file by .gitignore");
    }

    @Test
    void anUnknownRuleIsAMistake() throws Exception {
        write("[rules]\ndata-rase = 'error'\n[configurations.a.rules]\nnothing-like-it = 'off'\n", "clide.toml");
        write(CLEAN, "a.cl");
        CheckResult result = check();
        assertThat(findings(result)).containsExactly("clide.toml:2 project-file", "clide.toml:4 project-file");
        assertThat(result.findings().get(0).message()).contains("did you mean `data-race`?");
        assertThat(result.status(Severity.ERROR)).isEqualTo(ExitStatus.REQUEST);
    }

    @Test
    void everyCodeInTheManualIsARule() throws Exception {
        StringBuilder rules = new StringBuilder("[rules]\n");
        Set<String> codes = new TreeSet<>();
        for (String page : List.of("check", "diagnostics", "rules", "sanitize")) {
            boolean ofCodes = false;
            for (String line : Files.readAllLines(Launcher.REPOSITORY.resolve("docs/" + page + ".md"))) {
                ofCodes = line.matches("\\| (code|rule) \\|.*") || (ofCodes && line.startsWith("|"));
                if (ofCodes) {
                    Pattern.compile("`([a-z-]+)`")
                            .matcher(line.substring(0, line.indexOf('|', 1)))
                            .results()
                            .forEach(code -> codes.add(code.group(1)));
                }
            }
        }
        codes.forEach(code -> rules.append(code).append(" = 'error'\n"));
        write(rules.toString(), "clide.toml");
        write(CLEAN, "a.cl");
        assertThat(codes).contains("syntax", "data-race", "driver-warning");
        assertThat(check().findings()).isEmpty();
    }

    @Test
    void aBaselinedErrorDoesNotLetAnUnbuiltFilePass() throws Exception {
        Launcher.in(folder).withCase("baseline-error");
        useDriver();
        CheckResult result = Baseline.read(folder.resolve("b.json")).apply(check());
        assertThat(result.status(Severity.ERROR)).isEqualTo(ExitStatus.KERNEL);
        assertThat(result.findings().get(0).message()).contains("TILE", "the file does not build");
    }

    @Test
    void aBaselineStillHidesWarningsThatARuleMadeErrors() throws Exception {
        write("[rules]\npointer-mismatch = 'error'\n", "clide.toml");
        Launcher.in(folder).withCase("warning-twice");
        useDriver();
        CheckResult result = check();
        assertThat(result.status(Severity.ERROR)).isEqualTo(ExitStatus.KERNEL);
        assertThat(Baseline.write(folder.resolve("b.json"), result, new WriteGuard())
                        .apply(result)
                        .findings())
                .isEmpty();
    }

    @Test
    void aBaselineReplacesOnlyABaseline() throws Exception {
        write("#warning old\n", "a.cl");
        write("{\"diagnostics\": [], \"findings\": []}", "report.json");
        CheckResult result = check();
        Baseline.write(folder.resolve("b.json"), result, new WriteGuard());
        Baseline.write(folder.resolve("b.json"), result, new WriteGuard());
        assertThatThrownBy(() -> Baseline.write(folder.resolve("a.cl"), result, new WriteGuard()))
                .hasMessageContaining("an input");
        assertThatThrownBy(() -> Baseline.write(folder.resolve("report.json"), result, new WriteGuard()))
                .hasMessageContaining("not a baseline");
    }

    @Test
    void aWarningThatBothGiveShowsOnce() throws Exception {
        Launcher.in(folder).withCase("warning-twice");
        write("""
                #define A 1
                #define A 2
                #ifdef A B
                #endif
                #warning hm
                int none(int x) {
                    if (x) return 1;
                }
                kernel void k(global float *f, global const int *c) {
                    global int *p =
                        f;
                    p = c;
                    int a[1] = {1, 2};
                    p[0] = a[0] / 0;
                }
                """, "more.cl");
        useDriver();
        CheckResult result = check();
        assertThat(findings(result))
                .containsExactly(
                        "k.cl:2 pointer-mismatch",
                        "more.cl:2 macro-redefined",
                        "more.cl:3 extra-tokens",
                        "more.cl:5 warning-directive",
                        "more.cl:8 missing-return",
                        "more.cl:11 pointer-mismatch",
                        "more.cl:12 pointer-mismatch",
                        "more.cl:13 excess-initializer",
                        "more.cl:14 division-by-zero");
        assertThat(result.findings().get(0).sources()).containsExactly("clide", "driver");
    }

    @Test
    void theCacheFollowsTheDriversOwnVariables() throws Exception {
        write("#ifdef STRICT\n#error strict\n#endif\n" + CLEAN, "a.cl");
        Launcher plain = Launcher.in(folder)
                .with("XDG_CACHE_HOME", folder.resolve(".cache").toString());
        assertThat(cached(plain)).containsExactly("passed", "false");
        assertThat(cached(plain)).containsExactly("passed", "true");
        assertThat(cached(plain.with("POCL_EXTRA_BUILD_FLAGS", "-DSTRICT"))).containsExactly("failed", "false");
    }

    private List<String> cached(Launcher surroundings) throws Exception {
        try (DeviceService own = DeviceService.forCommand(surroundings.environment())) {
            mode = new CheckRequest.WithDrivers(
                    own, List.of("pocl"), CallOptions.DEFAULT_TIMEOUT, new BuildCache(folder.resolve(".builds")));
            CheckResult result = check();
            // The front end has learnt the macro too.
            assertThat(result.findings()).allMatch(found -> found.sources().contains("clide"));
            BuildRecord built = result.builds().get(0);
            return List.of(built.build().status().label(), String.valueOf(built.cached()));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "options = '-DN=1' | true",
                "options = '-DN=1 -I k' | false",
                "options = ''¶include = 'k' | false",
                "define = ['N=1'] | false"
            },
            quoteCharacter = '`')
    void theHostNeedsAnIncludeFolderForWhatLiesBesideTheKernel(String settings, boolean warned) throws Exception {
        write(settings.replace('¶', '\n'), "clide.toml");
        write("#include \"sub/a.h\"\n" + CLEAN, "k/k.cl");
        write("#include \"b.h\"\n", "k/sub/a.h");
        write("", "k/sub/b.h");
        assertThat(findings(check())).isEqualTo(warned ? List.of("k.cl:1 host-include-path") : List.of());
    }

    @Test
    void aWarningInTheProjectFileFailsTheJUnitReportWhenItFailsTheCheck() throws Exception {
        write("include = ['gone']\n", "clide.toml");
        write(CLEAN, "a.cl");
        CheckResult result = check();
        assertThat(result.status(Severity.WARNING)).isEqualTo(ExitStatus.KERNEL);
        assertThat(CheckReport.junit(result, Severity.WARNING))
                .contains("tests=\"2\" failures=\"1\"", "<failure message=\"there is no folder");
        assertThat(CheckReport.junit(result, Severity.ERROR)).contains("failures=\"0\"", "there is no folder");
    }

    @Test
    void theSummaryCountsTheProgramsThatNoDriverBuilt() throws Exception {
        write("[[files]]\nmatch = '*.py'\n", "clide.toml");
        write("src = f\"\"\"kernel void k(global int *a) {{ a[0] = {n + 1}; }}\"\"\"\n", "host.py");
        write(CLEAN, "a.cl");
        useDriver();
        CheckResult result = check();
        assertThat(findings(result)).containsExactly("host.py:1 host-template");
        assertThat(CheckReport.summary(result, TerminalStyle.PLAIN)).endsWith(": 1 note; skipped 1 build");
    }
}
