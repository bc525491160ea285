package dev.clide.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.clide.check.Variant;
import dev.clide.driver.protocol.KernelFacts;
import dev.clide.run.Compiled;
import dev.clide.status.Failure;
import java.util.List;

/** What compilers made of a source, as {@code clide inspect} shows it. */
public final class CompiledReport {
    private CompiledReport() {}

    public static String text(Compiled compiled, Style style) {
        StringBuilder text = new StringBuilder(Style.printable(Paths.shown(compiled.file()) + " on " + compiled.device()
                + (compiled.configuration() == null ? "" : " in " + compiled.configuration()) + "\n"));
        for (KernelFacts facts : compiled.kernels()) {
            text.append("  " + style.bold(Style.printable(facts.kernel())) + ": "
                    + Style.printable(String.join(", ", SpeedWords.resources(facts))) + "\n");
        }
        compiled.findings().forEach(finding -> text.append(DiagnosticText.of(finding, style)));
        return text.toString();
    }

    public static JsonObject json(List<Compiled> all, List<Failure> failures) {
        JsonArray diagnostics = new JsonArray();
        all.forEach(compiled -> diagnostics.addAll(Json.array(compiled.findings(), DiagnosticJson::of)));
        return Json.object(
                "diagnostics", diagnostics,
                "builds", Json.array(all, CompiledReport::build),
                "errors", Json.errors(failures));
    }

    private static JsonObject build(Compiled compiled) {
        JsonObject json = DiagnosticJson.build(
                compiled.file(), new Variant(compiled.device(), compiled.configuration()), compiled.build());
        json.add("compiled", Json.array(compiled.kernels(), RunJson::compiled));
        return json;
    }
}
