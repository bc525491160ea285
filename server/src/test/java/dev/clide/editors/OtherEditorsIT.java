package dev.clide.editors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.testing.BrokenEnvironments;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads the set-ups of docs/editors.md, as printed, into the real editors. */
@Needs({Need.POCL, Need.EDITORS})
class OtherEditorsIT {
    private static final Path EDITORS = Launcher.REPOSITORY.resolve(".cache/tools/editors/bin");
    private static final Path SCRIPTS = Launcher.RESOURCES.resolve("editors");
    private static final String DIAGNOSTIC = "did you mean";
    private static final String RESULT = "4217";

    private Launcher home;

    @BeforeEach
    void writeKernels(@TempDir Path folder) throws IOException {
        String path = Launcher.EXECUTABLE.getParent() + File.pathSeparator + System.getenv("PATH");
        home = Launcher.in(folder)
                .with("HOME", folder.toString())
                .with("XDG_DATA_HOME", folder.resolve("data").toString())
                .with("XDG_STATE_HOME", folder.resolve("state").toString())
                .with("LC_ALL", "C.UTF-8")
                .with("PATH", path);
        home.write("broken.cl", """
                kernel void broken(global float *out, float2 point) {
                    out[0] = piont.x + point.y;
                }
                """);
        home.write("fill.cl", "kernel void fill(global int *out) { out[get_global_id(0)] = 4000 + 217; }\n");
    }

    private void install(String language, String file) throws IOException {
        Matcher block = Pattern.compile("```" + language + "\n(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Launcher.REPOSITORY.resolve("docs/editors.md")));
        assertThat(block.find()).isTrue();
        home.write(file, block.group(1));
    }

    private Launcher.Result run(Object... command) throws IOException, InterruptedException {
        return Launcher.run(home.command()
                .command(List.of(command).stream().map(Object::toString).toList()));
    }

    @Test
    void neovim() throws Exception {
        install("lua", ".config/nvim/init.lua");
        Launcher.Result result = run(EDITORS.resolve("nvim"), "--headless", "-S", SCRIPTS.resolve("neovim.lua"));
        assertThat(result.out()).as(result.err()).contains(DIAGNOSTIC, "completion: y\n", RESULT);
        assertThat(result.out()).doesNotContain("completion: z\n");
    }

    @Test
    void emacs() throws Exception {
        install("elisp", "init.el");
        Launcher.Result result =
                run(EDITORS.resolve("emacs"), "-Q", "--batch", "-l", "init.el", "-l", SCRIPTS.resolve("emacs.el"));
        assertThat(result.out()).as(result.err()).contains(DIAGNOSTIC, RESULT);
    }

    @Test
    void helix() throws Exception {
        startHelix("broken.cl");
        try {
            awaitScreen("●");
            tmux("send-keys", "]d");
            awaitScreen(DIAGNOSTIC);
            tmux("send-keys", ":open fill.cl", "Enter");
            awaitScreen("4000 + 217");
            tmux("send-keys", "Space", "a");
            awaitScreen("Run fill");
            tmux("send-keys", "Enter");
            awaitScreen(RESULT);
        } finally {
            tmux("kill-server");
        }
    }

    @Test
    void helixStopsAtABreakpoint() throws Exception {
        home.write("steps.cl", """
                kernel void steps(global int *out) {
                    int sum = 4000;
                    sum += 217;
                    out[get_global_id(0)] = sum;
                }
                """);
        startHelix("steps.cl");
        try {
            awaitScreen("sum += 217");
            // The debug menu stays open until Escape, which must not reach Helix with the next key as one Alt chord.
            tmux("send-keys", "4gg", "Space", "G", "b");
            awaitScreen("◯");
            tmux("send-keys", "Escape");
            awaitScreen(screen -> !screen.contains("Toggle breakpoint"));
            tmux("send-keys", "gg", ":debug-start file steps.cl", "Enter");
            awaitScreen(Pattern.compile("▶ +4 +out").asPredicate());
            tmux("send-keys", "Space", "G", "v");
            awaitScreen("= " + RESULT);
            tmux("send-keys", "Escape");
            awaitScreen(screen -> !screen.contains("= " + RESULT));
            tmux("send-keys", "Escape");
            awaitScreen(screen -> !screen.contains("Toggle breakpoint"));
            tmux("send-keys", ":debug-eval :back", "Enter");
            awaitScreen(Pattern.compile("▶ +3 +sum").asPredicate());
        } finally {
            tmux("kill-server");
        }
    }

    private void startHelix(String file) throws IOException, InterruptedException {
        install("toml", ".config/helix/languages.toml");
        String helix = EDITORS.resolve("hx").toString();
        tmux("-f", "/dev/null", "new-session", "-d", "-x", "200", "-y", "50", helix, file);
    }

    private String tmux(String... arguments) throws IOException, InterruptedException {
        ProcessBuilder command = home.command().command("tmux", "-S", "tmux.socket");
        command.command().addAll(List.of(arguments));
        return Launcher.run(command).out();
    }

    private void awaitScreen(String text) throws Exception {
        awaitScreen(screen -> screen.contains(text));
    }

    private void awaitScreen(Predicate<String> wanted) throws Exception {
        try {
            BrokenEnvironments.await("the screen changes", () -> wanted.test(tmux("capture-pane", "-p")));
        } catch (AssertionError never) {
            throw new AssertionError("the screen stays at:\n" + tmux("capture-pane", "-p"), never);
        }
    }
}
