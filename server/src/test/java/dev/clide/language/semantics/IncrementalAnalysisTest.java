package dev.clide.language.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.semantics.builtin.Target;
import dev.clide.project.BuildSettings;
import dev.clide.project.LanguageVersion;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.testing.Corpus;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an analysis takes over from the one before saves work and changes nothing. */
@Needs(Need.CORPUS)
class IncrementalAnalysisTest {
    private static final List<String> TYPED = List.of(
            "",
            "",
            " ",
            "\n",
            "x",
            "{",
            "}",
            "(",
            ")",
            ";",
            "/*",
            "\"",
            "*",
            "int ",
            "typedef ",
            "struct ",
            "\n#if 0\n",
            "\n#endif\n",
            "\n#define float int\n",
            "\n#pragma pack(1)\n");

    @Test
    void anEditInOneBodyKeepsTheOthers() {
        String text = "int a(int x) { return x; }\nint b(int x) { return x + 1; }\nint c(int x) { return a(x); }\n";
        Analysis before = TestAnalyses.of(text);
        before.diagnostics();
        Analysis after = TestAnalyses.of(text.replace("+ 1", "+\n22"), LanguageVersion.CL1_2, before.target(), before);
        assertThat(after.declarations().get(0).body())
                .isSameAs(before.declarations().get(0).body());
        assertThat(after.declarations().get(1).body())
                .isNotSameAs(before.declarations().get(1).body());
        assertThat(after.declarations().get(2).body())
                .isSameAs(before.declarations().get(2).body());
    }

    @Test
    void bodiesThatAreLetGoKeepTheirDiagnostics(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("h.h"), """
                int absent(int x);
                int again(int x) { return again(x) + again(x) + absent(x); }
                int wrong(int count) { int count; return cuont; }
                """);
        Path main = folder.resolve("k.cl");
        FileView view = new FileView();
        Target target = Target.generic(BuildSettings.NONE);
        Analysis kept = null;
        for (String first : List.of("", "// The header is read again.\n")) {
            SourceFile file = new SourceFile(main, first + "#include \"h.h\"\nkernel void k() { again(1); }\n");
            kept = Analysis.of(file, BuildSettings.NONE, target, view, kept);
            assertThat(kept.allDiagnosticsKeepingLittle())
                    .hasSize(4)
                    .isEqualTo(Analysis.of(file, BuildSettings.NONE, target, view, null)
                            .allDiagnostics());
        }
        assertThat(kept.declarations().get(1).body().items()).hasSize(1);
    }

    @Test
    void anyEditsGiveWhatAFreshAnalysisGives() throws Exception {
        Random random = new Random(Long.getLong("clide.seed", 1));
        FileView view = new FileView();
        for (Corpus.Entry entry : Corpus.sample(Boolean.getBoolean("clide.full") ? 20 : 2)) {
            Target target = Target.generic(entry.settings().version().number());
            SourceFile original = view.read(entry.path());
            Analysis kept = null;
            String text = original.text();
            for (int edit = 0; edit < (entry.debianPackage().startsWith("hashcat") ? 2 : 12); edit++) {
                int at = random.nextInt(Math.max(1, text.length()));
                int end = Math.min(text.length(), at + random.nextInt(3) * random.nextInt(12));
                text = edit % 4 == 3
                        ? original.text()
                        : text.substring(0, at) + TYPED.get(random.nextInt(TYPED.size())) + text.substring(end);
                SourceFile file = new SourceFile(entry.path(), text);
                kept = Analysis.of(file, entry.settings(), target, view, kept);
                assertThat(kept.diagnostics())
                        .as("%s, edit %d", entry, edit)
                        .isEqualTo(Analysis.of(file, entry.settings(), target, view, null)
                                .diagnostics());
            }
        }
    }
}
