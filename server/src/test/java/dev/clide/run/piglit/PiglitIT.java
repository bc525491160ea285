package dev.clide.run.piglit;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.clide.testing.Corpus;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Piglit's program-execution tests, converted to run files, through {@code clide test} on PoCL and the simulator. */
@Needs({Need.POCL, Need.CORPUS})
class PiglitIT {
    private static final boolean FULL = Boolean.getBoolean("clide.full");
    private static final Path RESOURCES = Launcher.RESOURCES.resolve("piglit");
    private static final String SUFFIX = ".run.toml";
    private static final int FILES_A_COMMAND = 20;

    /** Between them they have every kind of argument and launch that the converter writes, and an erratum. */
    private static final List<String> SAMPLE = List.of(
            "get-global-id.cl",
            "global-offset.cl",
            "image-write-2d.cl",
            "local-memory.cl",
            "sampler.cl",
            "gegl-gamma-2-2-to-linear.cl",
            "constant-load.cl",
            "atomic_inc-local.cl");

    private record Erratum(String file, String test, String message, String pattern, String replacement) {}

    @TempDir
    Path folder;

    @Test
    void everyRightTestPassesOnPocl() throws Exception {
        assertThat(rightTestsPass("pocl", SAMPLE::contains)).isEqualTo(FULL ? 1251 : 37);
    }

    /** It builds quickly, so its sample is larger. */
    @Test
    void everyRightTestPassesOnBuiltin() throws Exception {
        assertThat(rightTestsPass("builtin", file -> SAMPLE.contains(file) || file.hashCode() % 4 == 0))
                .isEqualTo(FULL ? 1251 : 248);
    }

    /** Of the tests that piglit's own tester passes on PoCL, whose number it returns. */
    private int rightTestsPass(String device, Predicate<String> isSampled) throws Exception {
        List<String> files = new ArrayList<>();
        int tests = 0;
        for (Path path : files(isSampled)) {
            PiglitFile file = PiglitFile.read(path);
            PiglitConverter.convert(file, folder.resolve(path.getFileName() + SUFFIX));
            files.add(path.getFileName().toString());
            tests += file.tests().size();
        }
        List<Erratum> errata =
                errata().filter(each -> files.contains(each.file())).toList();
        for (Erratum erratum : errata) {
            addCorrected(erratum);
        }

        Map<String, JsonObject> runs = runAll(device, files);
        assertThat(runs.size()).isEqualTo(tests + errata.size());
        for (Erratum erratum : errata) {
            JsonObject run = runs.remove(erratum.file() + " " + erratum.test());
            // The simulator tells of the first overrun, which may be a read, and a guard zone only of a write.
            boolean seesOverrun = device.equals("builtin") && erratum.message().startsWith("wrote past");
            assertThat(run.get("message").toString()).contains(seesOverrun ? "past the end of" : erratum.message());
        }
        List<String> skipped = Files.readAllLines(RESOURCES.resolve("skipped.txt"));
        runs.keySet().removeIf(name -> skipped.contains(name.split(" ", 2)[0]));
        List<String> notPassed = runs.entrySet().stream()
                .filter(run -> !run.getValue().get("status").getAsString().equals("passed"))
                .map(run -> run.getKey() + ": " + run.getValue().get("message"))
                .toList();
        System.out.printf(
                "%d files, %d tests; piglit's tester passes %d, and clide %d as written and %d once corrected%n",
                files.size(), tests, runs.size(), runs.size() - errata.size() - notPassed.size(), errata.size());
        assertThat(notPassed).isEmpty();
        assertThat(errata).hasSizeLessThanOrEqualTo(7);
        return runs.size();
    }

    private static List<Path> files(Predicate<String> isSampled) throws IOException {
        Path execute = Corpus.named("local-memory.cl").path().getParent();
        try (Stream<Path> all = Files.walk(execute)) {
            return all.filter(path -> path.toString().matches(".*\\.(cl|program_test)"))
                    .filter(path -> FULL || isSampled.test("" + path.getFileName()))
                    .sorted()
                    .toList();
        }
    }

    private static Stream<Erratum> errata() throws IOException {
        return Files.readAllLines(RESOURCES.resolve("errata.tsv")).stream()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\t"))
                .map(cells -> new Erratum(cells[0], cells[1], cells[2], cells[3], cells[4]));
    }

    private void addCorrected(Erratum erratum) throws IOException {
        Path file = folder.resolve(erratum.file() + SUFFIX);
        String run = Files.readString(file).split("\\[\\[run]]", -1)[Integer.parseInt(erratum.test())];
        String corrected =
                run.replaceFirst("name = \"", "$0corrected-").replaceAll(erratum.pattern(), erratum.replacement());
        Files.writeString(file, "[[run]]" + corrected, StandardOpenOption.APPEND);
    }

    /** By file and number. All in one command would outlast the launcher's patience on a slow machine. */
    private Map<String, JsonObject> runAll(String device, List<String> files) throws Exception {
        Map<String, JsonObject> runs = new TreeMap<>();
        for (int at = 0; at < files.size(); at += FILES_A_COMMAND) {
            List<String> command = new ArrayList<>(List.of("test", "--device", device, "--format", "json"));
            if (!device.equals("builtin")) {
                command.add("--no-sanitize");
            }
            files.stream().skip(at).limit(FILES_A_COMMAND).forEach(file -> command.add(file + SUFFIX));
            for (JsonObject run :
                    Launcher.in(folder).run(command.toArray(String[]::new)).list("runs")) {
                String number = run.get("name").getAsString().split(" ", 2)[0];
                runs.put(run.get("file").getAsString().replace(SUFFIX, "") + " " + number, run);
            }
        }
        return runs;
    }
}
