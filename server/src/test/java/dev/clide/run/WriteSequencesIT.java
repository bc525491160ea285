package dev.clide.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.run.spec.RunFile;
import dev.clide.source.FileView;
import dev.clide.status.ExitStatus;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random sequences of the commands that write. No input changes, no comment is lost, and what was recorded passes.
 * {@code -Dclide.seeds=N} tries more of them.
 */
@Needs({Need.POCL, Need.OCLGRIND})
class WriteSequencesIT {
    private static final int STEPS = 20;
    private static final String RUN_FILE = "k.run.toml";
    private static final Pattern COMMENT = Pattern.compile("# note \\d+");

    /** Each run is laid out in another way. */
    private static final String RUNS = """
            # note 1
            [[run]]
            name = "a = 1" # note 2
            global = [4]
            tune = { define = { UNUSED = [1, 2] } }
            define = [
              "UNUSED=3", # note 3
            ]

            [run.args]
            x = [
              1, # note 4
              2, # note 5
              3, 4,
            ] # note 6
            a = 1 # note 7

            # note 8
            [run.args.y]
            length = 4 # note 9
            # note 10
            fill = 0
            expect = [ # note 11
              1, 2, 3, 4,
            ]

            [[run]] # note 12
            name = "a = -1"
            args = { x = { file = "x.csv" }, y = { length = 100, save = "out/y.npy" }, a = -1 } # note 13
            global = [4]

            [[run]]
            name = "A = 1"
            global = [4]
            args.0 = { file = "x.csv" } # note 14
            args.y.length = 100 # note 15
            args.a = 1

            [[run]]
            name = "golden"
            args.x.file = "x.csv"
            args.y = { expect = "golden.csv", tolerance.abs = 0.1 } # note 16

            [[run]]
            name = "inferred" # note 17
            """;

    private static final List<String> NAMES = List.of("a = 1", "a = -1", "A = 1", "golden", "inferred");
    private static final List<String> FILES =
            List.of("x.csv", "alias.csv", "golden.csv", "notes.txt", "data.json", "k.cl", "new.json", "new.txt");

    private final List<String> history = new ArrayList<>();

    @TempDir
    private Path folder;

    private Random random;
    private ProjectCommands clide;

    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("clide.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void nothingIsLost(int seed) throws Exception {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        clide = new ProjectCommands(folder);
        Map<String, String> inputs = new LinkedHashMap<>();
        inputs.put("clide.toml", "# The settings.\nversion = 1\n");
        inputs.put("scale.h", "#define SCALED(x) (a * (x))\n");
        inputs.put("k.cl", """
                #include "scale.h"
                kernel void k(global const float *x, global float *y, float a) {
                    y[get_global_id(0)] = SCALED(x[get_global_id(0)]);
                }
                """);
        inputs.put("x.csv", "1\n2\n3\n4\n");
        inputs.put("golden.csv", "# Measured.\n0.51\n1\n1.5\n2\n");
        inputs.put("notes.txt", "Remember the halo.\n");
        inputs.put("data.json", "{\"version\": 1}\n");
        for (Map.Entry<String, String> input : inputs.entrySet()) {
            clide.write(input.getKey(), input.getValue());
        }
        Files.createSymbolicLink(folder.resolve("alias.csv"), Path.of("x.csv"));
        clide.write(RUN_FILE, seed % 2 == 0 ? "\uFEFF" + RUNS.replace("\n", "\r\n") : RUNS);

        assertThat(record("")).as("the first recording").isTrue();
        for (int step = 0; step < STEPS; step++) {
            command();
            for (Map.Entry<String, String> input : inputs.entrySet()) {
                assertThat(bytes(input.getKey())).as(history()).isEqualTo(input.getValue());
            }
            assertThat(comments(bytes(RUN_FILE))).as(history()).isEqualTo(comments(RUNS));
            assertThat(RunFile.read(new FileView().read(folder.resolve(RUN_FILE)))
                            .runs())
                    .as(history())
                    .hasSameSizeAs(NAMES);
        }
    }

    private void command() throws Exception {
        int choice = random.nextInt(20);
        if (choice < 6) {
            record(choice < 2 ? "" : pick(NAMES));
        } else if (choice < 16) {
            String name = pick(NAMES);
            Map<String, String> arguments = arguments();
            boolean save = choice < 14;
            history.add("run --run '" + name + "' " + arguments + (save ? " --save" : ""));
            ExitStatus status =
                    clide.run(RUN_FILE, name, arguments, save).report().status();
            assertThat(status).as(history()).isIn(ExitStatus.OK, ExitStatus.KERNEL, ExitStatus.REQUEST);
        } else if (choice < 19) {
            launch("check", "--no-driver", pick(List.of("--output", "--write-baseline")), pick(FILES));
        } else {
            launch("tune", RUN_FILE, "--run", "a = 1", "--apply", "--device", "pocl", "--jobs", "1");
        }
    }

    private boolean record(String part) throws Exception {
        history.add("test --record --run '" + part + "'");
        boolean succeeded = clide.record(part).report().status() == ExitStatus.OK;
        if (succeeded) {
            RunFixture.Ran tested = clide.test(part);
            assertThat(tested.report().status()).as(history() + tested.text()).isEqualTo(ExitStatus.OK);
        }
        return succeeded;
    }

    private Map<String, String> arguments() {
        String file = "'" + pick(FILES.subList(0, 4)) + "'";
        return pick(List.of(
                Map.of("a", String.valueOf(random.nextInt(9))),
                Map.of("x", pick(List.of("[4, 3, 2, 1]", "[5, 6, 7, 8, 9]", "{ file = 'x.csv' }", "{ fill = 2 }"))),
                Map.of("y", pick(List.of("[0, 0, 0, 0]", "{ length = 80 }", "{ length = 4, fill = 'range' }"))),
                Map.of("y", "{ " + pick(List.of("save", "expect")) + " = " + file + " }")));
    }

    private void launch(String... arguments) throws Exception {
        history.add(String.join(" ", arguments));
        assertThat(Launcher.in(folder).run(arguments).status()).as(history()).isLessThan(3);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String history() throws IOException {
        return String.join("\n", history) + "\n" + bytes(RUN_FILE);
    }

    private String bytes(String name) throws IOException {
        return Files.readString(folder.resolve(name), ISO_8859_1);
    }

    private static List<String> comments(String text) {
        return COMMENT.matcher(text).results().map(MatchResult::group).toList();
    }
}
