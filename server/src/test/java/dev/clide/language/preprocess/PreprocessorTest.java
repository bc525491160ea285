package dev.clide.language.preprocess;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.preprocess.token.Token;
import dev.clide.project.BuildSettings;
import dev.clide.project.Define;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In these sources {@code ¶} stands for a line break, and {@code ¬} for a backslash. */
@Needs(Need.CLANG)
class PreprocessorTest {
    @TempDir
    Path folder;

    private final FileView view = new FileView();

    @BeforeEach
    void writeHeaders() throws IOException {
        write("once.h", "#pragma once¶once");
        write("guarded.h", "#ifndef G¶#define G¶guarded¶#endif");
        write("plain.h", "plain __INCLUDE_LEVEL__ __FILE_NAME__");
        write("inc/deep.h", "#include \"near.h\"");
        write("inc/near.h", "near");
        write("inc/wrap.h", "first¶#include_next <wrap.h>");
        write("more/wrap.h", "second");
    }

    private static String source(String text) {
        return text.replace('¶', '\n').replace('¬', '\\');
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), source(text));
    }

    private PreprocessedUnit run(String text, PreprocessedUnit previous) {
        Preprocessor.Input input = new Preprocessor.Input(
                Map.of(),
                new BuildSettings(
                        null,
                        List.of(folder.resolve("inc"), folder.resolve("more")),
                        List.of(Define.parse("HOST(x)=x+1")),
                        List.of(),
                        List.of()));
        return Preprocessor.run(new SourceFile(folder.resolve("main.cl"), source(text)), input, view, previous);
    }

    private ClangPreprocessor.Result clang(String text) throws IOException, InterruptedException {
        return ClangPreprocessor.preprocess(
                write("main.cl", text),
                List.of("-DHOST(x)=x+1", "-I" + folder.resolve("inc"), "-I" + folder.resolve("more")));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            `#define S(x) #x¶S(  a  +b/**/c¶d )`                               => "a +b c d"
            `#define S(x) #x¶S("a¬n" '¬'') S()`                                => "¬"a¬¬n¬" '¬¬''" ""
            `#define S(x) #x¶#define X(x) S(x)¶#define E¶#define N 4¶X(a E b(N)E.c)` => "a b(4).c"
            `#define C(a, b) a ## b¶C(x, 1) C(1, e) C(<<, =) C(, y) C(,) C(., 5)`    => x1 1e <<= y .5
            `#define C(a, b) a ## b¶#define xy 7¶#define x 1¶C(x, y)`          => 7
            `#define V(f, ...) f(__VA_ARGS__)¶V(g) V(g, 1, (2, 3))`            => g() g(1, (2, 3))
            `#define V(f, rest...) g(f, ## rest)¶V(1) V(1, 2)`                 => g(1) g(1, 2)
            `#define V(f, rest...) g(f, ## rest)¶V(1,)`                        => g(1,)
            `#define V(f, rest...) [, f ## rest]¶V() V(,) V(, 2)`              => [] [,] [, 2]
            `#define V(...) g(0 __VA_OPT__(, #__VA_ARGS__))¶V() V(a,b)`        => g(0) g(0, "a,b")
            `#define A B x¶#define B A y¶A B`                                  => A y x B x y
            `#define f(a) a*g¶#define g(a) f(a)¶f(2)(9) f`                     => 2*9*g f
            `#define F(x) [x]¶F(¶#ifdef F¶1¶#else¶2¶#endif¶)`                  => [1]
            `#define N 1¶#undef N¶N HOST(2)`                                   => N 2+1
            `#define S(x) #x¶#define M2S(x) S(x)¶#define P inc¶#include M2S(P/near.h)` => near
            `#define H <near.h>¶#include H¶#include "inc/deep.h"`              => near near
            `#include "once.h"¶#include "once.h"¶#include "./once.h"`          => once
            `#include "guarded.h"¶#include "guarded.h"¶#undef G¶#include "guarded.h"` => guarded guarded
            `#include "plain.h"¶#include <wrap.h>`                             => plain 1 "plain.h" first second
            `#define P(x) _Pragma(#x)¶#define N 1¶P(push_macro("N"))¶#undef N¶N¶P(pop_macro("N"))¶N` => N 1
            `__LINE__¶#line 40 "other.cl"¶__LINE__ __FILE__ __COUNTER__ __COUNTER__` => 1 40 "other.cl" 0 1
            `#if __has_include("once.h") && !__has_include(<no.h>) && defined __has_include¶yes¶#endif` => yes
            `__has_attribute(overloadable) __has_builtin(__builtin_astype) __has_builtin(no) __has_feature(no)` => 1 1 0 0
            `__has_extension(c_static_assert) __is_identifier(kernel) __is_identifier(x)` => 1 0 1
            `#def¬¶ine N 1¬¶2¶N fl¬  ¶oat // on¬¶and on¶"a¬¶b"`                => 12 float "ab"
            `%:define C(a, b) a %:%: b¶%:define S(x) %:x¶C(x, y) S(<:)`        => xy "<:"
            `??=define N 1??/¶0¶N`                                             => 10
            `#if -1 < 0u || (1 ? 0 : 1 / 0)¶a¶#elif 'a' == 97 && 0x10 >> 1 == 010 && !NONE¶b¶#else¶c¶#endif` => b
            `#if 0¶it's¶#if (¶#bogus¶#endif¶/*¶#endif¶*/¶#else¶taken¶#endif`   => taken
            `#define D defined(D)¶#if D && true¶yes¶#endif`                    => yes
            `/* a */ # /* b */ define N /* c¶ */ 3¶#¶N`                        => 3
            """)
    void givesTheTokensThatClangGives(String text, String expected) throws Exception {
        List<String> tokens = ClangPreprocessor.tokens(source(expected));
        assertThat(ClangPreprocessor.tokens(clang(text).output())).isEqualTo(tokens);
        for (String saved : List.of(text, "\uFEFF" + text.replace("¶", "\r\n"), text.replace('¶', '\r'))) {
            PreprocessedUnit result = run(saved, null);
            assertThat(result.diagnostics()).isEmpty();
            assertThat(ClangPreprocessor.tokens(result)).isEqualTo(tokens);
        }
    }

    @Test
    void randomMacrosExpandAsInClang() throws Exception {
        String[] body = {"A", "B", "F", "G", "F(", "G(", "(", ")", ")", ",", "x", "y", "#x", "x##y", "p", " ", " ", "+"
        };
        String[] use = {"A", "B", "F(A,B)", "G(F(p,B))", "G( G(A) ,q)", "F", "(p, q)", "F(G,F)", "G()", ")"};
        Random random = new Random(1);
        int compared = 0;
        for (int round = 0; round < (Boolean.getBoolean("clide.full") ? 3000 : 80); round++) {
            StringBuilder text = new StringBuilder();
            for (String head : List.of("A", "B", "F(x,y)", "G(x,y...)")) {
                text.append("#define ").append(head).append(' ');
                random.ints(random.nextInt(6), 0, body.length)
                        .forEach(i -> text.append(body[i]).append(i < 4 ? " " : ""));
                text.append('¶');
            }
            random.ints(3, 0, use.length).forEach(i -> text.append(use[i]).append(' '));
            PreprocessedUnit ours = run(text.toString(), null);
            ClangPreprocessor.Result theirs = clang(text.toString());
            assertThat(ours.diagnostics().stream().noneMatch(Diagnostic::isError))
                    .as("%s", text)
                    .isEqualTo(theirs.accepted());
            if (theirs.accepted()) {
                assertThat(ClangPreprocessor.tokens(ours))
                        .as("%s", text)
                        .isEqualTo(ClangPreprocessor.tokens(theirs.output()));
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(20);
    }

    @Test
    void digraphsAndPragmasReachTheParser() {
        assertThat(run(
                                "<% a<:0:> %>¶#pragma OPENCL EXTENSION cl_khr_fp16 : enable¶#define N 4¶_Pragma(\"unroll N\")",
                                null)
                        .tokens())
                .extracting(Token::text)
                .containsExactly("{", "a", "[", "0", "]", "}", "OPENCL EXTENSION cl_khr_fp16 : enable", "unroll 4");
    }

    @Test
    void tokensKnowWhereTheyWereSpelledAndExpanded() {
        List<Token> tokens = run("#define TWICE(x) x * 2¶TWICE(n)", null).tokens();
        assertThat(tokens).extracting(token -> token.spelling().line()).containsExactly(1, 0, 0);
        assertThat(tokens).extracting(token -> token.location().text()).containsExactly("n", "TWICE(n)", "TWICE(n)");
    }

    @Test
    void inactiveRegionsLeaveOutTheirDirectives() {
        PreprocessedUnit result = run("#ifdef FAST¶a¶b¶#else¶c¶#endif", null);
        assertThat(result.inactiveRegions()).extracting(Span::text).containsExactly("a\nb");
        assertThat(result.testedWhileUndefined()).containsExactly("FAST");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            ~#include "onse.h"~                  => missing-include        => "onse.h" => did you mean `once.h`
            ~#include <math.h>~                  => missing-include        => <math.h> => no C library
            ~#include HEADER~                    => missing-include        => HEADER   => the host may define
            ~#include "main.cl"~                 => limit                  => "main.cl" => may include itself
            ~#defin N 1¶#if N != 1¶#error¶#endif~ => invalid-directive     => defin    => did you mean `#define`
            ~#if 1 = 2¶#endif~                   => invalid-condition      => ~=~      => did you mean `==`
            ~#if sizeof(int)¶#endif~             => invalid-condition      => sizeof   => knows no types
            ~#if 1.5¶#endif~                     => invalid-condition      => 1.5      => not an integer
            ~#ifdef A¶x~                         => unbalanced-conditional => #ifdef   => has no `#endif`
            ~#endif~                             => unbalanced-conditional => #endif   => has no `#if`
            ~#define F(a, b) a¶F(1);~            => macro-arguments        => F        => takes 2 arguments, not 1
            ~#define F(a) a¶F(1;¶int x;~         => macro-arguments        => F        => never closed
            ~#define F(a) #b¶F(1)~               => invalid-macro          => #        => parameters
            ~#define C(a) a##+¶C(x)~             => invalid-paste          => C(x)     => not one token
            ~#define N 1¶#define N 2~            => macro-redefined        => N        => redefined
            ~#error no doubles~                  => error-directive        => #error no doubles => no doubles
            ~#line x~                            => invalid-directive      => line     => line number
            ~x /* open~                          => syntax                 => /*       => never closed
            ~a − b~                              => syntax                 => −        => did you mean `-`
            """)
    void oneMistakeIsOneDiagnostic(String text, String code, String place, String message) {
        assertThat(run(text, null).diagnostics()).singleElement().satisfies(found -> {
            assertThat(found.code().id()).isEqualTo(code);
            assertThat(found.span().text()).isEqualTo(place);
            assertThat(found.message()).contains(message);
        });
    }

    @Test
    void thePreambleIsSharedUntilAHeaderChanges() throws IOException {
        PreprocessedUnit first = run("#include \"once.h\"¶a", null);
        PreprocessedUnit second = run("#include \"once.h\"¶b", first);
        assertThat(second.preambleTokens()).isSameAs(first.preambleTokens());
        write("once.h", "changed since");
        assertThat(ClangPreprocessor.tokens(run("#include \"once.h\"¶b", second)))
                .containsExactly("changed", "since", "b");
    }

    @Test
    void anIncludeInAFunctionIsNotPartOfThePreamble() {
        String end = "¶#include \"once.h\"¶#include \"inc/near.h\"¶}";
        PreprocessedUnit first = run("int a;¶#include \"once.h\"¶f() { a" + end, null);
        PreprocessedUnit second = run("int a;¶#include \"once.h\"¶f() { b" + end, first);
        assertThat(second.preambleTokens()).isSameAs(first.preambleTokens()).hasSize(4);
        assertThat(second.tokens()).extracting(Token::text).containsExactly("f", "(", ")", "{", "b", "near", "}");
    }

    @Test
    void anyEditGivesWhatAFreshStartGives() {
        String[] lines = {
            "#include \"once.h\"¶",
            "#include \"guarded.h\"¶",
            "#define N 1¶",
            "#undef N¶",
            "#ifdef N¶",
            "#else¶",
            "#endif¶",
            "N __COUNTER__ __LINE__¶",
            "HOST(",
            "f() {¶",
            ";¶",
            ")",
            "/*",
            "*/",
            "¬¶",
            "#line 9¶",
            "¶"
        };
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        PreprocessedUnit previous = null;
        for (int edit = 0; edit < 2000; edit++) {
            int at = random.nextBoolean() ? text.length() : text.indexOf("¶", random.nextInt(text.length() + 1)) + 1;
            if (text.length() > 200 || random.nextInt(4) == 0) {
                text.delete(random.nextInt(at + 1), at);
            } else {
                text.insert(at, lines[random.nextInt(lines.length)]);
            }
            previous = run(text.toString(), previous);
            PreprocessedUnit fresh = run(text.toString(), null);
            assertThat(ClangPreprocessor.tokens(previous)).as("%s", text).isEqualTo(ClangPreprocessor.tokens(fresh));
            assertThat(previous.diagnostics())
                    .as("%s", text)
                    .hasToString(fresh.diagnostics().toString());
            assertThat(previous.preambleTokens()).as("%s", text).hasSameSizeAs(fresh.preambleTokens());
            assertThat(previous.inactiveRegions()).as("%s", text).isEqualTo(fresh.inactiveRegions());
        }
    }
}
