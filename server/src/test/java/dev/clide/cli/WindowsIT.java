package dev.clide.cli;

import static dev.clide.testing.DapClient.text;
import static dev.clide.testing.LspClient.object;
import static dev.clide.testing.LspClient.position;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.clide.testing.DapClient;
import dev.clide.testing.Launcher;
import dev.clide.testing.LspClient;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.Wine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * {@code clide.cmd} and a Windows JDK under Wine, whose {@code opencl.dll} leads to this machine's PoCL. The product and
 * the project lie in folders with spaces in their names, and the project's files have Windows's line ends.
 */
@Needs({Need.POCL, Need.WINE, Need.PACKAGING})
class WindowsIT {
    private static final String KERNEL = """
            #include "inc/twice.h"
            kernel void k(global int *a, int step) {
                int i = get_global_id(0);
                a[i * step] = twice(i);
            }
            """;

    @TempDir
    static Path scratch;

    static Path product;
    static Path project;
    static Wine wine;

    @BeforeAll
    static void start() throws Exception {
        product = Files.createDirectory(scratch.resolve("Program Files (x86)")).resolve("clide");
        succeed("cp", "-R", Launcher.REPOSITORY.resolve("target/clide"), product);
        project = Files.createDirectory(scratch.resolve("my kernels"));
        write("k.cl", KERNEL);
        write("inc/twice.h", "int twice(int x) {\n    return 2 * x;\n}\n");
        write("k.run.toml", """
                [[run]]
                global = 4
                args.step = 1
                args.a = { length = 4, expect = { file = 'data\\twice.csv' } }
                """);
        write("data/twice.csv", "0\n2\n4\n6\n");
        wine = Wine.boot(Files.createDirectory(scratch.resolve("windows")), project)
                .withOnPath(product.resolve("bin"))
                .with("CLIDE_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    }

    @AfterAll
    static void stop() throws Exception {
        if (wine != null) {
            wine.shutDown();
        }
        // Drive Z: is a link to the root.
        succeed("find", scratch, "-type", "l", "-delete");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pocl", "builtin"})
    void checkPlacesAnErrorInAHeader(String device) throws Exception {
        write("bad/inc/wrong.h", "int fine(void);\nint wrong(void) { return nope; }\n");
        write("bad/bad.cl", "#include \"inc/wrong.h\"\nkernel void k(global int *a) { a[0] = wrong(); }\n");
        Launcher.Result result = clide(1, "check", "bad\\bad.cl", "--device", device, "--format", "json");
        assertThat(result.list("builds")).singleElement().asString().contains(device, "\"status\":\"failed\"");
        assertThat(result.list("diagnostics")).singleElement().satisfies(error -> {
            assertThat(text(error, "file")).isEqualTo("bad\\inc\\wrong.h");
            assertThat(List.of(text(error, "line"), text(error, "column"))).containsExactly("2", "26");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"pocl", "builtin"})
    void runTakesFlagsAndAPathWithADrive(String device) throws Exception {
        String kernel = Wine.path(project.resolve("k.cl"));
        JsonObject run = clide(
                        0, "run", kernel, "--global", "4", "--arg", "step=1", "--device", device, "--format", "json")
                .list("runs")
                .get(0);
        assertThat(text(run, "deviceId")).startsWith(device);
        assertThat(run.get("outputs").toString()).contains("\"values\":[0,2,4,6]");
        assertNoWorkersFolderStays();
    }

    @ParameterizedTest
    @ValueSource(strings = {"pocl", "builtin"})
    void testTellsAPassFromAFailureAndReplacesItsReport(String device) throws Exception {
        write("wrong.run.toml", """
                source = "k.cl"
                [[run]]
                global = 2
                args = { step = 1, a = { length = 2, expect = [0, 3] } }
                """);
        Path report = write("out/" + device + ".json", " ");
        clide(1, "test", "--device", device, "--format", "json", "--output", Wine.path(report));
        assertThat(new Launcher.Result(0, Files.readString(report), "").list("runs"))
                .map(run -> text(run, "file") + " " + text(run, "status") + " "
                        + text(run, "deviceId").split("/")[0])
                .containsExactly("k.run.toml passed " + device, "wrong.run.toml failed " + device);
    }

    @Test
    void aReportCanGoToTheNullDevice() throws Exception {
        assertThat(clide(0, "check", "k.cl", "--no-driver", "--format", "json", "--output", "NUL")
                        .out())
                .isEmpty();
    }

    @Test
    void anEditorGetsItsOwnSpellingOfADriveLetterBack() throws Exception {
        // VS Code's spelling. Windows's own is Z.
        String folder = "file:///z%3A" + project.toUri().getRawPath();
        String kernel = folder + "k.cl";
        JsonObject document = object("uri", kernel);
        try (LspClient editor = new LspClient(command("lsp", "--stdio"))) {
            editor.request("initialize", object("rootUri", folder, "capabilities", object()));
            editor.notify("initialized", object());
            open(editor, kernel, KERNEL.replace("twice(i);", "twice(i) + 0.5f * 1; i == 1;"));
            editor.take(
                    "textDocument/publishDiagnostics",
                    params -> text(params, "uri").equals(kernel)
                            && params.toString().contains("driver-warning"));

            assertThat(editor.request(
                                    "textDocument/definition",
                                    object("textDocument", document, "position", position(3, 19)))
                            .toString())
                    .containsIgnoringCase("file:///z:" + project.toUri().getRawPath() + "inc/twice.h");

            // A buffer shadows its file, whatever the case of its drive and its name.
            open(
                    editor,
                    "file:///Z:" + project.toUri().getRawPath() + "INC/twice.h",
                    "int twice(int x) { return 3 * x; }");
            JsonObject launch =
                    object("uri", kernel, "device", "builtin", "global", List.of(4), "args", object("step", 1));
            assertThat(editor.request(
                                    "workspace/executeCommand",
                                    object("command", "clide.runKernel", "arguments", List.of(launch)))
                            .toString())
                    .contains("\"values\":[0,3,6,9]");

            editor.request("shutdown", null);
            editor.notify("exit", null);
            assertThat(editor.exitStatus()).isZero();
        }
    }

    @Test
    void theDebuggerStopsInAHeader() {
        String header = "z" + Wine.path(project.resolve("inc/twice.h")).substring(1);
        try (DapClient dap = new DapClient(command("dap"))) {
            dap.request(
                    "setBreakpoints",
                    "source",
                    object("path", header),
                    "breakpoints",
                    List.of(object("line", 2, "condition", "x == 3")));
            dap.request("configurationDone");
            dap.request("launch", "file", Wine.path(project.resolve("k.run.toml")));
            dap.stopped();
            assertThat(List.of(dap.stack(), dap.evaluate("2 * x"))).containsExactly("twice twice.h:2 < k k.cl:4", "6");
            assertThat(text(dap.frames().get(0).getAsJsonObject("source"), "path"))
                    .isEqualToIgnoringCase(header);
            dap.go("continue");
            assertThat(dap.ended()).isZero();
        }
    }

    @Test
    void aCommandFileIsParsedByOneShell() throws Exception {
        installEmptyCaptureLibrary();
        write("my host.cmd", "@echo [%1] [%2]\n");
        write("command.txt", "\"my host.cmd\" \"a & b\" 50 && echo x^&y&& echo z\\");
        Launcher.Result result = clide(2, "capture", "--command-file", "command.txt");
        assertThat(result.out().lines().map(String::strip)).containsExactly("[\"a & b\"] [50]", "x&y", "z\\");
    }

    @Test
    void aHostSearchesTheCurrentFolderUnlessTheUserForbadeIt() throws Exception {
        installEmptyCaptureLibrary();
        String variable = "NoDefaultCurrentDirectoryInExePath";
        String[] listsVariables = {"capture", "--", "cmd", "/c", "set"};
        assertThat(clide(2, listsVariables).out()).contains("JAVA_HOME=").doesNotContainIgnoringCase(variable);
        Launcher.Result forbidden = Launcher.run(wine.with(variable, "yes").command("clide", listsVariables));
        assertThat(forbidden.out().lines().filter(line -> line.contains(variable)))
                .containsExactly(variable + "=yes");
    }

    @Test
    void onArmTheSimulatorRunsAndTheDoctorSaysHowToGetADriver() throws Exception {
        Path tools = write("tools/clang-format.exe", "").getParent();
        Wine arm = wine.with("JAVA_TOOL_OPTIONS", "-Dos.arch=aarch64")
                .with("XDG_CACHE_HOME", Wine.path(scratch.resolve("cache on Arm")))
                .withOnPath(tools);
        Launcher.Result doctor = Launcher.run(arm.command("clide", "doctor"));
        assertThat(doctor.out()).contains("install a Java for x64", "simulator starts", "tools\\clang-format.exe");
    }

    @Test
    void aJavaWithNoReleaseFileIsAskedForItsVersionAndAnOldOneIsPassedOver() throws Exception {
        Path home = Files.createDirectory(product.resolveSibling("other java"));
        succeed("cp", "-R", "--symbolic-link", Wine.JDK.resolve("bin"), Wine.JDK.resolve("lib"), home);
        ProcessBuilder version = wine.with("JAVA_HOME", Wine.path(home)).command("clide", "--version");
        assertThat(Launcher.run(version).out()).startsWith("clide ");

        Files.writeString(home.resolve("release"), "JAVA_VERSION=\"1.8.0_292\"\r\n");
        Launcher.Result old = Launcher.run(version);
        assertThat(old.status()).isEqualTo(3);
        assertThat(old.err()).contains("clide needs Java 17 or later");
    }

    @Test
    void thePackageWithARuntimeNeedsNoJava() throws Exception {
        Wine bare = wine.with("JAVA_HOME", "");
        Path whole = product.resolveSibling("whole");
        succeed(
                Launcher.REPOSITORY.resolve("scripts/archive"),
                whole,
                Launcher.REPOSITORY.resolve(".cache/tools/jdk17"),
                Wine.JDK);
        // Wine has its own copy, and a fresh Windows has none.
        assertThat(whole.resolve("runtime/bin/vcruntime140.dll")).exists();
        write("hello.cl", "kernel void hello() { printf(\"héllo\\n\"); }\n");
        Launcher.Result run = Launcher.run(bare.withOnPath(whole.resolve("bin"))
                .command("clide", "run", "hello.cl", "--global", "1", "--device", "builtin"));
        assertThat(run.out()).as(run.err()).startsWith("passed").contains("héllo\n");
    }

    /** For a host that makes no OpenCL call, so that nothing loads it. */
    private static void installEmptyCaptureLibrary() throws IOException {
        Launcher.in(product).write("lib/capture/windows-x86_64/clide-capture.dll", "");
    }

    /** Windows deletes no folder that a process works in, and no library that one has loaded. */
    private static void assertNoWorkersFolderStays() throws IOException {
        try (Stream<Path> files = Files.walk(scratch.resolve("windows/drive_c/users"))) {
            List<Path> parents =
                    files.filter(file -> file.endsWith("clide/workers")).toList();
            assertThat(parents)
                    .singleElement()
                    .satisfies(workers -> assertThat(workers).isEmptyDirectory());
        }
    }

    private static void open(LspClient editor, String uri, String text) {
        JsonObject document =
                object("uri", uri, "languageId", "opencl", "version", 1, "text", text.replace("\n", "\r\n"));
        editor.notify("textDocument/didOpen", object("textDocument", document));
    }

    private static Path write(String name, String text) throws IOException {
        return Launcher.in(project).write(name, text.replace("\n", "\r\n"));
    }

    private static ProcessBuilder command(String... arguments) {
        return wine.command("clide", arguments);
    }

    private static Launcher.Result clide(int status, String... arguments) throws Exception {
        Launcher.Result result = Launcher.run(command(arguments));
        assertThat(result.status()).as(result.out() + result.err()).isEqualTo(status);
        return result;
    }

    private static void succeed(Object... words) throws Exception {
        Launcher.run(new ProcessBuilder(Stream.of(words).map(String::valueOf).toList()))
                .succeeded();
    }
}
