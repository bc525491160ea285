package dev.clide.simulator.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.language.semantics.TestAnalyses;
import dev.clide.language.semantics.builtin.BuiltinFunction;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.project.LanguageVersion;
import dev.clide.simulator.SimulatedKernel;
import dev.clide.testing.Launcher;
import dev.clide.testing.Need;
import dev.clide.testing.Needs;
import dev.clide.testing.RealDrivers;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The built-ins that are functions of their arguments, on the simulator and on real drivers. PoCL judges all that it has,
 * and Intel's runtime {@code half} and the extensions. A short run takes one seeded overload of each function, and of a
 * sample of the conversions, loads and stores.
 */
@Needs({Need.POCL, Need.INTEL, Need.OCLGRIND})
class BuiltinsAgainstDriversIT {
    private static final boolean FULL = Boolean.getBoolean("clide.full");
    private static final int TRIALS_A_PROGRAM = 400;
    private static final Set<BuiltinOperation> MANY_NAMES =
            EnumSet.of(BuiltinOperation.CONVERT, BuiltinOperation.VECTOR_LOAD, BuiltinOperation.VECTOR_STORE);
    private static final OperandPools POOLS = new OperandPools();

    @TempDir
    Path folder;

    @Test
    void agreeWithPocl() throws Exception {
        assertThat(disagreements("pocl", trials(trial -> !needsIntel(trial)))).isEmpty();
    }

    @Test
    void agreeWithIntelOnWhatPoclLacks() throws Exception {
        assertThat(disagreements("intel", trials(trial -> needsIntel(trial) && !DriverErrata.isMissingOnIntel(trial))))
                .isEmpty();
    }

    private static boolean needsIntel(OverloadTrial trial) {
        String name = trial.function().name();
        return trial.uses(Scalar.HALF)
                || name.matches("bit(field)?_.*|dot_.*")
                || (name.equals("dot") && trial.overload().result().lane().isInteger());
    }

    private static List<OverloadTrial> trials(Predicate<OverloadTrial> wanted) {
        Builtins builtins = Builtins.of(Target.generic(300));
        Set<BuiltinOperation> families = EnumSet.range(BuiltinOperation.MATH, BuiltinOperation.SHUFFLE);
        families.addAll(MANY_NAMES);
        Random random = new Random(1);
        List<OverloadTrial> trials = new ArrayList<>();
        for (String name : TestAnalyses.functionNames(builtins)) {
            BuiltinFunction function = builtins.function(name);
            if (!families.contains(function.operation()) || Builtins.isVendorName(name)) {
                continue;
            }
            List<OverloadTrial> all = function.overloads().stream()
                    .filter(overload -> !overload.parameters().toString().contains("CONSTANT"))
                    .map(overload -> new OverloadTrial(function, overload))
                    .filter(wanted)
                    .toList();
            if (FULL) {
                trials.addAll(all);
            } else if (!all.isEmpty() && (!MANY_NAMES.contains(function.operation()) || random.nextInt(10) == 0)) {
                trials.add(all.get(random.nextInt(all.size())));
            }
        }
        return trials;
    }

    /** The first few of each function and type. */
    private List<String> disagreements(String device, List<OverloadTrial> trials) throws Exception {
        assertThat(trials).hasSizeGreaterThan(100);
        Launcher launcher = RealDrivers.configure(Launcher.in(folder));
        Files.write(folder.resolve("in.bin"), POOLS.bytes.array());
        Map<String, List<String>> found = new TreeMap<>();
        for (int from = 0; from < trials.size(); from += TRIALS_A_PROGRAM) {
            List<OverloadTrial> some = trials.subList(from, Math.min(trials.size(), from + TRIALS_A_PROGRAM));
            ByteBuffer ours = simulate(some);
            ByteBuffer theirs = run(launcher, device, some);
            for (int index = 0; index < some.size(); index++) {
                for (var each :
                        some.get(index).compare(POOLS.bytes, ours, theirs, index * OverloadTrial.OUTPUT_BYTES)) {
                    if (!DriverErrata.explains(each)) {
                        found.computeIfAbsent(each.function() + each.type() + each.isStored(), key -> new ArrayList<>())
                                .add(each.toString());
                    }
                }
            }
        }
        System.out.printf("%d overloads on %s%n", trials.size(), device);
        return found.values().stream()
                .flatMap(all -> all.stream().distinct().limit(3))
                .toList();
    }

    private static String source(List<OverloadTrial> trials, boolean isReference) {
        StringBuilder functions = new StringBuilder("""
                #ifdef cl_khr_fp16
                #pragma OPENCL EXTENSION cl_khr_fp16 : enable
                #endif
                """);
        StringBuilder calls = new StringBuilder();
        for (int index = 0; index < trials.size(); index++) {
            functions.append(trials.get(index).source("f" + index, isReference));
            calls.append("f%d(in, out + %d, i);\n".formatted(index, index * OverloadTrial.OUTPUT_BYTES));
        }
        return functions + "kernel void k(global uchar *in, global uchar *out) {\nsize_t i = get_global_id(0);\n"
                + calls + "}\n";
    }

    private static ByteBuffer simulate(List<OverloadTrial> trials) {
        int bytes = Math.max(POOLS.bytes.capacity(), trials.size() * OverloadTrial.OUTPUT_BYTES);
        SimulatedKernel kernel = new SimulatedKernel(source(trials, false), LanguageVersion.CL3_0, bytes);
        kernel.buffer("in").put(0, POOLS.bytes.array());
        assertThat(kernel.run(OperandPools.LENGTH, 256).findings()).isEmpty();
        return kernel.buffer("out");
    }

    private ByteBuffer run(Launcher launcher, String device, List<OverloadTrial> trials) throws Exception {
        Files.deleteIfExists(folder.resolve("out.bin"));
        launcher.write("k.cl", source(trials, true));
        launcher.write("k.run.toml", """
                [[run]]
                std = "CL3.0"
                global = [%d]
                local = [1]
                args.in = { file = "in.bin", access = "read" }
                args.out = { length = %d, save = "out.bin" }
                """.formatted(OperandPools.LENGTH, trials.size() * OverloadTrial.OUTPUT_BYTES));
        launcher.run("run", "k.run.toml", "--device", device, "--no-sanitize").succeeded();
        return ByteBuffer.wrap(Files.readAllBytes(folder.resolve("out.bin")));
    }
}
