package dev.clide.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clide.device.finding.Finding;
import dev.clide.output.WriteGuard;
import dev.clide.project.BuildSettings;
import dev.clide.source.Severity;
import dev.clide.status.ExitStatus;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a check takes in, and how it merges and filters what it finds. No driver is needed for that. */
class CheckRunnerTest {
    static final String CLEAN = "kernel void k(global int *a) { a[get_global_id(0)] = 1; }\n";

    @TempDir
    Path folder;

    List<String> configurations = List.of();
    CheckRequest.Shard shard = CheckRequest.Shard.ALL;
    CheckRequest.Mode mode = new CheckRequest.FrontEndOnly();

    void write(String... namesAndTexts) throws IOException {
        for (int at = 0; at < namesAndTexts.length; at += 2) {
            Launcher.in(folder).write(namesAndTexts[at], namesAndTexts[at + 1]);
        }
    }

    CheckResult check(String... paths) throws InterruptedException {
        List<String> absolute =
                Stream.of(paths).map(path -> folder + "/" + path).toList();
        return CheckRunner.run(
                new CheckRequest(absolute, BuildSettings.NONE, configurations, List.of(), shard, 2, mode),
                (done, total, file) -> {});
    }

    List<String> files(String... paths) throws InterruptedException {
        return check(paths).files().stream()
                .map(file -> folder.relativize(file.file()).toString())
                .toList();
    }

    static List<String> places(CheckResult result) {
        return result.findings().stream()
                .map(found -> found.diagnostic().span().toString())
                .toList();
    }

    @Test
    void aFolderGivesItsKernelsButNotWhatIsExcludedIgnoredOrPartOfAnother() throws Exception {
        write(
                "clide.toml",
                "exclude = ['vendor/**']\n[[files]]\nmatch = 'b.ocl'\nprelude = ['types.cl']\n",
                ".git/HEAD",
                "",
                ".gitignore",
                "build/\n",
                "a.cl",
                "#include \"sub/part.cl\"\n#if 0\n#include \"dormant.cl\"\n#endif\n",
                "b.ocl",
                CLEAN,
                "types.cl",
                "",
                "dormant.cl",
                CLEAN,
                "sub/part.cl",
                CLEAN,
                "sub/c.cl",
                CLEAN,
                "vendor/v.cl",
                CLEAN,
                "build/copy.cl",
                CLEAN,
                "host.c",
                "int main(void) {}");
        assertThat(files("")).containsExactly("a.cl", "b.ocl", "dormant.cl", "sub/c.cl");
        assertThat(files("**/c.*")).containsExactly("sub/c.cl");
        assertThat(files("vendor/v.cl", "a.cl", "./a.cl")).containsExactly("a.cl", "vendor/v.cl");
    }

    @Test
    void filesThatIncludeEachOtherAreStillChecked() throws Exception {
        write("a.cl", "#pragma once\n#include \"b.cl\"\n", "b.cl", "#pragma once\n#include \"a.cl\"\n#error b\n");
        assertThat(places(check(""))).hasSize(1).allMatch(place -> place.startsWith("b.cl:3:"));
    }

    @Test
    void aHeaderIsCheckedThroughItsKernelsAndItsFaultShownOnce() throws Exception {
        String user = "#define READY\n#include \"shared.h\"\n";
        write(
                "clide.toml",
                "",
                "shared.h",
                "#ifdef READY\n#error broken\n#endif\n",
                "a.cl",
                user,
                "b.cl",
                user,
                "c.cl",
                CLEAN);
        assertThat(files("shared.h")).containsExactly("a.cl", "b.cl");
        assertThat(check("").findings())
                .singleElement()
                .satisfies(found -> assertThat(found.only()).isNull());
    }

    @Test
    void aBodyInASharedHeaderIsReadUnderEachKernelsOwnTypes() throws Exception {
        write("shared.h", "int f(int x) { return (T) - x; }\n");
        for (String name : List.of("a.cl", "b.cl", "c.cl")) {
            write(name, "typedef int T;\n#include \"shared.h\"\n");
        }
        write("d.cl", "enum { T };\n#include \"shared.h\"\n");
        assertThat(check("").findings()).isEmpty();
    }

    @Test
    void aFindingSaysInWhichConfigurationsItOccurs() throws Exception {
        write(
                "clide.toml",
                        "[configurations.narrow]\ndefine = { BITS = 32 }\n[configurations.wide]\ndefine = { BITS = 64 }\n",
                "a.cl", "#if BITS == 64\n#error wide\n#endif\n#error always\n");
        assertThat(check("").findings())
                .map(Finding::only)
                .containsExactly("only with BITS=64 (configuration `wide`)", null);
        configurations = List.of("narrow");
        assertThat(check("").findings()).hasSize(1);
        configurations = List.of("wid");
        assertThat(check("").failures()).singleElement().asString().contains("choose from narrow, wide");
    }

    @Test
    void theRulesForParallelBugsRunAtTheProjectsLevels() throws Exception {
        write("a.cl", "kernel void k(void) { if (get_local_id(0) < 4) barrier(CLK_LOCAL_MEM_FENCE); }\n");
        assertThat(check("").findings())
                .map(found -> found.diagnostic().code().id())
                .containsExactly("divergent-barrier");
        write("clide.toml", "[rules]\ndivergent-barrier = 'error'\n");
        assertThat(check("").status(Severity.ERROR)).isEqualTo(ExitStatus.KERNEL);
    }

    @Test
    void nothingPassesUnchecked() throws Exception {
        write(
                "good/a.cl",
                CLEAN,
                "wide/a.cl",
                "k\0e\0r\0",
                "empty/notes.txt",
                "",
                "bad/clide.toml",
                "inclde = []",
                "bad/a.cl",
                CLEAN);
        for (String path : List.of("wide", "empty", "bad", "good/b.cl", "good/*.ocl", "bad/clide.toml")) {
            CheckResult result = check(path, "good");
            assertThat(result.status(Severity.ERROR)).as(path).isEqualTo(ExitStatus.REQUEST);
            assertThat(result.files()).as(path).hasSize(1);
        }
    }

    @Test
    void shardsShareOutEveryFileOnce() throws Exception {
        write("a.cl", CLEAN, "b.cl", CLEAN, "c.cl", CLEAN);
        List<List<String>> parts = new ArrayList<>();
        for (String part : List.of("1/2", "2/2", "4/4")) {
            shard = CheckRequest.Shard.parse(part);
            parts.add(files(""));
        }
        assertThat(parts).containsExactly(List.of("a.cl", "c.cl"), List.of("b.cl"), List.of());
        assertThatThrownBy(() -> CheckRequest.Shard.parse("0/2")).hasMessageContaining("from 1 to N");
    }

    @Test
    void aShardNeedNotHaveTheConfigurationThatIsAskedFor() throws Exception {
        write("a/clide.toml", "[configurations.wide]\n", "a/a.cl", CLEAN, "b/b.cl", CLEAN);
        shard = CheckRequest.Shard.parse("2/2");
        configurations = List.of("wide");
        assertThat(check("").failures()).isEmpty();
        assertThat(files("")).containsExactly("b/b.cl");
        configurations = List.of("wider");
        assertThat(check("").failures()).singleElement().asString().contains("choose from wide");
    }

    @Test
    void aBaselineFollowsMovedLinesAndHidesNothingNew() throws Exception {
        Path file = folder.resolve("known.json");
        write("a.cl", "#warning old\n");
        Baseline.write(file, check(""), new WriteGuard());
        write("a.cl", "\r\n\t#warning   old\r\n#warning new\r\n#warning old\r\n");
        CheckResult result = Baseline.read(file).apply(check(""));
        assertThat(result.known()).isEqualTo(1);
        assertThat(result.findings())
                .map(found -> found.diagnostic().span().line() + 1)
                .containsExactly(3, 4);
        assertThat(result.status(Severity.ERROR)).isEqualTo(ExitStatus.OK);
        assertThat(result.status(Severity.WARNING)).isEqualTo(ExitStatus.KERNEL);
        write("known.json", "{\"findings\": [");
        assertThatThrownBy(() -> Baseline.read(file)).hasMessageContaining("is not a baseline");
    }

    @Test
    void aBaselineCannotHideThatAFileWasNotChecked() throws Exception {
        write("a.cl", "#include \"a.cl\"\n");
        CheckResult result = check("a.cl");
        assertThat(Baseline.write(folder.resolve("known.json"), result, new WriteGuard())
                        .apply(result)
                        .status(Severity.ERROR))
                .isEqualTo(ExitStatus.KERNEL);
    }

    @Test
    void aSavedLogIsPlacedAfterThePreludes() throws Exception {
        write("clide.toml", "prelude = ['units.cl']", "units.cl", "// one\n// two\n", "a.cl", "\n" + CLEAN);
        mode = new CheckRequest.FromLog(folder.resolve("build.log"));
        write("build.log", "\uFEFF<kernel>:4:32:\u00A0error:\u00A0only this vendor minds\r\n");
        assertThat(places(check("a.cl"))).containsExactly("a.cl:2:32");
        write("build.log", "clBuildProgram returned CL_BUILD_PROGRAM_FAILURE");
        assertThat(check("a.cl").status(Severity.ERROR)).isEqualTo(ExitStatus.KERNEL);
        for (String silent : List.of("Dear maintainers, it does not work.", "")) {
            write("build.log", silent);
            assertThat(check("a.cl").status(Severity.ERROR)).isEqualTo(ExitStatus.REQUEST);
        }
    }
}
