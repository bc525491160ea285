package dev.clide.report;

import dev.clide.source.DisplayPaths;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;

/** A span as reports count it: from 1, in code points, with an exclusive end. */
record ReportRange(String file, int line, int column, int endLine, int endColumn) {
    static ReportRange of(Span span) {
        SourceFile file = span.file();
        return new ReportRange(
                DisplayPaths.display(file.path()),
                span.line() + 1,
                file.codePointColumn(span.start()) + 1,
                file.lineOf(span.end()) + 1,
                file.codePointColumn(span.end()) + 1);
    }
}
