package dev.clide.device.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildLogTest {
    static final Path LOGS = Launcher.RESOURCES.resolve("logs");
    static final List<String> DRIVERS = List.of("intel", "nvidia", "oclgrind", "pocl3", "pocl7", "rusticl");
    static final FileView VIEW = new FileView();

    static List<Diagnostic> read(String driver, String name, boolean failed) throws IOException {
        SourceFile main = VIEW.read(LOGS.resolve("inputs/" + name + ".cl"));
        List<SourceFile> headers =
                List.of(VIEW.read(LOGS.resolve("inputs/inc/bad.h")), VIEW.read(LOGS.resolve("inputs/inc/outer.h")));
        return BuildLog.read(
                Files.readString(LOGS.resolve(driver + "/" + name + ".txt")),
                new SavedLogFiles(List.of(main), headers),
                failed ? "-11" : null);
    }

    static List<Diagnostic> read(String log, String source, String failure) {
        return BuildLog.read(
                log, new SavedLogFiles(List.of(new SourceFile(Path.of("/k.cl"), source)), List.of()), failure);
    }

    static String brief(Diagnostic diagnostic) {
        return diagnostic.span() + " " + diagnostic.span().text() + " " + diagnostic.code();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        undeclared      | undeclared.cl:2:10 nope undeclared-name
        undeclared_line | undeclared_line.cl:3:10 nope undeclared-name
        header          | bad.h:3:14 missing_in_header undeclared-name
        macro           | macro.cl:4:10 OUTER undeclared-name
        nonascii        | nonascii.cl:2:20 nope undeclared-name
        overload        | overload.cl:2:10 clamp no-matching-overload
        missing_include | missing_include.cl:1:10 "absent.h" missing-include
        """)
    void everyDriverGivesTheSameRange(String name, String expected) throws IOException {
        for (String driver : DRIVERS) {
            assertThat(read(driver, name, true))
                    .as(driver)
                    .map(BuildLogTest::brief)
                    .containsExactly(expected);
        }
    }

    @Test
    void notesStayInTheUsersFiles() throws IOException {
        for (String driver : DRIVERS) {
            Diagnostic overload = read(driver, "overload", true).get(0);
            assertThat(overload.notes()).as(driver).isEmpty();
            assertThat(overload.message()).endsWith("'clamp'");
            assertThat(read(driver, "macro", true).get(0).notes())
                    .as(driver)
                    .map(note -> note.span().text())
                    .contains("nope");
        }
    }

    @Test
    void warningsAndRefusedOptions() throws IOException {
        for (String driver : DRIVERS) {
            // The log of a build that passes is empty on rusticl.
            List<String> warnings = driver.equals("rusticl")
                    ? List.of()
                    : List.of("warning.cl:3:8 == driver-warning", "warning.cl:4:10 1.5f driver-warning");
            assertThat(read(driver, "warning", false))
                    .as(driver)
                    .map(BuildLogTest::brief)
                    .containsExactlyInAnyOrderElementsOf(warnings);
            assertThat(read(driver, "badopt", true))
                    .as(driver)
                    .map(each -> each.code().id())
                    .containsExactly("build-options");
        }
    }

    @Test
    void linkErrorsLandOnTheirSymbol() throws IOException {
        for (String driver : List.of("intel", "nvidia", "pocl3", "pocl7", "rusticl")) {
            assertThat(read(driver, "undefined_fn", true))
                    .as(driver)
                    .map(BuildLogTest::brief)
                    .containsExactly("undefined_fn.cl:3:10 ext undefined-function");
        }
        for (String driver : List.of("intel", "pocl7")) {
            assertThat(read(driver, "recursion", true))
                    .as(driver)
                    .map(BuildLogTest::brief)
                    .containsExactly("recursion.cl:1:5 fib recursion");
        }
        assertThat(read("nvidia", "local_memory", true))
                .map(BuildLogTest::brief)
                .singleElement()
                .asString()
                .endsWith(" k local-memory-limit");
        assertThat(read("nvidia", "resources", false)).isEmpty();
        assertThat(read(
                        "ld.lld: error: undefined hidden symbol: _Z3extf\nError: Creating the executable failed.",
                        "// ext\nfloat ext(float);\nvoid f() { ext(1); }",
                        "-11"))
                .map(BuildLogTest::brief)
                .containsExactly("k.cl:3:12 ext undefined-function");
    }

    @Test
    void everyVendorsShape() throws IOException {
        Path folder = Launcher.CASES.resolve("log-formats");
        String source = Files.readString(folder.resolve("typo.cl"));
        try (Stream<Path> files = Files.list(folder)) {
            List<Path> logs =
                    files.filter(file -> file.toString().endsWith(".log")).toList();
            assertThat(logs).hasSize(11);
            for (Path log : logs) {
                String expected = log.endsWith("nvidia-ptxas.log")
                        ? "k.cl:1:13 typo local-memory-limit"
                        : "k.cl:2:15 missing undeclared-name";
                String text = Files.readString(log);
                for (String pasted : List.of(text, text.replace("\n", "\r\n"), text.indent(4))) {
                    assertThat(read(pasted, source, "-11"))
                            .as(log.toString())
                            .map(BuildLogTest::brief)
                            .containsExactly(expected);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Internal failure 0x17",
                "1:1:1: warning: odd",
                "opencl-c.h:9:1: error: expected ')'",
                "1:99999:99999: error: far",
                "1:0:0: error: nowhere"
            })
    void aFailedBuildIsNeverClean(String log) {
        assertThat(read(log, "kernel void k() {}", "-11"))
                .filteredOn(Diagnostic::isError)
                .hasSize(1);
        assertThat(read(log, "", "-11")).filteredOn(Diagnostic::isError).hasSize(1);
    }

    @Test
    void quotedSourceIsNotReadAsAMessage() {
        String source = "x; // a.cl:1:1: error: boo";
        assertThat(read("input.cl:1:1: warning: unused\n" + source + "\n^\n", source, null))
                .map(Diagnostic::message)
                .containsExactly("unused");
    }

    @Test
    void aFaultInAMacrosArgumentStaysOnTheArgument() {
        assertThat(read(
                        "error: t.cl:2:1 <Spelling=t.cl:2:4>: use of undeclared identifier 'y'",
                        "#define ID(x) x\nID(y)",
                        "-11"))
                .map(BuildLogTest::brief)
                .containsExactly("k.cl:2:4 y undeclared-name");
    }
}
