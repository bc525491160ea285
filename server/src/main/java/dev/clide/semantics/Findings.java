package dev.clide.semantics;

import dev.clide.source.Diagnostic;
import dev.clide.source.Quota;
import dev.clide.source.Severity;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gathers what the preprocessor and each declaration found, places it in today's text, and says each thing once. */
final class Findings {
    private final Analysis analysis;
    private final Outline outline;
    private final UnknownNames unknownNames;
    private final Quota found = new Quota();
    private final Set<String> said = new HashSet<>();

    Findings(Analysis analysis, Outline outline) {
        this.analysis = analysis;
        this.outline = outline;
        unknownNames = new UnknownNames(analysis, outline);
    }

    /** Covers every head, and these bodies. */
    List<Diagnostic> collect(List<TopLevel> bodies) {
        SourceFile main = analysis.main();
        if (analysis.settings().version().isCpp() || main.name().endsWith(".clcpp")) {
            Fault notice = Fault.UNSUPPORTED_LANGUAGE;
            return List.of(Diagnostic.of(
                    main.span(main.lineStart(0), main.lineEnd(0)),
                    notice.severity,
                    notice.code(),
                    "clide does not analyse C++ for OpenCL, so only the driver checks this file"));
        }
        found.add(analysis.preprocessed().diagnostics());
        int next = 0;
        for (TopLevel declaration : outline.declarations) {
            if (found.hasTooManyErrors()) {
                return found.kept();
            }
            add(declaration, declaration.checkedHead);
            if (next < bodies.size() && bodies.get(next) == declaration) {
                next++;
                Checked body = declaration.checkedBody();
                if (body != null) {
                    add(declaration, body);
                }
            }
        }
        if (outline.isCutShort && !found.hasTooManyErrors()) {
            found.stopAt(
                    outline.declarations.get(outline.declarations.size() - 1).span());
        }
        found.add(new CallGraph(analysis, bodies).faults());
        return found.kept();
    }

    private void add(TopLevel declaration, Checked part) {
        if (part.problems.isEmpty() && part.unknowns.isEmpty()) {
            return;
        }
        List<Diagnostic> own = new ArrayList<>();
        for (Checked.Problem problem : part.problems) {
            Diagnostic diagnostic = problem.finding().locate(declaration.tokens());
            // What a header does not use is not the user's to tidy while they read another file.
            boolean foreignHint = diagnostic.severity() == Severity.HINT
                    && !diagnostic.span().file().isSameFile(analysis.main());
            if (!foreignHint && isNews(diagnostic)) {
                own.add(
                        problem.related() == null
                                ? diagnostic
                                : diagnostic.withNote(analysis.location(problem.related()), problem.note()));
            }
        }
        for (Checked.Unknown unknown : part.unknowns) {
            Diagnostic diagnostic = unknownNames.explain(declaration, unknown);
            if (diagnostic != null) {
                own.add(diagnostic);
            }
        }
        if (own.size() > 1) {
            own.sort(Comparator.comparingInt(diagnostic -> diagnostic.span().start()));
        }
        found.add(own);
    }

    /** A mistake in a macro's body is one mistake, however often the macro is used. */
    private boolean isNews(Diagnostic diagnostic) {
        Span origin = diagnostic.notes().isEmpty()
                ? diagnostic.span()
                : diagnostic.notes().get(0).span();
        return said.add(origin.file().path() + ":" + origin.start() + ":" + diagnostic.message());
    }
}
