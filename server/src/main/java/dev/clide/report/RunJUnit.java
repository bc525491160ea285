package dev.clide.report;

import dev.clide.run.RunReport;
import dev.clide.run.RunResult;
import dev.clide.source.Diagnostic;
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
        List<JUnit.Case> cases = new ArrayList<>();
        for (RunResult run : report.runs()) {
            cases.add(new JUnit.Case(
                    Paths.shown(run.file()),
                    run.name() + (severalDevices ? " on " + run.device() : ""),
                    run.nanos(),
                    verdict(run),
                    Objects.requireNonNullElse(run.message(), ""),
                    run.message() == null ? run.printf() : new RunText(Style.PLAIN).full(run)));
        }
        for (Diagnostic problem : report.problems()) {
            String file = Paths.shown(problem.span().file().path());
            cases.add(new JUnit.Case(
                    file,
                    problem.span().toString(),
                    0,
                    JUnit.Verdict.ERROR,
                    problem.message(),
                    DiagnosticText.of(problem, Style.PLAIN)));
        }
        report.unplacedErrors().forEach(failure -> cases.add(JUnit.Case.of(failure)));
        return JUnit.of("clide test", cases);
    }

    private static JUnit.Verdict verdict(RunResult run) {
        return switch (run.status()) {
            case PASSED -> JUnit.Verdict.PASSED;
            case SKIPPED -> JUnit.Verdict.SKIPPED;
            default -> run.blame() == ExitStatus.KERNEL ? JUnit.Verdict.FAILURE : JUnit.Verdict.ERROR;
        };
    }
}
