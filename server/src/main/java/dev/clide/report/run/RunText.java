package dev.clide.report.run;

import dev.clide.device.DriverBuild;
import dev.clide.device.finding.Finding;
import dev.clide.report.DiagnosticText;
import dev.clide.report.TerminalStyle;
import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.plan.Timeline;
import dev.clide.run.watch.Sanitized;
import dev.clide.source.Diagnostic;
import dev.clide.source.DisplayPaths;
import dev.clide.source.Severity;
import dev.clide.status.ExitStatus;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs for a terminal. A diagnostic that several runs meet is shown with the first. */
public final class RunText {
    private static final int PREVIEW_ELEMENTS = 64;
    private static final int PREVIEW_LINES = 4;
    private static final int LINE_WIDTH = 96;
    private static final int TIMELINE_ROWS = 16;

    private final TerminalStyle style;
    private final Set<Diagnostic> shown = new HashSet<>();

    public RunText(TerminalStyle style) {
        this.style = style;
    }

    public String problems(List<Diagnostic> problems) {
        return findings(problems.stream().map(Finding::of).toList());
    }

    /** With its outputs, as {@code clide run} shows it. */
    public String full(RunResult run) {
        StringBuilder text = new StringBuilder(heading(run));
        PlanOutcome.Results results = run.results();
        for (PlanOutcome.Output output : run.outputs()) {
            text.append("  " + style.bold(TerminalStyle.printable(output.name())) + " "
                    + TerminalStyle.printable(RunPhrases.type(output)) + "\n");
            text.append(preview(output)).append(line(4, RunPhrases.statistics(output)));
            RunPhrases.unwritten(output).forEach(fact -> text.append(line(4, fact)));
            if (output.comparison() != null) {
                text.append(line(4, RunPhrases.comparisonSummary(output.comparison())));
            }
        }
        if (results != null && results.timeline() != null) {
            text.append(timeline(results.timeline()));
        }
        return text + printfOutput(run) + findings(run.findings());
    }

    /** As {@code clide profile} shows it, above the profile. */
    public String withoutOutputs(RunResult run) {
        return heading(run) + findings(run.findings());
    }

    private String heading(RunResult run) {
        StringBuilder text =
                new StringBuilder(status(run) + " " + style.bold(TerminalStyle.printable(run.name())) + "\n");
        text.append(line(2, RunPhrases.launch(run)));
        RunPhrases.performance(run).forEach(fact -> text.append(line(2, fact)));
        RunPhrases.watching(run).forEach(fact -> text.append(line(2, fact)));
        return text + remarks(run);
    }

    /** A line, and what went wrong if anything did, as {@code clide test} shows it. */
    public String brief(RunResult run, boolean withDevice) {
        boolean unchecked = run.results() != null
                && run.outputs().stream().allMatch(output -> output.comparison() == null)
                && run.plan() != null
                && run.plan().recordingSites().isEmpty();
        return status(run) + " "
                + TerminalStyle.printable(DisplayPaths.display(run.file()) + ": " + run.name()
                        + (withDevice ? " on " + run.device() : ""))
                + (unchecked ? style.dim(" (expects nothing)") : "") + unwatched(run) + remarks(run)
                + (run.status() == DriverBuild.Status.PASSED ? "" : unwrittenInFailed(run) + printfOutput(run))
                + findings(run.findings());
    }

    /** Ends a test's line. A sample is usual, so only a run that was not watched at all gets its reason. */
    private String unwatched(RunResult run) {
        Sanitized seen = run.sanitized();
        if (seen == null || seen.reason() == null) {
            return "\n";
        }
        return seen.groups() == 0
                ? "\n" + line(2, RunPhrases.watching(run).get(0))
                : style.dim(" (" + RunPhrases.extent(seen) + ")") + "\n";
    }

    public String brief(RunReport report) {
        boolean severalDevices =
                report.runs().stream().map(run -> run.device().id()).distinct().count() > 1;
        StringBuilder text = new StringBuilder(problems(report.problems()));
        report.runs().forEach(run -> text.append(brief(run, severalDevices)));
        return text + summary(report);
    }

    public String summary(RunReport report) {
        List<String> counts = new ArrayList<>();
        for (DriverBuild.Status status : DriverBuild.Status.values()) {
            long count =
                    report.runs().stream().filter(run -> run.status() == status).count();
            if (count > 0 || status == DriverBuild.Status.PASSED) {
                counts.add(colorByStatus(status, count + " " + status.label().replace('-', ' ')));
            }
        }
        List<String> devices =
                report.runs().stream().map(run -> run.device().id()).distinct().toList();
        String where = devices.isEmpty()
                ? ""
                : " on " + (devices.size() == 1 ? report.runs().get(0).device().label() : devices.size() + " devices");
        boolean incomplete = report.status().compareTo(ExitStatus.KERNEL) > 0;
        return report.runs().size() + (report.runs().size() == 1 ? " run" : " runs") + TerminalStyle.printable(where)
                + ": "
                + String.join(", ", counts)
                + (incomplete ? ", " + style.of(Severity.ERROR, "and not everything could be run") : "") + "\n";
    }

    private String status(RunResult run) {
        return colorByStatus(run.status(), run.status().label());
    }

    private String colorByStatus(DriverBuild.Status status, String text) {
        return status == DriverBuild.Status.PASSED
                ? style.success(text)
                : style.of(status == DriverBuild.Status.SKIPPED ? Severity.WARNING : Severity.ERROR, text);
    }

    private static String remarks(RunResult run) {
        StringBuilder text = new StringBuilder(
                run.status() == DriverBuild.Status.SKIPPED ? line(2, String.valueOf(run.message())) : "");
        run.assumptions()
                .forEach(assumed -> text.append(
                        line(2, "assumed " + assumed.key() + " = " + assumed.value() + "  # " + assumed.reason())));
        run.notes().forEach(note -> text.append(line(2, note)));
        run.written().forEach(file -> text.append(line(2, "wrote " + DisplayPaths.display(file))));
        return text.toString();
    }

    private static String unwrittenInFailed(RunResult run) {
        StringBuilder text = new StringBuilder();
        for (PlanOutcome.Output output : run.outputs()) {
            if (output.comparison() != null && !output.comparison().passed()) {
                RunPhrases.unwritten(output).forEach(fact -> text.append(line(2, output.name() + ": " + fact)));
            }
        }
        return text.toString();
    }

    private static String printfOutput(RunResult run) {
        return run.printf().isEmpty() ? "" : line(2, "printf") + line(4, run.printf());
    }

    public String findings(List<Finding> findings) {
        StringBuilder text = new StringBuilder();
        findings.stream()
                .filter(finding -> shown.add(finding.diagnostic()))
                .forEach(finding -> text.append(DiagnosticText.of(finding, style)));
        return text.toString();
    }

    private static String preview(PlanOutcome.Output output) {
        List<String> lines = new ArrayList<>();
        StringBuilder line = new StringBuilder();
        long count = 0;
        for (String element : RunPhrases.elements(output, PREVIEW_ELEMENTS)) {
            if (!line.isEmpty() && line.length() + element.length() + 2 > LINE_WIDTH) {
                if (lines.size() == PREVIEW_LINES - 1) {
                    break;
                }
                lines.add(line + ",");
                line.setLength(0);
            }
            line.append(line.isEmpty() ? "" : ", ")
                    .append(
                            element.length() > 2 * LINE_WIDTH
                                    ? element.substring(0, 2 * LINE_WIDTH) + " ..."
                                    : element);
            count++;
        }
        long more = output.shape().length() - count;
        lines.add(line + (more > 0 ? ", ... " + more + " more" : ""));
        return line(4, String.join("\n", lines));
    }

    private static String timeline(Timeline timeline) {
        List<List<String>> rows = new ArrayList<>(RunPhrases.rows(timeline, TIMELINE_ROWS));
        StringBuilder text = new StringBuilder(line(2, RunPhrases.caption(timeline, rows.size())));
        rows.add(0, RunPhrases.TIMELINE_HEADINGS);
        int width = rows.stream().mapToInt(row -> row.get(0).length()).max().orElse(1);
        rows.forEach(row ->
                text.append(line(4, ("%-" + width + "s  %-7s %10s %10s %10s %10s %10s").formatted(row.toArray()))));
        return text.toString();
    }

    private static String line(int indent, String text) {
        return TerminalStyle.printable(text.indent(indent));
    }
}
