package dev.clide.report;

import dev.clide.doctor.Examination;
import dev.clide.source.Severity;
import dev.clide.status.Failure;
import java.util.List;
import java.util.Locale;

/** What {@code clide doctor} found. */
public final class DoctorReport {
    private DoctorReport() {}

    public static String text(List<Examination> found, Style style) {
        StringBuilder text = new StringBuilder();
        for (Examination each : found) {
            String state = String.format("%-8s", label(each));
            text.append(
                    switch (each.state()) {
                        case OK -> style.good(state);
                        case WARNING -> style.of(Severity.WARNING, state);
                        case ERROR -> style.of(Severity.ERROR, state);
                    });
            text.append(style.bold(each.name() + ":") + " " + Style.printable(each.detail()) + "\n");
            text.append(
                    each.remedy() == null ? "" : Style.printable(each.remedy()).indent(10));
        }
        return text.toString();
    }

    public static String json(List<Examination> found) {
        List<Failure> errors = found.stream()
                .filter(each -> each.state() == Examination.State.ERROR)
                .map(each -> Failure.machine(each.detail()))
                .toList();
        return Json.print(Json.object(
                "checks",
                        Json.array(
                                found,
                                each -> Json.object(
                                        "name",
                                        each.name(),
                                        "status",
                                        label(each),
                                        "detail",
                                        each.detail(),
                                        "remedy",
                                        each.remedy())),
                "errors", Json.errors(errors)));
    }

    private static String label(Examination examination) {
        return examination.state().name().toLowerCase(Locale.ROOT);
    }
}
