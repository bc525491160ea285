package dev.clide.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands of the templates in {@code src/ci} as their services would. */
@Needs({Need.POCL, Need.CURL})
class CiTemplatesIT {
    static final Path TEMPLATES = Launcher.REPOSITORY.resolve("src/ci");

    @TempDir
    Path folder;

    Launcher.Result inShell(Launcher job, String script) throws Exception {
        return Launcher.run(job.command().command("bash", "-e", "-c", script));
    }

    Launcher project(String programs) throws IOException {
        Launcher job = Launcher.in(folder).with("PATH", programs + ":" + System.getenv("PATH"));
        job.write("my kernels/$(touch run).cl", "kernel void k(global int *a) { a[0] = TILE + nope; }\n");
        return job;
    }

    @Test
    void theActionInstallsAnArchiveAndTakesItsInputsAsText() throws Exception {
        Launcher job = project(folder + "/temp/clide/bin")
                .with("GITHUB_ACTION_PATH", TEMPLATES.resolve("github").toString())
                .with("GITHUB_PATH", folder + "/path")
                .with("GITHUB_OUTPUT", folder + "/output")
                .with("GITHUB_WORKSPACE", folder.toString())
                .with("RUNNER_TEMP", folder + "/temp")
                .with("BUILT", Launcher.REPOSITORY + "/target")
                .with("CLIDE_NO_ARCHIVE", "1")
                .with("CLIDE_ARCHIVE", folder.resolve("clide.tar.gz").toUri().toString())
                .with("CLIDE_PATHS", "my kernels/$(touch run).cl\n")
                .with("CLIDE_ARGUMENTS", "-D\nTILE=(2 * 4)")
                .with("CLIDE_SARIF", "");
        Launcher.Result result = inShell(job, """
                tar -I 'gzip -1' -cf clide.tar.gz -C "$BUILT" clide
                "$GITHUB_ACTION_PATH/install"
                "$GITHUB_ACTION_PATH/check"
                """);
        assertThat(folder.resolve("path")).hasContent(folder + "/temp/clide/bin");
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        assertThat(result.out().lines())
                .singleElement()
                .asString()
                .startsWith("::error file=my kernels/$(touch run).cl,line=1")
                .contains("nope");
        assertThat(folder.resolve("run")).doesNotExist();
        assertThat(folder.resolve("output")).hasContent("complete=true");
    }

    @Test
    void theActionKeepsAnIncompleteCheckFromCodeScanning() throws Exception {
        Launcher job = project(Launcher.EXECUTABLE.getParent().toString())
                .with("GITHUB_OUTPUT", folder + "/output")
                .with("CLIDE_PATHS", "absent.cl")
                .with("CLIDE_ARGUMENTS", "")
                .with("CLIDE_SARIF", "clide.sarif");
        assertThat(Launcher.run(job.command().command(TEMPLATES + "/github/check"))
                        .status())
                .isEqualTo(2);
        assertThat(folder.resolve("clide.sarif")).content().contains("\"executionSuccessful\": false");
        assertThat(folder.resolve("output")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gitlab-ci.yml", "pre-commit-config.yaml"})
    void theOthersFailOnABrokenKernel(String template) throws Exception {
        Matcher command = Pattern.compile("(?m)^ +(?:-|entry:) (clide check .*)")
                .matcher(Files.readString(TEMPLATES.resolve(template)));
        assertThat(command.find()).isTrue();
        Launcher.Result result = inShell(project(Launcher.EXECUTABLE.getParent().toString()), command.group(1));
        assertThat(result.status()).as(result.err()).isEqualTo(1);
        assertThat(result.out()).contains("nope");
    }

    @ParameterizedTest
    @ValueSource(strings = {"k.cl", "k.ocl", "k.opencl", "k.clcpp", "k.h", "k.clh", "k.inc", "k.inl", "a/clide.toml"})
    void theHookRunsWhenAKernelAHeaderOrTheProjectChanges(String file) throws IOException {
        Matcher files =
                Pattern.compile("files: (.*)").matcher(Files.readString(TEMPLATES.resolve("pre-commit-config.yaml")));
        assertThat(files.find()).isTrue();
        assertThat(file).containsPattern(files.group(1));
    }
}
