package dev.clide.run.simulate;

import dev.clide.device.DeviceService;
import dev.clide.device.driver.Device;
import dev.clide.device.driver.Driver;
import dev.clide.device.protocol.ProgramText;
import dev.clide.run.RunResult;
import dev.clide.run.Runner;
import dev.clide.run.data.Tolerance;
import dev.clide.run.plan.MemoryContents;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.Readback;
import dev.clide.run.prepare.PreparedRun;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunSources;
import dev.clide.run.spec.RunSpec;
import dev.clide.testing.RealDrivers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a run on PoCL or another driver, and then on the simulator with all the driver's outputs as the expected ones. */
final class DriverJudge implements AutoCloseable {
    private final DeviceService drivers = RealDrivers.service();
    private final Device device;
    private final Path folder;
    private final Map<String, Path> outputFiles = new HashMap<>();

    DriverJudge(Path folder) throws Exception {
        this.folder = folder;
        device = drivers.select(List.of("pocl")).get(0);
    }

    DriverJudge(Path folder, Driver driver) throws Exception {
        this.folder = folder;
        device = drivers.devicesOf(driver).devices().get(0);
    }

    /** The source is read with the driver's macros. */
    PreparedRun prepare(RunSpec run, RunSources sources) throws Exception {
        return runner(sources).prepare(run, device);
    }

    RunResult runOnDriver(PreparedRun run, RunSources sources) throws Exception {
        outputFiles.clear();
        return runner(sources).run(run, device);
    }

    /** The run is the one that the driver ran last. */
    SimulatedRun simulate(PreparedRun run, Tolerance tolerance) throws Exception {
        Map<String, Path> files = new HashMap<>(run.plan().inputFiles());
        files.putAll(outputFiles);
        List<Readback> outputs = run.plan().outputs().stream()
                .map(output -> new Readback(
                        output.name(),
                        output.memory(),
                        new MemoryContents.File(fileOf(output), 0),
                        tolerance,
                        List.of()))
                .toList();
        return SimulatedRun.of(run, outputs, files);
    }

    private static String fileOf(Readback output) {
        return output.name() + ".bin";
    }

    private Runner runner(RunSources sources) {
        RunOptions options = RunOptions.DEFAULT
                .withTiming(Duration.ZERO)
                .withTimeout(Duration.ofMinutes(10))
                .withoutSaving()
                .with(RunOptions.Action.WATCH, false)
                .with(RunOptions.Action.SHARE_WORKER, true)
                .withSender((workers, same, plan, call) -> {
                    var reply = workers.call(device, comparable(plan), call);
                    reply.attachments().forEach(this::keep);
                    return reply;
                });
        return new Runner(drivers, sources, options, Runner.Listener.NONE);
    }

    /** It saves its outputs, and like the simulator does not fuse a multiplication with an addition. */
    private static Plan comparable(Plan plan) {
        List<Readback> outputs = plan.outputs().stream()
                .map(output ->
                        new Readback(output.name(), output.memory(), null, output.tolerance(), List.of(fileOf(output))))
                .toList();
        return new Plan(
                plan.programs().stream().map(DriverJudge::unfused).toList(),
                plan.memories(),
                plan.steps(),
                outputs,
                plan.options());
    }

    private static ProgramText unfused(ProgramText text) {
        Map<String, String> headers = new HashMap<>(text.headers());
        headers.replaceAll((name, header) -> header.replace("FP_CONTRACT ON", "FP_CONTRACT OFF"));
        return new ProgramText(
                "#pragma OPENCL FP_CONTRACT OFF\n" + text.source(), headers, text.options(), text.stdAssumed());
    }

    private void keep(String name, Path file) {
        try {
            outputFiles.put(name, Files.copy(file, folder.resolve(name), StandardCopyOption.REPLACE_EXISTING));
        } catch (IOException unwritable) {
            throw new UncheckedIOException(unwritable);
        }
    }

    @Override
    public void close() {
        drivers.close();
    }
}
