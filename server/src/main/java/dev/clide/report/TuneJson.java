package dev.clide.report;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.clide.project.Define;
import dev.clide.run.file.RunSpec;
import dev.clide.run.plan.Timing;
import dev.clide.run.tune.Measured;
import dev.clide.run.tune.TuneReport;
import dev.clide.run.tune.Tuning;
import dev.clide.run.tune.Variant;

/** Tunings as the JSON document that {@code clide tune --format json} prints. */
public final class TuneJson {
    private TuneJson() {}

    public static JsonObject of(TuneReport report) {
        JsonObject document = RunJson.of(report.troubles());
        document.remove("runs");
        document.add("tunings", Json.array(report.tunings(), TuneJson::of));
        return document;
    }

    private static JsonObject of(Tuning tuning) {
        Measured best = tuning.best();
        Measured reference = tuning.reference();
        RunSpec spec = tuning.spec();
        return Json.object(
                "run", tuning.run(),
                "file",
                        Paths.shown(
                                spec.file() == null
                                        ? spec.source()
                                        : spec.file().path()),
                "device", tuning.device().name(),
                "deviceId", tuning.device().id(),
                "size", tuning.size(),
                "ending", tuning.ending().label(),
                "elapsedNs", tuning.nanos(),
                "reference", reference == null ? null : reference.order(),
                "best", best == null ? null : of(best),
                "variants", Json.array(tuning.variants(), TuneJson::of),
                "notes", tuning.notes());
    }

    public static JsonObject of(Measured variant) {
        Timing timing = variant.timing();
        return Json.object(
                "define", define(variant.variant()),
                "local", variant.local().isEmpty() ? null : variant.local(),
                "status", variant.status().label(),
                "message", variant.message(),
                "order", variant.order(),
                "medianNs", timing == null ? null : timing.medianNs(),
                "minNs", timing == null ? null : timing.minNs(),
                "spreadNs", timing == null ? null : timing.spreadNs(),
                "samples", timing == null ? 0 : timing.samples(),
                "trials", variant.timings().size(),
                "compiled", Json.array(variant.compiled(), RunJson::compiled));
    }

    /** A macro that is a decimal integer is a number, and any other is the text that the compiler gets. */
    private static JsonObject define(Variant variant) {
        JsonObject macros = new JsonObject();
        for (Define define : variant.defines()) {
            macros.add(
                    define.name(),
                    define.value().matches("0|-?[1-9]\\d{0,14}")
                            ? new JsonPrimitive(Long.parseLong(define.value()))
                            : new JsonPrimitive(define.value()));
        }
        return macros;
    }
}
