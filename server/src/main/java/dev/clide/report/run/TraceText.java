package dev.clide.report.run;

import dev.clide.debug.trace.WorkItemTrace;
import dev.clide.report.TerminalStyle;
import dev.clide.source.DisplayPaths;
import java.util.List;
import java.util.stream.Collectors;

/** A trace for a terminal: each step's place, its line of source, and what it wrote. */
public final class TraceText {
    /** A longer line pushes only its own values to the right. */
    private static final int WIDEST_SOURCE = 60;

    private static final int LONGEST_SOURCE = 200;

    private TraceText() {}

    public static String of(WorkItemTrace trace, TerminalStyle style) {
        List<WorkItemTrace.Step> steps = trace.steps();
        int placeWidth =
                steps.stream().mapToInt(step -> place(step).length()).max().orElse(0);
        int sourceWidth = steps.stream()
                .mapToInt(step -> source(step).length())
                .filter(length -> length <= WIDEST_SOURCE)
                .max()
                .orElse(0);
        String id = trace.workItem().stream().map(String::valueOf).collect(Collectors.joining(", "));
        StringBuilder text = new StringBuilder("trace of work-item (" + id + "):\n");
        for (WorkItemTrace.Step step : steps) {
            if (step.folded() > 0) {
                text.append("  " + style.dim("... " + step.folded() + " steps of the loop") + "\n");
            }
            String values = step.values().entrySet().stream()
                    .map(value -> TerminalStyle.printable(value.getKey() + " = " + value.getValue()))
                    .collect(Collectors.joining(", "));
            text.append("  " + style.dim(padded(place(step), placeWidth)) + "  ")
                    .append(
                            values.isEmpty()
                                    ? source(step)
                                    : padded(source(step), sourceWidth) + "  " + style.bold(values))
                    .append('\n');
        }
        if (trace.unfinished() != null) {
            text.append("  the trace ends here: " + TerminalStyle.printable(trace.unfinished()) + "\n");
        }
        return text.toString();
    }

    private static String place(WorkItemTrace.Step step) {
        return TerminalStyle.printable(DisplayPaths.display(step.at().file().path())) + ":"
                + (step.at().line() + 1);
    }

    private static String source(WorkItemTrace.Step step) {
        String line = step.at().file().lineText(step.at().line()).strip().replace('\t', ' ');
        String shown = line.length() > LONGEST_SOURCE ? line.substring(0, LONGEST_SOURCE) + "..." : line;
        return "  ".repeat(step.depth()) + TerminalStyle.printable(shown);
    }

    private static String padded(String text, int width) {
        return text + " ".repeat(Math.max(0, width - text.length()));
    }
}
