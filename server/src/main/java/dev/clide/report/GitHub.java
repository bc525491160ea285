package dev.clide.report;

import dev.clide.check.Finding;
import dev.clide.source.Diagnostic;
import dev.clide.source.Severity;
import dev.clide.status.Failure;
import java.io.File;
import java.nio.file.Path;
import java.util.List;

/** Workflow commands, which GitHub Actions shows as annotations on the lines of a pull request. */
public final class GitHub {
    private GitHub() {}

    public static String of(List<Finding> findings, List<Failure> failures) {
        StringBuilder text = new StringBuilder();
        for (Finding finding : findings) {
            Diagnostic diagnostic = finding.diagnostic();
            Range range = Range.of(diagnostic.span());
            text.append("::"
                            + (finding.reaches(Severity.WARNING)
                                    ? diagnostic.severity().label()
                                    : "notice"))
                    .append(" file="
                            + property(inWorkspace(diagnostic.span().file().path())))
                    .append(",line=" + range.line() + ",endLine=" + range.endLine());
            // GitHub takes columns only within one line.
            if (range.line() == range.endLine()) {
                text.append(",col=" + range.column() + ",endColumn=" + range.endColumn());
            }
            text.append(",title=" + property(diagnostic.code()) + "::" + data(finding.message()) + "\n");
        }
        failures.forEach(failure -> text.append("::error title=clide::" + data(failure.getMessage()) + "\n"));
        return text.toString();
    }

    /** Annotations name files from the repository's root, whatever the step's working directory. */
    private static String inWorkspace(Path file) {
        Path workspace = Path.of(System.getenv().getOrDefault("GITHUB_WORKSPACE", ""));
        String name = workspace.isAbsolute() && file.startsWith(workspace)
                ? workspace.relativize(file).toString()
                : Paths.shown(file);
        return name.replace(File.separatorChar, '/');
    }

    private static String data(String text) {
        return Style.printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"));
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
