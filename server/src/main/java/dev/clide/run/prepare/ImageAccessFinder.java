package dev.clide.run.prepare;

import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.ImageFormat.Sample;
import dev.clide.language.syntax.ast.AstWalker;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;

/** Finds the kinds of {@code read_image} and {@code write_image} that an image reaches, through any calls. */
final class ImageAccessFinder {
    private record Parameter(String function, int index) {}

    private final Analysis analysis;
    private final Set<Parameter> followed = new HashSet<>();
    private final Set<Sample> found = EnumSet.noneOf(Sample.class);

    private ImageAccessFinder(Analysis analysis) {
        this.analysis = analysis;
    }

    static Set<Sample> of(Analysis analysis, Symbol kernel, int parameter) {
        ImageAccessFinder uses = new ImageAccessFinder(analysis);
        uses.follow(kernel.name(), parameter);
        return uses.found;
    }

    private void follow(String function, int index) {
        if (function.matches("(read|write)_image(f|h|i|ui)")) {
            found.add(function.endsWith("ui") ? Sample.UNSIGNED : function.endsWith("i") ? Sample.SIGNED : Sample.REAL);
        }
        Symbol symbol = analysis.global(function);
        TopLevelDeclaration definition =
                symbol == null || symbol.kind() != Symbol.Kind.FUNCTION ? null : analysis.definitionOf(symbol);
        Symbol defined = definition == null ? null : definition.function();
        Node body = definition == null ? null : definition.body();
        if (defined != null
                && body != null
                && index < defined.parameters().size()
                && followed.add(new Parameter(function, index))) {
            String image = defined.parameters().get(index).name();
            AstWalker.forEach(body, Expr.Call.class, call -> search(call, image));
        }
    }

    private void search(Expr.Call call, String image) {
        if (call.callee() instanceof Expr.Name callee) {
            for (int index = 0; index < call.arguments().size(); index++) {
                if (call.arguments().get(index).withoutParens() instanceof Expr.Name name
                        && name.name().equals(image)) {
                    follow(callee.name(), index);
                }
            }
        }
    }
}
