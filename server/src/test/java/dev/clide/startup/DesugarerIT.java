package dev.clide.startup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.testing.Launcher;
import dev.clide.testing.Needs;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Needs({})
class DesugarerIT {
    @Test
    void desugaredCodeGivesWhatTheJvmsOwnLinkingDoes(@TempDir Path folder) throws Exception {
        Path jar = folder.resolve("samples.jar");
        Path compiled = Path.of(getClass().getResource("DesugaredSamples.class").toURI())
                .getParent();
        try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", true));
                Stream<Path> files = Files.list(compiled)) {
            Path samples = Files.createDirectories(zip.getPath("dev/clide/startup"));
            for (Path file : files.filter(path -> path.toString().contains("DesugaredSamples"))
                    .toList()) {
                Files.copy(file, samples.resolve(file.getFileName().toString()));
            }
        }
        Launcher.Result desugared = Launcher.run(new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Launcher.REPOSITORY.resolve("src/startup/Desugarer.java").toString(),
                jar.toString()));
        assertThat(desugared.status()).as(desugared.err()).isZero();

        try (URLClassLoader loader = loaderOf(jar)) {
            assertThat(verifiedClasses(jar, loader)).anyMatch(Class::isSynthetic);
            Callable<?> samples = (Callable<?>) loader.loadClass(DesugaredSamples.class.getName())
                    .getConstructor()
                    .newInstance();
            assertThat(samples.call()).isEqualTo(new DesugaredSamples().call());
        }
    }

    @Test
    void thePackagedClassesPassTheVerifierAndLinkNoLambda() throws Exception {
        Path jar = Launcher.REPOSITORY.resolve("target/clide/lib/clide.jar");
        try (URLClassLoader loader = loaderOf(jar)) {
            List<Class<?>> classes = verifiedClasses(jar, loader);
            assertThat(classes).filteredOn(Class::isSynthetic).hasSizeGreaterThan(1000);
            assertThat(classes)
                    .allSatisfy(type -> assertThat(new String(
                                            loader.getResourceAsStream(
                                                            type.getName().replace('.', '/') + ".class")
                                                    .readAllBytes(),
                                            ISO_8859_1)
                                    .contains("LambdaMetafactory"))
                            .as(type.getName())
                            .isFalse());
        }
    }

    private static URLClassLoader loaderOf(Path jar) throws IOException {
        return new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    }

    /** Listing a class's methods links it, which verifies it, and runs none of its code. */
    private static List<Class<?>> verifiedClasses(Path jar, ClassLoader loader) throws Exception {
        try (FileSystem zip = FileSystems.newFileSystem(jar);
                Stream<Path> files = Files.walk(zip.getPath("dev/clide"))) {
            List<Class<?>> classes = new ArrayList<>();
            for (String file : files.map(Path::toString)
                    .filter(name -> name.endsWith(".class"))
                    .toList()) {
                Class<?> type = loader.loadClass(file.replace(".class", "").replace('/', '.'));
                var unused = type.getDeclaredMethods();
                classes.add(type);
            }
            return classes;
        }
    }
}
