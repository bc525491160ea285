package dev.clide.report;

import dev.clide.capture.replay.Replay;
import dev.clide.run.watch.Sanitized;
import dev.clide.source.DisplayPaths;
import dev.clide.source.Severity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Says what became of a capture's launches, and what can be done with them. */
final class ReplayText {
    private ReplayText() {}

    static String list(List<Replay> replays, TerminalStyle style) {
        StringBuilder text = new StringBuilder();
        for (Replay replay : replays) {
            if (replay instanceof Replay.Written run) {
                text.append(style.success("kept") + " "
                        + TerminalStyle.printable(DisplayPaths.display(run.file()) + ": " + run.name())
                        + style.dim(TerminalStyle.printable(" (" + scope(run) + ")")) + "\n");
                remarks(run).forEach(remark -> text.append("  " + TerminalStyle.printable(remark) + "\n"));
            } else if (replay instanceof Replay.LeftOut left) {
                String launch = "launch " + (left.launch().earlier() + 1) + " of `"
                        + left.launch().call().kernel().name() + "`: " + left.reason();
                text.append(style.of(Severity.WARNING, "left out") + " " + TerminalStyle.printable(launch) + "\n");
            }
        }
        return text.toString();
    }

    private static String scope(Replay.Written run) {
        Sanitized seen = run.sanitized();
        return (run.checked().isEmpty() ? "expects nothing" : "checks " + String.join(", ", run.checked()))
                + (seen.groups() == 0
                        ? ""
                        : "; watched " + seen.groups() + " of " + seen.totalGroups()
                                + (seen.totalGroups() == 1 ? " work-group" : " work-groups"));
    }

    private static List<String> remarks(Replay.Written run) {
        List<String> remarks = new ArrayList<>(run.expectations().notes());
        run.unchecked().forEach((output, reason) -> remarks.add("`" + output + "` is not checked: " + reason));
        if (run.sanitized().groups() == 0) {
            remarks.add(
                    "not watched: " + String.valueOf(run.sanitized().reason()).replace("\n", "; "));
        }
        return remarks;
    }

    /** Starts with a line break, unless there is no run. */
    static String nextSteps(List<Replay> replays, Path folder) {
        if (replays.stream().noneMatch(Replay.Written.class::isInstance)) {
            return "";
        }
        String path = TerminalStyle.printable(DisplayPaths.display(folder));
        String word = path.matches("[\\w./\\\\:][\\w./\\\\:-]*") ? path : "'" + path.replace("'", "'\\''") + "'";
        return "\nReplay with `clide test " + word
                + "`; add `--sanitize` to watch every work-group, or `--device` for another device";
    }
}
