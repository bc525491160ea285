package dev.clide.device.finding;

import dev.clide.project.RuleLevels;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Severity;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One fault, and who saw it. Where both did, the front end's words are kept. */
public record MergedDiagnostic(Diagnostic diagnostic, boolean frontEnd, boolean driver) {
    /** Faults of a name, which the front end reports once and a driver at each use, or at another one. */
    private static final Set<DiagnosticCode> ONCE_FOR_A_NAME =
            Set.of(DiagnosticCode.UNDECLARED_NAME, DiagnosticCode.UNKNOWN_TYPE, DiagnosticCode.UNDEFINED_FUNCTION);

    /** Faults of the build as a whole, which stand on line 1 only for want of a place. */
    private static final Set<DiagnosticCode> PLACELESS = Set.of(
            DiagnosticCode.DRIVER_CRASH,
            DiagnosticCode.DRIVER_TIMEOUT,
            DiagnosticCode.BUILD_FAILED,
            DiagnosticCode.BUILD_OPTIONS);

    /**
     * Joins what the front end and a driver say about one version of a file. Once the driver has met an error that the
     * front end explains, its further errors are likelier to follow from that one than to be news, so they wait.
     */
    public static List<MergedDiagnostic> of(List<Diagnostic> frontEnd, List<Diagnostic> driver) {
        List<MergedDiagnostic> merged = new ArrayList<>();
        for (Diagnostic own : frontEnd) {
            merged.add(new MergedDiagnostic(own, true, false));
        }
        boolean afterKnownError = false;
        for (Diagnostic theirs : driver) {
            int duplicate = indexOfDuplicate(theirs, frontEnd);
            if (duplicate >= 0) {
                Diagnostic own = merged.get(duplicate).diagnostic();
                merged.set(
                        duplicate,
                        new MergedDiagnostic(theirs.isError() ? own.withSeverity(Severity.ERROR) : own, true, true));
                afterKnownError |= theirs.isError() && frontEnd.get(duplicate).isError();
            } else if (!afterKnownError
                    || hasNoPosition(theirs)
                    || !(theirs.isError() || onErrorLine(theirs, frontEnd))) {
                addOnce(theirs, merged);
            }
        }
        return merged;
    }

    /** A project may turn a driver's warnings off or up. Its errors stand, since the build has failed. */
    public static List<Diagnostic> applyRules(List<Diagnostic> driver, RuleLevels rules) {
        List<Diagnostic> kept = new ArrayList<>();
        for (Diagnostic diagnostic : driver) {
            kept.addAll(diagnostic.isError() ? List.of(diagnostic) : rules.apply(List.of(diagnostic)));
        }
        return kept;
    }

    public static boolean hasNoPosition(Diagnostic diagnostic) {
        return PLACELESS.contains(diagnostic.code());
    }

    private static void addOnce(Diagnostic theirs, List<MergedDiagnostic> merged) {
        for (MergedDiagnostic earlier : merged) {
            if (!earlier.frontEnd()
                    && ONCE_FOR_A_NAME.contains(theirs.code())
                    && earlier.diagnostic().message().equals(theirs.message())) {
                return;
            }
        }
        merged.add(new MergedDiagnostic(theirs, false, true));
    }

    private static int indexOfDuplicate(Diagnostic theirs, List<Diagnostic> frontEnd) {
        int best = -1;
        int bestScore = 0;
        for (int at = 0; at < frontEnd.size() && !hasNoPosition(theirs); at++) {
            int score = similarity(frontEnd.get(at), theirs);
            if (score > bestScore) {
                best = at;
                bestScore = score;
            }
        }
        return best;
    }

    /** Zero for different faults. */
    private static int similarity(Diagnostic own, Diagnostic theirs) {
        boolean sameCode = own.code() == theirs.code();
        // A lint's warning and a compiler's error on one token are two findings.
        if (!sameCode && theirs.isError() && !own.isError()) {
            return 0;
        }
        if (overlap(own.span(), theirs.span())) {
            return sameCode ? 5 : own.severity() == Severity.HINT || own.severity() == Severity.INFO ? 0 : 4;
        }
        if (ONCE_FOR_A_NAME.contains(own.code())
                && ONCE_FOR_A_NAME.contains(theirs.code())
                && quotesSameName(own, theirs)) {
            return 3;
        }
        if (sameCode && own.code() == DiagnosticCode.RECURSION) {
            return 3;
        }
        if (theirs.detail() instanceof Diagnostic.DriverMessage said
                && said.resembles() == own.code()
                && inOneStatement(own.span(), theirs.span())) {
            return 3;
        }
        if (!own.isError() || !theirs.isError()) {
            return 0;
        }
        for (Span ours : spans(own)) {
            for (Span other : spans(theirs)) {
                if (linesApart(ours, other) == 0) {
                    return 2;
                }
            }
        }
        // Parsers differ in whether a missing token belongs to the line before or the one after.
        boolean syntax = own.code() == DiagnosticCode.SYNTAX || theirs.code() == DiagnosticCode.SYNTAX;
        return (sameCode && syntax && own.span().file().isSameFile(theirs.span().file()))
                        || (syntax && linesApart(own.span(), theirs.span()) <= 1)
                ? 1
                : 0;
    }

    private static boolean quotesSameName(Diagnostic own, Diagnostic theirs) {
        String name = own.span().text();
        return name.equals(theirs.span().text())
                || (theirs.detail() instanceof Diagnostic.DriverMessage said
                        && said.quoted().contains(name));
    }

    /** Its own place, and those in the macros that it came through. */
    private static List<Span> spans(Diagnostic diagnostic) {
        List<Span> places = new ArrayList<>(List.of(diagnostic.span()));
        for (Diagnostic.Note note : diagnostic.notes()) {
            if (note.inMacro()) {
                places.add(note.span());
            }
        }
        return places;
    }

    private static boolean inOneStatement(Span a, Span b) {
        int end = a.file().text().indexOf(';', Math.min(a.start(), b.start()));
        return a.file().isSameFile(b.file()) && (end < 0 || end >= Math.max(a.start(), b.start()));
    }

    private static boolean onErrorLine(Diagnostic theirs, List<Diagnostic> frontEnd) {
        return frontEnd.stream().anyMatch(own -> own.isError() && linesApart(own.span(), theirs.span()) == 0);
    }

    private static boolean overlap(Span a, Span b) {
        return a.file().isSameFile(b.file())
                && a.start() < Math.max(b.end(), b.start() + 1)
                && b.start() < Math.max(a.end(), a.start() + 1);
    }

    private static int linesApart(Span a, Span b) {
        if (!a.file().isSameFile(b.file())) {
            return Integer.MAX_VALUE;
        }
        return Math.max(
                0,
                Math.max(
                        a.line() - b.file().lineOf(b.end()), b.line() - a.file().lineOf(a.end())));
    }
}
