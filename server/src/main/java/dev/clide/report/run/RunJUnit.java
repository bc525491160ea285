package dev.clide.report.run;

import dev.clide.report.DiagnosticText;
import dev.clide.report.JUnitXml;
import dev.clide.report.TerminalStyle;
import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.source.Diagnostic;
import dev.clide.source.DisplayPaths;
import dev.clide.status.ExitStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs as JUnit's XML: a case for each run on each device, and one for each thing that could not be run. */
public final class RunJUnit {
    private RunJUnit() {}

    public static String of(RunReport report) {
        boolean severalDevices =
                report.runs().stream().map(run -> run.device().id()).distinct().count() > 1;
        List<JUnitXml.Case> cases = new ArrayList<>();
        for (RunResult run : report.runs()) {
            cases.add(new JUnitXml.Case(
                    DisplayPaths.display(run.file()),
                    run.name() + (severalDevices ? " on " + run.device() : ""),
                    run.nanos(),
                    caseStatus(run),
                    Objects.requireNonNullElse(run.message(), ""),
                    run.message() == null ? run.printf() : new RunText(TerminalStyle.PLAIN).full(run)));
        }
        for (Diagnostic problem : report.problems()) {
            String file = DisplayPaths.display(problem.span().file().path());
            cases.add(new JUnitXml.Case(
                    file,
                    problem.span().toString(),
                    0,
                    JUnitXml.CaseStatus.ERROR,
                    problem.message(),
                    DiagnosticText.of(problem, TerminalStyle.PLAIN)));
        }
        report.errorsOutsideRuns().forEach(failure -> cases.add(JUnitXml.Case.of(failure)));
        return JUnitXml.of("clide test", cases);
    }

    private static JUnitXml.CaseStatus caseStatus(RunResult run) {
        return switch (run.status()) {
            case PASSED -> JUnitXml.CaseStatus.PASSED;
            case SKIPPED -> JUnitXml.CaseStatus.SKIPPED;
            default -> run.exitStatus() == ExitStatus.KERNEL ? JUnitXml.CaseStatus.FAILURE : JUnitXml.CaseStatus.ERROR;
        };
    }
}
