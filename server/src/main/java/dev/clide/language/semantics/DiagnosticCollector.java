package dev.clide.language.semantics;

import dev.clide.language.semantics.symbol.SemanticInfo;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.DiagnosticLimit;
import dev.clide.source.Severity;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gathers what the preprocessor and each declaration found, places it in today's text, and says each thing once. */
final class DiagnosticCollector {
    private final Analysis analysis;
    private final DeclarationList declarationList;
    private final UnknownNameReporter unknownNames;
    private final DiagnosticLimit found = new DiagnosticLimit();
    private final Set<String> reported = new HashSet<>();

    DiagnosticCollector(Analysis analysis, DeclarationList declarationList) {
        this.analysis = analysis;
        this.declarationList = declarationList;
        unknownNames = new UnknownNameReporter(analysis, declarationList);
    }

    /** Covers every head, and these bodies. */
    List<Diagnostic> collect(List<TopLevelDeclaration> bodies) {
        SourceFile main = analysis.main();
        if (analysis.settings().version().isCpp() || main.name().endsWith(".clcpp")) {

            return List.of(DiagnosticCode.UNSUPPORTED_LANGUAGE.at(
                    main.span(main.lineStart(0), main.lineEnd(0)),
                    "clide does not analyse C++ for OpenCL, so only the driver checks this file"));
        }
        found.add(analysis.preprocessed().diagnostics());
        int next = 0;
        for (TopLevelDeclaration declaration : declarationList.declarations) {
            if (found.hasTooManyErrors()) {
                return found.toList();
            }
            add(declaration, declaration.checkedHead);
            if (next < bodies.size() && bodies.get(next) == declaration) {
                next++;
                SemanticInfo body = declaration.bodyFindings();
                if (body != null) {
                    add(declaration, body);
                }
            }
        }
        if (declarationList.isTruncated && !found.hasTooManyErrors()) {
            found.stopAt(declarationList
                    .declarations
                    .get(declarationList.declarations.size() - 1)
                    .span());
        }
        found.add(new CallGraphChecker(analysis, bodies).diagnostics());
        return found.toList();
    }

    private void add(TopLevelDeclaration declaration, SemanticInfo part) {
        if (part.problems.isEmpty() && part.unknowns.isEmpty()) {
            return;
        }
        List<Diagnostic> own = new ArrayList<>();
        for (SemanticInfo.Problem problem : part.problems) {
            Diagnostic diagnostic = problem.finding().locate(declaration.tokens());
            // What a header does not use is not the user's to tidy while they read another file.
            boolean foreignHint = diagnostic.severity() == Severity.HINT
                    && !diagnostic.span().file().isSameFile(analysis.main())
                    && !analysis.settings()
                            .isProgramSource(diagnostic.span().file().path());
            if (!foreignHint && isFirstReport(diagnostic)) {
                own.add(
                        problem.related() == null
                                ? diagnostic
                                : diagnostic.withNote(analysis.location(problem.related()), problem.note()));
            }
        }
        for (SemanticInfo.UnknownName unknown : part.unknowns) {
            Diagnostic diagnostic = unknownNames.explain(declaration, unknown);
            if (diagnostic != null) {
                own.add(diagnostic);
            }
        }
        own.sort(Comparator.comparingInt(diagnostic -> diagnostic.span().start()));
        found.add(own);
    }

    /** A mistake in a macro's body is one mistake, however often the macro is used. */
    private boolean isFirstReport(Diagnostic diagnostic) {
        Span origin = diagnostic.notes().isEmpty()
                ? diagnostic.span()
                : diagnostic.notes().get(0).span();
        return reported.add(origin.file().path() + ":" + origin.start() + ":" + diagnostic.message());
    }
}
