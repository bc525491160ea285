package dev.clide.lint;

import dev.clide.semantics.TopLevel;
import dev.clide.source.Span;
import dev.clide.syntax.Node;
import dev.clide.syntax.Nodes;
import dev.clide.syntax.Stmt;
import java.util.ArrayList;
import java.util.List;

/** A kernel with one barrier taken out, moved, guarded or given the wrong fence. */
record Mutant(String kind, int line, String source) {
    private static final List<String> GUARDS = List.of(
            "get_local_id(0) == 0",
            "get_local_id(0) % 2",
            "get_local_id(0) < get_local_size(0) / 2",
            "get_global_id(0) > 2");

    static List<Mutant> all(Linted original) {
        List<Mutant> mutants = new ArrayList<>();
        for (TopLevel function : original.analysis().mainDeclarations()) {
            if (function.body() != null) {
                collect(function, function.body(), function.body(), mutants);
            }
        }
        return mutants;
    }

    /** {@code outer} is the statement of the enclosing block that holds the node. */
    private static void collect(TopLevel function, Node node, Stmt outer, List<Mutant> mutants) {
        if (!(node instanceof Stmt.Block block)) {
            Nodes.forEachChild(node, child -> collect(function, child, outer, mutants));
            return;
        }
        List<Stmt> items = block.items();
        for (int at = 0; at < items.size(); at++) {
            Span barrier = function.span(items.get(at));
            if (!barrier.text().startsWith("barrier(")) {
                collect(function, items.get(at), items.get(at), mutants);
                continue;
            }
            mutants.add(replaced("removed", barrier, ""));
            mutants.add(replaced("wrong fence", barrier, "barrier(CLK_GLOBAL_MEM_FENCE);"));
            mutants.add(replaced(
                    "guarded", barrier, "if (" + GUARDS.get(barrier.line() % GUARDS.size()) + ") " + barrier.text()));
            Stmt before = at > 0 ? items.get(at - 1) : outer;
            Stmt after = at + 1 < items.size() ? items.get(at + 1) : outer;
            mutants.add(moved("moved up", barrier, function.span(before).start()));
            mutants.add(moved("moved down", barrier, function.span(after).end()));
            if (before instanceof Stmt.If choice) {
                mutants.add(moved(
                        "moved into a branch",
                        barrier,
                        function.span(choice.then()).end() - 1));
            } else if (after instanceof Stmt.If choice) {
                mutants.add(moved(
                        "moved into a branch",
                        barrier,
                        function.span(choice.then()).start() + 1));
            }
        }
    }

    private static Mutant replaced(String kind, Span barrier, String text) {
        StringBuilder source = new StringBuilder(barrier.file().text());
        return new Mutant(
                kind,
                barrier.line() + 1,
                source.replace(barrier.start(), barrier.end(), text).toString());
    }

    private static Mutant moved(String kind, Span barrier, int to) {
        StringBuilder source = new StringBuilder(barrier.file().text());
        source.replace(barrier.start(), barrier.end(), " ".repeat(barrier.text().length()));
        return new Mutant(
                kind, barrier.line() + 1, source.insert(to, barrier.text()).toString());
    }
}
