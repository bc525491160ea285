package dev.clide.lsp;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.clide.check.Finding;
import dev.clide.ide.runs.HeldOutputs;
import dev.clide.report.ComparisonReport;
import dev.clide.report.Json;
import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.run.data.Element;
import dev.clide.run.file.Overrides;
import dev.clide.run.file.RunFile;
import dev.clide.run.plan.Outcome;
import dev.clide.run.tune.Compared;
import dev.clide.run.view.KeptOutput;
import dev.clide.source.Diagnostic;
import dev.clide.source.Severity;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The JSON of {@code clide run}, with what an editor needs besides. */
final class RunReplies {
    private RunReplies() {}

    /** The argument that names a kernel of a source, or a run of a run file. */
    static JsonObject target(Path file, String name, Uris uris) {
        return Json.object("uri", uris.uri(file), RunFile.isRunFile(file) ? "run" : "kernel", name);
    }

    static JsonObject of(Compared compared, HeldOutputs held, Uris uris) {
        RunReport report = compared.report();
        JsonObject reply = ComparisonReport.json(report, compared.comparisons());
        for (int at = 0; at < report.runs().size(); at++) {
            RunResult run = report.runs().get(at);
            JsonObject outputs =
                    reply.getAsJsonArray("runs").get(at).getAsJsonObject().getAsJsonObject("outputs");
            Map<String, String> names = held.hold(run);
            for (Outcome.Output output : run.outputs()) {
                JsonObject json = outputs.getAsJsonObject(output.name());
                json.addProperty("data", names.get(output.name()));
                json.add("laneNames", Json.strings(laneNames(output)));
                json.addProperty(
                        "width",
                        output.shape().size().size() > 1
                                ? Long.valueOf(output.shape().width())
                                : null);
            }
        }
        reply.add("problems", problems(report, uris));
        return reply;
    }

    private static List<String> laneNames(Outcome.Output output) {
        List<Element.Lane> lanes = output.element().lanes();
        String order = output.shape().order();
        if (order.length() == lanes.size() && order.matches("[RGBA]+")) {
            return order.chars().mapToObj(Character::toString).toList();
        }
        return lanes.stream()
                .limit(KeptOutput.MAX_LANES)
                .map(lane -> lane.path().replaceFirst("^\\.", ""))
                .toList();
    }

    static JsonArray problems(RunReport report, Uris uris) {
        JsonArray problems = new JsonArray();
        for (Diagnostic found : Translation.each(report.findings(), Finding::diagnostic)) {
            problems.add(problem(found.severity(), found.message(), found.span(), uris));
            found.notes().forEach(note -> problems.add(problem(Severity.HINT, note.message(), note.span(), uris)));
        }
        report.unplacedErrors()
                .forEach(failure -> problems.add(Json.object("severity", "error", "message", failure.getMessage())));
        return problems;
    }

    /** A value that came with the request, or was inferred, is in no file, so the message names its key. */
    private static JsonObject problem(Severity severity, String message, Span span, Uris uris) {
        Path path = span.file().path();
        boolean inFile = path.isAbsolute() && !path.endsWith(Overrides.REQUEST);
        int equals = inFile ? -1 : span.file().text().indexOf(" = ");
        return Json.object(
                "severity",
                severity.name().toLowerCase(Locale.ROOT),
                "message",
                (equals < 0 ? "" : span.file().text().substring(0, equals) + ": ") + message,
                "location",
                inFile ? Translation.location(span, uris) : null);
    }
}
