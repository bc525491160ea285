package dev.clide.report.run;

import dev.clide.report.TerminalStyle;
import dev.clide.report.TextTable;
import dev.clide.run.ProfiledRun;
import dev.clide.run.simulate.RunCounts;
import dev.clide.run.speed.Bottleneck;
import dev.clide.simulator.profile.Advice;
import dev.clide.simulator.profile.CostModel;
import dev.clide.simulator.profile.Profile;
import dev.clide.simulator.profile.ProfileLine;
import dev.clide.source.DisplayPaths;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A profile for a terminal: the lines, the verdict and the advice. */
public final class ProfileText {
    private static final int MOST_LINES = 40;
    private static final int SOURCE_WIDTH = 56;

    private ProfileText() {}

    /** Empty if nothing was counted. */
    public static String of(ProfiledRun run, TerminalStyle style) {
        Profile profile = run.counted().profile();
        if (profile == null) {
            return "";
        }
        List<String> text = new ArrayList<>();
        text.add(style.bold("profile") + " " + extent(run));
        text.addAll(table(profile.lines(), run.model()));
        if (profile.lines().size() > MOST_LINES) {
            text.add("  the " + MOST_LINES + " costliest of " + profile.lines().size() + " lines; the JSON has all");
        }
        text.add(style.dim("  The counts are a model's, which has no caches and no optimiser."));
        text.add(style.bold("verdict") + " "
                + (run.verdict() == null
                        ? "none, since it takes a passed run that a real device has timed"
                        : verdict(run.verdict())));
        text.add(style.bold("advice") + " for a " + run.model()
                + (profile.advice().isEmpty() ? ": none" : ""));
        for (Advice advice : profile.advice()) {
            text.add(TerminalStyle.printable("  " + DisplayPaths.display(Path.of(advice.path())) + ":" + advice.line()
                    + ": "
                    + words(advice).replace("\n", "\n    ")));
        }
        return String.join("\n", text) + "\n";
    }

    /** Its message, with its gain. */
    public static String words(Advice advice) {
        return advice.message().replace("\n", " (about " + percent(advice.gain()) + " of the cost)\n");
    }

    private static String extent(ProfiledRun run) {
        RunCounts counted = run.counted();
        String groups = counted.isWhole()
                ? "of " + (counted.groups() == 1 ? "the one work-group" : "all " + counted.groups() + " work-groups")
                : "scaled from a sample of " + counted.groups() + " of " + counted.totalGroups() + " work-groups";
        return groups + ", in sub-groups of " + run.subGroup();
    }

    static String verdict(Bottleneck verdict) {
        String shares = percent(verdict.bandwidthShare()) + " of the peak bandwidth and "
                + percent(verdict.arithmeticShare()) + " of the peak arithmetic";
        if (verdict.bound() == Bottleneck.Bound.TOO_LITTLE_WORK) {
            return "bound by too little work: a launch is too small to keep the device busy, at " + shares;
        }
        String bound = "bound by " + verdict.bound().name().toLowerCase(Locale.ROOT);
        return verdict.nearPeak()
                ? bound + ", at " + shares
                : "probably " + bound + ", to judge by the counts; it reaches only " + shares;
    }

    private static List<String> table(List<Profile.Entry> lines, CostModel model) {
        Set<Profile.Entry> shown = lines.stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.counts().costShare()))
                .limit(MOST_LINES)
                .collect(Collectors.toSet());
        boolean namesFiles = shown.stream().map(Profile.Entry::path).distinct().count() > 1;
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "line",
                "cost",
                "executions",
                "operations",
                "active",
                "sectors/load",
                "/store",
                "passes/load",
                "/store",
                ""));
        for (Profile.Entry entry : lines) {
            ProfileLine line = entry.counts();
            if (shown.contains(entry)) {
                rows.add(List.of(
                        (namesFiles ? Path.of(entry.path()).getFileName() + ":" : "") + line.line(),
                        percent(line.costShare()),
                        count(line.executions()),
                        count(line.operations()),
                        percent(line.activeShare()),
                        ratio(line.globalLoads().sectors(), line.globalLoads().requests()),
                        ratio(line.globalStores().sectors(), line.globalStores().requests()),
                        ratio(line.localLoads().passes(), line.localLoads().requests()),
                        ratio(line.localStores().passes(), line.localStores().requests()),
                        entry.text().length() > SOURCE_WIDTH
                                ? entry.text().substring(0, SOURCE_WIDTH - 3) + "..."
                                : entry.text()));
            }
        }
        boolean hasBanks = model == CostModel.GPU
                && lines.stream()
                        .map(Profile.Entry::counts)
                        .anyMatch(line -> line.localLoads().requests()
                                        + line.localStores().requests()
                                > 0);
        int figures = hasBanks ? 9 : 7;
        return TextTable.of(
                rows.stream()
                        .map(row -> IntStream.rangeClosed(0, figures)
                                .mapToObj(at -> row.get(at < figures ? at : row.size() - 1))
                                .toList())
                        .toList(),
                IntStream.range(0, figures).boxed().collect(Collectors.toSet()));
    }

    private static String count(long count) {
        return count == 0 ? "" : SpeedPhrases.metric((double) count, "").strip();
    }

    private static String ratio(long transfers, long requests) {
        return requests == 0 ? "" : String.format(Locale.ROOT, "%.1f", (double) transfers / (double) requests);
    }

    private static String percent(double share) {
        return share > 0 && share < 0.005 ? "<1%" : Math.round(100 * share) + "%";
    }
}
