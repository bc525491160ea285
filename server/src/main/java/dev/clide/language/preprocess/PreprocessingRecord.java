package dev.clide.language.preprocess;

import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticLimit;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a stretch of preprocessing found besides its tokens. Nothing is added once that stretch is done. */
final class PreprocessingRecord {
    /**
     * A change to the macros, in force from a place on. A step without a name only notes that reading has reached the
     * place, on entering a file or coming back to it.
     */
    record MacroChange(
            @Nullable SourceFile file,
            int offset,
            String name,
            @Nullable Macro macro) {}

    /** A path that was tried, and what was there. */
    record Lookup(Path path, @Nullable SourceFile found, boolean unreadable) {}

    private final Set<List<Object>> reported = new HashSet<>();
    final List<Diagnostic> diagnostics = new ArrayList<>();
    final List<MacroChange> macroChanges = new ArrayList<>();
    final List<Lookup> lookups = new ArrayList<>();
    final List<Include> includes = new ArrayList<>();
    final List<ComputedCondition> computedConditions = new ArrayList<>();
    final List<MacroUse> uses = new ArrayList<>();
    final List<UndefinedName> undefinedNames = new ArrayList<>();
    final List<Span> inactiveRegions = new ArrayList<>();

    /** A header that is read twice, or an argument that is expanded twice, still gives one diagnostic. */
    void report(Diagnostic diagnostic) {
        if (diagnostic.isError() ? isFull() : diagnostics.size() > DiagnosticLimit.LIMIT) {
            return;
        }
        if (reported.add(List.of(diagnostic.span(), diagnostic.code()))) {
            diagnostics.add(diagnostic);
        }
    }

    /** Whether not even an error would be kept. */
    boolean isFull() {
        return diagnostics.size() >= 2 * (DiagnosticLimit.LIMIT + 1);
    }

    void addAll(PreprocessingRecord later) {
        for (Diagnostic diagnostic : later.diagnostics) {
            report(diagnostic);
        }
        macroChanges.addAll(later.macroChanges);
        lookups.addAll(later.lookups);
        includes.addAll(later.includes);
        computedConditions.addAll(later.computedConditions);
        uses.addAll(later.uses);
        undefinedNames.addAll(later.undefinedNames);
        inactiveRegions.addAll(later.inactiveRegions);
    }

    /** Moves everything to the end of other facts. */
    void moveTo(PreprocessingRecord earlier) {
        earlier.addAll(this);
        reported.clear();
        for (List<?> list : List.of(
                diagnostics,
                macroChanges,
                lookups,
                includes,
                computedConditions,
                uses,
                undefinedNames,
                inactiveRegions)) {
            list.clear();
        }
    }
}
