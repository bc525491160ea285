package dev.clide.report;

import dev.clide.capture.CaptureResult;
import dev.clide.capture.program.SavedPrograms;
import dev.clide.capture.recording.CallStack;
import dev.clide.capture.recording.FailedCall;
import dev.clide.capture.recording.HostBuild;
import dev.clide.capture.recording.HostDevice;
import dev.clide.capture.recording.HostKernel;
import dev.clide.capture.recording.Omission;
import dev.clide.capture.recording.Recording;
import dev.clide.device.DriverBuild;
import dev.clide.device.finding.Finding;
import dev.clide.source.DisplayPaths;
import dev.clide.source.Severity;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A capture's result in each format. */
public final class CaptureReport {
    private CaptureReport() {}

    public static String text(CaptureResult result, TerminalStyle style) {
        StringBuilder text = new StringBuilder();
        result.findings().forEach(finding -> text.append(DiagnosticText.of(finding, style)));
        return text + ReplayText.list(result.replays(), style);
    }

    /** As in "Captured 2 builds and 3 of 1000 launches into clide-capture". */
    public static String summary(CaptureResult result) {
        Recording recording = result.recording();
        int builds = recording.builds().size();
        int kept = recording.launches().size();
        long launches = Math.max(
                kept,
                recording.kernels().stream().mapToLong(HostKernel::launches).sum());
        return "Captured " + builds + (builds == 1 ? " build" : " builds") + " and "
                + (kept == launches ? "" : kept + " of ")
                + launches + (launches == 1 ? " launch" : " launches")
                + (result.folder() == null
                        ? ""
                        : " into " + TerminalStyle.printable(DisplayPaths.display(result.folder())))
                + (result.saved() == null ? "" : "\n" + summary(result.saved()))
                + (result.folder() == null ? "" : ReplayText.nextSteps(result.replays(), result.folder()));
    }

    private static String summary(SavedPrograms saved) {
        String file = TerminalStyle.printable(DisplayPaths.display(saved.file()));
        int added = saved.added().size();
        int excluded = saved.excluded().size();
        return "Added " + (added == 0 ? "no" : added) + (added == 1 ? " program" : " programs") + " to " + file
                + (saved.present() == 0 ? "" : ", which had " + saved.present() + " of the host's already")
                + (excluded == 0
                        ? ""
                        : "; its `exclude` has " + excluded + (excluded == 1 ? " kernel file" : " kernel files")
                                + " that the host did not build and that cannot be built alone");
    }

    private record Document(
            @Inline ReportJson<BuildJson> report,
            List<ReplayJson> runs,
            @Nullable Integer hostStatus,
            @Nullable Path folder,
            List<FailedCallJson> failedCalls,
            List<Omission> omissions) {}

    private record BuildJson(
            int number,
            HostBuild.Step step,
            String options,
            @Nullable String device,
            DriverBuild.Status status,
            String log,
            long times) {
        static BuildJson of(HostBuild build) {
            DriverBuild.Status status = build.status() == null
                    ? DriverBuild.Status.CRASHED
                    : build.succeeded() ? DriverBuild.Status.PASSED : DriverBuild.Status.FAILED;
            return new BuildJson(
                    build.number(),
                    build.step(),
                    build.options(),
                    build.devices().stream().map(HostDevice::name).findFirst().orElse(null),
                    status,
                    build.logs().stream()
                            .map(HostBuild.DeviceLog::text)
                            .distinct()
                            .collect(Collectors.joining("\n")),
                    build.times());
        }
    }

    private record FailedCallJson(
            String function,
            int status,
            String name,
            long times,
            @Nullable String caller,
            @Nullable Path file,
            @Nullable Integer line) {
        static FailedCallJson of(FailedCall call) {
            Optional<CallStack.HostLine> place = call.stack().place();
            return new FailedCallJson(
                    call.function(),
                    call.status().code(),
                    call.status().name(),
                    call.times(),
                    Objects.toString(call.stack().caller(), null),
                    place.map(CallStack.HostLine::file).orElse(null),
                    place.map(CallStack.HostLine::line).orElse(null));
        }
    }

    public static String json(CaptureResult result) {
        Recording recording = result.recording();
        return JsonOutput.print(new Document(
                ReportJson.of(
                        result.findings(),
                        recording.builds().stream().map(BuildJson::of).toList(),
                        result.errors()),
                result.replays().stream().map(ReplayJson::of).toList(),
                result.exit() == null ? null : result.exit().status(),
                result.folder(),
                recording.failedCalls().stream().map(FailedCallJson::of).toList(),
                recording.omissions()));
    }

    /** One case for the findings, and one for each error. */
    public static String junit(CaptureResult result) {
        Optional<String> fault = result.findings().stream()
                .filter(finding -> finding.isAtLeast(Severity.ERROR))
                .map(Finding::message)
                .findFirst();
        List<JUnitXml.Case> cases = new ArrayList<>();
        if (fault.isPresent() || result.errors().isEmpty()) {
            JUnitXml.CaseStatus verdict = fault.isPresent() ? JUnitXml.CaseStatus.FAILURE : JUnitXml.CaseStatus.PASSED;
            cases.add(new JUnitXml.Case(
                    "clide capture", "host", 0, verdict, fault.orElse(""), text(result, TerminalStyle.PLAIN)));
        }
        result.errors().stream().map(JUnitXml.Case::of).forEach(cases::add);
        return JUnitXml.of("clide capture", cases);
    }
}
