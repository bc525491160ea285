package dev.clide.lint;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Type;
import dev.clide.testing.BrokenEnvironments;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Runs a kernel under {@code oclgrind-kernel}. The source's first line gives the launch, as in
 * {@code // global 16 16; local 8 8; n 100}, and every buffer holds 2,048 seeded numbers below 256.
 */
final class OclgrindOracle {
    static final int ELEMENTS = 2048;

    private OclgrindOracle() {}

    /** Its first report, or the empty string. */
    static String judge(LintedSource kernel, Path folder) throws Exception {
        String source = kernel.analysis().main().text();
        Files.writeString(folder.resolve("kernel.cl"), source);
        Files.writeString(
                folder.resolve("launch.sim"),
                launch(kernel.analysis().kernels().get(0).function(), source));
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(
                        "oclgrind-kernel",
                        "--data-races",
                        "--max-errors",
                        "1",
                        "--build-options",
                        "-w -cl-opt-disable",
                        "launch.sim")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            // A faulty kernel may never end, but is reported all the same.
            BrokenEnvironments.await(
                    "Oclgrind judges\n" + source,
                    () -> process.waitFor(100, TimeUnit.MILLISECONDS) || isReport(Files.readString(log)));
        } finally {
            process.destroyForcibly().waitFor();
        }
        String report = Files.readString(log).strip();
        assertThat(report.isEmpty() ? process.exitValue() == 0 : isReport(report))
                .as("Oclgrind ran %s%n%s", source, report)
                .isTrue();
        return report;
    }

    private static boolean isReport(String log) {
        return log.contains("Kernel:") || log.contains("Work-group");
    }

    /** The sizes and the scalar arguments that a source's first line gives, by name. */
    static Map<String, List<Long>> given(String source) {
        Map<String, List<Long>> given = new HashMap<>();
        for (String part : source.lines().findFirst().orElseThrow().substring(2).split(";", -1)) {
            List<String> words = List.of(part.strip().split(" "));
            given.put(words.get(0), words.stream().skip(1).map(Long::valueOf).toList());
        }
        return given;
    }

    private static String launch(Symbol kernel, String source) {
        Map<String, List<Long>> given = given(source);
        StringBuilder text = new StringBuilder("kernel.cl\n" + kernel.name() + "\n");
        for (List<Long> size : List.of(given.get("global"), given.get("local"))) {
            text.append(size.stream().map(String::valueOf).collect(joining(" ")))
                    .append(" 1".repeat(3 - size.size()))
                    .append('\n');
        }
        Random random = new Random(1);
        for (Symbol parameter : kernel.parameters()) {
            if (!(parameter.type().canonical() instanceof Type.Pointer pointer)) {
                text.append("<size=4 int> ").append(given.get(parameter.name()).get(0));
            } else if (pointer.space() == AddressSpace.LOCAL) {
                text.append("<size=" + 4 * ELEMENTS + ">");
            } else {
                text.append("<size=" + 4 * ELEMENTS + " "
                                + pointer.pointee().lane().keyword() + "> ")
                        .append(random.ints(ELEMENTS, 0, 256)
                                .mapToObj(Integer::toString)
                                .collect(joining(" ")));
            }
            text.append('\n');
        }
        return text.toString();
    }
}
