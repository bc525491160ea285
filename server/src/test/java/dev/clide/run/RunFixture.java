package dev.clide.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.clide.device.DeviceService;
import dev.clide.project.BuildSettings;
import dev.clide.report.JsonOutput;
import dev.clide.report.TerminalStyle;
import dev.clide.report.run.OutputJson;
import dev.clide.report.run.RunJson;
import dev.clide.report.run.RunText;
import dev.clide.run.infer.InferenceStrategy;
import dev.clide.run.prepare.RunOptions;
import dev.clide.run.prepare.RunSources;
import dev.clide.run.spec.RunOverrides;
import dev.clide.source.FileView;
import dev.clide.status.ExitStatus;
import dev.clide.testing.RealDrivers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A folder with {@code k.cl}, whose run files run on real PoCL in one worker that all these tests share. */
record RunFixture(Path folder, RunOptions options) {
    static final DeviceService DRIVERS = RealDrivers.service();

    record Ran(RunReport report) {
        RunResult result() {
            assertThat(report.runs()).as(text()).isNotEmpty();
            return report.runs().get(0);
        }

        JsonObject json() {
            return JsonParser.parseString(JsonOutput.print(RunJson.of(result(), OutputJson.byName(result()))))
                    .getAsJsonObject();
        }

        JsonObject output(String name) {
            return json().getAsJsonObject("outputs").getAsJsonObject(name);
        }

        /** As JSON, without quotes. */
        String values(String output) {
            return passed().output(output).get("values").toString().replace("\"", "");
        }

        String text() {
            RunText text = new RunText(TerminalStyle.PLAIN);
            StringBuilder all = new StringBuilder(text.problems(report.problems()));
            report.runs().forEach(run -> all.append(text.full(run)));
            report.errorsOutsideRuns().forEach(failure -> all.append(failure.getMessage()));
            return all.toString();
        }

        Ran passed() {
            assertThat(json().get("status").getAsString()).as(text()).isEqualTo("passed");
            return ends(ExitStatus.OK);
        }

        Ran ends(ExitStatus status, String... saying) {
            assertThat(report.status()).as(text()).isEqualTo(status);
            List.of(saying).forEach(words -> assertThat(text()).contains(words));
            return this;
        }
    }

    static RunFixture of(Path folder, String source) throws IOException {
        Files.writeString(folder.resolve("k.cl"), source);
        return new RunFixture(
                folder,
                RunOptions.DEFAULT
                        .withTiming(Duration.ZERO)
                        .withInference(InferenceStrategy.NONE)
                        .with(RunOptions.Action.SHARE_WORKER, true));
    }

    static Runner runner(FileView files, RunOptions options) {
        return new Runner(DRIVERS, new RunSources(files, BuildSettings.NONE, null), options, Runner.Listener.NONE);
    }

    RunFixture with(RunOptions changed) {
        return new RunFixture(folder, changed);
    }

    Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    String read(String name) throws IOException {
        return Files.readString(folder.resolve(name));
    }

    /** Runs the keys of one run. */
    Ran run(String keys) throws Exception {
        write("k.run.toml", "[[run]]\n" + keys);
        return runAgain();
    }

    Ran runAgain() throws Exception {
        FileView files = new FileView();
        return new Ran(runner(files, options)
                .run(
                        RunSelection.of(folder.resolve("k.run.toml"), RunOverrides.NONE, files),
                        DRIVERS.select(List.of("pocl"))));
    }
}
