package dev.clide.lsp;

import dev.clide.ide.session.Analysed;
import dev.clide.ide.session.Unit;
import dev.clide.ide.structure.Folding;
import dev.clide.ide.structure.Selection;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeKind;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.SelectionRange;
import org.eclipse.lsp4j.SelectionRangeParams;

/** Folding and selection ranges. */
final class Ranges {
    private static final int MAX_STEPS = 60;

    private Ranges() {}

    static void register(Server server) {
        server.offer("foldingRangeProvider", "true");
        server.onRequest(
                "textDocument/foldingRange",
                FoldingRangeRequestParams.class,
                params -> server.ask(params.getTextDocument(), Ranges::folds));
        server.offer("selectionRangeProvider", "true");
        server.onRequest("textDocument/selectionRange", SelectionRangeParams.class, params -> {
            List<Position> positions = List.copyOf(params.getPositions());
            return server.ask(
                    params.getTextDocument(), analysed -> Translation.each(positions, at -> selection(analysed, at)));
        });
    }

    private static List<FoldingRange> folds(Analysed analysed) {
        List<FoldingRange> ranges = new ArrayList<>();
        for (Unit unit : analysed.units()) {
            SourceFile file = unit.version(analysed.file().path());
            for (Folding.Fold fold : file == null ? List.<Folding.Fold>of() : Folding.of(file)) {
                FoldingRange range = new FoldingRange(fold.first(), fold.last());
                range.setKind(
                        switch (fold.kind()) {
                            case CODE -> null;
                            case COMMENT -> FoldingRangeKind.Comment;
                            case INCLUDES -> FoldingRangeKind.Imports;
                            case REGION -> FoldingRangeKind.Region;
                        });
                ranges.add(range);
            }
        }
        return ranges;
    }

    private static SelectionRange selection(Analysed analysed, Position position) {
        int offset = Translation.offset(analysed.file(), position);
        Unit unit = analysed.unitAt(offset);
        SourceFile file = unit == null ? null : unit.version(analysed.file().path());
        List<Span> steps = unit == null || file == null
                ? List.of(analysed.file().span(offset, offset))
                : Selection.around(unit, file, offset);
        SelectionRange range = new SelectionRange(Translation.range(steps.get(steps.size() - 1)), null);
        // Editors parse JSON only so deep, and a long sum nests once for each term.
        for (int at = Math.min(steps.size() - 2, MAX_STEPS); at >= 0; at--) {
            range = new SelectionRange(Translation.range(steps.get(at)), range);
        }
        return range;
    }
}
