package dev.clide.report;

import dev.clide.run.plan.Timing;
import dev.clide.run.planning.Sizes;
import dev.clide.run.tune.Measured;
import dev.clide.run.tune.Tuner;
import dev.clide.run.tune.Tuning;
import dev.clide.source.Severity;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A tuning as a ranked table, for a terminal or, without colour, for a document. */
public final class TuneText {
    private static final int SHOWN_FAILURES = 3;

    private TuneText() {}

    public static String progress(Tuner.Progress now) {
        Measured best = now.best();
        return now.run() + ": " + Math.round(100 * now.done()) + "%, tried " + now.tried() + " of " + now.size()
                + (best == null ? "" : ", best " + RunWords.duration(best.medianNs()));
    }

    /** As in "TILE=16 UNROLL=4, local 16 x 16". */
    public static String choice(Measured variant) {
        String macros = variant.variant().defines().stream()
                .map(define -> define.name() + "=" + define.value())
                .collect(Collectors.joining(" "));
        boolean noLocal = variant.local().isEmpty();
        return macros.isEmpty() ? "local " + local(variant) : noLocal ? macros : macros + ", local " + local(variant);
    }

    private static String local(Measured variant) {
        Value.Array asked = variant.variant().local();
        if (variant.local().isEmpty() && asked != null && !asked.items().isEmpty()) {
            return asked.items().stream()
                    .map(extent -> extent instanceof Value.Whole whole
                            ? Long.toString(whole.value())
                            : extent.span().text())
                    .collect(Collectors.joining(" x "));
        }
        return variant.local().isEmpty() ? "by the driver" : Sizes.text(variant.local());
    }

    /** It lists the fastest {@code rows}, and a few of each kind of failure; with 0, every variant. */
    public static String of(Tuning tuning, int rows, Style style) {
        List<String> lines = new ArrayList<>();
        lines.add(style.bold(Style.printable(tuning.run()))
                + Style.printable(" on " + tuning.device().label() + ": " + extent(tuning)));
        List<Measured> passed =
                tuning.variants().stream().filter(Measured::passed).toList();
        if (!passed.isEmpty()) {
            List<Measured> shown = rows == 0 ? passed : passed.subList(0, Math.min(rows, passed.size()));
            lines.addAll(table(shown));
            if (shown.size() < passed.size()) {
                lines.add("  and " + (passed.size() - shown.size()) + " slower, up to "
                        + RunWords.duration(passed.get(passed.size() - 1).medianNs()));
            }
        }
        for (Measured.Status status : Measured.Status.values()) {
            if (status != Measured.Status.PASSED) {
                lines.addAll(failures(tuning, status, rows == 0 ? Integer.MAX_VALUE : SHOWN_FAILURES, style));
            }
        }
        Measured reference = tuning.reference();
        if (reference != null) {
            lines.add(Style.printable(
                    "  the run expects nothing, so outputs were held against those of " + choice(reference)));
        }
        tuning.notes().forEach(note -> lines.add(Style.printable("  " + note)));
        lines.add(verdict(tuning, style));
        return String.join("\n", lines) + "\n";
    }

    private static String extent(Tuning tuning) {
        String tried = "tried "
                + (tuning.variants().size() == tuning.size()
                        ? ""
                        : tuning.variants().size() + " of ") + tuning.size()
                + (tuning.size() == 1 ? " variant in " : " variants in ") + RunWords.duration(tuning.nanos());
        return tried
                + switch (tuning.ending()) {
                    case COMPLETE -> "";
                    case BUDGET -> ", until the budget was spent";
                    case INTERRUPTED -> ", until it was interrupted";
                    case ABANDONED -> ", and gave up";
                };
    }

    private static List<String> table(List<Measured> shown) {
        boolean locals = shown.stream().anyMatch(variant -> !variant.local().isEmpty());
        List<String> headings = new ArrayList<>(List.of("rank", "time", "spread", "x best"));
        headings.addAll(shown.get(0).variant().define().entries().keySet());
        headings.add(locals ? "local" : "");
        List<List<String>> rows = new ArrayList<>(List.of(headings));
        for (Measured variant : shown) {
            Timing timing = Objects.requireNonNull(variant.timing());
            List<String> row = new ArrayList<>(List.of(
                    Integer.toString(rows.size()),
                    RunWords.duration(timing.medianNs()),
                    timing.warm() ? RunWords.duration(timing.spreadNs()) : "one launch",
                    RunWords.ratio(timing.medianNs(), shown.get(0).medianNs())));
            variant.variant().defines().forEach(define -> row.add(define.value()));
            row.add(locals ? local(variant) : "");
            rows.add(row);
        }
        return Columns.of(rows, IntStream.range(0, headings.size() - 1).boxed().collect(Collectors.toSet()));
    }

    private static List<String> failures(Tuning tuning, Measured.Status status, int most, Style style) {
        List<Measured> failed = tuning.variants().stream()
                .filter(variant -> variant.status() == status)
                .toList();
        List<String> lines = new ArrayList<>();
        if (!failed.isEmpty()) {
            Severity severity = status == Measured.Status.SKIPPED ? Severity.HINT : Severity.WARNING;
            lines.add("  "
                    + style.of(severity, failed.size() + " " + status.label().replace('-', ' '))
                    + (failed.size() > most ? ", such as" : ""));
        }
        for (Measured variant : failed.subList(0, Math.min(most, failed.size()))) {
            String time = variant.timing() == null ? "" : " (" + RunWords.duration(variant.medianNs()) + ")";
            lines.add(Style.printable("    " + choice(variant) + time + ": "
                    + String.valueOf(variant.message()).replace("\n", "\n      ")));
        }
        return lines;
    }

    private static String verdict(Tuning tuning, Style style) {
        Measured best = tuning.best();
        if (best == null) {
            return style.of(Severity.ERROR, tuning.variants().isEmpty() ? "no variant was tried" : "no variant passed");
        }
        Double operations = tuning.operations();
        String rate = operations == null || best.medianNs() == 0
                ? ""
                : ", " + SpeedWords.metric(operations * 1e9 / (double) best.medianNs(), "op/s");
        return style.good("best") + " " + Style.printable(choice(best)) + ": " + RunWords.duration(best.medianNs())
                + rate;
    }
}
