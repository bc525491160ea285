package dev.clide.report;

import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import dev.clide.check.Finding;
import dev.clide.check.Variant;
import dev.clide.driver.Build;
import dev.clide.driver.Device;
import dev.clide.source.Diagnostic;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;

/** The items of a document's {@code diagnostics} and {@code builds}. */
public final class DiagnosticJson {
    private DiagnosticJson() {}

    public static JsonObject of(Finding finding) {
        Diagnostic diagnostic = finding.diagnostic();
        JsonObject json = place(diagnostic.span());
        json.addProperty("severity", diagnostic.severity().label());
        json.addProperty("code", diagnostic.code());
        json.addProperty("message", diagnostic.message());
        json.add("sources", Json.strings(finding.sources()));
        Set<Device> devices = new LinkedHashSet<>();
        Set<String> configurations = new LinkedHashSet<>();
        for (Variant variant : finding.variants()) {
            if (variant.device() != null) {
                devices.add(variant.device());
            }
            if (variant.configuration() != null) {
                configurations.add(variant.configuration());
            }
        }
        json.add("devices", Json.array(devices, device -> new JsonPrimitive(device.name())));
        json.add("deviceIds", Json.array(devices, device -> new JsonPrimitive(device.id())));
        json.add("configurations", Json.strings(configurations));
        json.addProperty("only", finding.only());
        json.add("notes", Json.array(diagnostic.notes(), note -> with(place(note.span()), "message", note.message())));
        json.add("fixes", Json.array(diagnostic.fixes(), fix -> {
            JsonObject item = with(new JsonObject(), "title", fix.title());
            item.add("edits", Json.array(fix.edits(), edit -> with(place(edit.span()), "text", edit.text())));
            return item;
        }));
        return json;
    }

    public static JsonObject build(Path file, Variant variant, Build build) {
        Device device = variant.device();
        JsonObject json = with(new JsonObject(), "file", Paths.shown(file));
        json.addProperty("device", device == null ? null : device.name());
        json.addProperty("deviceId", device == null ? null : device.id());
        json.addProperty("configuration", variant.configuration());
        json.addProperty("status", build.status().label());
        json.addProperty("log", build.log());
        json.addProperty("buildNs", build.nanos());
        return json;
    }

    private static JsonObject place(Span span) {
        Range range = Range.of(span);
        return Json.object(
                "file",
                range.file(),
                "line",
                range.line(),
                "column",
                range.column(),
                "endLine",
                range.endLine(),
                "endColumn",
                range.endColumn());
    }

    private static JsonObject with(JsonObject json, String name, String value) {
        json.addProperty(name, value);
        return json;
    }
}
