package dev.clide.run.watch;

import dev.clide.lint.Linter;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Severity;
import dev.clide.source.Span;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rules of {@code clide check} say of the kernels that a run launches, and of the functions that they call. */
public final class RuleWarnings {
    /** One fault may go by either. */
    private static final Set<DiagnosticCode> RACES = Set.of(DiagnosticCode.DATA_RACE, DiagnosticCode.MISSING_BARRIER);

    private RuleWarnings() {}

    /** Each once, without hints and without those that the simulator or the driver has {@code reported}. */
    public static List<Diagnostic> of(PlannedRun plan, List<AnalyzedSource> sources, List<Diagnostic> reported) {
        List<Diagnostic> warnings = new ArrayList<>();
        for (int program = 0; program < sources.size(); program++) {
            AnalyzedSource source = sources.get(program);
            List<KernelLaunch> launches = KernelLaunch.ofProgram(program, plan.launches());
            List<Diagnostic> found = Linter.check(
                    source.analysis(),
                    launches.stream()
                            .flatMap(launch -> source.reachableFrom(launch.kernel()).stream())
                            .collect(Collectors.toSet())::contains,
                    source.rules(),
                    kernel -> parallelLaunch(kernel, launches, plan, source));
            for (Diagnostic warning : found) {
                if (warning.severity().compareTo(Severity.WARNING) <= 0
                        && !warnings.contains(warning)
                        && reported.stream().noneMatch(other -> isSameFault(warning, other))) {
                    // An edit in a host's file would have to respect its string.
                    warnings.add(source.analysis().main().embedding() == null ? warning : warning.withFixes(List.of()));
                }
            }
        }
        return warnings;
    }

    private static @Nullable Span parallelLaunch(
            String kernel, List<KernelLaunch> launches, PlannedRun plan, AnalyzedSource source) {
        for (KernelLaunch launch : launches) {
            if (launch.kernel().equals(kernel) && launch.global().stream().anyMatch(extent -> extent > 1)) {
                Span place = plan.places().get(launch.place());
                return place.equals(Value.NOWHERE) ? source.analysis().main().span(0, 0) : place;
            }
        }
        return null;
    }

    /** A race has two places, and either may be the one that is named first. */
    private static boolean isSameFault(Diagnostic warning, Diagnostic other) {
        if (RACES.contains(warning.code()) && RACES.contains(other.code())) {
            return places(other).anyMatch(place -> onOneLine(place, warning.span()))
                    || places(warning).anyMatch(place -> onOneLine(place, other.span()));
        }
        return warning.code() == other.code() && onOneLine(warning.span(), other.span());
    }

    private static Stream<Span> places(Diagnostic race) {
        return Stream.concat(Stream.of(race.span()), race.notes().stream().map(Diagnostic.Note::span));
    }

    private static boolean onOneLine(Span a, Span b) {
        return a.file().isSameFile(b.file()) && a.line() == b.line();
    }
}
