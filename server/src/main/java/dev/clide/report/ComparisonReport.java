package dev.clide.report;

import com.google.gson.JsonObject;
import dev.clide.driver.Build;
import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.run.data.Comparison;
import dev.clide.run.data.Values;
import dev.clide.run.plan.Outcome;
import dev.clide.run.tune.Difference;
import dev.clide.run.tune.SideBySide;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs on several devices, side by side, as text and as JSON. */
public final class ComparisonReport {
    private ComparisonReport() {}

    /** The document of the runs, with their comparisons. */
    public static JsonObject json(RunReport report, List<SideBySide> comparisons) {
        JsonObject document = RunJson.of(report);
        document.add("comparisons", Json.array(comparisons, ComparisonReport::json));
        return document;
    }

    private static JsonObject json(SideBySide comparison) {
        RunResult base = comparison.base();
        return Json.object(
                "run", comparison.columns().get(0).run().name(),
                "base", base == null ? null : base.device().id(),
                "devices", Json.array(comparison.columns(), ComparisonReport::json));
    }

    private static JsonObject json(SideBySide.Column column) {
        RunResult run = column.run();
        JsonObject outputs = new JsonObject();
        column.differences().forEach(difference -> outputs.add(difference.output(), json(difference)));
        return Json.object(
                "device", run.device().name(),
                "deviceId", run.device().id(),
                "status", run.status().label(),
                "medianNs", medianNs(run),
                "outputs", outputs);
    }

    private static JsonObject json(Difference difference) {
        if (difference.obstacle() != null) {
            return Json.object("incomparable", difference.obstacle());
        }
        Comparison.Mismatch farthest = difference.farthest();
        return Json.object(
                "lanes", difference.lanes(),
                "differing", difference.differing(),
                "notFinite", difference.notFinite(),
                "maxUlps",
                        farthest == null || farthest.ulps() == null
                                ? 0
                                : farthest.ulps().exact(),
                "meanUlps", difference.meanUlps(),
                "maxError", difference.largestError(),
                "farthest",
                        farthest == null
                                ? null
                                : Json.object(
                                        "lane",
                                        farthest.lane(),
                                        "value",
                                        farthest.actual().toString(),
                                        "base",
                                        farthest.expected().toString()));
    }

    /** A simulator's time says nothing of any device. */
    private static @Nullable Long medianNs(RunResult run) {
        Outcome.Results results = run.results();
        return results == null || run.device().isSimulator()
                ? null
                : results.timing().medianNs();
    }

    public static String text(SideBySide comparison, Style style) {
        long fastest = comparison.columns().stream()
                .filter(column -> column.run().status() == Build.Status.PASSED)
                .map(column -> medianNs(column.run()))
                .filter(Objects::nonNull)
                .min(Long::compare)
                .orElse(0L);
        List<List<String>> rows = new ArrayList<>(List.of(List.of("device", "status", "time", "x fastest", "outputs")));
        for (SideBySide.Column column : comparison.columns()) {
            RunResult run = column.run();
            Long median = medianNs(run);
            List<String> outputs = column.isBase()
                    ? List.of("the base")
                    : column.differences().stream().map(ComparisonReport::words).toList();
            rows.add(List.of(
                    run.device().index() + " " + run.device().label().strip(),
                    run.status().label(),
                    median == null ? "" : RunWords.duration(median),
                    median == null || fastest == 0 ? "" : RunWords.ratio(median, fastest),
                    outputs.isEmpty() ? "" : outputs.get(0)));
            outputs.stream().skip(1).forEach(output -> rows.add(List.of("", "", "", "", output)));
        }
        return style.bold(Style.printable(comparison.columns().get(0).run().name())) + " on "
                + comparison.columns().size() + " devices\n" + String.join("\n", Columns.of(rows, Set.of(2, 3))) + "\n";
    }

    private static String words(Difference difference) {
        Comparison.Mismatch farthest = difference.farthest();
        if (farthest == null) {
            return difference.output()
                    + (difference.obstacle() == null
                            ? " is the same"
                            : " cannot be compared: " + difference.obstacle());
        }
        String distance = farthest.ulps() == null
                ? ""
                : String.format(Locale.ROOT, ", by up to %s ulp (mean %.3g)", farthest.ulps(), difference.meanUlps());
        return difference.output() + " differs in " + difference.differing() + " of " + difference.lanes() + distance
                + (difference.notFinite() == 0 ? "" : ", " + difference.notFinite() + " not finite")
                + ": " + difference.output() + Values.path(difference.element(), farthest.lane()) + " is "
                + farthest.actual()
                + ", not " + farthest.expected();
    }
}
