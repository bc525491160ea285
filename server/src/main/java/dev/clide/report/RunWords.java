package dev.clide.report;

import com.google.gson.JsonElement;
import dev.clide.driver.protocol.KernelFacts;
import dev.clide.run.RunResult;
import dev.clide.run.data.Comparison;
import dev.clide.run.data.Element;
import dev.clide.run.data.Statistics;
import dev.clide.run.data.Values;
import dev.clide.run.expr.Num;
import dev.clide.run.file.Overrides;
import dev.clide.run.plan.Launch;
import dev.clide.run.plan.Outcome.Output;
import dev.clide.run.plan.Timeline;
import dev.clide.run.plan.Timing;
import dev.clide.run.planning.Sizes;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The phrases that the terminal's and the editor's reports of a run share. */
final class RunWords {
    static final List<String> TIMELINE_HEADINGS =
            List.of("step", "kind", "queued", "submitted", "start", "end", "took");

    private RunWords() {}

    /** As in "saxpy on DEVICE, global 1024, local 64". */
    static String launch(RunResult run) {
        Launch launch = run.launch();
        String where =
                " on " + run.device().label() + (run.configuration() == null ? "" : " in " + run.configuration());
        if (launch == null) {
            return (run.spec().isPipeline() ? "a pipeline" : run.kernel().isEmpty() ? "not run" : run.kernel()) + where;
        }
        return launch.kernel() + where + ", global " + Sizes.text(launch.global())
                + (launch.local().isEmpty() ? "" : ", local " + Sizes.text(launch.local()))
                + (launch.offset().isEmpty() ? "" : ", offset " + Sizes.text(launch.offset()));
    }

    /** Its time, its rates, and what the compiler made. */
    static List<String> performance(RunResult run) {
        List<String> lines = new ArrayList<>();
        if (run.results() != null) {
            lines.add("time " + timing(run.results().timing()));
        }
        if (run.speed() != null) {
            lines.addAll(SpeedWords.lines(run.speed()));
        }
        for (KernelFacts facts : run.compiled()) {
            lines.add("compiled" + (run.compiled().size() > 1 ? " " + facts.kernel() : "") + ": "
                    + String.join(", ", SpeedWords.resources(facts)));
        }
        return lines;
    }

    private static String timing(Timing timing) {
        String how = timing.warm()
                ? "median of " + timing.samples() + ", least " + duration(timing.minNs()) + ", spread "
                        + duration(timing.spreadNs())
                : "one launch, with no warm-up";
        return duration(timing.medianNs()) + " (" + how + "); upload " + duration(timing.uploadNs()) + ", download "
                + duration(timing.downloadNs());
    }

    static String duration(long nanos) {
        int unit = nanos < 1_000 ? 0 : nanos < 999_500 ? 1 : nanos < 999_500_000 ? 2 : 3;
        BigDecimal value = BigDecimal.valueOf(nanos).movePointLeft(3 * unit).round(new MathContext(3));
        return value.toPlainString() + " " + List.of("ns", "\u00B5s", "ms", "s").get(unit);
    }

    static String ratio(long nanos, long baseNanos) {
        return String.format(Locale.ROOT, "%.2f", (double) Math.max(1, nanos) / (double) Math.max(1, baseNanos));
    }

    /** As in "float4[640 x 480]". */
    static String type(Output output) {
        return output.element().name() + "[" + Sizes.text(output.shape().size()) + "]";
    }

    /** The first elements, one string each. */
    static List<String> elements(Output output, int most) {
        Element element = output.element();
        int lanes = element.lanes().size();
        int width = element.kind() == Element.Kind.VECTOR ? lanes : 1;
        List<String> values = new ArrayList<>();
        for (JsonElement value : Values.json(output.firstElements(), (long) most * lanes)) {
            values.add(Overrides.toml(value).replace("\"", ""));
        }
        List<String> elements = new ArrayList<>();
        for (int at = 0; at < values.size(); at += width) {
            elements.add(width == 1 ? values.get(at) : "(" + String.join(", ", values.subList(at, at + width)) + ")");
        }
        return elements;
    }

    static String statistics(Output output) {
        Statistics statistics = output.statistics();
        List<String> parts = new ArrayList<>();
        if (statistics.mean() != null) {
            parts.add("min " + statistics.min() + ", max " + statistics.max() + ", mean " + rounded(statistics.mean()));
        }
        if (output.element().lanes().stream().anyMatch(lane -> lane.type().isFloating())) {
            parts.add(statistics.nans() == 1 ? "1 NaN" : (statistics.nans() == 0 ? "no" : statistics.nans()) + " NaNs");
        }
        long same = statistics.unchanged();
        String share = String.format(Locale.ROOT, " (%.3g%%)", 100.0 * (double) same / (double) statistics.lanes());
        parts.add(
                same == 0
                        ? "every value changed"
                        : same == statistics.lanes()
                                ? "never changed"
                                : same + " of " + statistics.lanes() + " values unchanged" + share);
        return String.join(", ", parts);
    }

    private static Num rounded(Num number) {
        return number.isFinite()
                ? Num.of(number.exact().round(new MathContext(7)).doubleValue())
                : number;
    }

    static String verdict(Comparison comparison) {
        return (comparison.passed()
                        ? "as expected"
                        : comparison.mismatches() + " of " + comparison.lanes() + " values not as expected")
                + " (tolerance: " + comparison.tolerance() + ")";
    }

    static String caption(Timeline timeline, int shown) {
        return timeline.total() + (timeline.total() == 1 ? " command" : " commands")
                + (shown < timeline.total() ? ", the first " + shown + " shown" : "") + ", timed on the "
                + (timeline.hostClock() ? "host" : "device") + "'s clock from when the first was queued";
    }

    static List<List<String>> rows(Timeline timeline, int most) {
        long origin = timeline.origin();
        return timeline.commands().stream()
                .limit(most)
                .map(command -> List.of(
                        command.name() + (command.repetition() == 0 ? "" : " #" + (command.repetition() + 1)),
                        command.kind(),
                        between(origin, command.queuedNs()),
                        between(origin, command.submittedNs()),
                        between(origin, command.startNs()),
                        between(origin, command.endNs()),
                        between(command.startNs(), command.endNs())))
                .toList();
    }

    private static String between(@Nullable Long from, @Nullable Long to) {
        return from == null || to == null ? "-" : duration(to - from);
    }
}
