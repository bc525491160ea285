package dev.clide.run.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clide.source.SourceFile;
import dev.clide.toml.Table;
import dev.clide.toml.TomlEdits;
import dev.clide.toml.TomlSpelling;
import dev.clide.toml.TomlText;
import dev.clide.toml.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpecTablesTest {
    private static SourceFile file(String text) {
        return new SourceFile(Path.of("/k/k.run.toml"), text);
    }

    @Test
    void everyKeyHasHelpAndAllHelpHasAKey() {
        List<SpecTables.Key> keys = SpecTables.keys(
                RunFile.Root.class,
                RunFile.Run.class,
                StepSpec.class,
                TuneSpec.class,
                ArgumentSpec.Local.class,
                ArgumentSpec.Sampler.class,
                ArgumentSpec.Shared.class,
                ArgumentSpec.Part.class,
                ArgumentSpec.Memory.class,
                ExpectationSpec.class,
                OutputSpec.Bounds.class);
        assertThat(keys.stream().map(SpecTables.Key::id).distinct())
                .containsExactlyInAnyOrderElementsOf(KeyHelp.ROWS.keySet());
    }

    @Test
    void aRunIsWrittenAsItWasRead() {
        Table written = TomlText.read(file("""
                name = "relax"
                out_of_order = true
                compute_units = 2
                buffers.a = [1, 2]
                tune = { define.T = [8, 16], where = ["T > 1"] }
                step = [
                  { kernel = "k", global = ["n"], round_up = true, args = { x = "a" }, name = "first" },
                  { write = "a", fill = "random", max = 3, wait = ["first"] },
                  { repeat = 2, swap = ["a", "b"], step = [{ copy = "a", to = "b" }, { fill = "a", value = 1 }, { barrier = true }] },
                  { read = "a", expect = { formula = "i" }, tolerance = { ulp = 2 } },
                  { read = "a", expect = { file = "a.csv", columns = 2 }, save = "out.npy" },
                  { read = "a", expect = 0 },
                ]
                """));
        Value again = SpecTables.write(SpecTables.read(RunFile.Run.class, written, "a run"));
        assertThat(TomlEdits.same(written, TomlText.value("again", "run", TomlSpelling.inline(again))))
                .as(TomlSpelling.inline(again))
                .isTrue();
    }

    @Test
    void aRunWithAMistakeInAStepIsListedAndFailsWhenItIsUsed() {
        RunFile read = RunFile.read(file("[[run]]\nstep = [{ copy = 'a' }]"));
        assertThat(read.problems()).isEmpty();
        assertThatThrownBy(read.runs().get(0)::launches).hasMessage("`to` is missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{ s1 = 1, \"a b\" = [[1.5, -inf], [\"n\"]], on = true }", "[]", "\"é\""})
    void aValueThatWasMadeGetsThePlacesOfItsText(String text) {
        Value read = TomlText.value("origin", "x", text);
        assertThat(places(TomlSpelling.placed("origin", "x", unplaced(read)))).isEqualTo(places(read));
    }

    private static Value unplaced(Value value) {
        if (value instanceof Table table) {
            Table made = Table.empty(Value.NOWHERE);
            for (Table.Entry entry : table.entries().values()) {
                made = made.with(entry.key(), unplaced(entry.value()));
            }
            return made;
        } else if (value instanceof Value.Real real) {
            return new Value.Real(Value.NOWHERE, real.value());
        }
        return value instanceof Value.Array array
                ? Value.of(array.items().stream().map(SpecTablesTest::unplaced).toList())
                : value;
    }

    private static String places(Value value) {
        Stream<Value> inside = value instanceof Table table
                ? table.entries().values().stream().map(Table.Entry::value)
                : value instanceof Value.Array array ? array.items().stream() : Stream.empty();
        return value.span().start() + ":" + value.span().text()
                + inside.map(SpecTablesTest::places).toList();
    }
}
