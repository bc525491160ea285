package dev.clide.report.run;

import dev.clide.device.finding.BuildRecord;
import dev.clide.device.finding.Finding;
import dev.clide.device.protocol.KernelResources;
import dev.clide.language.semantics.type.StructLayout;
import dev.clide.report.DiagnosticText;
import dev.clide.report.Inline;
import dev.clide.report.ReportJson;
import dev.clide.report.ReportJson.Build;
import dev.clide.report.TerminalStyle;
import dev.clide.run.CompiledSource;
import dev.clide.source.DisplayPaths;
import dev.clide.status.Failure;
import java.util.List;

/** What compilers made of a source, as {@code clide inspect} shows it. */
public final class InspectReport {
    private InspectReport() {}

    public static String text(CompiledSource compiled, TerminalStyle style) {
        String configuration = compiled.variant().configuration();
        StringBuilder text = new StringBuilder(TerminalStyle.printable(DisplayPaths.display(compiled.file()) + " on "
                + compiled.device() + (configuration == null ? "" : " in " + configuration) + "\n"));
        List<StructLayout> structs = compiled.structs();
        for (KernelResources facts : compiled.kernels()) {
            text.append("  " + style.bold(TerminalStyle.printable(facts.kernel())) + ": "
                    + TerminalStyle.printable(String.join(", ", SpeedPhrases.resources(facts))) + "\n");
            compiled.signatures().stream()
                    .filter(kernel -> kernel.name().equals(facts.kernel()))
                    .flatMap(kernel -> KernelInterface.of(kernel, structs).lines().stream())
                    .forEach(line -> text.append("  " + line + "\n"));
        }
        for (StructLayout struct : structs) {
            struct.lines().forEach(line -> text.append("  " + TerminalStyle.printable(line) + "\n"));
        }
        compiled.findings().forEach(finding -> text.append(DiagnosticText.of(finding, style)));
        return text.toString();
    }

    public record InspectedBuild(
            @Inline Build build, List<CompiledJson> compiled, List<KernelInterface> kernels, List<StructJson> structs) {
        static InspectedBuild of(CompiledSource source) {
            List<StructLayout> structs = source.structs();
            return new InspectedBuild(
                    Build.of(new BuildRecord(source.file(), source.variant(), source.build(), false)),
                    source.kernels().stream().map(CompiledJson::of).toList(),
                    source.signatures().stream()
                            .map(kernel -> KernelInterface.of(kernel, structs))
                            .toList(),
                    structs.stream()
                            .map(struct -> StructJson.of(struct, structs))
                            .toList());
        }
    }

    public static ReportJson<InspectedBuild> json(List<CompiledSource> all, List<Failure> failures) {
        List<Finding> findings =
                all.stream().flatMap(source -> source.findings().stream()).toList();
        return ReportJson.of(findings, all.stream().map(InspectedBuild::of).toList(), failures);
    }
}
