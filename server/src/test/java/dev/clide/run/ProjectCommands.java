package dev.clide.run;

import dev.clide.device.driver.Device;
import dev.clide.output.WriteGuard;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.save.SavedRun;
import dev.clide.run.spec.RunOverrides;
import dev.clide.source.FileView;
import dev.clide.testing.Launcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The commands that write, on a folder, in this process and on real drivers. */
record ProjectCommands(Path folder) {
    private static final RunOptions OPTIONS =
            RunOptions.DEFAULT.withTiming(Duration.ZERO).with(RunOptions.Action.SHARE_WORKER, true);

    Path write(String name, String text) throws IOException {
        return Launcher.in(folder).write(name, text);
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    RunFixture.Ran test() throws Exception {
        return test("");
    }

    /** {@code test --run PART} */
    RunFixture.Ran test(String part) throws Exception {
        return tests(part, OPTIONS, pocl());
    }

    /** {@code test --record --run PART} */
    RunFixture.Ran record(String part) throws Exception {
        return tests(part, OPTIONS.with(RunOptions.Action.RECORD, true), pocl());
    }

    /** {@code test --sanitize} */
    RunFixture.Ran sanitize() throws Exception {
        return tests("", OPTIONS.with(RunOptions.Action.SANITIZE, true), pocl());
    }

    /** {@code test}, with or without {@code --record}. */
    RunFixture.Ran testOn(Device device, boolean record) throws Exception {
        return tests("", OPTIONS.with(RunOptions.Action.RECORD, record), List.of(device));
    }

    /** {@code run FILE --run NAME --arg ...}, typed in the folder, with or without {@code --save}. */
    RunFixture.Ran run(String file, String name, Map<String, String> arguments, boolean save) throws Exception {
        FileView files = new FileView();
        RunOverrides flags = new RunOverrides(
                name,
                null,
                Map.of(),
                arguments,
                folder.resolve("<command line>").toString());
        RunReport report =
                RunFixture.runner(files, OPTIONS).run(RunSelection.of(folder.resolve(file), flags, files), pocl());
        for (RunResult run : report.runs()) {
            if (save && run.plan() != null) {
                SavedRun saved = SavedRun.update(
                        Objects.requireNonNull(run.spec().file()),
                        name,
                        run.spec(),
                        Objects.requireNonNull(run.signature()));
                new WriteGuard().edit(saved.before(), saved.file());
            }
        }
        return new RunFixture.Ran(report);
    }

    private RunFixture.Ran tests(String part, RunOptions options, List<Device> devices) throws Exception {
        FileView files = new FileView();
        return new RunFixture.Ran(
                RunFixture.runner(files, options).run(RunSelection.ofTests(List.of(folder), part, files), devices));
    }

    private static List<Device> pocl() throws Exception {
        return RunFixture.DRIVERS.select(List.of("pocl"));
    }
}
