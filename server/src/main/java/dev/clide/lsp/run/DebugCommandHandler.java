package dev.clide.lsp.run;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.clide.ide.runs.EditorRunRequest;
import dev.clide.ide.runs.EditorRunner;
import dev.clide.ide.runs.LaunchChoices;
import dev.clide.ide.workspace.Snapshot;
import dev.clide.lsp.server.CommandRegistry.Invocation;
import dev.clide.lsp.server.LspConverter;
import dev.clide.lsp.server.ServerContext;
import dev.clide.project.BuildOptions;
import dev.clide.run.spec.RunFile;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives an editor the launch arguments with which {@code clide dap} builds a run as this server would. */
final class DebugCommandHandler {
    /**
     * @param options the editor's build settings, as a compiler's options
     * @param device null where no driver may be asked, or none is there
     * @param sources the URIs of the run's sources and their headers, as far as they could be read
     */
    record DebugDescription(
            List<String> options,
            @Nullable String configuration,
            List<String> programs,
            @Nullable String device,
            List<String> sources) {}

    /** @param step null unless the run is a pipeline */
    record SavedLaunch(String uri, String run, @Nullable String step) {}

    record LaunchList(List<SavedLaunch> launches) {}

    private final ServerContext server;
    private final EditorRunner runs;

    private DebugCommandHandler(ServerContext server, EditorRunner runs) {
        this.server = server;
        this.runs = runs;
    }

    static void register(ServerContext server, EditorRunner runs) {
        DebugCommandHandler commands = new DebugCommandHandler(server, runs);
        server.commands.add("clide.describeDebugging", "Reading a run", commands::describe);
        server.commands.add("clide.listLaunches", "Listing runs", commands::list);
    }

    private LaunchList list(Invocation call) throws Failure, InterruptedException {
        LaunchChoices choices = new LaunchChoices(runs, call.snapshot());
        List<LaunchChoices.Choice> found = new ArrayList<>();
        if (call.argument().get("line") instanceof JsonPrimitive line
                && line.isNumber()
                && RunFile.isRunFile(call.file())) {
            found.addAll(choices.at(call.file(), line.getAsInt()));
        } else if (call.argument().get("runFiles") instanceof JsonArray uris) {
            for (JsonElement uri : uris) {
                if (!uri.isJsonPrimitive()) {
                    throw Failure.request("`runFiles` has " + uri + ", and must be a list of URIs");
                }
                found.addAll(
                        choices.ofKernel(call.file(), call.required("kernel"), server.uris.path(uri.getAsString())));
            }
        }
        return new LaunchList(LspConverter.mapAll(
                found, choice -> new SavedLaunch(server.uris.uri(choice.runFile()), choice.run(), choice.step())));
    }

    private DebugDescription describe(Invocation call) throws Failure, InterruptedException {
        EditorRunRequest request = EditorRunRequest.of(call.file(), call.argument());
        Snapshot snapshot = call.snapshot();
        Path file = request.file();
        return new DebugDescription(
                BuildOptions.words(snapshot.preferences(file).build()),
                snapshot.configuration(file, snapshot.project(file)),
                snapshot.selectedPrograms(),
                device(request),
                sources(request, snapshot));
    }

    private @Nullable String device(EditorRunRequest request) throws InterruptedException {
        try {
            return runs.devicesOfDrivers(request).get(0).id();
        } catch (Failure theDebuggerNeedsNone) {
            return request.device();
        }
    }

    private List<String> sources(EditorRunRequest request, Snapshot snapshot) throws InterruptedException {
        try {
            return RunCommandHandler.sourceUris(runs.prepare(request, snapshot), server);
        } catch (Failure leftForTheDebuggerToReport) {
            return List.of();
        }
    }
}
