package dev.clide.lsp;

import com.google.gson.JsonObject;
import dev.clide.ide.runs.EditorRuns;
import dev.clide.ide.runs.EditorTunings;
import dev.clide.ide.runs.ListedRun;
import dev.clide.ide.runs.RunRequest;
import dev.clide.ide.session.Analysed;
import dev.clide.lsp.Commands.Invocation;
import dev.clide.lsp.Lenses.Lens;
import dev.clide.report.Json;
import dev.clide.report.RunText;
import dev.clide.report.Style;
import dev.clide.report.TuneJson;
import dev.clide.report.TuneText;
import dev.clide.run.file.RunFile;
import dev.clide.run.file.RunSpec;
import dev.clide.run.tune.Measured;
import dev.clide.run.tune.TuneReport;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Tunes a run, and writes a variant into its run file. */
final class TuneCommands {
    private static final String TUNE = "clide.tuneRun";
    private static final String APPLY = "clide.applyVariant";

    private final Server server;
    private final EditorTunings tunings;

    private TuneCommands(Server server) {
        this.server = server;
        tunings = new EditorTunings(new EditorRuns(server.session, server.environment));
    }

    static void register(Server server) {
        TuneCommands commands = new TuneCommands(server);
        server.commands.add(TUNE, "Tuning", commands::tune);
        server.commands.add(APPLY, "Applying a variant", commands::apply);
        server.lenses.add(commands::lenses);
    }

    /** Any run or kernel can be tuned, but only a run with a {@code tune} table gets a lens for it. */
    private List<Lens> lenses(Analysed analysed) {
        List<Lens> lenses = new ArrayList<>();
        if (RunFile.isRunFile(analysed.main())) {
            for (RunSpec run : RunFile.read(analysed.file()).runs()) {
                add(ListedRun.of(run), analysed.main(), run.table().has("tune") ? "Tune" : "", lenses);
            }
        }
        for (ListedRun kernel :
                ListedRun.kernels(analysed.units(), analysed.file().path())) {
            add(kernel, analysed.main(), "", lenses);
        }
        return lenses;
    }

    private void add(ListedRun run, Path file, String title, List<Lens> lenses) {
        JsonObject target = RunReplies.target(file, run.name(), server.uris);
        if (server.client.showsResults()) {
            target.addProperty("tune", true);
            lenses.add(new Lens(run.extent(), title, "", RunLenses.OPEN_VIEW, target));
            return;
        }
        lenses.add(new Lens(run.extent(), title, "Tune " + run.name(), TUNE, target));
        Measured best = tunings.best(file, run.name());
        if (best != null) {
            String apply = "Apply " + TuneText.choice(best);
            lenses.add(new Lens(run.extent(), apply, apply, APPLY, target));
        }
    }

    /** A search that is cancelled can no longer reply, so what it found is shown in the other ways. */
    private JsonObject tune(Invocation call) throws Failure, IOException, InterruptedException {
        RunRequest request = RunRequest.of(call.file(), call.argument());
        TuneReport report =
                tunings.tune(request, RunRequest.seconds(call.argument(), "budget"), call.snapshot(), call.progress());
        // A pending interrupt would close the files and pipes that are written next.
        Thread.interrupted();
        JsonObject reply = TuneJson.of(report);
        reply.add("problems", RunReplies.problems(report.troubles(), server.uris));
        reply.add(
                "target", Json.object("uri", call.text("uri"), "kernel", call.text("kernel"), "run", call.text("run")));
        if (server.client.showsResults()) {
            server.connection.tell("clide/didTune", reply);
        } else {
            server.notices.refresh("codeLens");
            server.outcomes.show(
                    request.file(), request.file().getFileName() + ".tuning.txt", text(report), summary(report));
        }
        return reply;
    }

    private static String text(TuneReport report) {
        StringBuilder text = new StringBuilder();
        report.tunings().forEach(tuning -> text.append(TuneText.of(tuning, 0, Style.PLAIN)));
        text.append(new RunText(Style.PLAIN).findings(report.troubles().findings()));
        report.troubles()
                .unplacedErrors()
                .forEach(failure -> text.append(Style.PLAIN.failure(failure)).append('\n'));
        return text.toString();
    }

    private static String summary(TuneReport report) {
        Measured best =
                report.tunings().isEmpty() ? null : report.tunings().get(0).best();
        return best == null ? "the search found no correct variant" : "the best is " + TuneText.choice(best);
    }

    private JsonObject apply(Invocation call) throws Failure, IOException, InterruptedException {
        RunRequest request = RunRequest.of(call.file(), call.argument());
        return RunCommands.keep(tunings.applied(request, call.text("order"), call.snapshot()), call.snapshot(), server);
    }
}
