package dev.clide.cli.flags;

import dev.clide.cli.terminal.InterruptHandler;
import dev.clide.cli.terminal.Terminal;
import dev.clide.device.DeviceService;
import dev.clide.device.driver.Device;
import dev.clide.run.RunResult;
import dev.clide.run.RunSelection;
import dev.clide.run.Runner;
import dev.clide.run.StoppedInLoop;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunSources;
import dev.clide.run.spec.RunSpec;
import dev.clide.status.Failure;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Carries runs out on the devices that the flags choose, with progress on the terminal.
 *
 * @param show gets each result as it comes, and whether there are several devices
 */
public record SelectionRunner(
        RunFlags flags, RunOptions options, Terminal terminal, BiConsumer<RunResult, Boolean> show) {
    public interface RunAction<R> {
        R run(Runner runner, RunSelection selection, List<Device> devices) throws InterruptedException;
    }

    public <R> R run(RunSelection selection, RunAction<R> action) throws Failure, InterruptedException {
        return run(selection, action, true);
    }

    /** Tests never fall back on the built-in device unasked, or CI could lose its driver unnoticed. */
    public <R> R runTests(RunSelection selection, RunAction<R> action) throws Failure, InterruptedException {
        return run(selection, action, flags.sanitize);
    }

    private <R> R run(RunSelection selection, RunAction<R> action, boolean mayUseBuiltin)
            throws Failure, InterruptedException {
        RunSources sources = flags.sources();
        try (DeviceService drivers = RunHeadStart.takeDrivers()) {
            if (selection.runs().isEmpty()) {
                return action.run(new Runner(drivers, sources, options, Runner.Listener.NONE), selection, List.of());
            }
            List<String> selectors = flags.devices.selectors;
            List<Device> chosen = mayUseBuiltin ? drivers.selectOrBuiltin(selectors) : drivers.select(selectors);
            drivers.problems().forEach(terminal::warn);
            if (options.has(RunOptions.Action.RECORD) && chosen.size() > 1) {
                throw Failure.request(
                        "`--record` takes its outputs from one device, and " + chosen.size() + " are chosen");
            }
            Runner.Listener listener = listener(selection.runs().size(), chosen.size());
            try (InterruptHandler unused = new InterruptHandler()) {
                try {
                    List<RunSpec> runs =
                            selection.runs().stream().map(sources::withProgram).toList();
                    return action.run(
                            new Runner(drivers, sources, options, listener, flags.writes),
                            new RunSelection(runs, selection.problems(), selection.failures()),
                            chosen);
                } catch (StoppedInLoop stopped) {
                    terminal.log(String.valueOf(stopped.getMessage()));
                    throw stopped;
                }
            }
        }
    }

    private Runner.Listener listener(int runs, int devices) {
        int total = runs * devices;
        return new Runner.Listener() {
            private int done;

            @Override
            public void stage(String run, String doing) {
                terminal.progress((total > 1 ? "[" + done + "/" + total + "] " : "") + run + ": " + doing);
            }

            @Override
            public void finished(RunResult result) {
                done++;
                show.accept(result, devices > 1);
            }
        };
    }
}
