package dev.clide.device.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.DeviceService;
import dev.clide.device.DriverBuild;
import dev.clide.device.cache.ScratchCleaner;
import dev.clide.device.driver.Device;
import dev.clide.device.pool.CallOptions;
import dev.clide.language.preprocess.Preprocessor;
import dev.clide.project.BuildOptions;
import dev.clide.project.BuildSettings;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.RealDrivers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is sent builds, and its faults map back, on a driver that honours {@code #line} and on one that does not. */
@Needs({Need.POCL, Need.OCLGRIND})
class DriverProgramTest {
    @TempDir
    static Path home;

    static DeviceService drivers;
    static List<Device> devices;

    @TempDir
    Path root;

    FileView view = new FileView();

    @BeforeAll
    static void start() throws Exception {
        drivers = DeviceService.forCommand(Launcher.in(home).environment());
        devices = new ArrayList<>(drivers.select(List.of("all")));
        devices.addAll(drivers.devicesOf(RealDrivers.oclgrind()).requireAny());
    }

    @AfterAll
    static void stop() {
        drivers.close();
    }

    Path write(String name, String text) throws IOException {
        return Launcher.in(root).write(name, text);
    }

    void check(String source, String options, String... expected) throws Exception {
        SourceFile main = view.read(write("my kernels/k.cl", source));
        BuildSettings settings = BuildOptions.parse(options, root);
        DriverProgram program = DriverProgram.of(
                Preprocessor.run(main, Preprocessor.Input.of(Map.of(), settings), view, null), settings, view);
        // A worker on another machine could read none of them.
        ScratchCleaner.delete(root);
        for (Device device : devices) {
            assertThat(DriverBuild.run(drivers, device, program, CallOptions.DEFAULT_TIMEOUT)
                            .diagnostics())
                    .as(device.toString())
                    .map(found -> found.span() + " " + found.span().text())
                    .containsExactly(expected);
        }
    }

    @Test
    void awkwardFoldersMarksAndLineEnds() throws Exception {
        write("a folder/sub/one.h", "\uFEFF#pragma once\r\n#include \"../two.h\"\r\nint one(void) { return 1; }");
        write("a folder/two.h", "/* é😀 */\tint two(void) { return unknown; }\r");
        write("units.cl", "\uFEFF#define UNIT 1 // no line end");
        check(
                "\uFEFF#include <sub/one.h>\n# /* c */ include \\\n \"sub/one.h\"\nint k(void) { return UNIT + odd; }",
                "-I 'a folder' -include units.cl",
                "two.h:1:33 unknown",
                "k.cl:4:29 odd");
    }

    @Test
    void eachLinkToAHeaderIncludesFromItsOwnFolder() throws Exception {
        Path shared = write("shared/impl.h", "#include \"config.h\"\n");
        Path once = write("shared/once.h", "#pragma once\nint one(void) { return 1; }\n");
        for (String folder : List.of("a", "b")) {
            Path config = write("my kernels/" + folder + "/config.h", "#define FROM_" + folder + " 1\n");
            Files.createSymbolicLink(config.resolveSibling("impl.h"), shared);
            Files.createSymbolicLink(config.resolveSibling("once.h"), once);
        }
        check("""
                #include "a/impl.h"
                #include "b/impl.h"
                #include "a/once.h"
                #include "b/once.h"
                int k(void) { return FROM_a + FROM_b + one(); }
                """, "-I.");
    }

    @Test
    void macroValuesStayText() throws Exception {
        check(
                "_Static_assert(sizeof(TEXT) * 1000 + sizeof(WIDE) * 100 + TWICE(N) * 10 + __LINE__ == 8861, \"\");",
                "'-DTEXT=\"a \\\"b\\\" -\"' '-DWIDE=unsigned long' '-DTWICE(x)=2 * x' -DN=2 '-DODD=\\' -DN=3");
    }

    @Test
    void computedIncludesTravelToo() throws Exception {
        write("lib/a.h", "int a(void) { return 1; }");
        write("lib/b.h", "int b(void) { return a() + c; }");
        write("my kernels/each.h", "#include QUOTE(WHERE/NAME)\n#undef NAME\n");
        check(
                "#define Q(x) #x\n#define QUOTE(x) Q(x)\n#define NAME a.h\n#include \"each.h\"\n#define NAME b.h\n#include \"each.h\"\n",
                "-DWHERE=" + root.resolve("lib"),
                "b.h:1:28 c");
    }

    @Test
    void unsavedHeadersAndBranchesThatOnlyTheDriverTakes() throws Exception {
        view = view.withBuffer(new SourceFile(write("my kernels/step.h", "#error saved"), "#define BIAS 1"));
        write("first/next.h", "#include_next <next.h>");
        write("second/next.h", "#define NEXT 2");
        check(
                "#if defined __clang__ && __has_include(\"step.h\")\n#include \"step.h\"\n#endif\n#include <next.h>\n"
                        + "/*\n#include \"k.cl\" */\n#line 90 \"made.py\"\nint k(void) { return BIAS + NEXT + z; }",
                "-Ifirst -Isecond",
                "k.cl:8:36 z");
    }

    @Test
    void aHeaderIsFoundHoweverItIsAskedFor() throws Exception {
        write("my kernels/step.h", "");
        write("lib/table.h", "");
        check("""
                #define HAS(file) __has_include(file)
                #define WHERE <table.h>
                #if !defined __has_include || !__has_include("step.h") || __has_include(<absent.h>) || __has_include("../absent")
                #error written out
                #elif !HAS("step.h") || \\
                    HAS("absent.h")
                #error in a macro
                #elif(__has_include(WHERE)) // computed
                int k(void) { return z; }
                #endif
                """, "-Ilib -Werror", "k.cl:9:22 z");
    }

    @Test
    void aHeaderIsFoundWhenAMacroOnlyPassesItsNameOn() throws Exception {
        write("my kernels/step.h", "");
        check("""
                #define SAME(word) word
                #if __has_include(SAME("step.h"))
                int k(void) { return z; }
                #endif
                """, "", "k.cl:3:22 z");
    }

    @Test
    void theDigestFollowsEachHeadersTextAndWhereEachIncludeLeads() throws Exception {
        Path header = write("a.h", "int a;");
        write("one/c.h", "int c;");
        write("two/d.h", "int c;");
        SourceFile main = view.read(write("k.cl", "#include \"a.h\"\n#include \"c.h\"\n#include \"d.h\"\n"));
        String first = digest(main, "-Ione");
        assertThat(digest(main, "-Ione")).isEqualTo(first);
        assertThat(digest(main, "-Itwo")).isNotEqualTo(first);
        view = view.withBuffer(new SourceFile(header, "int A;"));
        assertThat(digest(main, "-Ione")).isNotEqualTo(first);
        view = view.withBuffer(new SourceFile(header, "int a;"));
        assertThat(digest(main, "-Ione")).isEqualTo(first);
    }

    private String digest(SourceFile main, String options) throws Exception {
        return DriverProgram.of(main, BuildOptions.parse(options, root), view).digest();
    }

    @Test
    void aHostsMacroThatBreaksIsBlamedWhereItIsUsed() throws Exception {
        check("\nint k(void) { return SIZE; }", "-DSIZE=nope", "k.cl:2:22 SIZE");
    }
}
