package dev.clide.bench;

import static dev.clide.bench.Percentiles.median;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.device.cache.ScratchCleaner;
import dev.clide.testing.Corpus;
import dev.clide.testing.Launcher;
import dev.clide.toml.TomlSpelling;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Times {@code clide check} as a whole process against clang and against the driver's own builds, on two jobs each. */
final class CheckBench {
    private static final int ROUNDS = Integer.getInteger("clide.rounds", 5);

    private record Timed(double seconds, Launcher.Result result) {
        double buildSeconds() {
            return result.list("builds").stream()
                            .mapToLong(build -> build.get("buildNs").getAsLong())
                            .sum()
                    / 1e9;
        }
    }

    private CheckBench() {}

    public static void main(String[] arguments) throws Exception {
        run();
    }

    static void run() throws Exception {
        Path folder = Files.createTempDirectory("check-bench");
        try {
            Launcher darktable = project(folder.resolve("darktable"), "darktable");
            Launcher hashcat = project(folder.resolve("hashcat"), "hashcat-data");
            System.out.println("| `clide check` | clide | against | ratio | target |\n| --- | --- | --- | --- | --- |");
            againstClang(darktable, "darktable", 1.5);
            againstClang(hashcat, "hashcat-data", 0.5);
            againstTheDriver(darktable);
        } finally {
            ScratchCleaner.delete(folder);
        }
    }

    /** Gives each file the same options in a {@code clide.toml} and in a list for {@code xargs}. */
    private static Launcher project(Path folder, String debianPackage) throws IOException {
        Launcher clide = Launcher.in(Files.createDirectory(folder));
        StringBuilder settings = new StringBuilder();
        StringBuilder commands = new StringBuilder();
        for (Corpus.Entry entry : Corpus.of(debianPackage)) {
            String name = entry.path().getFileName().toString();
            String options =
                    entry.options().stream().map(word -> "'" + word + "'").collect(Collectors.joining(" "));
            Files.copy(entry.path(), folder.resolve(name));
            settings.append("[[files]]\nmatch = " + TomlSpelling.quote(name) + "\noptions = "
                    + TomlSpelling.quote(options) + "\n");
            commands.append(options + " " + name + "\n");
        }
        clide.write("clide.toml", settings.toString());
        clide.write("clang.txt", commands.toString());
        return clide;
    }

    private static void againstClang(Launcher clide, String debianPackage, double target) throws Exception {
        ProcessBuilder ours = check(clide, debianPackage, "--no-driver");
        ProcessBuilder clang =
                clide.command().command("xargs", "-a", "clang.txt", "-L1", "-P2", "clang-19", "-fsyntax-only", "-w");
        // The first start makes the class-data archive, in the background.
        time(ours);
        Thread.sleep(5000);
        double[] own = new double[ROUNDS];
        double[] theirs = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            own[round] = time(ours).seconds();
            theirs[round] = time(clang).seconds();
        }
        row(
                "`--no-driver`, " + Corpus.of(debianPackage).size() + " files of " + debianPackage,
                median(own),
                "clang",
                median(theirs),
                target);
    }

    /** Start-up is what a check of two empty kernels, one for each worker, takes besides their builds. */
    private static void againstTheDriver(Launcher clide) throws Exception {
        clide.write("one.cl", "kernel void one(void) {}\n");
        clide.write("two.cl", "kernel void two(void) {}\n");
        ProcessBuilder empty =
                clide.command("check", "--jobs", "2", "--format", "json", "--device", "pocl", "one.cl", "two.cl");
        ProcessBuilder all = check(clide, "darktable", "--device", "pocl");
        ProcessBuilder cached = check(clide, "darktable", "--device", "pocl", "--cache-dir", "cache");
        time(cached);
        double[] startUps = new double[ROUNDS];
        double[] wholes = new double[ROUNDS];
        double[] builds = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            Timed start = time(empty);
            startUps[round] = start.seconds() - start.buildSeconds() / 2;
            Timed whole = time(all);
            wholes[round] = whole.seconds();
            builds[round] = whole.buildSeconds() / 2;
        }
        row(
                String.format(Locale.ROOT, "darktable on PoCL, less %.2f s of start-up", median(startUps)),
                median(wholes) - median(startUps),
                "half the sum of its builds",
                median(builds),
                1.15);
        Timed again = time(cached);
        long built = again.result().list("builds").stream()
                .filter(build -> !build.get("cached").getAsBoolean())
                .count();
        System.out.printf(
                Locale.ROOT,
                "| the same with `--cache` and no change | %.2f s | | %d builds | 0 |%n",
                again.seconds(),
                built);
    }

    private static ProcessBuilder check(Launcher clide, String debianPackage, String... flags) {
        ProcessBuilder command = clide.command("check", "--jobs", "2", "--format", "json");
        command.command().addAll(List.of(flags));
        Corpus.of(debianPackage)
                .forEach(entry ->
                        command.command().add(entry.path().getFileName().toString()));
        return command;
    }

    private static Timed time(ProcessBuilder command) throws Exception {
        long start = System.nanoTime();
        Launcher.Result result = Launcher.run(command);
        double seconds = (System.nanoTime() - start) / 1e9;
        assertThat(result.status()).as(result.err()).isZero();
        return new Timed(seconds, result);
    }

    private static void row(String what, double own, String other, double theirs, double target) {
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f s | %s: %.2f s | %.2f | %.2f |%n",
                what,
                own,
                other,
                theirs,
                own / theirs,
                target);
    }
}
