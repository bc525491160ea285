package dev.clide.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.testing.BrokenEnvironments;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Uses the packages as a stranger would: unpacked into a read-only folder with a space in its name, through a link, and
 * not as root. With {@code --full} they come from a build in a fresh clone.
 */
@Needs({Need.POCL, Need.GIT, Need.PACKAGING})
class PackageIT {
    private static final Path TOOLS = Launcher.REPOSITORY.resolve(".cache/tools");

    @TempDir
    static Path scratch;

    @BeforeAll
    static void pack() throws Exception {
        Files.setPosixFilePermissions(scratch, PosixFilePermissions.fromString("rwxr-xr-x"));
        Path checkout = Launcher.REPOSITORY;
        if (Boolean.getBoolean("clide.full")) {
            checkout = scratch.resolve("fresh clone");
            succeed("git", "clone", Launcher.REPOSITORY, checkout);
            succeed(checkout.resolve("dev"), "build");
        }
        succeed(checkout.resolve("scripts/archive"), scratch.resolve("plain"));
        succeed(checkout.resolve("scripts/archive"), scratch.resolve("whole"), TOOLS.resolve("jdk25"));
    }

    @AfterAll
    static void allowRemoval() throws Exception {
        // JUnit would warn of each link that leads outside.
        succeed("sh", "-c", "chmod -R u+w . && find . -type l -delete");
    }

    @Test
    void theTarFileOnJava17() throws Exception {
        checksAndRuns("plain.tar.gz", "jdk17", "17");
    }

    @Test
    void theZipFileOnJava25() throws Exception {
        checksAndRuns("plain.zip", "jdk25", "25");
    }

    @Test
    void thePackageWithARuntimePrefersItToTheMachines() throws Exception {
        checksAndRuns("whole.zip", "jdk17", "25");
    }

    @Test
    void theNoticesNameEveryLibraryInTheJar() throws IOException {
        String notices = Files.readString(scratch.resolve("plain/THIRD-PARTY-NOTICES.txt"));
        List<String> named = Stream.of(notices.split("[()]"))
                .filter(part -> part.matches("[a-z][a-z0-9.]+"))
                .map(name -> name.replace('.', '/') + "/")
                .toList();
        try (JarFile jar = new JarFile(scratch.resolve("plain/lib/clide.jar").toFile())) {
            assertThat(jar.stream().map(entry -> entry.getName().replaceFirst("^META-INF/versions/\\d+/", "")))
                    .filteredOn(name -> name.endsWith(".class") && !name.startsWith("dev/clide/"))
                    .isNotEmpty()
                    .allMatch(name -> named.stream().anyMatch(name::startsWith));
            assertThat(jar.getEntry("META-INF/AL2.0")).isNotNull();
        }
    }

    @ParameterizedTest
    @CsvSource({"clide dev, devices", "clide devices --verb, --verbose"})
    void bashCompletesCommandsAndFlags(String line, String word) throws Exception {
        String script = "source plain/completions/clide.bash; COMP_LINE=$0 COMP_WORDS=($0);"
                + " COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _complete_clide; echo \"${COMPREPLY[@]}\"";
        assertThat(succeed("bash", "-c", script, line).out().strip()).isEqualTo(word);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk17", "jdk25"})
    void sixteenColdStartsMakeOneClassDataArchiveAndLaterStartsUseIt(String jdk) throws Exception {
        Path cache = scratch.resolve("cache of " + jdk);
        File archives = cache.resolve("clide/startup").toFile();
        Path clide = scratch.resolve("plain/bin/clide");
        Launcher user = Launcher.in(scratch)
                .with("XDG_CACHE_HOME", cache.toString())
                .with("JAVA_HOME", TOOLS.resolve(jdk).toRealPath().toString())
                .with("CLIDE_NO_ARCHIVE", "");
        Launcher.Result cold =
                Launcher.run(command(user, "sh", "-c", "seq 16 | xargs -P0 -I{} \"$0\" --version", clide));
        assertThat(cold.err()).isEmpty();
        assertThat(cold.out().lines()).hasSize(16).allMatch(line -> line.startsWith("clide "));
        BrokenEnvironments.await("the archive is made", () -> {
            String[] names = archives.list();
            return names != null && names.length > 0 && !List.of(names).contains(".making");
        });
        assertThat(archives.list()).hasSize(1);

        user = user.with("CLIDE_JAVA_OPTS", "-Xlog:class+load:stderr");
        String archived = "dev.clide.cli.Main source: shared objects file";
        assertThat(Launcher.run(command(user, clide, "--version")).err()).contains(archived);
    }

    private static void checksAndRuns(String archive, String jdk, String javaUsed) throws Exception {
        Path folder = Files.createDirectory(scratch.resolve("read only " + archive));
        if (archive.endsWith(".zip")) {
            succeed("unzip", "-q", archive, "-d", folder);
        } else {
            succeed("tar", "-xzf", archive, "-C", folder);
        }
        succeed("chmod", "-R", "a-w", folder);
        Path unpacked = folder.resolve(archive.split("\\.")[0]);
        Path home = Files.createDirectory(scratch.resolve("home of " + archive));
        Files.setPosixFilePermissions(home, PosixFilePermissions.fromString("rwxrwxrwx"));
        Path link = Files.createSymbolicLink(home.resolve("clide"), home.relativize(unpacked.resolve("bin/clide")));
        Launcher user = new Launcher(
                home,
                Map.of(
                        "HOME", home.toString(),
                        "PATH", "/usr/bin:/bin",
                        "JAVA_HOME", TOOLS.resolve(jdk).toRealPath().toString(),
                        "CLIDE_JAVA_OPTS", "-showversion",
                        // It would go on writing to the home folder after the test.
                        "CLIDE_NO_ARCHIVE", "1"));
        user.write("wrong.cl", "kernel void wrong(global int *out) { out[0] = missing; }");

        Launcher.Result check = runWithoutRoot(user, link, "check", "wrong.cl", "--format", "json");
        assertThat(check.err()).contains("version \"" + javaUsed);
        assertThat(check.status()).as(check.err()).isEqualTo(1);
        assertThat(check.list("builds").get(0).get("log").getAsString()).contains("missing");

        // An image, saved as PNG, needs the most of Java's modules.
        String picture = "picture={ size = [8, 8], type = 'UNORM_INT8', save = 'picture.png' }";
        Path source = unpacked.resolve("examples/mandelbrot.cl");
        Launcher.Result run =
                runWithoutRoot(user, link, "run", source, "--kernel=mandelbrot", "--global=8,8", "--arg", picture);
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        assertThat(ImageIO.read(home.resolve("picture.png").toFile()).getWidth())
                .isEqualTo(8);
    }

    private static Launcher.Result runWithoutRoot(Launcher user, Object... words) throws Exception {
        ProcessBuilder command = command(user, words);
        if (Files.getAttribute(scratch, "unix:uid").equals(0)) {
            command.command().addAll(0, List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"));
        }
        return Launcher.run(command);
    }

    private static Launcher.Result succeed(Object... words) throws Exception {
        return Launcher.run(command(Launcher.in(scratch), words)).succeeded();
    }

    private static ProcessBuilder command(Launcher place, Object... words) {
        return place.command().command(Stream.of(words).map(Object::toString).toArray(String[]::new));
    }
}
