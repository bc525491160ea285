package dev.clide.ide.structure;

import dev.clide.ide.session.Unit;
import dev.clide.preprocess.Lexer;
import dev.clide.preprocess.Macro;
import dev.clide.preprocess.MacroUse;
import dev.clide.preprocess.Token;
import dev.clide.preprocess.TokenKind;
import dev.clide.semantics.TopLevel;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.syntax.Node;
import dev.clide.syntax.Nodes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/** The steps by which a selection grows from the cursor. */
public final class Selection {
    private Selection() {}

    /** Innermost first, each holding the one before. There is always one. */
    public static List<Span> around(Unit unit, SourceFile file, int offset) {
        List<Span> spans = new ArrayList<>(List.of(tokenAt(file, offset)));
        for (MacroUse use : unit.analysis().preprocessed().macroUses(file)) {
            if (use.call() != null) {
                spans.add(use.call());
            }
        }
        for (Macro macro : unit.analysis().preprocessed().definitions()) {
            if (macro.span() != null) {
                spans.add(macro.span());
            }
        }
        TopLevel top = unit.analysis().declarationAt(file.path(), offset);
        if (top != null) {
            spans.add(top.span());
            Deque<Node> pending = new ArrayDeque<>(top.head());
            if (top.body() != null) {
                pending.add(top.body());
            }
            while (!pending.isEmpty()) {
                Node node = pending.pop();
                spans.add(top.span(node));
                Nodes.forEachChild(node, pending::push);
            }
        }
        List<Span> steps = new ArrayList<>(spans.subList(0, 1));
        spans.removeIf(span -> !span.contains(steps.get(0)));
        spans.sort(Comparator.comparingInt(span -> span.end() - span.start()));
        for (Span span : spans) {
            Span last = steps.get(steps.size() - 1);
            if (span.contains(last) && !span.equals(last)) {
                steps.add(span);
            }
        }
        return steps;
    }

    /** Between two tokens, a word is preferred. */
    private static Span tokenAt(SourceFile file, int offset) {
        Span best = file.span(offset, offset);
        for (Token token : Lexer.tokensAndComments(file, 0, file.text().length())) {
            if (token.spelling().touches(file, offset)) {
                best = token.spelling();
                if (token.kind() != TokenKind.PUNCTUATOR) {
                    break;
                }
            }
        }
        return best;
    }
}
