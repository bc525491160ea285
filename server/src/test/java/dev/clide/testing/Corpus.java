package dev.clide.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clide.project.BuildOptions;
import dev.clide.project.BuildSettings;
import dev.clide.project.OptionException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Real kernels from Debian 12's packages, downloaded into {@code .cache/corpus} on first use. */
public final class Corpus {
    private static final Path RESOURCES = Launcher.RESOURCES.resolve("corpus");
    private static List<Entry> entries;

    /** A kernel with options under which clang 19 accepts it, as words and as settings. */
    public record Entry(String debianPackage, Path path, List<String> options, BuildSettings settings) {
        @Override
        public String toString() {
            return debianPackage + "/" + path.getFileName();
        }
    }

    private Corpus() {}

    public static synchronized List<Entry> entries() {
        if (entries == null) {
            try {
                Path root = downloaded();
                entries = Files.readAllLines(RESOURCES.resolve("manifest.tsv")).stream()
                        .skip(1)
                        .map(line -> entry(line.split("\t"), root))
                        .toList();
            } catch (IOException | InterruptedException e) {
                throw new IllegalStateException("The corpus is not available", e);
            }
        }
        return entries;
    }

    /** The kernels of one package, such as {@code darktable} or {@code hashcat-data}. */
    public static List<Entry> of(String debianPackage) {
        return entries().stream()
                .filter(entry -> entry.debianPackage().equals(debianPackage))
                .toList();
    }

    public static Entry named(String fileName) {
        return entries().stream()
                .filter(entry -> entry.path().endsWith(fileName))
                .findFirst()
                .orElseThrow();
    }

    public static List<String> packages() {
        return entries().stream().map(Entry::debianPackage).distinct().toList();
    }

    /** At most this many kernels from each package, evenly spread over it. */
    public static List<Entry> sample(int perPackage) {
        return packages().stream()
                .map(Corpus::of)
                .flatMap(all -> {
                    int count = Math.min(perPackage, all.size());
                    return IntStream.range(0, count).mapToObj(i -> all.get(i * all.size() / count));
                })
                .toList();
    }

    private static Entry entry(String[] columns, Path root) {
        List<String> words = Arrays.stream(columns[2].split(" +"))
                .map(word -> word.replace("{root}", root.toString()))
                .toList();
        Path path = root.resolve(columns[1]);
        try {
            return new Entry(columns[0], path, words, BuildOptions.parse(words, path.getParent()));
        } catch (OptionException e) {
            throw new IllegalStateException(path + ": " + e.getMessage(), e);
        }
    }

    private static Path downloaded() throws IOException, InterruptedException {
        Path root = Launcher.REPOSITORY.resolve(".cache/corpus");
        if (!Files.isDirectory(root.resolve("usr"))) {
            Process fetch = new ProcessBuilder(
                            "bash", RESOURCES.resolve("fetch").toString(), root.toString())
                    .redirectErrorStream(true)
                    .start();
            String output = new String(fetch.getInputStream().readAllBytes(), UTF_8);
            if (fetch.waitFor() != 0) {
                throw new UncheckedIOException(new IOException(output));
            }
        }
        return root.toRealPath();
    }
}
