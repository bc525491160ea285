package dev.clide.report;

import dev.clide.check.CheckResult;
import dev.clide.device.DriverBuild;
import dev.clide.device.driver.Device;
import dev.clide.device.finding.BuildRecord;
import dev.clide.device.finding.Finding;
import dev.clide.report.ReportJson.Build;
import dev.clide.source.DisplayPaths;
import dev.clide.source.Severity;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A check's result in each format. */
public final class CheckReport {
    private CheckReport() {}

    /** @param logs whether to show each driver's own text as well */
    public static String text(CheckResult result, boolean logs, TerminalStyle style) {
        StringBuilder text = new StringBuilder();
        result.findings().forEach(finding -> text.append(DiagnosticText.of(finding, style)));
        for (BuildRecord built : logs ? result.builds() : List.<BuildRecord>of()) {
            String configuration = built.variant().configuration();
            String heading = "Build log of "
                    + (built.variant().program() == null
                            ? DisplayPaths.display(built.file())
                            : "the program `" + built.variant().program() + "`")
                    + " on "
                    + built.variant().device() + (configuration == null ? "" : " in " + configuration) + ": "
                    + built.build().status().label();
            text.append(style.bold(TerminalStyle.printable(heading)))
                    .append('\n')
                    .append(TerminalStyle.printable(built.build().log().indent(2)));
        }
        return text.toString();
    }

    public static String summary(CheckResult result, TerminalStyle style) {
        List<String> counts = new ArrayList<>();
        for (Severity severity : Severity.values()) {
            long count = result.findings().stream()
                    .filter(finding -> finding.diagnostic().severity() == severity)
                    .count();
            if (count > 0) {
                counts.add(style.of(severity, pluralize(count, severity == Severity.INFO ? "note" : severity.label())));
            }
        }
        if (counts.isEmpty()) {
            counts.add(result.failures().isEmpty() ? style.success("no errors") : "no errors so far");
        }
        if (result.known() > 0) {
            counts.add(result.known() + " more in the baseline");
        }
        if (!result.failures().isEmpty()) {
            counts.add(style.of(Severity.ERROR, "but the check is incomplete"));
        }
        return "Checked " + pluralize(result.files().size(), "file") + builds(result) + ": " + String.join(", ", counts)
                + skipped(result) + leftOut(result);
    }

    /** After a failure, the summary already says that the check is incomplete. */
    private static String skipped(CheckResult result) {
        long count = result.builds().stream()
                .filter(built -> built.build().status() == DriverBuild.Status.SKIPPED)
                .count();
        return count == 0 || !result.failures().isEmpty() ? "" : "; skipped " + pluralize(count, "build");
    }

    private static String leftOut(CheckResult result) {
        List<String> parts = new ArrayList<>();
        result.leftOut()
                .forEach((cause, count) -> parts.add(pluralize(count, "file")
                        + switch (cause) {
                            case GITIGNORE -> " by .gitignore";
                            case EXCLUDE -> " by `exclude`";
                        }));
        return parts.isEmpty() ? "" : "; left out " + String.join(" and ", parts);
    }

    private static String builds(CheckResult result) {
        List<BuildRecord> builds = result.builds().stream()
                .filter(built -> built.build().status() != DriverBuild.Status.SKIPPED)
                .toList();
        List<Device> devices = builds.stream()
                .map(built -> built.variant().device())
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        if (devices.isEmpty()) {
            return " without a driver";
        }
        long cached = builds.stream().filter(BuildRecord::cached).count();
        String where = " on "
                + (devices.size() == 1 ? TerminalStyle.printable(devices.get(0).label()) : devices.size() + " devices");
        return builds.size() == result.files().size() && cached == 0
                ? where
                : where + " (" + pluralize(builds.size(), "build")
                        + (cached == 0 ? "" : ", " + cached + " from the cache") + ")";
    }

    private static String pluralize(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private record Document(@Inline ReportJson<CheckedBuild> report, List<?> runs, List<Path> files, int baselined) {}

    private record CheckedBuild(@Inline Build build, boolean cached) {}

    public static String json(CheckResult result) {
        List<CheckedBuild> builds = result.builds().stream()
                .map(built -> new CheckedBuild(Build.of(built), built.cached()))
                .toList();
        List<Path> files =
                result.files().stream().map(CheckResult.FileResult::file).toList();
        return JsonOutput.print(new Document(
                ReportJson.of(result.findings(), builds, result.failures()), List.of(), files, result.known()));
    }

    /** One case for each source, each project file with findings, and each failure that belongs to none. */
    public static String junit(CheckResult result, Severity failOn) {
        List<JUnitXml.Case> cases = new ArrayList<>();
        Set<String> shown = new HashSet<>();
        for (CheckResult.FileResult file : withProjectFiles(result)) {
            StringBuilder detail = new StringBuilder();
            file.findings().forEach(finding -> detail.append(DiagnosticText.of(finding, TerminalStyle.PLAIN)));
            file.failures().forEach(failure -> detail.append(TerminalStyle.PLAIN.failure(failure)));
            file.failures().forEach(failure -> shown.add(failure.getMessage()));
            Optional<String> fault = file.findings().stream()
                    .filter(finding -> finding.isAtLeast(failOn))
                    .map(Finding::message)
                    .findFirst();
            Optional<String> trouble =
                    file.failures().stream().map(Failure::getMessage).findFirst();
            JUnitXml.CaseStatus verdict = fault.isPresent()
                    ? JUnitXml.CaseStatus.FAILURE
                    : trouble.isPresent() ? JUnitXml.CaseStatus.ERROR : JUnitXml.CaseStatus.PASSED;
            String name = DisplayPaths.display(file.file());
            String message = fault.or(() -> trouble).orElse("");
            cases.add(new JUnitXml.Case("clide check", name, file.nanos(), verdict, message, detail.toString()));
        }
        result.failures().stream()
                .filter(failure -> !shown.contains(failure.getMessage()))
                .map(JUnitXml.Case::of)
                .forEach(cases::add);
        return JUnitXml.of("clide check", cases);
    }

    /** A finding in a project file belongs to no source, and can fail the check all the same. */
    private static List<CheckResult.FileResult> withProjectFiles(CheckResult result) {
        Set<Finding> ofSources = new HashSet<>();
        result.files().forEach(file -> ofSources.addAll(file.findings()));
        List<CheckResult.FileResult> all = new ArrayList<>(result.files());
        result.findings().stream()
                .filter(finding -> !ofSources.contains(finding))
                .collect(Collectors.groupingBy(
                        finding -> finding.diagnostic().span().file().path(), TreeMap::new, Collectors.toList()))
                .forEach((path, findings) -> all.add(new CheckResult.FileResult(path, findings, List.of(), 0)));
        return all;
    }
}
