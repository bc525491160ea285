package dev.clide.lint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.project.LanguageVersion;
import dev.clide.simulator.KernelArgument;
import dev.clide.simulator.SimulatedKernel;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the fixtures expect of the rules really happens: the sanitizer finds a fault of that kind in each such kernel. */
class SimulatedWitnessesTest {
    private static final List<String> FIXTURES = List.of(
            "atomics",
            "between-groups",
            "chosen-pointers",
            "fences",
            "sub-groups",
            "unsynchronized-copy",
            "vector-conditions");
    private static final Pattern KERNEL = Pattern.compile("(?sm)^kernel .*?void (\\w+)\\((.*?)\\).*?^}");
    private static final Pattern EXPECTATION = Pattern.compile("// expect ([a-z-]+): .*?(?:(?:is|are) (\\d))?\n");
    private static final int LENGTH = 512;

    static List<Named<String>> faultyKernels() throws IOException {
        List<Named<String>> kernels = new ArrayList<>();
        for (String fixture : FIXTURES) {
            String source = Files.readString(Launcher.RESOURCES.resolve("lint/cases/" + fixture + ".cl"));
            KERNEL.matcher(source)
                    .results()
                    .filter(kernel -> kernel.group().contains("// expect "))
                    .forEach(kernel -> kernels.add(Named.of(kernel.group(1), kernel.group())));
        }
        return kernels;
    }

    @ParameterizedTest
    @MethodSource("faultyKernels")
    void theSanitizerAgrees(String text) {
        Matcher head = KERNEL.matcher(text);
        Matcher expected = EXPECTATION.matcher(text);
        assertThat(head.find() && expected.find()).isTrue();
        SimulatedKernel kernel =
                new SimulatedKernel("#define " + head.group(1) + " k\n" + text, LanguageVersion.CL2_0, LENGTH);
        String[] parameters = head.group(2).split(",", -1);
        for (int at = 0; at < parameters.length; at++) {
            String name = parameters[at].replaceAll(".*\\W", "");
            if (!parameters[at].contains("*")) {
                int value = expected.group(2) == null ? 8 : Integer.parseInt(expected.group(2));
                kernel.with(
                        at,
                        new KernelArgument.ByValue(ByteBuffer.allocate(4)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putInt(0, value)));
            } else if (parameters[at].contains("const")) {
                for (int index = 0; index < LENGTH; index++) {
                    kernel.buffer(name).putFloat(4 * index, index + 1);
                }
            }
        }
        long size = text.contains("[8]") ? 8 : text.contains("size(32") ? 32 : 64;
        if (text.contains("_id(1)")) {
            kernel.run(List.of(16L, 16L), List.of(8L, 8L));
        } else {
            kernel.run(2 * size, size);
        }
        assertThat(kernel.findings())
                .anyMatch(finding ->
                        finding.contains(expected.group(1).equals("unsynchronized-copy") ? "copy" : expected.group(1)));
    }
}
