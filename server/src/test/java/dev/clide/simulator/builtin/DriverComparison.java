package dev.clide.simulator.builtin;

import dev.clide.run.simulate.SimulatedRun;
import dev.clide.testing.Launcher;
import dev.clide.testing.RealDrivers;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One run whose outputs a real driver saves, and which the simulator is then expected to match. */
final class DriverComparison {
    /** Stands in an output's table, as in {@code OUTPUT(name, 1e-6)}, with the absolute tolerance. */
    private static final Pattern OUTPUT = Pattern.compile("OUTPUT\\((\\w+), ([^)]+)\\)");

    private DriverComparison() {}

    /** The simulator's findings, and the outputs that differ. */
    static List<String> disagreements(Path folder, String device, String source, String keys) throws Exception {
        Launcher launcher = RealDrivers.configure(Launcher.in(folder));
        launcher.write("k.cl", source);
        launcher.write("k.run.toml", "[[run]]\n" + OUTPUT.matcher(keys).replaceAll("save = \"$1.bin\""));
        launcher.run("run", "k.run.toml", "--device", device, "--no-sanitize").succeeded();
        SimulatedRun run = SimulatedRun.of(
                folder, source, OUTPUT.matcher(keys).replaceAll("expect = \"$1.bin\", tolerance = { abs = $2 }"));
        return Stream.concat(run.findings().stream(), run.failures().stream()).toList();
    }
}
