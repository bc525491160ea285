package dev.clide.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.testing.Launcher;
import dev.clide.testing.ManualPage;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Types each page's commands into a shell, in a folder with the examples. A page's script in {@code manual/} first makes
 * the other files that they name, and runs the page's samples, which it finds in {@code .samples}. A sample whose
 * first line is a comment with a file's name is saved under that name when the page comes to it.
 */
@Needs({Need.POCL, Need.OCLGRIND, Need.CLANG_FORMAT, Need.GCC})
class ManualIT {
    private static final Path SCRIPTS = Launcher.RESOURCES.resolve("manual");
    private static final Pattern COMMAND =
            Pattern.compile("(?m)^(?:\\$ )?((?:target/clide/bin/)?clide (?:.*\\\\\\n)*.*)");
    private static final Pattern NAMED_SAMPLE = Pattern.compile("(?://|#) (\\w+\\.(?:cl|run\\.toml))(, continued)?\\n");
    private static final Pattern NEEDS_A_GPU = Pattern.compile("--(device|use) (gpu|nvidia)( |$)");

    @TempDir
    Path folder;

    static List<ManualPage> pages() throws IOException {
        return ManualPage.all().stream()
                .filter(page -> page.toString().matches(System.getProperty("clide.pages", ".*")))
                .filter(page -> Files.exists(script(page))
                        || page.blocks().stream()
                                .anyMatch(block -> COMMAND.matcher(block.text()).find()))
                .toList();
    }

    private static Path script(ManualPage page) {
        return SCRIPTS.resolve(page + ".sh");
    }

    @ParameterizedTest
    @MethodSource("pages")
    void commandsWorkAsPrinted(ManualPage page) throws Exception {
        prepare(page);
        StringBuilder printed = new StringBuilder();
        for (ManualPage.Block block : page.blocks()) {
            saveIfNamed(block.text());
            List<String> commands = COMMAND.matcher(block.text())
                    .results()
                    .map(match -> match.group(1))
                    .toList();
            for (String command : commands) {
                printed.append(type(command, page));
            }
            if (block.language().isEmpty()
                    && (!commands.isEmpty() || page.toString().equals("sanitize"))) {
                block.text()
                        .lines()
                        .filter(line -> !line.startsWith("$ "))
                        .forEach(line -> assertThat(printed).contains(line.replaceFirst("\\.\\.\\.$", "")));
            }
        }
    }

    private void saveIfNamed(String sample) throws IOException {
        Matcher named = NAMED_SAMPLE.matcher(sample);
        if (named.lookingAt()) {
            Path file = folder.resolve(named.group(1));
            Files.writeString(file, named.group(2) == null ? sample : Files.readString(file) + sample);
        }
    }

    private void prepare(ManualPage page) throws Exception {
        Map<String, Integer> counts = new HashMap<>();
        for (ManualPage.Block block : page.blocks()) {
            String name = block.language() + "-" + counts.merge(block.language(), 1, Integer::sum);
            Launcher.in(folder).write(".samples/" + name, block.text());
        }
        Launcher.Result result = shell("""
                set -e
                mkdir -p src target/clide/bin
                cp -R "$ROOT/src/examples" src
                ln -s src/examples examples
                echo 'exec clide "$@"' >target/clide/bin/clide
                chmod +x target/clide/bin/clide
                cp examples/saxpy.* examples/blur.cl examples/heat.cl .
                echo '**/examples' >.gitignore
                """ + (Files.exists(script(page)) ? Files.readString(script(page)) : ""));
        assertThat(result.status()).as(result.out() + result.err()).isZero();
    }

    private String type(String command, ManualPage page) throws Exception {
        // A search takes minutes, so a sample of the tests only has its flags read. The tutorial's is short.
        boolean slow = command.contains("clide tune")
                && !page.toString().equals("tutorial")
                && !Boolean.getBoolean("clide.full");
        Launcher.Result result = shell(slow ? command.replaceFirst(" *(#.*)?$", " --help") : command);
        if (command.startsWith("clide init")) {
            Files.deleteIfExists(folder.resolve("clide.toml"));
        }
        // That page shows a faulty kernel, and a server whose input ends without `shutdown` must exit with 1.
        int expected = page.toString().equals("sanitize") || command.startsWith("clide lsp") ? 1 : 0;
        assertThat(result.status())
                .as("%s%n%s%s", command, result.out(), result.err())
                .isIn(expected, NEEDS_A_GPU.matcher(command).find() ? 3 : expected);
        return result.out();
    }

    private Launcher.Result shell(String script) throws Exception {
        Launcher clide = Launcher.in(folder)
                .with("ROOT", Launcher.REPOSITORY.toString())
                .with("PATH", Launcher.EXECUTABLE.getParent() + File.pathSeparator + System.getenv("PATH"));
        return Launcher.run(clide.command().command("sh", "-c", script));
    }
}
