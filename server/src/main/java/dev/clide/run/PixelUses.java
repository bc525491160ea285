package dev.clide.run;

import dev.clide.run.plan.ImageFormat.Sample;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Node;
import dev.clide.syntax.Nodes;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;

/** Finds the kinds of {@code read_image} and {@code write_image} that an image reaches, through any calls. */
final class PixelUses {
    private record Parameter(String function, int index) {}

    private final Analysis analysis;
    private final Set<Parameter> followed = new HashSet<>();
    private final Set<Sample> found = EnumSet.noneOf(Sample.class);

    private PixelUses(Analysis analysis) {
        this.analysis = analysis;
    }

    static Set<Sample> of(Analysis analysis, Symbol kernel, int parameter) {
        PixelUses uses = new PixelUses(analysis);
        uses.follow(kernel.name(), parameter);
        return uses.found;
    }

    private void follow(String function, int index) {
        if (function.matches("(read|write)_image(f|h|i|ui)")) {
            found.add(function.endsWith("ui") ? Sample.UNSIGNED : function.endsWith("i") ? Sample.SIGNED : Sample.REAL);
        }
        Symbol symbol = analysis.global(function);
        TopLevel definition =
                symbol == null || symbol.kind() != Symbol.Kind.FUNCTION ? null : analysis.definitionOf(symbol);
        Symbol defined = definition == null ? null : definition.function();
        Node body = definition == null ? null : definition.body();
        if (defined != null
                && body != null
                && index < defined.parameters().size()
                && followed.add(new Parameter(function, index))) {
            search(body, defined.parameters().get(index).name());
        }
    }

    private void search(Node node, String image) {
        if (node instanceof Expr.Call call && call.callee() instanceof Expr.Name callee) {
            for (int index = 0; index < call.arguments().size(); index++) {
                if (call.arguments().get(index).bare() instanceof Expr.Name name
                        && name.name().equals(image)) {
                    follow(callee.name(), index);
                }
            }
        }
        Nodes.forEachChild(node, child -> search(child, image));
    }
}
