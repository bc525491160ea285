package dev.clide.ide.structure;

import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.language.preprocess.CommentSyntax;
import dev.clide.language.preprocess.Lexer;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.preprocess.token.TokenKind;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.syntax.terminal.Keywords;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Colours all of a program that lies in a host's strings, where an editor's grammar sees only a string. */
public final class EmbeddedHighlighter {
    /** Past this many characters, painting at each keystroke would slow typing. */
    private static final int MAX_LENGTH = 200_000;

    public enum Colour {
        KEYWORD,
        CONTROL,
        TYPE,
        FUNCTION,
        VARIABLE,
        NUMBER,
        COMMENT,
        PUNCTUATION
    }

    private EmbeddedHighlighter() {}

    /** Its own string literals keep the host's colour. */
    public static void paint(TranslationUnit unit, BiConsumer<Colour, Span> sink) {
        SourceFile host = unit.kernel().source();
        String text = host.program().text();
        List<Token> tokens = text.length() > MAX_LENGTH ? List.of() : Lexer.tokens(host.program(), 0, text.length());
        int reached = 0;
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            CommentSyntax.matcher(text)
                    .region(reached, Math.max(reached, token.start()))
                    .results()
                    .forEach(
                            comment -> sink.accept(Colour.COMMENT, host.spanOfProgram(comment.start(), comment.end())));
            reached = token.end();
            Span span = host.spanOfProgram(token.start(), token.end());
            Colour colour = colour(tokens, at, unit.analysis());
            // What differs from the host's text was put in for a placeholder.
            if (colour != null && span.text().equals(token.text())) {
                sink.accept(colour, span);
            }
        }
    }

    private static @Nullable Colour colour(List<Token> tokens, int at, Analysis analysis) {
        Token token = tokens.get(at);
        String word = token.text();
        if (word.isEmpty() || word.endsWith("\"") || word.endsWith("'")) {
            return null;
        } else if (Keywords.STATEMENTS.contains(word)
                || startsDirective(token)
                || (at > 0 && startsDirective(tokens.get(at - 1)))) {
            return Colour.CONTROL;
        } else if (Keywords.isReserved(word)) {
            return Colour.KEYWORD;
        } else if (token.kind() != TokenKind.IDENTIFIER) {
            return word.chars().anyMatch(Character::isDigit) ? Colour.NUMBER : Colour.PUNCTUATION;
        }
        Symbol global = analysis.global(word);
        if (analysis.builtins().type(word) != null || (global != null && global.kind() == Symbol.Kind.TYPEDEF)) {
            return Colour.TYPE;
        }
        return at + 1 < tokens.size() && tokens.get(at + 1).is("(") ? Colour.FUNCTION : Colour.VARIABLE;
    }

    private static boolean startsDirective(Token token) {
        return token.is("#") && token.startsLine();
    }
}
