package dev.clide.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Drives the packaged launcher over real pipes, in one folder, with a configuration and cache of its own. */
public record Launcher(Path folder, Map<String, String> environment) {
    public static final Path REPOSITORY =
            Path.of(System.getProperty("clide.root")).toAbsolutePath().normalize();
    public static final Path EXECUTABLE = REPOSITORY.resolve("target/clide/bin/clide");
    public static final Path RESOURCES = REPOSITORY.resolve("server/src/test/resources");
    public static final Path CASES = RESOURCES.resolve("cases");

    public record Result(int status, String out, String err) {
        /** Fails the test, with all that the command printed, unless its status is 0. */
        public Result succeeded() {
            assertThat(status).as(out + err).isZero();
            return this;
        }

        public JsonObject json() {
            return JsonParser.parseString(out).getAsJsonObject();
        }

        /** One of the document's lists, such as {@code diagnostics}. */
        public List<JsonObject> list(String name) {
            return json().getAsJsonArray(name).asList().stream()
                    .map(JsonElement::getAsJsonObject)
                    .toList();
        }
    }

    /** Works in a folder that the test may write to. The cache is shared by all tests, and the configuration is not. */
    public static Launcher in(Path folder) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.put("XDG_CONFIG_HOME", folder.resolve(".config").toString());
        environment.put(
                "XDG_CACHE_HOME", REPOSITORY.resolve("target/test-cache").toString());
        environment.remove("CLICOLOR_FORCE");
        return new Launcher(folder, environment);
    }

    public Launcher with(String variable, String value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value);
        return new Launcher(folder, more);
    }

    public Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** Copies the files of one of the cases into the folder. */
    public Launcher withCase(String name) throws IOException {
        try (Stream<Path> files = Files.list(CASES.resolve(name))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(file.getFileName().toString()));
            }
        }
        return this;
    }

    public ProcessBuilder command(String... arguments) {
        ProcessBuilder builder = new ProcessBuilder(EXECUTABLE.toString()).directory(folder.toFile());
        builder.command().addAll(List.of(arguments));
        builder.environment().clear();
        builder.environment().putAll(environment);
        return builder;
    }

    public Result run(String... arguments) throws IOException, InterruptedException {
        return run(command(arguments));
    }

    public static Result run(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.start();
        process.getOutputStream().close();
        CompletableFuture<String> out = drain(process.getInputStream());
        CompletableFuture<String> err = drain(process.getErrorStream());
        if (!process.waitFor(15, TimeUnit.MINUTES)) {
            process.destroyForcibly();
            throw new AssertionError(command.command() + " did not end");
        }
        return new Result(process.exitValue(), out.join(), err.join());
    }

    private static CompletableFuture<String> drain(InputStream stream) {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (stream) {
                        return new String(stream.readAllBytes(), UTF_8);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                work -> new Thread(work).start());
    }
}
