package dev.clide.report.run;

import dev.clide.device.DriverBuild;
import dev.clide.device.finding.Finding;
import dev.clide.report.DiagnosticText;
import dev.clide.report.TerminalStyle;
import dev.clide.run.ProfiledRun;
import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.run.compare.DeviceComparison;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.plan.Timeline;
import dev.clide.source.Diagnostic;
import dev.clide.source.DisplayPaths;
import dev.clide.status.Failure;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Runs for an editor with no view of its own. It reads well as plain text too, and the user's text stays text. */
public final class RunMarkdown {
    private static final int PREVIEW_ELEMENTS = 256;
    private static final int PREVIEW_ROWS = 32;
    private static final int LINE_WIDTH = 100;
    private static final int TIMELINE_ROWS = 100;
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*<>|~&#$]|(?<![\\p{L}\\p{N}])_|](?=[(\\[:])");

    private final List<String> blocks = new ArrayList<>();

    private RunMarkdown() {}

    public static String of(RunReport report, List<DeviceComparison> comparisons, List<ProfiledRun> profiles) {
        RunMarkdown page = new RunMarkdown();
        for (Failure failure : report.errorsOutsideRuns()) {
            page.code(TerminalStyle.PLAIN.failure(failure));
        }
        for (Diagnostic problem : report.problems()) {
            page.code(DiagnosticText.of(problem, TerminalStyle.PLAIN));
        }
        comparisons.forEach(comparison -> page.code(ComparisonReport.text(comparison, TerminalStyle.PLAIN)));
        for (ProfiledRun profiled : profiles) {
            if (profiled.counted().profile() != null) {
                page.blocks.add("# " + escaped(profiled.run().name()) + ": profile");
                page.code(ProfileText.of(profiled, TerminalStyle.PLAIN));
            }
        }
        report.runs().forEach(page::add);
        return String.join("\n\n", page.blocks) + "\n";
    }

    /** One line of plain text, for a message. */
    public static String summary(RunReport report) {
        if (!report.errors().isEmpty()) {
            return firstLine(report.errors().get(0).getMessage());
        }
        if (report.runs().size() != 1) {
            return new RunText(TerminalStyle.PLAIN).summary(report).strip();
        }
        RunResult run = report.runs().get(0);
        String text = run.name() + " " + run.status().label().replace('-', ' ');
        if (run.message() != null || run.results() == null) {
            return text + ": " + firstLine(String.valueOf(run.message()));
        }
        return text
                + (run.device().isSimulator() ? ", simulated in " : " in ")
                + RunPhrases.duration(run.results().timing().medianNs())
                + run.outputs().stream()
                        .limit(2)
                        .map(output -> "; " + output.name() + " = " + String.join(", ", RunPhrases.elements(output, 4))
                                + (output.shape().length() > 4 ? ", ..." : ""))
                        .collect(Collectors.joining());
    }

    private static String firstLine(String text) {
        return text.lines().findFirst().orElse("");
    }

    private void add(RunResult run) {
        blocks.add("# " + escaped(run.name()) + ": " + run.status().label());
        List<String> facts = new ArrayList<>(List.of(RunPhrases.launch(run)));
        PlanOutcome.Results results = run.results();
        facts.addAll(RunPhrases.performance(run));
        facts.addAll(RunPhrases.watching(run));
        if (run.status() == DriverBuild.Status.SKIPPED) {
            facts.add(String.valueOf(run.message()));
        }
        facts.addAll(run.notes());
        run.written().forEach(file -> facts.add("wrote " + DisplayPaths.display(file)));
        list(facts);
        for (Finding finding : run.findings()) {
            code(DiagnosticText.of(finding, TerminalStyle.PLAIN));
        }
        if (!run.assumptions().isEmpty()) {
            blocks.add("## Assumed");
            code(run.assumptions().stream()
                    .map(each -> each.key() + " = " + each.value() + "  # " + each.reason())
                    .collect(Collectors.joining("\n")));
        }
        run.outputs().forEach(this::add);
        if (!run.printf().isEmpty()) {
            blocks.add("## printf");
            code(run.printf());
        }
        if (results != null && results.timeline() != null) {
            add(results.timeline());
        }
    }

    private void add(PlanOutcome.Output output) {
        blocks.add("## " + escaped(output.name()));
        List<String> facts = new ArrayList<>(List.of(RunPhrases.type(output), RunPhrases.statistics(output)));
        facts.addAll(RunPhrases.unwritten(output));
        if (output.comparison() != null) {
            facts.add(RunPhrases.comparisonSummary(output.comparison()));
        }
        list(facts);
        List<String> elements = RunPhrases.elements(output, PREVIEW_ELEMENTS);
        int width = elements.stream().mapToInt(String::length).max().orElse(1) + 2;
        int columns = Integer.highestOneBit(Math.max(1, Math.min(16, LINE_WIDTH / width)));
        int count = Math.min(elements.size(), columns * PREVIEW_ROWS);
        StringBuilder grid = new StringBuilder();
        for (int at = 0; at < count; at++) {
            grid.append(at % columns == 0 ? (at == 0 ? "" : "\n") + padded("[" + at + "]", 5) : "");
            grid.append(padded(elements.get(at), width));
        }
        code(grid
                + (count < output.shape().length() ? "\n... " + (output.shape().length() - count) + " more" : ""));
    }

    private static String padded(String text, int width) {
        return " ".repeat(width - text.length()) + text;
    }

    private void add(Timeline timeline) {
        List<List<String>> rows = new ArrayList<>(RunPhrases.rows(timeline, TIMELINE_ROWS));
        blocks.add("## Timeline");
        blocks.add(RunPhrases.caption(timeline, rows.size()) + ".");
        rows.add(0, RunPhrases.TIMELINE_HEADINGS);
        rows.add(1, Collections.nCopies(RunPhrases.TIMELINE_HEADINGS.size(), "---"));
        blocks.add(rows.stream()
                .map(row -> row.stream().map(RunMarkdown::escaped).collect(Collectors.joining(" | ", "| ", " |")))
                .collect(Collectors.joining("\n")));
    }

    private void list(List<String> items) {
        blocks.add(items.stream().map(item -> "- " + escaped(item)).collect(Collectors.joining("\n")));
    }

    /** The fence is longer than any run of backticks inside. */
    private void code(String text) {
        String fence = "```";
        while (text.contains(fence)) {
            fence += fence;
        }
        blocks.add(fence + "text\n" + TerminalStyle.printable(text).stripTrailing() + "\n" + fence);
    }

    /** An underscore within a word, and a bracket that no link follows, mean nothing to Markdown and are left alone. */
    private static String escaped(String text) {
        return MARKUP.matcher(TerminalStyle.printable(text).replace('\n', ' ')).replaceAll("\\\\$0");
    }
}
