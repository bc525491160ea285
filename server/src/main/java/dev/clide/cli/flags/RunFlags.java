package dev.clide.cli.flags;

import dev.clide.output.WriteGuard;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunSources;
import dev.clide.source.FileView;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that every command that runs kernels has. */
public final class RunFlags {
    public final FileView files = new FileView();
    public final WriteGuard writes = new WriteGuard();

    @Mixin
    public DeviceFlags devices = new DeviceFlags();

    @Mixin
    public BuildFlags build = new BuildFlags();

    @Option(
            names = "--configuration",
            paramLabel = "NAME",
            description = "A configuration of clide.toml. The default is its first.")
    @Nullable
    String configuration;

    @Option(
            names = "--program",
            paramLabel = "NAME",
            description = "A program of clide.toml. The default is the run's own, or the first that has its source.")
    public @Nullable String program;

    @Option(
            names = "--allow-write",
            paramLabel = "DIR",
            description = "Let run files save under this folder, outside their project. Repeatable.")
    List<Path> writable = new ArrayList<>();

    @Option(
            names = "--sanitize",
            description = "Run all of it on the simulator, which finds overruns, races and the like.")
    public boolean sanitize;

    @Option(names = "--no-sanitize", description = "Run on the device alone, without the simulator watching.")
    boolean noSanitize;

    public RunOptions options() throws Failure {
        if (sanitize && noSanitize) {
            throw Failure.request("`--sanitize` and `--no-sanitize` contradict each other\nleave one out");
        }
        return RunOptions.DEFAULT
                .with(RunOptions.Action.WATCH, !noSanitize)
                .with(RunOptions.Action.SANITIZE, sanitize)
                .withTimeout(devices.timeout())
                .withWritable(writable.stream().map(Path::toAbsolutePath).toList())
                .with(RunOptions.Action.SHARE_WORKER, true);
    }

    public RunSources sources() throws Failure {
        return new RunSources(files, build.settings(), configuration).inProgram(program);
    }
}
