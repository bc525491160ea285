package dev.clide.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildOptionsTest {
    private static final Path BASE = Path.of("/project").toAbsolutePath();

    @Test
    void sortsOptionsByKind() throws OptionException {
        BuildSettings settings = BuildOptions.parse(
                "-cl-std=CL2.0 -I inc -I\"my café\" -DA -D B=2 '-DF(x)=x + 1' -DC -UC -include p.cl"
                        + " -cl-mad-enable -Werror -cl-nv-maxrregcount 32",
                BASE);
        assertThat(settings.std()).isEqualTo(LanguageVersion.CL2_0);
        assertThat(settings.includes()).containsExactly(BASE.resolve("inc"), BASE.resolve("my café"));
        assertThat(settings.defines())
                .containsExactly(new Define("A", "1"), new Define("B", "2"), new Define("F(x)", "x + 1"));
        assertThat(settings.preludes()).containsExactly(BASE.resolve("p.cl"));
        assertThat(settings.options()).containsExactly("-cl-mad-enable", "-Werror", "-cl-nv-maxrregcount", "32");
    }

    @Test
    void aMacroMayHaveAnyNameThatASourceCanUse() throws OptionException {
        assertThat(BuildOptions.parse("-DN$=1 -D_gr\u00F6\u00DFe -De\u0301", BASE)
                        .defines())
                .extracting(Define::name)
                .containsExactly("N$", "_gr\u00F6\u00DFe", "e\u0301");
    }

    @Test
    void backslashEscapesOnlyQuotesAndSpaces() throws OptionException {
        assertThat(BuildOptions.split("-IC:\\a\\b -DS=\\\"x\\\" -Ia\\ b"))
                .containsExactly("-IC:\\a\\b", "-DS=\"x\"", "-Ia b");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-DA -I | needs a folder",
                "-D | needs a macro",
                "-D -w | needs a macro",
                "-D1A | not a macro name",
                "-Imy kernels | put quotes",
                "-I\"open | never close",
                "-cl-std=1.2 | did you mean `CL1.2`",
                "-cl-std=CL9 | use one of",
                "-Xclang -load | refused",
                "-load x.so | refused",
                "-fplugin=x.so | refused",
                "-fpass-plugin=x.so | refused",
                "-o out | refused",
                "@more | refused",
                "-save-temps | refused",
                "-Wp,-MD,x | refused",
                "-anything=named | refused",
                "\"-w -load x\" | may not hold"
            })
    void refuses(String options, String message) {
        assertThatThrownBy(() -> BuildOptions.parse(options, BASE)).hasMessageContaining(message);
    }
}
