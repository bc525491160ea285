package dev.clide.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.project.Define;
import dev.clide.run.spec.RunSpec;
import dev.clide.source.SourceFile;
import dev.clide.toml.TomlSpelling;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariantWriterTest {
    private static final String TUNE = """

            [run.tune] # stays
            define = { A = [4], B = ["x + 1"] }
            local = [["A", 2]]

            [[run]]
            name = "other"
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "define = {}\nlocal = 1",
                "define = { A = 1, KEPT = 2 }\nlocal = [\n  1,\n  1,\n]",
                "define.A = 1\ndefine.KEPT = 2",
                "define = ['A=1', 'KEPT=2']",
                "[run.define]\nB = 1 # why\nKEPT = 2",
                "[run.args]\nx = 1"
            })
    void theRunBecomesTheVariantHoweverItIsLaidOut(String keys) throws Exception {
        for (String newline : List.of("\n", "\r\n")) {
            SourceFile before = SearchSpaceFixture.file(("[[run]]\nname = 'r'\n" + keys + TUNE).replace("\n", newline));
            TuningVariant variant =
                    SearchSpaceFixture.of(SearchSpaceFixture.spec(before)).variant(0);
            SourceFile after = VariantWriter.of(before, "r", variant);
            RunSpec run = SearchSpaceFixture.spec(after);
            assertThat(run.settings().defines())
                    .contains(new Define("A", "4"), new Define("B", "x + 1"))
                    .hasSize(keys.contains("KEPT") ? 3 : 2);
            assertThat(TomlSpelling.inline(run.table().require("local"))).isEqualTo("[\"A\", 2]");
            assertThat(after.text()).endsWith(TUNE.replace("\n", newline));
            assertThat(after.text().replace(newline, "")).doesNotContain("\n", "\r");
        }
    }

    @Test
    void theDriversChoiceRemovesTheLocalSize() throws Exception {
        SourceFile before = SearchSpaceFixture.file("[[run]]\nlocal = [8]\ntune.local = [[]]\n");
        assertThat(VariantWriter.of(
                                before,
                                "k",
                                SearchSpaceFixture.of(SearchSpaceFixture.spec(before))
                                        .variant(0))
                        .text())
                .isEqualTo("[[run]]\ntune.local = [[]]\n");
    }
}
