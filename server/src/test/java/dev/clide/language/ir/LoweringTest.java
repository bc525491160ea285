package dev.clide.language.ir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TestAnalyses;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Type;
import dev.clide.project.LanguageVersion;
import dev.clide.source.Span;
import dev.clide.testing.Launcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each fixture {@code ir/NAME.cl} has its IR in {@code ir/NAME.ir}. {@code -Dclide.record=true} rewrites those. */
class LoweringTest {
    private static final Path FIXTURES = Launcher.RESOURCES.resolve("ir");

    @ParameterizedTest
    @ValueSource(strings = {"arithmetic", "vectors", "memory", "initializers", "control", "calls", "unsupported"})
    void fixturesLowerAsRecorded(String name) throws Exception {
        Analysis analysis = analyse(Files.readString(FIXTURES.resolve(name + ".cl")), null);
        IrProgram program = new IrProgram(analysis);
        IrVerifier verifier = IrVerifier.of(analysis);
        StringBuilder printed = new StringBuilder();
        for (TopLevelDeclaration declaration : analysis.declarations()) {

            for (Symbol symbol : declaration.symbols()) {
                boolean isVariable = symbol.kind() == Symbol.Kind.VARIABLE;
                if (symbol == declaration.function()
                        || (isVariable && symbol.type().canonical() instanceof Type.Block)) {
                    printed.append(IrPrinter.print(program.function(symbol))).append('\n');
                } else if (isVariable) {
                    printed.append(IrPrinter.print(program.variable(symbol))).append('\n');
                }
            }
        }
        Path expected = FIXTURES.resolve(name + ".ir");
        if (Boolean.getBoolean("clide.record")) {
            Files.writeString(expected, printed);
        }

        assertThat(verifier.faults).isEmpty();
        assertThat(verifier.unsupported.isEmpty())
                .as("%s", verifier.unsupported)
                .isEqualTo(!name.equals("unsupported"));
        assertThat(printed.toString()).isEqualTo(Files.readString(expected));
    }

    @Test
    void anEditLowersOnlyItsOwnBodyAgainAndPlacesFollowIt() {
        Analysis before = analyse("int f() { return 1; }\nint g() { return 2; }", null);
        IrFunction f = new IrProgram(before).function(before.global("f"));
        IrFunction g = new IrProgram(before).function(before.global("g"));

        Analysis after = analyse("int f() {\n return 10; }\nint g() { return 2; }", before);
        IrProgram program = new IrProgram(after);

        assertThat(program.function(after.global("f"))).isNotSameAs(f);
        assertThat(program.function(after.global("g"))).isSameAs(g);
        Span place = program.span(g, g.body().statements().get(0).source());
        assertThat(place.text()).isEqualTo("return 2;");
        assertThat(place.line()).isEqualTo(2);
    }

    @Test
    void boundariesAndScopesAreThoseOfTheSource() {
        Analysis analysis = analyse(
                "#define TWICE(x) x *= 2\nvoid f(int n) { int a; for (int i = 0; i < n; i++) { int b = i; TWICE(a); } }",
                null);
        IrProgram program = new IrProgram(analysis);
        IrFunction f = program.function(analysis.global("f"));
        List<String> boundaries = new ArrayList<>();
        List<String> scopes = new ArrayList<>();

        IrNodes.walk(
                f.body(),
                statement -> {
                    if (statement instanceof IrStmt.Boundary) {
                        boundaries.add(program.span(f, statement.source()).text());
                    } else if (statement instanceof IrStmt.Block block) {
                        scopes.add(block.variables().stream()
                                .map(variable -> variable.symbol().name())
                                .collect(Collectors.joining(" ")));
                    }
                },
                value -> {});

        assertThat(boundaries).containsExactly("int i = 0;", "i < n", "int b = i;", "a);", "i++");
        assertThat(scopes).containsExactly("n a", "i", "b");
    }

    /** The editor asks for the IR of whatever has been typed. */
    @ParameterizedTest
    @ValueSource(strings = {"arithmetic", "vectors", "memory", "initializers", "control", "calls"})
    void codeWithAnUnknownNameOrAMissingTokenStillLowers(String name) throws Exception {
        String text = Files.readString(FIXTURES.resolve(name + ".cl"));
        List<MatchResult> tokens =
                Pattern.compile("\\w+|\\S").matcher(text).results().toList();
        for (int i = 0; i < tokens.size(); i += Boolean.getBoolean("clide.full") ? 1 : 13) {
            for (String replacement : List.of("", "nothing")) {
                String damaged = text.substring(0, tokens.get(i).start())
                        + replacement
                        + text.substring(tokens.get(i).end());
                assertThat(IrVerifier.of(analyse(damaged, null)).faults)
                        .as("%s", damaged)
                        .isEmpty();
            }
        }
    }

    private static Analysis analyse(String text, Analysis previous) {
        return TestAnalyses.of(text, LanguageVersion.CL2_0, Target.generic(200), previous);
    }
}
