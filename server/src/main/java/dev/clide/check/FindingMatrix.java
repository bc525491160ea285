package dev.clide.check;

import dev.clide.device.driver.Device;
import dev.clide.device.finding.BuildVariant;
import dev.clide.device.finding.Finding;
import dev.clide.device.finding.MergedDiagnostic;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Severity;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Merges equal findings from every file, program, device and configuration, and says where those occur that do not occur everywhere. */
final class FindingMatrix {
    /** Drivers word one fault differently, so the message is no part of it. The occurrence numbers those within one build. */
    private record FindingKey(Path file, int start, Severity severity, DiagnosticCode code, int occurrence) {}

    private static final class Occurrences {
        MergedDiagnostic first;
        boolean driver;
        final Set<BuildVariant> variants = new LinkedHashSet<>();
        final Set<Path> kernels = new LinkedHashSet<>();

        Occurrences(MergedDiagnostic first) {
            this.first = first;
        }
    }

    private final Map<FindingKey, Occurrences> seen = new LinkedHashMap<>();
    private final Map<Path, Set<BuildVariant>> tried = new HashMap<>();
    private final Map<String, String> labels = new HashMap<>();
    private final Map<Path, List<Finding>> byKernel = new HashMap<>();

    /**
     * @param sources a finding belongs to the one that it is in, or else to the last
     * @param label what sets the variant's configuration apart, as in {@code REAL=double}
     */
    void add(List<Path> sources, BuildVariant variant, String label, List<MergedDiagnostic> found) {
        sources.forEach(source ->
                tried.computeIfAbsent(source, unused -> new LinkedHashSet<>()).add(variant));
        if (variant.configuration() != null) {
            labels.putIfAbsent(variant.configuration(), label);
        }
        Map<FindingKey, Set<String>> messages = new HashMap<>();
        for (MergedDiagnostic merged : found) {
            Set<String> atPlace = messages.computeIfAbsent(keyOf(merged.diagnostic(), 0), unused -> new HashSet<>());
            if (atPlace.add(merged.diagnostic().message())) {
                Occurrences occurrences = seen.computeIfAbsent(
                        keyOf(merged.diagnostic(), atPlace.size()), unused -> new Occurrences(merged));
                occurrences.first = merged.frontEnd() && !occurrences.first.frontEnd() ? merged : occurrences.first;
                occurrences.driver |= merged.driver();
                occurrences.variants.add(variant);
                Path file = merged.diagnostic().span().file().path();
                occurrences.kernels.add(sources.contains(file) ? file : sources.get(sources.size() - 1));
            }
        }
    }

    private static FindingKey keyOf(Diagnostic diagnostic, int occurrence) {
        Span span = diagnostic.span();
        return new FindingKey(span.file().path(), span.start(), diagnostic.severity(), diagnostic.code(), occurrence);
    }

    /** In the order of files and positions. Call it once, after the last {@link #add}. */
    List<Finding> finish() {
        List<FindingKey> order = new ArrayList<>(seen.keySet());
        order.sort(Comparator.comparing(FindingKey::file)
                .thenComparing(FindingKey::start)
                .thenComparing(FindingKey::severity));
        List<Finding> findings = new ArrayList<>();
        for (FindingKey identity : order) {
            Occurrences occurrences = Objects.requireNonNull(seen.get(identity));
            Set<BuildVariant> possible = new LinkedHashSet<>();
            occurrences.kernels.forEach(kernel -> possible.addAll(tried.getOrDefault(kernel, Set.of())));
            MergedDiagnostic merged = new MergedDiagnostic(
                    occurrences.first.diagnostic(), occurrences.first.frontEnd(), occurrences.driver);
            Finding plain = Finding.of(merged, List.copyOf(occurrences.variants));
            String only = describe(occurrences.variants, possible);
            Finding finding = new Finding(plain.diagnostic(), plain.sources(), plain.variants(), only);
            findings.add(finding);
            occurrences.kernels.forEach(kernel -> byKernel.computeIfAbsent(kernel, unused -> new ArrayList<>())
                    .add(finding));
        }
        return findings;
    }

    List<Finding> findingsOf(Path kernel) {
        return byKernel.getOrDefault(kernel, List.of());
    }

    /** Programs are always named, since nothing else says how the file was built. */
    private @Nullable String describe(Set<BuildVariant> found, Set<BuildVariant> possible) {
        List<String> programs = programsOf(found);
        if (programs.isEmpty()) {
            return describeVariants(cells(found), cells(possible));
        }
        Set<BuildVariant> ofThese = new LinkedHashSet<>(possible);
        ofThese.removeIf(variant -> variant.program() != null && !programs.contains(variant.program()));
        String cells = describeVariants(cells(found), cells(ofThese));
        return (ofThese.size() < possible.size() ? "only " : "")
                + Finding.inPrograms(programs)
                + (cells == null ? "" : "; " + cells);
    }

    private static List<String> programsOf(Set<BuildVariant> variants) {
        return variants.stream()
                .map(BuildVariant::program)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private static Set<BuildVariant> cells(Set<BuildVariant> variants) {
        Set<BuildVariant> cells = new LinkedHashSet<>();
        variants.forEach(variant -> cells.add(new BuildVariant(variant.device(), variant.configuration())));
        return cells;
    }

    private @Nullable String describeVariants(Set<BuildVariant> found, Set<BuildVariant> possible) {
        if (found.size() == possible.size()) {
            return null;
        }
        List<String> devices = names(found, FindingMatrix::deviceName);
        List<String> configurations = names(found, this::configurationName);
        if (devices.size() * configurations.size() != found.size()) {
            List<String> cells = names(found, each -> "on " + deviceName(each) + ", with " + configurationName(each));
            return "only " + String.join("; ", cells);
        }
        List<String> parts = new ArrayList<>();
        if (found.stream().map(BuildVariant::device).distinct().count()
                < possible.stream().map(BuildVariant::device).distinct().count()) {
            parts.add("on " + String.join(" and ", devices));
        }
        if (configurations.size() < names(possible, this::configurationName).size()) {
            parts.add("with " + String.join(" or ", configurations));
        }
        return "only " + String.join(", ", parts);
    }

    private static List<String> names(Set<BuildVariant> variants, Function<BuildVariant, String> name) {
        return variants.stream().map(name).distinct().toList();
    }

    /** The id tells apart twins, and two versions of one driver. */
    private static String deviceName(BuildVariant variant) {
        Device device = variant.device();
        return device == null
                ? "the generic device"
                : device + (device.id().contains("#") ? " [" + device.id() + "]" : "");
    }

    private String configurationName(BuildVariant variant) {
        String label = labels.getOrDefault(variant.configuration(), "");
        String name = variant.configuration() == null
                ? "no configuration"
                : "configuration `" + variant.configuration() + "`";
        return label.isEmpty() ? name : label + " (" + name + ")";
    }
}
