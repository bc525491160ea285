package dev.clide.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.BuildSettings;
import dev.clide.project.RuleLevels;
import dev.clide.run.planning.RunFileLaunches;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.FileView;
import dev.clide.source.Severity;
import dev.clide.source.SourceFile;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What holds for all the rules: fixes, levels, comments, edits and limits. In the tables, ¶ is a line break. */
class LinterTest {
    private static final String MIRROR = """
            void settle() { }
            kernel void mirror(global int *data) {
                local int t[8];
                size_t me = get_local_id(0);
                t[me] = data[me];
                settle();
                data[me] = t[7 - me];
            }
            """;

    private static String kernel(String body) {
        return "#define GROW(x) x += 2; x += 3\n#define SCALE 0.3\n"
                + "kernel void k(global int *a, global float *f) {\nlocal int t[8];\nint me = get_local_id(0);\n"
                + body.replace('¶', '\n') + "\n}\n";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
            t[me] = 1;¶  a[me] = t[7 - me];              → t[me] = 1;¶  barrier(CLK_LOCAL_MEM_FENCE);¶  a[me] = t[7 - me];
            t[me] = 1; if (me < 4) { a[me] = t[7 - me]; } → t[me] = 1; barrier(CLK_LOCAL_MEM_FENCE); if (me < 4) { a[me] = t[7 - me]; }
            t[me] = 1;¶#pragma unroll¶for (int i = 0; i < 8; i++) a[me] += t[i]; → t[me] = 1;¶barrier(CLK_LOCAL_MEM_FENCE);¶#pragma unroll¶for (int i = 0; i < 8; i++) a[me] += t[i];
            t[me] = 1; barrier(0); a[me] = t[7 - me];    → t[me] = 1; barrier(CLK_LOCAL_MEM_FENCE); a[me] = t[7 - me];
            t[me] = 1; barrier(CLK_GLOBAL_MEM_FENCE); a[me] = t[7 - me]; → t[me] = 1; barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); a[me] = t[7 - me];
            a[me] = me; barrier(CLK_LOCAL_MEM_FENCE); f[me] = a[me ^ 1]; → a[me] = me; barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE); f[me] = a[me ^ 1];
            async_work_group_copy(t, a, 8, 0);¶a[me] = t[me]; → event_t copied = async_work_group_copy(t, a, 8, 0);¶wait_group_events(1, &copied);¶a[me] = t[me];
            t[me] = 1; event_t e = async_work_group_copy(a, t, 8, 0); wait_group_events(1, &e); → t[me] = 1; barrier(CLK_LOCAL_MEM_FENCE); event_t e = async_work_group_copy(a, t, 8, 0); wait_group_events(1, &e);
            a[0] += me * 2;                              → atomic_add(&a[0], me * 2);
            if (f[me] > 0) (*a)++;                       → if (f[me] > 0) atomic_inc(&(*a));
            *a |= 1 << me;                               → atomic_or(a, 1 << me);
            f[me] = f[me] * 0.5 + 1e3;                   → f[me] = f[me] * 0.5f + 1e3f;
            f[me] *= 2.0 * M_PI;                         → f[me] *= 2.0f * M_PI_F;
            """)
    void aFixMendsItsFault(String before, String after) {
        LintedSource faulty = LintedSource.of(kernel(before));
        assertThat(faulty.findings()).hasSize(1);
        String mended = faulty.with(faulty.findings().get(0).fixes().get(0));
        assertThat(mended).isEqualTo(kernel(after));
        assertThat(LintedSource.of(mended).findings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
            if (me < 4) { t[me] = 1; a[me] = t[3 - me]; }        → missing-barrier
            if (me > 5) return; t[me] = 1; a[me] = t[5 - me];    → missing-barrier
            if (a[0]) async_work_group_copy(t, a, 8, 0);         → unsynchronized-copy
            f[0] += me;                                          → data-race
            a[0] += f[me];                                       → data-race
            a[me + 1] = a[0]++;                                  → data-race
            GROW(a[me / 2]);                                     → data-race
            f[me] *= SCALE;                                      → double-literal
            f[me] *= 1e60;                                       → double-literal
            """)
    void offersNoFixThatIsNotSafe(String body, String code) {
        assertThat(LintedSource.of(kernel(body)).findings()).singleElement().satisfies(finding -> {
            assertThat(finding.code().id()).isEqualTo(code);
            assertThat(finding.fixes()).isEmpty();
        });
    }

    @Test
    void anInsertedLineEndsLikeTheOthers() {
        LintedSource faulty = LintedSource.of(MIRROR.replace("\n", "\r\n"));
        assertThat(faulty.with(faulty.findings().get(0).fixes().get(0)))
                .contains("    barrier(CLK_LOCAL_MEM_FENCE);\r\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', textBlock = """
            a[0] += me; // clide-ignore: data-race                       → 0
            a[0] += me; /* clide-ignore data-race */                     → 0
            // clide-ignore: out-of-bounds, data-race (rough)¶a[0] += me; → 0
            a[0] += me; // clide-ignore: bare-inline // clide-ignore: data-race → 0
            a[0] += me; // clide-ignore: out-of-bounds                   → 1
            a[0] += me; // clide-ignore                                  → 1
            me++; // clide-ignore: data-race¶a[0] += me;                 → 1
            // clide-ignore: data-race¶¶a[0] += me;                      → 1
            """)
    void aCommentSilencesOneRuleOnOneLine(String body, int findings) {
        assertThat(LintedSource.of(kernel(body)).findings()).hasSize(findings);
    }

    @Test
    void aProjectSetsTheLevels() {
        Analysis analysis = LintedSource.of(kernel("a[0] += me; f[me] *= 0.3;")).analysis();
        RuleLevels levels = new RuleLevels(Map.of(
                DiagnosticCode.DATA_RACE,
                Optional.of(Severity.ERROR),
                DiagnosticCode.DOUBLE_LITERAL,
                Optional.empty()));
        assertThat(Linter.check(analysis, RuleLevels.NONE, Linter.LaunchLookup.UNKNOWN))
                .extracting(Diagnostic::severity)
                .containsExactly(Severity.WARNING, Severity.HINT);
        assertThat(Linter.check(analysis, levels, Linter.LaunchLookup.UNKNOWN))
                .extracting(Diagnostic::severity)
                .containsExactly(Severity.ERROR);
    }

    @Test
    void aFindingFollowsEdits() {
        LintedSource first = LintedSource.of(MIRROR);
        LintedSource moved = LintedSource.after(first, "\n\n" + MIRROR);
        Diagnostic finding = moved.findings().get(0);
        assertThat(finding.message()).startsWith("work-item 0 reads `t[7]`, which work-item 7 writes on line 7\n");
        assertThat(finding.span().text()).isEqualTo("t[7 - me]");
        assertThat(finding.notes().get(0).span().text()).isEqualTo("t[me]");

        LintedSource helped = LintedSource.after(moved, MIRROR.replace("{ }", "{ barrier(CLK_LOCAL_MEM_FENCE); }"));
        assertThat(helped.findings()).isEmpty();
        assertThat(LintedSource.after(helped, MIRROR).codes()).containsExactly("missing-barrier");
    }

    @Test
    void halfTypedCodeIsLeftAlone() {
        for (String typed : List.of("barr", "barier(1);", "barrier(", "SYNC;")) {
            assertThat(LintedSource.after(null, MIRROR.replace("settle();", typed))
                            .findings())
                    .as(typed)
                    .isEmpty();
            assertThat(LintedSource.after(null, MIRROR.replace("{ }", "{\n" + typed + "\n}"))
                            .findings())
                    .as(typed)
                    .isEmpty();
        }
        assertThat(LintedSource.after(null, "#include \"lost.h\"\n" + MIRROR.replace("settle();", "SYNC();"))
                        .findings())
                .isEmpty();
    }

    @Test
    void aSingleTaskRacesOnlyWhereARunFileLaunchesItWider(@TempDir Path folder) throws IOException {
        SourceFile source =
                new SourceFile(folder.resolve("count.cl"), "kernel void count(global int *n) { n[0] += 1; }");
        Analysis analysis = Analysis.of(source, BuildSettings.NONE, Target.generic(120), new FileView(), null);
        for (int width : List.of(1, 64)) {
            Files.writeString(
                    folder.resolve("count.run.toml"), "[vars]\nw = " + width + "\n[[run]]\nglobal = [\"w\"]\n");
            assertThat(Linter.check(analysis, RuleLevels.NONE, new RunFileLaunches(analysis, new FileView())))
                    .extracting(finding -> finding.notes().get(0).span().text())
                    .isEqualTo(width == 1 ? List.of() : List.of("[\"w\"]"));
        }
    }

    @Test
    void theDeviceRulesNeedADevice() {
        SourceFile source = new SourceFile(Launcher.REPOSITORY.resolve("big.cl"), """
                kernel __attribute__((reqd_work_group_size(4096, 1, 1))) void big(global int *a) {
                    local int t[1 << 20];
                    t[get_local_id(0)] = a[get_global_id(0) * 64];
                }
                """);
        Analysis analysis = Analysis.of(source, BuildSettings.NONE, Target.generic(120), new FileView(), null);
        assertThat(Linter.check(analysis, RuleLevels.NONE, Linter.LaunchLookup.UNKNOWN))
                .isEmpty();
        assertThat(LintedSource.of(source.text()).codes())
                .containsExactly("local-memory-limit", "work-group-limit", "strided-access");
    }

    /** Each of these would take years if calls, loops or shared subexpressions were followed without a limit. */
    @Test
    void workIsBounded() {
        StringBuilder calls = new StringBuilder("void f0(local int *t) { t[get_local_id(0)] = 1; }\n");
        for (int level = 1; level <= 60; level++) {
            calls.append("void f%d(local int *t) { f%d(t); f%d(t); }\n".formatted(level, level - 1, level - 1));
        }
        assertThat(LintedSource.of(calls + kernel("f60(t);")).findings()).isEmpty();
        String loops = "for (int i = 0; i < 1000; i++) ".repeat(40) + "t[me] = i;";
        assertThat(LintedSource.of(kernel(loops)).findings()).isEmpty();
        String doubling = "int x = me;" + "x = x + x;".repeat(44) + "t[me] = x; a[me + x] = x; a[me + x]++;";
        assertThat(LintedSource.of(kernel(doubling)).findings()).isEmpty();
    }
}
